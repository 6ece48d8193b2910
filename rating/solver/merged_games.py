"""The games of many seasons, merged wherever the same two teams meet at the same site."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.seasons import Seasons

PerGame = Callable[[Games], Floats]
"""A value for each game, or a row of them for each season."""

BLOCK_CELLS = 100_000
NARROWEST_BLOCK = 40
"""Seasons are worked in blocks that fit the cache, and are wide enough for vector instructions."""


class _Grouping(NamedTuple):
    """Sparse matrices that add up games' values."""

    settled: Any
    varied: Any


class _Schedule:
    """Which meeting each game is part of."""

    def __init__(self, games: Games, is_varied: Flags, home: bool, precision: type) -> None:
        from scipy.sparse import csr_array

        self._is_varied, self._side = is_varied, np.where(games.first < games.second, 1, -1)
        lower, upper = np.minimum(games.first, games.second), np.maximum(games.first, games.second)
        key = (lower * games.teams + upper) * 3 + (games.site * self._side * home + 1).astype(int)
        keys, self._meeting = np.unique(key, return_inverse=True)
        self.games = Games.of(games.teams, *np.divmod(keys // 3, games.teams), site=keys % 3 - 1)
        count, width = len(keys), 2 + home
        cells = self.games.first, self.games.second, np.full(count, games.teams)
        entries = np.ones(count), -np.ones(count), self.games.site
        layout = [np.column_stack(of[:width]).ravel() for of in (entries, cells)]
        self.design: Any = csr_array(
            (*layout, width * np.arange(count + 1)),
            shape=(count, games.teams + home),
            dtype=precision,
        )

    @cached_property
    def unsigned(self) -> _Grouping:
        return self._grouping(np.ones_like(self._side))

    @cached_property
    def signed(self) -> _Grouping:
        return self._grouping(self._side)

    @cached_property
    def by_team(self) -> _Grouping:
        return _Grouping(*(self.design.T @ part for part in self.signed))

    def _grouping(self, sign: Ints) -> _Grouping:
        from scipy.sparse import csc_array

        def part(which: Flags) -> Any:
            count = np.count_nonzero(which)
            layout = sign[which], self._meeting[which], np.arange(count + 1)
            return csc_array(layout, shape=(len(self.games), count), dtype=self.design.dtype)

        return _Grouping(settled=part(~self._is_varied), varied=part(self._is_varied))


class Meetings:
    """Arrays have a row for each meeting, and a column for each season or one for them all."""

    def __init__(self, seasons: Seasons, home: bool) -> None:
        self.seasons = seasons
        self._schedule = seasons.once(
            ("meetings", home, seasons.precision),
            lambda: _Schedule(seasons.games, seasons.is_varied, home, seasons.precision),
        )
        self.games = self._schedule.games
        """One for each meeting."""
        self.design = self._schedule.design
        """From the strengths, then any home term, to the meetings' edges."""

    def total(self, value: PerGame) -> Floats:
        return self._sum(self._schedule.unsigned, value)

    def lead(self, value: PerGame) -> Floats:
        """The total of a value that is told from a game's first side, told from the meeting's."""
        return self._sum(self._schedule.signed, value)

    def lead_by_team(self, value: PerGame) -> Floats:
        """The same with a row for each team, and then for the home sides."""
        return self._sum(self._schedule.by_team, value)

    def _sum(self, grouping: _Grouping, value: PerGame) -> Floats:
        seasons = self.seasons

        def by_game(values: Floats) -> Floats:
            return np.ascontiguousarray(np.atleast_2d(values).T, seasons.precision)

        later = value(seasons.unsettled)
        if seasons.counted is not None:
            later = later * seasons.counted
        so_far = grouping.settled @ by_game(value(seasons.settled))
        return np.asarray(so_far + grouping.varied @ by_game(later))

    def blocks(self, *arrays: Floats) -> Iterator[list[Floats]]:
        """The arrays' columns, a few seasons at a time."""
        return blocks_of(len(self.games), *arrays)


def blocks_of(rows: int, *arrays: Floats) -> Iterator[list[Floats]]:
    """The arrays' columns, a few at a time, for work on so many rows."""
    count = max(each.shape[1] for each in arrays)
    width = max(NARROWEST_BLOCK, BLOCK_CELLS // max(1, rows))
    for some in np.array_split(np.arange(count), max(1, count // width)):
        yield [columns(each, slice(some[0], some[-1] + 1)) for each in arrays]


def columns(array: Floats, which: Any) -> Floats:
    """Those of some seasons. A single column serves them all."""
    return array if array.shape[1] == 1 else np.ascontiguousarray(array[:, which])
