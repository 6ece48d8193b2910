"""Reads a team-by-team grid, of each row's wins against each column, as a list of games."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from bot import limits
from bot.errors import Refusal
from bot.imports.layouts.named import EXPORT
from bot.imports.readers.cells.score_cells import read_score
from bot.imports.readers.cells.text import (
    Unreadable,
    is_nothing,
    key_of,
    plain,
    quoted,
    read_column,
    share,
    tidy,
)
from bot.imports.readers.columns import Columns
from bot.imports.readers.formats.text_grid import HEADER_ROWS, Grid
from bot.words import listed
from rating.games import Floats

GRID_NOTE = (
    "Read as a grid of each row's wins against each column. A half on both sides is a tie, so two "
    "ties read as a win each. It is taken for the season's totals, unless you add edition:no."
)

_HEADERS, _NAME_COLUMNS, _SAMPLE = 6, 4, 30
"""How many rows and columns are tried for the names, and how many teams to know a grid by."""
_TOTALS = ("total", "totals", "sum", "grandtotal")
_STANDINGS = ("w", "l", "wins", "losses", "pts", "points", "score", "rank", "place", "pos", "sb")
_FIGURES = re.compile(r"[\d\s.,:;/⁄()e+-]+")
_ADVICE = "A grid holds each row's wins against each column: 2, or 1.5 with a tie."


class _Label(NamedTuple):
    name: str
    at: int
    """Its row or column."""

    @property
    def key(self) -> str:
        return _key(self.name)


class _Margins(NamedTuple):
    rows: list[_Label]
    columns: list[_Label]


class CrossTable(NamedTuple):
    table: Grid
    top: int
    left: int
    """The row and the column that hold the names."""

    def games(self) -> Columns:
        """As an export would list them, so that no two are taken for repeats.

        A grid that does not add up is refused whole.
        """
        table = self.table
        teams = _paired(table, _margins(table, self.top, self.left, len(table.rows)))
        cells = _games([row.name for row in teams.rows], _wins(table, teams))
        return Columns(table.name, self.top + 2, cells, EXPORT.name)


def find_cross_table(table: Grid) -> CrossTable | None:
    rows = table.rows[: HEADER_ROWS + 2 * _SAMPLE]
    tops = [at for at, row in enumerate(rows[:HEADER_ROWS]) if sum(map(bool, row)) > 1][:_HEADERS]
    below = rows[: max(tops, default=0) + 2 * _SAMPLE]
    down = [_keys(row[left] for row in below if left < len(row)) for left in range(_NAME_COLUMNS)]
    for top in tops:
        across = _keys(rows[top][1:])
        for left, names in enumerate(down):
            may_be_grid = len(across & names) > 1 or across >= {"1", "2", "3"}
            if may_be_grid and _is_grid(table, _margins(table, top, left, top + 2 * _SAMPLE)):
                return CrossTable(table, top, left)
    return None


def _key(name: str) -> str:
    return name[: 2 * limits.NAME_CHARACTERS].casefold()


def _keys(cells: Iterable[str]) -> set[str]:
    return {_key(tidy(cell)) for cell in set(cells)} - {""}


def _cell(table: Grid, row: int, column: int) -> str:
    """Empty also for the marks that people put where there is no game."""
    cell = table.rows[row][column] if column < len(table.rows[row]) else ""
    is_blank = is_nothing(cell) or key_of(cell) in ("x", "xx", "xxx")
    return "" if is_blank else cell.replace("1/2", "½")


def _margins(table: Grid, top: int, left: int, end: int) -> _Margins:
    """The names in row `top` and column `left`. Chess heads each column with its row's number."""
    columns = [_Label(tidy(cell), at) for at, cell in enumerate(table.rows[top]) if at > left]
    keys = {column.key for column in columns}
    rows = []
    for at, cells in enumerate(table.rows[top + 1 : end], top + 1):
        row = _Label(tidy(cells[left]) if left < len(cells) else "", at)
        if row.key and (row.key in keys or any(map(str.strip, cells[left + 1 :]))):
            rows.append(row)
    rows, columns = (
        [label for label in labels if label.key and key_of(label.key) not in _TOTALS]
        for labels in (rows, columns)
    )
    numbers = {str(number): row for number, row in enumerate(rows, 1)}
    if (
        len(rows) > 2
        and [column.key for column in columns if column.key in numbers] == list(numbers)
        and not any(map(_is_figures, (r.key for r in rows)))
    ):
        numbered = [c._replace(name=numbers[c.key].name) for c in columns if c.key in numbers]
        values = {_cell(table, row.at, column.at) for row, column in product(rows, numbered)}
        if set(read_column(read_score, values)) <= {None, 0, 0.5, 1, 1.5, 2}:
            columns = numbered + [c for c in columns if c.key.isdecimal() and c.key not in numbers]
    return _Margins(rows, columns)


