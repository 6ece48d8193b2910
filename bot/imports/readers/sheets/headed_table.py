"""A table under its header, and the role that each column has been given."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from itertools import islice
from operator import itemgetter

from bot.imports.layouts.named import layout_of
from bot.imports.readers.cells.text import key_of, share
from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.headings import PAIRS
from bot.imports.readers.sheets.player_headings import colours_of, without_colours

NamedColumns = Mapping[str, str]
"""From a heading, or a place written as #3, to the role that the user gave it."""

IGNORED = "ignore"
_SAMPLE = 60
USUAL_SHARE = 0.6
_PANDAS_MARKS = re.compile(r"^Unnamed: \d+.*|(?<=[A-Za-z])\.\d$")


class HeadedTable:
    """`positions` holds the column of each role that is found."""

    def __init__(self, table: Grid, top: int, headings: Sequence[str], named: NamedColumns) -> None:
        self.table, self.top, self.headings, self.named = table, top, headings, named
        self.keys = [heading_key(heading) for heading in headings]
        self.colours = colours_of(self.keys)
        self.words = without_colours(self.keys, self.colours)
        self.body = table.rows[top:]
        self.column = cache(self._column)
        self.sample = cache(self._sample)
        self.positions: dict[str, int] = {}
        self.further: dict[int, str] = {}
        """Further columns of a role that can have several, such as the sets of a score."""
        self.may_be_crossed: Sequence[int] = ()
        """Four columns of players, where the file does not show who are partners."""
        self.layout = layout_of([*self.keys, *(f"/{key}" for key in table.wrapper)])

    @property
    def pair(self) -> tuple[str, str] | None:
        return next((pair for pair in PAIRS if self.positions.keys() >= set(pair)), None)

    @property
    def has_sides(self) -> bool:
        is_paired_by_id = self.positions.keys() >= {"team", "id", "team_score"}
        return bool(self.pair) or "match" in self.positions or is_paired_by_id

    def unassigned(self) -> list[int]:
        taken = {*self.positions.values(), *self.further}
        return [at for at in range(len(self.keys)) if at not in taken and not self.given(at)]

    def positions_of(self, role: str) -> list[int]:
        first = [self.positions[role]] if role in self.positions else []
        return first + [at for at in self.further if self.further[at] == role]

    def give(self, role: str, positions: Sequence[int]) -> None:
        self.positions[role] = positions[0]
        self.further |= dict.fromkeys(positions[1:], role)

    def holds(self, at: int, test: Callable[[str], object], part: float = USUAL_SHARE) -> bool:
        return share(test, self.sample(at)) >= part

    def _column(self, at: int) -> Sequence[str]:
        try:
            return list(map(itemgetter(at), self.body))
        except IndexError:
            return [row[at] if at < len(row) else "" for row in self.body]

    def _sample(self, at: int) -> list[str]:
        """The column's first distinct values, without the header where that is repeated."""
        column = self.column(at)
        cells = dict.fromkeys(column[: 4 * _SAMPLE])
        cells = cells if len(cells) > _SAMPLE else dict.fromkeys(column)
        distinct = (cell for cell in cells if cell != self.headings[at])
        return list(islice(distinct, _SAMPLE))

    def given(self, at: int) -> str | None:
        role = self.named.get(f"#{at + 1}") or self.named.get(self.keys[at])
        usual = self.layout.columns.get(self.keys[at])
        return role or (usual if usual == IGNORED or usual not in self.named_roles else None)

    @cached_property
    def named_roles(self) -> set[str]:
        return {role for key, role in self.named.items() if key[0] == "#" or key in self.keys}


def heading_key(heading: str) -> str:
    return key_of(_PANDAS_MARKS.sub("", heading.strip()[:100]).replace("#", " number"))
