"""Which record in a league is a chat member's own.

Anyone can choose any display name, so a name alone never gives a member a record with games.
"""

from typing import NamedTuple

from bot import limits
from bot.leagues.change_set import ChangeSet
from bot.leagues.season import Season
from bot.names import fold, mention_of
from bot.names.finding import SELF
from storage.records import Team

_SUFFIX_CHARACTERS = len(" (1234)")


class Takeover(NamedTuple):
    """A member's claim to a record that others have built up. It needs a scorer's yes."""

    record: Team
    member: str


def enter(
    change_set: ChangeSet, team: Team, display_name: str, *, trusted: bool, apart: bool = False
) -> Team:
    """The team with its number, and a chat member under the name that they go by now.

    A member who is new here claims the record of that name, unless they are to stay `apart`.
    `trusted` is for a scorer's change.
    """
    season = change_set.season
    stored = season.roster.teams.get(team.number)
    if stored and stored.aliases != team.aliases:
        change_set.change_team(team)  # So that an undo takes back an alias just confirmed.
    if not team.member:
        return change_set.team(team)
    if stored and stored.member == team.member:
        is_renamed = (
            display_name and display_name != team.name and not _is_named_by_file(season, stored)
        )
        return _named(change_set, team, display_name) if is_renamed else change_set.team(team)
    name = display_name or team.name
    namesakes = (each for each in season.roster.exact(name, team.division) if not each.member)
    record = stored or next(namesakes, None)
    if record is None or (apart and _has_a_past(season, record)):
        return _named(change_set, Team(0, name, team.division, member=team.member), name)
    if trusted or _is_named_for_id(record, team.member) or _has_a_past(season, record):
        # Friends and files can go on using the name, whatever the member is called next.
        aliases = tuple(dict.fromkeys((*record.aliases, record.name)))
        claimed = record._replace(member=team.member, aliases=aliases)
    else:
        # Nobody vouches for them, so they stand for the record without a say in its name.
        claimed = record._replace(aliases=(*record.aliases, team.member))
    change_set.change_team(claimed)
    return claimed


def takeovers(change_set: ChangeSet) -> list[Takeover]:
    season = change_set.season
    return [
        Takeover(record, team.member)
        for team in change_set.teams
        if team.member
        and (record := season.teams.stored.get(team.number))
        and record.member != team.member
        and not _is_named_for_id(record, team.member)
        and _has_a_past(season, record)
    ]


def _is_named_for_id(record: Team, member: str) -> bool:
    """As in the terminal, where @fay is the user fay. In chat, nobody chooses their id."""
    return f"<@{record.name}>" == member


def _is_named_by_file(season: Season, record: Team) -> bool:
    """Whether a file knows it by this name alone, so that renaming it would lose the link.

    A record that a scorer has handed over is safe: its name of that time is an alias.
    """
    return not record.aliases and any(game.source for game in season.live_games(record))


def _has_a_past(season: Season, record: Team) -> bool:
    """Games or fixtures, perhaps in an earlier season, or someone else who stands for it."""
    return (
        len(season.league.seasons) > 1
        or any(map(mention_of, record.aliases))
        or bool(season.live_games(record))
    )


def _named(change_set: ChangeSet, team: Team, wanted: str) -> Team:
    """Under a name that cannot be taken for another record's, for a mention or for "I"."""
    assert team.member
    name = " ".join(wanted.split())[: limits.NAME_CHARACTERS - _SUFFIX_CHARACTERS] or team.name
    key = fold(name)

    def is_confusable(other: Team) -> bool:
        if other.member == team.member or other.number == team.number:
            return False
        return other.name == name or key in map(fold, _fixed_names(other))

    others = (other for other in change_set.all_teams() if other.division == team.division)
    means_another = key in SELF or (mention_of(name) and name != team.member)
    if means_another or any(map(is_confusable, others)):
        name = f"{name} ({team.member.strip('<@&>')[-4:]})"
    return change_set.team(team._replace(name=name))


def _fixed_names(team: Team) -> tuple[str, ...]:
    """Those that files and typed results know it by. Two members may well be Sam and sam."""
    return team.aliases if team.member else (team.name, *team.aliases)
