"""Games as parallel arrays: the input of every system and of the forecast."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rating.arrays import Flags, Floats, Ints, totals
from rating.sides import Shape, Sides

__all__ = ["UNDATED", "Flags", "Floats", "Games", "Ints", "StageCode"]

UNDATED = 0


class StageCode(IntEnum):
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

    A team may be one player. Where a side has several members, `first` and `second` name only the
    first of them, and they name only the first two sides of a finishing order: read `sides`.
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
    shootout: Flags
    forfeit: Flags
    lead_in_sets: Floats
    """The sum over a match's sets of each one's margin as a share of its winner's score, or NaN."""
    lineups: Sides | None = None
    """Every game's sides, or None if all are team against team. `with_sides` sets it."""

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
        games = cls(
            teams=teams,
            first=np.asarray(first, np.intp),
            second=np.asarray(second, np.intp),
            outcome=outcome,
            credit=column("credit", outcome, float),
            first_score=first_score,
            second_score=second_score,
            site=column("site", 0, float),
            overtime=column("overtime", False, bool),
            stage=column("stage", StageCode.REGULAR, np.intp),
            day=column("day", UNDATED, np.intp),
            box=column("box", np.nan, float, 2, 4),
            shootout=column("shootout", False, bool),
            forfeit=column("forfeit", False, bool),
            lead_in_sets=column("lead_in_sets", np.nan, float),
        )
        if given:
            raise TypeError(f"no such column: {', '.join(given)}")
        return games

    @classmethod
    def of_sides(cls, teams: int, sides: Sides, **given: ArrayLike) -> Self:
        """Games of any shape, with their results taken from the sides' places and scores."""
        one, other = sides.start, sides.start + 1
        results = {
            "outcome": sides.outcome(one, other),
            "first_score": sides.score[one],
            "second_score": sides.score[other],
        }
        return cls.of(teams, one, other, **results | given).with_sides(np.arange(len(one)), sides)

    def with_sides(self, which: Ints, sides: Sides) -> Self:
        """With these sides, game by game, in the games at the ascending positions `which`.

        A two-sided game keeps the result that it has here, whatever the sides' places say.
        """
        if len(which) < len(self):
            source = np.arange(len(self))
            source[which] = len(self) + np.arange(len(which))
            sides = self.sides.extended(sides).select(source)
        one, other = sides.start, sides.start + 1
        placed, two_sided = sides.outcome(one, other), sides.count == 2
        return replace(
            self,
            first=sides.member[sides.offset[one]],
            second=sides.member[sides.offset[other]],
            outcome=np.where(two_sided, self.outcome, placed),
            credit=np.where(two_sided, self.credit, placed),
            lineups=sides if sides.shape.any() else None,
        )

    @property
    def sides(self) -> Sides:
        """Every game's sides, with the results of the two-sided ones taken from the arrays here."""
        place = np.where(
            np.column_stack([self.outcome < 0.5, self.outcome > 0.5]).ravel(), 2.0, 1.0
        )
        score = np.column_stack([self.first_score, self.second_score]).ravel()
        if self.lineups is None:
            member = np.column_stack([self.first, self.second]).ravel()
            return Sides(np.full(len(self), 2), np.ones_like(member), member, place, score)
        if (two_sided := self.lineups.count == 2).all():
            return replace(self.lineups, place=place, score=score)
        places, scores = self.lineups.place.copy(), self.lineups.score.copy()
        to, source = two_sided[self.lineups.game], two_sided.repeat(2)
        places[to], scores[to] = place[source], score[source]
        return replace(self.lineups, place=places, score=scores)

    @property
    def shape(self) -> Ints:
        """Each game's `Shape`."""
        return np.full(len(self), Shape.TEAMS) if self.lineups is None else self.lineups.shape

    def __len__(self) -> int:
        return len(self.first)

    @property
    def margin(self) -> Floats:
        return self.first_score - self.second_score

    @property
    def unscored(self) -> Flags:
        return np.asarray(np.isnan(np.atleast_2d(self.margin)).any(axis=0))

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {each.name: getattr(self, each.name) for each in fields(self)[1:-1]}

    def select(self, which: Flags | Ints | slice) -> Self:
        chosen = {
            name: of[:, which] if of.ndim == 2 else of[which] for name, of in self.arrays().items()
        }
        if self.lineups is None or not self.lineups.shape[which].any():
            return type(self)(self.teams, **chosen, lineups=None)
        lineups = self.lineups.select(np.arange(len(self))[which])
        return type(self)(self.teams, **chosen, lineups=lineups)

    def extended(self, later: "Games") -> Self:
        added = later.arrays()
        joined = {name: np.concatenate([of, added[name]]) for name, of in self.arrays().items()}
        lineups = self.sides.extended(later.sides) if self.lineups or later.lineups else None
        return type(self)(max(self.teams, later.teams), **joined, lineups=lineups)

    def order_of_play(self) -> Ints:
        """By date, then by entry. An undated game follows the one that was entered before it."""
        last_dated = np.maximum.accumulate(np.where(self.day == UNDATED, 0, np.arange(len(self))))
        return np.argsort(self.day[last_dated], kind="stable")

    def involving(self, teams: ArrayLike) -> Flags:
        """The games in which a team played, or any of several."""

        def among(numbers: Ints) -> Flags:
            return np.isin(numbers, teams) if np.ndim(teams) else np.equal(numbers, teams)

        if self.lineups is None:
            return among(self.first) | among(self.second)
        sides = self.lineups.side[among(self.lineups.member)]
        return np.bincount(self.lineups.game[sides], minlength=len(self)) > 0

    def per_team(self, for_first: Floats | None = None, for_second: Floats | None = None) -> Floats:
        """Each team's total of a per-game value; with no values, its number of games.

        A side's value goes to each of its members. A finishing order has no such values.
        """
        if (sides := self.lineups) is not None:
            if for_first is None or for_second is None:
                return np.bincount(sides.member, minlength=self.teams).astype(float)
            value = np.zeros(len(sides.size))
            value[sides.start], value[sides.start + 1] = for_first, for_second
            value[sides.count[sides.game] > 2] = 0
            return np.asarray(np.bincount(sides.member, value[sides.side], self.teams), float)
        if for_first is not None and for_second is not None and for_first.ndim == 2:
            in_rows = totals(self.first, for_first, self.teams)
            return in_rows + totals(self.second, for_second, self.teams)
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
        return replace(
            self,
            teams=len(former),
            first=place[self.first],
            second=place[self.second],
            lineups=self.lineups and self.lineups.renumbered(place),
        )
