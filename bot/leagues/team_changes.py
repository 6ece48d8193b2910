"""Aliases, renames and merges."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.recording import doubled_by_merge
from bot.leagues.season import Season
from bot.names import fold
from bot.words import listed
from storage.records import Game, Team


def add_alias(change_set: ChangeSet, team: Team, alias: str) -> None:
    _require_free(change_set.season, alias, team)
    change_set.change_team(
        team._replace(aliases=(*_without(team.aliases, alias), alias), kept=True)
    )


def remove_alias(change_set: ChangeSet, team: Team, alias: str) -> None:
    if (others := _without(team.aliases, alias)) != team.aliases:
        change_set.change_team(team._replace(aliases=others))


def rename_team(change_set: ChangeSet, team: Team, name: str) -> None:
    """A member's id becomes an alias too, so that their display name no longer replaces this."""
    _require_free(change_set.season, name, team)
    former = dict.fromkeys(filter(None, (*team.aliases, team.name, team.member)))
    aliases = _without(former, name)
    change_set.change_team(team._replace(name=name, aliases=aliases, member=None, kept=True))


def merge_teams(
    change_set: ChangeSet, team: Team, into: Team, seasons: Iterable[Season]
) -> list[tuple[Game, Game]]:
    """Returns the games that then look alike: each as the one to keep and the one to void."""
    season = change_set.season
    # This season's schedules take their own fixtures out.
    drawn = {
        game.number for game in season.live_games(team) if game.competition and game.is_fixture
    }
    meetings = (game.number for each in seasons for game in each.live_games(team, into))
    if met := [f"#{number}" for number in meetings if number not in drawn]:
        raise Refusal(
            f"{team.name} and {into.name} meet in {listed(met)}, and nobody can be in a game "
            "twice. /edit or /void that first."
        )
    change_set.change_team(team._replace(merged_into=into.number))
    change_set.change_team(into._replace(kept=True))
    pairs = doubled_by_merge(season, team, into)
    return [pair for pair in pairs if drawn.isdisjoint(game.number for game in pair)]


def _without(names: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if fold(each) != fold(name))


def _require_free(season: Season, name: str, team: Team) -> None:
    for other in season.roster.exact(name, team.division):
        if other.number != team.number:
            raise Refusal(
                f'"{name}" already means {other.name}. If the two are one team, use '
                f'/teams merge "{team.name}" into "{other.name}"'
            )
