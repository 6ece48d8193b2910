"""Many seasons of one schedule, as a simulation plays them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rating.games import Floats, Games, Ints


@dataclass(frozen=True, slots=True)
class Stack:
    """Seasons side by side as one league, each with its own copy of the teams.

    The copies never meet, so one call of the solver fits every season.
    """

    teams: int
    first: Ints
    second: Ints
    site: Floats
    credit: Floats


@dataclass(frozen=True, slots=True)
class Seasons:
    games: Games
    results: Mapping[str, NDArray[Any]]
    """The arrays of `games` that differ, each of shape (seasons, games). "credit" is one."""

    def __len__(self) -> int:
        return len(self.results["credit"])

    def __getitem__(self, season: int) -> Games:
        return replace(self.games, **{name: of[season] for name, of in self.results.items()})

    def batches(self, games_each: int) -> Iterator["Seasons"]:
        size = max(1, games_each // max(1, len(self.games)))
        for start in range(0, len(self), size):
            some = {name: of[start : start + size] for name, of in self.results.items()}
            yield Seasons(self.games, some)

    def stacked(self) -> Stack:
        offset = np.arange(len(self))[:, None] * self.games.teams
        return Stack(
            teams=len(self) * self.games.teams,
            first=(self.games.first + offset).ravel(),
            second=(self.games.second + offset).ravel(),
            site=np.tile(self.games.site, len(self)),
            credit=self.results["credit"].ravel(),
        )