def _is_figures(cell: str) -> bool:
    return bool(_FIGURES.fullmatch(plain(cell))) and any(map(str.isnumeric, cell))


def _is_grid(table: Grid, margins: _Margins) -> bool:
    """Most names run both across and down, with figures between them and none against oneself."""
    columns = {column.key: column.at for column in margins.columns}
    teams = [row for row in margins.rows if row.key in columns][:_SAMPLE]
    names = {team.key for team in teams if not _is_figures(team.key)}
    if len(names) < max(2, min(len(margins.rows), _SAMPLE) / 2):
        return False
    block = [[_cell(table, one.at, columns[other.key]) for other in teams] for one in teams]
    own = read_column(read_score, (row[at] for at, row in enumerate(block)))
    has_figures = share(_is_figures, (cell for row in block for cell in row)) >= 0.5
    return has_figures and 2 * sum(map(bool, own)) < len(own)


def _paired(table: Grid, margins: _Margins) -> _Margins:
    """The teams' rows, and their columns in the same order."""
    rows, columns = ({label.key: label for label in labels} for labels in margins)
    for labels in margins:
        counts = Counter(label.key for label in labels)
        if twice := next((label for label in labels if counts[label.key] > 1), None):
            raise Refusal(f"That grid has {quoted(twice.name)} twice. Give each team one name.")
    for key in columns.keys() - rows.keys():
        if not any(_is_figures(_cell(table, row.at, columns[key].at)) for row in margins.rows):
            del columns[key]  # Such as remarks.
    lone = [
        quoted(label.name)
        for key, label in (columns | rows).items()
        if not (key in rows and key in columns) and key_of(key) not in _STANDINGS
    ]
    if lone:
        raise Refusal(
            "Every team in a grid needs a row and a column, spelt alike. These have only one: "
            f"{listed(lone, 6)}. Delete any that is no team."
        )
    teams = [row for key, row in rows.items() if key in columns]
    return _Margins(teams, [columns[team.key] for team in teams])


def _count(cell: str) -> float:
    wins = read_score(cell) or 0
    if wins < 0 or wins % 0.5:
        raise Unreadable(f"{quoted(cell)} is not a number of wins")
    return wins


def _wins(table: Grid, teams: _Margins) -> Floats:
    places = list(product(teams.rows, teams.columns))
    counts = read_column(_count, (_cell(table, row.at, column.at) for row, column in places))
    for (row, column), count in zip(places, counts, strict=True):
        if isinstance(count, Unreadable) or (count and row.key == column.key):
            fault = count if isinstance(count, Unreadable) else "a team does not play itself"
            raise Refusal(f"Row {row.at + 1}, under {quoted(column.name)}: {fault}. {_ADVICE}")
    return np.array(counts, float).reshape(len(teams.rows), -1)


def _games(names: Sequence[str], wins: Floats) -> dict[str, Sequence[str]]:
    halves = wins % 1 > 0
    for one, other in np.argwhere(halves & ~halves.T):
        raise Refusal(
            f"{quoted(names[one])} has half a win against {quoted(names[other])}, who lacks the "
            f"other half. {_ADVICE}"
        )
    if not 0 < wins.sum() <= limits.GAMES_A_SEASON:
        raise Refusal(
            f"That grid holds {wins.sum():,.0f} games, and I take 1 to {limits.GAMES_A_SEASON:,}."
        )
    counts = np.stack([wins.astype(int), np.triu(halves)])
    is_tie, first, second = (of.repeat(counts[counts > 0]).tolist() for of in counts.nonzero())
    return {
        "first": [names[team] for team in first],
        "second": [names[team] for team in second],
        "winner": ["tie" if tied else "first" for tied in is_tie],
    }
