"""The games of a season that someone asks to see."""

import datetime as dt
from collections.abc import Sequence
from enum import StrEnum

from bot.leagues.season import Season
from rating.games import Flags
from storage.records import Game, State, Team


class GameKind(StrEnum):
    RESULTS = "results"
    FIXTURES = "fixtures"
    DISPUTED = "disputed"
    VOID = "void"


def find_games(
    season: Season, kind: GameKind, teams: Sequence[Team] = (), division: str | None = None
) -> list[int]:
    """The ids of those with the teams on different sides. Newest first, but fixtures soonest first.

    It reads the season's arrays, since a page needs the records of only a few.
    """
    columns, canonical = season.columns, season.teams.canonical_ids
    which = _of_kind(season, kind)
    for team in teams:
        which = which & columns.involving(canonical == team.number)
    if division is not None:
        which = which & columns.involving(season.teams.in_division(division)[canonical])
    newest_first = columns.day[which].argsort(kind="stable")[::-1]
    found: list[int] = columns.numbers(which)[newest_first].tolist()
    if len(teams) > 1:
        found = [number for number in found if _are_opposed(season, season.games[number], teams)]
    if kind is GameKind.FIXTURES:
        found.sort(key=lambda number: playing_order(season.games[number]))
    return found


def _of_kind(season: Season, kind: GameKind) -> Flags:
    columns = season.columns
    if kind is GameKind.VOID:
        is_void = ~columns.live
        gone = columns.numbers(is_void).tolist()
        is_void[is_void.nonzero()] = [season.games[number].state is State.VOID for number in gone]
        return is_void
    if kind is GameKind.DISPUTED:
        return columns.live & columns.disputed
    return columns.live & (columns.to_play if kind is GameKind.FIXTURES else ~columns.to_play)


def playing_order(game: Game) -> tuple[object, ...]:
    """Of fixtures. A postponed one waits at the end."""
    group = game.postponed, game.date or dt.date.min, game.competition or "", game.round or 0
    return *group, game.start or dt.time.min, game.number


def _are_opposed(season: Season, game: Game, teams: Sequence[Team]) -> bool:
    wanted = {team.number for team in teams}
    return all(sum(team.number in wanted for team in side) <= 1 for side in season.lineups(game))
