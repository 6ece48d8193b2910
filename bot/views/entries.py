"""What is said of games as they are typed in."""

import datetime as dt
from collections.abc import Iterator, Sequence

from bot.leagues.change_set import ChangeSet
from bot.leagues.recording import Recorded
from bot.leagues.season import Season
from bot.leagues.several_games import records_of
from bot.names import mention_of
from bot.names.roster import noun_for
from bot.views import describe
from bot.words import counted, listed
from storage.records import Ending, Game, Stage, Team

MOST_LINES = 25
FEW_NAMES = 4


def sentences(change_set: ChangeSet, games: Sequence[Game]) -> list[str]:
    """Of games that are not stored yet."""
    home_first = change_set.season.settings.home_first
    names = _game_names(change_set)
    return [
        describe.game_prefix(teams, names) + describe.sentence(game, teams, home_first=home_first)
        for game in games
        if (teams := list(map(change_set.team_of, game.members)))
    ]


def _game_names(change_set: ChangeSet) -> Sequence[str]:
    return (*change_set.season.game_names, *change_set.settings.get("game_names", ()))


def cut_short(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"and {more} more: /games lists them."] if more > 0 else lines


def repeat_question(season: Season, stored: Game, today: dt.date, approving: str | None) -> str:
    """`approving` is the name of the member whose report a scorer is deciding on."""
    whose = f"{approving}'s" if approving else "yours"
    another = "with the same result" if stored.is_played else "on that day"
    line = describe.line(season, stored, today if stored.is_played else None)
    return f"This is already in: {line}. Is {whose} the same game, or another {another}?"


def remarks(change_set: ChangeSet, recorded: Recorded) -> list[str]:
    """What the sender may not expect: new teams, rules that bear on these games, and repeats."""
    season, teams = change_set.season, change_set.teams_of(recorded.games)
    notes = [*_new_teams(change_set, recorded.games, teams), *_new_names(season, teams)]
    if retired := dict.fromkeys(team.name for team in teams if team.retired):
        notes.append(f"Retired, so not listed in the table: {listed(retired)}.")
    notes += dict.fromkeys(filter(None, (_rule(game, change_set) for game in recorded.games)))
    if recorded.repeats:
        notes.append(f"Left out {counted(len(recorded.repeats), 'game')} already in.")
    if alike := [describe.line(season, game) for game in recorded.lookalikes]:
        notes.append(f"Also in: {listed(alike, 3)}. If that is the same game, press Undo.")
    return notes


def _new_teams(
    change_set: ChangeSet, games: Sequence[Game], teams: Sequence[Team]
) -> Iterator[str]:
    season = change_set.season
    if _game_names(change_set):
        new = [team.name for team in teams if not records_of(season.roster, team)]
    else:
        new = [describe.label(team) for team in teams if team.number not in season.roster.teams]
    if new:
        are_people = season.noun == "player" or any(len(game.members) > 2 for game in games)
        noun = "player" if are_people else noun_for(teams)
        is_everyone = len(games) == 1 and len(new) == len(teams) > FEW_NAMES
        names = f"all {len(new)}" if is_everyone else listed(new)
        yield f"New {noun}{'s' if len(new) > 1 else ''}: {names}."


def _new_names(season: Season, teams: Sequence[Team]) -> Iterator[str]:
    for team in teams:
        stored = season.roster.teams.get(team.number, team)
        if describe.handle(stored) != describe.handle(team):
            yield f"The earlier games of {team.name} now belong to the member of that name."
        for alias in team.aliases:
            if alias not in (team.name, *stored.aliases) and not mention_of(alias):
                yield f'From now on "{alias}" means {team.name}. Undo takes that back too.'


def _rule(game: Game, change_set: ChangeSet) -> str | None:
    season, settings = change_set.season, change_set.season.settings
    if game.stage is Stage.EXHIBITION:
        return "An exhibition is stored, but counts in neither records nor ratings."
    is_playoff = game.stage is Stage.POSTSEASON and game.is_played
    if is_playoff and season.keeps_playoffs_apart(change_set.team_of(game.members[0]).division):
        return "A playoff game leaves the table as it stands."
    if game.ending is Ending.FORFEIT and settings.system != "points":
        ratings = "and in ratings" if settings.forfeits == "rated" else "but not in ratings"
        return f"In this league a forfeit counts in the record {ratings}."
    if game.ending is Ending.SO and settings.shootout == "tie":
        return "In this league a shootout counts as a tie."
    return None
