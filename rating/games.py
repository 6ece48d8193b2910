"""Games as parallel arrays: the input of every system and of the forecast."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

UNDATED = 0


class Stage(IntEnum):
    REGULAR = 0
    POSTSEASON = 1
    NCAA_PLAYIN = 2
    NCAA = 3
    NIT = 4
    OTHER = 5


@dataclass(frozen=True, slots=True)
class Games:
    """Rated games in order of entry, between teams numbered from 0 to `teams` - 1.

    A team may have no game. Every array has one entry a game, told from the first side.
    Those from `Seasons.together` have a row of results for each season.
    """

    teams: int
    first: Ints
    second: Ints
    outcome: Floats
    """What the record shows: 1 for a win, 0.5 for a tie, 0 for a loss."""
    credit: Floats
    """The share of a win under the league's rules, such as 2/3 for winning in overtime."""
    first_score: Floats
    """NaN where the game has no score, or only a nominal one."""
    second_score: Floats
    site: Floats
    """1 at home, -1 away, 0 at a neutral or unstated site."""
    overtime: Flags
    """The game went past regulation, to overtime or a shootout."""
    stage: Ints
    day: Ints
    """The date's ordinal, or UNDATED."""
    box: Floats
    """Shape (games, 2, 4): each side's FGA, offensive rebounds, turnovers and FTA, or NaN."""

    @classmethod
    def of(cls, teams: int, first: ArrayLike, second: ArrayLike, **given: ArrayLike) -> Self:
        """Fill in what is not given: the first side won unless the scores say otherwise."""
        count = np.size(first)

        def column(name: str, default: ArrayLike, dtype: type, *shape: int) -> NDArray[Any]:
            filled: NDArray[Any] = np.empty((count, *shape), dtype)
            filled[:] = given.pop(name, default)
            return filled

        first_score = column("first_score", np.nan, float)
        second_score = column("second_score", np.nan, float)
        by_score = np.nan_to_num((np.sign(first_score - second_score) + 1) / 2, nan=1.0)
        outcome = column("outcome", by_score, float)
        return cls(
            teams=teams,
            first=np.asarray(first, np.intp),
            second=np.asarray(second, np.intp),
            outcome=outcome,
            credit=column("credit", outcome, float),
            first_score=first_score,
            second_score=second_score,
            site=column("site", 0, float),
            overtime=column("overtime", False, bool),
            stage=column("stage", Stage.REGULAR, np.intp),
            day=column("day", UNDATED, np.intp),
            box=column("box", np.nan, float, 2, 4),
            **given,  # Anything left is a misspelt column, and fails here.
        )

    def __len__(self) -> int:
        return len(self.first)

    @property
    def margin(self) -> Floats:
        return self.first_score - self.second_score

    @property
    def unscored(self) -> Flags:
        return np.asarray(np.isnan(np.atleast_2d(self.margin)).any(axis=0))

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)[1:]}

    def select(self, which: Flags | Ints | slice) -> Self:
        chosen = {
            name: of[:, which] if of.ndim == 2 else of[which] for name, of in self.arrays().items()
        }
        return type(self)(self.teams, **chosen)

    def extended(self, later: "Games") -> Self:
        added = later.arrays()
        joined = {name: np.concatenate([of, added[name]]) for name, of in self.arrays().items()}
        return type(self)(max(self.teams, later.teams), **joined)

    def per_team(self, for_first: Floats | None = None, for_second: Floats | None = None) -> Floats:
        """Each team's total of a per-game value; with no values, its number of games."""
        as_first = np.bincount(self.first, for_first, self.teams)
        return np.add(as_first, np.bincount(self.second, for_second, self.teams), dtype=float)

    def compact(self) -> tuple[Self, Ints]:
        """Renumber to the teams that have played, and give their former numbers."""
        played = np.flatnonzero(self.per_team())
        return self.renumbered(played), played

    def renumbered(self, former: Ints) -> Self:
        """For a list of teams that holds all who play here, from each one's present number."""
        place = np.zeros(self.teams, np.intp)
        place[former] = np.arange(len(former))
        return replace(self, teams=len(former), first=place[self.first], second=place[self.second])
