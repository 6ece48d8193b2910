"""Many seasons of one schedule, as a simulation plays them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rating.games import Games

BATCH_GAMES = 30_000
BATCH_TEAMS = 4_000
"""Seasons are fitted together up to these totals, which keep the arrays in the cache."""


@dataclass(frozen=True, slots=True)
class Seasons:
    games: Games
    results: Mapping[str, NDArray[Any]]
    """The arrays of `games` that differ, each of shape (seasons, games). "credit" is one."""

    def __len__(self) -> int:
        return len(self.results["credit"])

    def __getitem__(self, season: int) -> Games:
        return replace(self.games, **{name: of[season] for name, of in self.results.items()})

    def batches(self) -> Iterator["Seasons"]:
        games, teams = max(1, len(self.games)), max(1, self.games.teams)
        size = max(1, min(BATCH_GAMES // games, BATCH_TEAMS // teams))
        for start in range(0, len(self), size):
            some = {name: of[start : start + size] for name, of in self.results.items()}
            yield Seasons(self.games, some)

    def stacked(self) -> Games:
        """The seasons side by side as one league, each with its own copy of the teams.

        The copies never meet, so one fit rates them all if the system has no league-wide term.
        Box scores, the bulkiest part, are left out.
        """
        offset = np.arange(len(self))[:, None] * self.games.teams
        varied = {"first": self.games.first + offset, "second": self.games.second + offset}
        varied.update(self.results)
        arrays: dict[str, NDArray[Any]] = {
            name: varied[name].ravel() if name in varied else np.concatenate([of] * len(self))
            for name, of in self.games.arrays().items()
            if name != "box"
        }
        arrays["box"] = np.broadcast_to(np.nan, (len(arrays["first"]), 2, 4))
        return Games(len(self) * self.games.teams, **arrays)
