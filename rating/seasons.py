"""Many seasons of one schedule, as a simulation plays them."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from rating.games import Flags, Floats, Games, Ints

STACK_GAMES = 30_000
STACK_TEAMS = 4_000
"""Seasons are stacked up to these totals, which keep the arrays in the cache."""


T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Groundwork:
    """What has been worked out for these games, which each later batch of their seasons reuses."""

    games: Games
    done: dict[Hashable, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Seasons:
    games: Games
    results: Mapping[str, Any]
    """The arrays of `games` that differ, each of shape (seasons, varied games). "credit" is one.

    Who plays may differ too, for a system that rates them `in_stacks`.
    """
    places: Floats | None = None
    """Shape (seasons, sides of all the games), if finishing orders differ too."""
    varied: Ints | None = None
    """The ascending positions of the games that `results` cover. None is all of them."""
    counted: Flags | None = None
    """Like a result: False where a season leaves the game out. See `System.leaves_out`."""
    rough: bool = False
    """Merits may be good to only four places, and then come in single precision."""
    seldom_level: bool = False
    """Teams hardly ever end with equal merits."""
    groundwork: Groundwork | None = None

    @classmethod
    def leaving_out(cls, games: Games, gone: Flags) -> Self:
        """One without each row's games."""
        varied = np.flatnonzero(gone.any(axis=0))
        credit = np.broadcast_to(games.credit[varied], (len(gone), len(varied)))
        return cls(games, {"credit": credit}, varied=varied, counted=~gone[:, varied])

    def __len__(self) -> int:
        return len(self.results["credit"])

    def __getitem__(self, season: int) -> Games:
        games = self._placed(replace(self.games, **self._whole(season)), season)
        return games if self.counted is None else games.select(self._counting(season))

    def once(self, name: Hashable, work: Callable[[], T]) -> T:
        """Work that serves every batch of a simulation, which the first to ask does."""
        if self.groundwork is None or self.groundwork.games is not self.games:
            return work()
        if name not in self.groundwork.done:
            self.groundwork.done[name] = work()
        return self.groundwork.done[name]  # type: ignore[no-any-return]

    @property
    def loose(self) -> bool:
        """Merits may be off by a hundredth or two of their `spread`, which moves no chance."""
        return self.rough and self.seldom_level

    @property
    def precision(self) -> type:
        return np.float32 if self.rough else np.float64

    @cached_property
    def is_varied(self) -> Flags:
        flags = np.full(len(self.games), self.varied is None)
        if self.varied is not None:
            flags[self.varied] = True
        return flags

    @cached_property
    def settled(self) -> Games:
        """The games that are not varied."""
        return self.once("settled", lambda: self.games.select(~self.is_varied))

    @cached_property
    def unsettled(self) -> Games:
        """The varied games, with a row of results for each season."""
        games = self.once("unsettled", lambda: self.games.select(self.is_varied))
        return replace(games, **self.results)

    @cached_property
    def shared(self) -> Flags:
        """The games that count, with the same credit or finishing order, in every season."""
        credit, same = self.results["credit"], ~self.is_varied
        alike = credit == credit[0]
        same[self.is_varied] = (alike if self.counted is None else alike & self.counted).all(axis=0)
        if self.places is not None and self.games.lineups is not None:
            same[self.games.lineups.game[(self.places != self.places[0]).any(axis=0)]] = False
        return same

    @property
    def unscored(self) -> Flags:
        missing = self.games.unscored
        missing[self.is_varied] = self.unsettled.unscored
        return missing

    def distinct(self) -> tuple[Ints, Ints]:
        """One season for each way in which the games end, and for every season, which is its."""
        endings = [self.results["credit"], *([] if self.counted is None else [self.counted])]
        if self.places is not None:
            sides = self.games.sides
            one, other = (of[self.is_varied[sides.game[of]]] for of in sides.pairs())
            endings.append(np.sign(self.places[:, one] - self.places[:, other]))
        _, first, which = np.unique(np.hstack(endings), True, True, axis=0)
        return first, which

    def together(self) -> Games:
        """The one schedule, with a row of results for each season."""
        return replace(self.games, **self._whole(slice(None)))

    def select(self, games: Flags) -> Self:
        """Without the other games. No finishing order may be kept."""
        if games.all():
            return self
        kept = games[self.is_varied]
        groundwork = self.once(games.tobytes(), lambda: Groundwork(self.games.select(games)))
        return replace(
            self,
            games=groundwork.games,
            groundwork=groundwork,
            results={name: of[:, kept] for name, of in self.results.items()},
            places=None,
            varied=np.flatnonzero(self.is_varied[games]),
            counted=None if self.counted is None else self.counted[:, kept],
        )

    def only(self, seasons: Flags | slice) -> Self:
        return replace(
            self,
            results={name: of[seasons] for name, of in self.results.items()},
            places=None if self.places is None else self.places[seasons],
            counted=None if self.counted is None else self.counted[seasons],
        )

    def either(
        self, which: Flags, if_so: Callable[[Self], Floats], if_not: Callable[[Self], Floats]
    ) -> Floats:
        """A row of merits for each season, from one of two methods."""
        if which.all() or not which.any():
            return (if_so if which.all() else if_not)(self)
        merits: Floats = np.empty((len(self), self.games.teams), self.precision)
        merits[which], merits[~which] = if_so(self.only(which)), if_not(self.only(~which))
        return merits

    def one_by_one(self, merit_of: Callable[[Games], Floats]) -> Floats:
        return np.array([merit_of(self[season]) for season in range(len(self))])

    def in_stacks(self, merit_of: Callable[[Games], Floats]) -> Floats:
        """A row of merits for each season, from leagues that hold several seasons side by side.

        Each season has its own copy of the teams. The copies never meet, so one fit rates them all
        if the system has no league-wide term. Box scores, the bulkiest part, are left out.
        """
        merits = [merit_of(stack) for stack in self.stacks(self.stack_size)]
        return np.concatenate(merits).reshape(len(self), self.games.teams)

    @property
    def stack_size(self) -> int:
        games, teams = max(1, len(self.games)), max(1, self.games.teams)
        return max(1, min(STACK_GAMES // games, STACK_TEAMS // teams, len(self)))

    def stacks(self, size: int) -> Iterator[Games]:
        schedule, teams = side_by_side(self.games, size), max(1, self.games.teams)
        for start in range(0, len(self), size):
            if len(self) - start < size:
                schedule = side_by_side(self.games, len(self) - start)
            some = slice(start, start + size)
            results = {name: of.ravel() for name, of in self._whole(some).items()}
            for side in results.keys() & {"first", "second"}:
                results[side] = results[side] + getattr(schedule, side) // teams * teams
            stack = self._placed(replace(schedule, **results), some)
            yield stack if self.counted is None else stack.select(self._counting(some).ravel())

    def _whole(self, seasons: int | slice) -> dict[str, Any]:
        return {
            name: self._filled(getattr(self.games, name), of[seasons])
            for name, of in self.results.items()
        }

    def _counting(self, seasons: int | slice) -> Any:
        assert self.counted is not None
        return self._filled(np.ones(len(self.games), bool), self.counted[seasons])

    def _filled(self, base: Any, varied: Any) -> Any:
        if self.varied is None:
            return np.asarray(varied, base.dtype)
        whole = np.tile(base, (*varied.shape[:-1], 1))
        start = len(base) - len(self.varied)
        at_the_end = self.is_varied[start:].all()  # A slice is filled several times as fast.
        whole[..., slice(start, None) if at_the_end else self.varied] = varied
        return whole

    def _placed(self, games: Games, seasons: int | slice) -> Games:
        if self.places is None or games.lineups is None:
            return games
        return replace(games, lineups=replace(games.lineups, place=self.places[seasons].ravel()))


def spread(merits: Floats) -> float:
    """How much a usual team's merit varies between the rows: a standard deviation."""
    return float(np.sqrt(merits.var(axis=0).mean()))


def side_by_side(games: Games, count: int) -> Games:
    """So many copies of a league, without box scores, each among teams of its own."""
    arrays = {name: np.tile(of, count) for name, of in games.arrays().items() if name != "box"}
    for side in ("first", "second"):
        arrays[side] += np.repeat(np.arange(count) * games.teams, len(games))
    box = np.broadcast_to(np.nan, (count * len(games), 2, 4))
    if (sides := games.lineups) is not None:
        shift = np.repeat(np.arange(count) * games.teams, len(sides.member))
        sides = sides.select(np.tile(np.arange(len(games)), count))
        sides = replace(sides, member=sides.member + shift)
    return Games(count * games.teams, box=box, lineups=sides, **arrays)
