"""Counts a game once when a file lists it again: under its id, on another sheet, or throughout."""

from collections import Counter
from collections.abc import Hashable

from bot.imports.readers.rows import FileContents, GameRow, RowIssue
from bot.leagues.same_game import NEAR

MOSTLY = 0.8
_NEARLY_ALL = 0.9
_FEWEST_DOUBLED = 6


def repeat_of(kept: GameRow, repeat: GameRow) -> RowIssue:
    where = f" of {kept.sheet}" if kept.sheet != repeat.sheet else ""
    return RowIssue(repeat.number, repeat.sheet, f"row {kept.number}{where}")


def drop_repeated_ids(rows: list[GameRow], contents: FileContents) -> list[GameRow]:
    """Of the rows of one game, the last that has a result stands."""
    ids = [row.id for row in rows if row.id]
    distinct = len(set(ids))
    if distinct == len(ids):
        return rows
    # Other ids number a day's games, or start again with each half of the season.
    are_unique, may_be_unique = distinct >= _NEARLY_ALL * len(ids), 2 * distinct > len(ids)
    games: list[GameRow] = []
    latest: dict[Hashable, int] = {}
    for row in rows:
        key = row.id, frozenset(row.sides)
        earlier = games[latest[key]] if row.id and key in latest else None
        if earlier is None or not (
            earlier.date == row.date
            or (may_be_unique and _is_moved(earlier, row, any_distance=are_unique))
        ):
            latest[key] = len(games)
            games.append(row)
        elif row.result.winner or not earlier.result.winner:
            games[latest[key]] = row
            contents.repeats.append(repeat_of(row, earlier))
        else:
            contents.repeats.append(repeat_of(earlier, row))
    return games


def _is_moved(earlier: GameRow, later: GameRow, *, any_distance: bool) -> bool:
    """A suspended game is listed on both its days, and a postponed one on its old day too."""
    if earlier.first != later.first or not (earlier.date and later.date):
        return False
    is_near = any_distance or abs(later.date - earlier.date) <= NEAR
    ours, theirs = earlier.result, later.result
    is_same = (ours.winner, ours.scores) == (theirs.winner, theirs.scores)
    return is_near and (is_same or None in (ours.winner, theirs.winner))


def drop_repeats_across_sheets(rows: list[GameRow], contents: FileContents) -> list[GameRow]:
    """A workbook may list a game on a master sheet and again on each team's."""
    firsts: dict[Hashable, GameRow] = {}
    kept = []
    for row in rows:
        first = firsts.setdefault(_game_key(row), row)
        if row.date is None or first.sheet == row.sheet:
            kept.append(row)
        else:
            contents.repeats.append(repeat_of(first, row))
    return kept


def drop_doubled(rows: list[GameRow], contents: FileContents) -> list[GameRow]:
    """Two equal rows are a doubleheader, unless most games have two: the teams' pages, joined."""
    sample = [row for row in rows[:: len(rows) // 3 + 1] if row.date]
    sides = {side for row in sample for side in (row.first, row.second)}
    days = {row.date for row in sample}
    counts = Counter(_game_key(row) for row in rows if row.date in days and row.first in sides)
    if len(rows) < _FEWEST_DOUBLED or not any(counts[_game_key(row)] > 1 for row in sample):
        return rows
    waiting: dict[Hashable, GameRow] = {}
    twins = {}
    for at, row in enumerate(rows):
        if twin := waiting.pop(key := _game_key(row), None):
            twins[at] = twin
        elif row.date:
            waiting[key] = row
    # Without scores, two players' evening of games looks doubled too.
    if 2 * len(twins) < MOSTLY * len(rows) or not any(row.result.first_score for row in rows):
        return rows
    if any(rows[at].id != twin.id or rows[at].start != twin.start for at, twin in twins.items()):
        return rows
    for at, twin in twins.items():
        contents.repeats.append(repeat_of(twin, rows[at]))
    return [row for at, row in enumerate(rows) if at not in twins]


def _game_key(row: GameRow) -> Hashable:
    if row.order:
        return row.date, frozenset(row.order)
    ordered = row if row.first < row.second else row.flipped()
    return ordered.date, ordered.first, ordered.second, ordered.result.winner, ordered.result.scores
