"""What a rating system is, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.rule_book import NO_ENTRIES, Ledger, PointsRules
from rating.seasons import Seasons
from rating.sides import Shape, Sides

PAIRWISE_CRITERIA = ("rpi", "common", "considered", "recent", "head-to-head")

SINGLE_ROUNDING = 1e-4
"""How far apart, in proportion, equal merits may be in single precision."""

Chance = Callable[[Ints, Ints, Floats], Floats]
"""From first sides, second sides and sites to each first side's chance of winning."""


class Unsuitable(ValueError):
    """The games lack what the system needs, or exceed its limit. The message is for users."""


@dataclass(frozen=True, slots=True)
class Options:
    """The league's settings that systems read."""

    model: str | None = None
    basketball: bool = False
    alpha: float = 0.85
    rpi_weights: tuple[float, float, float] = (0.25, 0.24, 0.51)
    criteria: tuple[str, ...] = PAIRWISE_CRITERIA
    elo_k: float = 32.0
    home_edge: float | None = None
    """In points. None takes the sport's, or learns it."""
    net_weight: float | None = None
    """As the league has learnt it for this season."""
    earlier_net_weights: tuple[tuple[int, float], ...] = ()
    """Those that it learnt before, each after the year in which its season ended."""
    today: int | None = None
    """The ordinal of the day from which games' ages count. None takes the latest game's."""
    points: PointsRules = field(default_factory=PointsRules)
    ledger: Ledger = NO_ENTRIES


@dataclass(frozen=True, slots=True)
class Fit:
    """One entry a team in every array. NaN marks a cell that the system leaves empty."""

    merit: Floats
    """What the table is ordered by: finite, higher is better, and equal for equal teams."""
    rating: Floats
    columns: Mapping[str, Floats] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """Sentences to show under the table."""
    figures: Mapping[str, float] = field(default_factory=dict)
    """What was fitted for the league as a whole, such as a home factor."""
    chance: Chance | None = None
    side_strength: Callable[[Sides], Floats] | None = None
    """Of sides of any size. The gap between two is the log-odds that one finishes ahead."""
    left_out: int = 0
    """How many games have a shape that the system does not rate."""

    @classmethod
    def of_order(cls, merit: Floats) -> Self:
        return cls(merit, np.full(len(merit), np.nan))


class Refits(NamedTuple):
    """A row of a `Fit`'s for each refit. One with a merit of NaN is to be fitted afresh."""

    merit: Floats
    rating: Floats


Refitter = Callable[[Flags], Refits]
"""From rows of games to leave out."""


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    heading: str
    format: str


@dataclass(frozen=True, slots=True)
class System:
    name: str
    title: str
    fit: Callable[[Games, Options], Fit]
    rating: Column
    rewards: str
    pick_when: str
    formula: str
    source: str
    columns: tuple[Column, ...] = ()
    """The fit's further columns, the most telling first."""
    settings: tuple[str, ...] = ()
    """The fields of Options that users can set for it."""
    models: tuple[str, ...] = ()
    """Values of Options.model besides None, which is the default."""
    sports: tuple[str, ...] = ()
    """The sports that it was made for; none means any."""
    shapes: frozenset[Shape] = frozenset({Shape.TEAMS})
    """The games that it rates. `fit` and `merits` are given no others."""
    needs_scores: bool = False
    """Whether it leaves out a game that has no score."""
    is_ratio: bool = False
    """Whether its ratings compare by their ratio, and not by their difference."""
    max_teams: int | None = None
    merits: Callable[[Seasons, Options], Floats] | None = None
    """A quicker way to order many seasons than fitting each: a row of merits for each season."""
    refitter: Callable[[Games, Options], Refitter] | None = None
    """A quicker way to the tables without some games than fitting each."""
    leaves_out: bool = False
    """Whether `merits` can leave games out of some seasons. Its merits are then the fit's own."""
    one_more: Callable[[Games, Options, Fit], Fit] | None = None
    """A quicker way to `fit`'s order and ladder ratings, given the fit of all but the last game."""


def ranks(merit: Floats, rounding: float = 1e-9) -> Ints:
    """Rank 1 for the best, in each row. Teams apart only by rounding share the better rank."""
    if merit.dtype == np.float32:
        rounding = max(rounding, SINGLE_ROUNDING)
    order = np.argsort(-merit)
    ordered = np.take_along_axis(merit, order, axis=-1)
    above, below = ordered[..., :-1], ordered[..., 1:]
    starts_anew = np.ones(merit.shape, bool)
    starts_anew[..., 1:] = above - below > rounding * np.maximum(1, np.abs(below))
    place = np.maximum.accumulate(starts_anew * np.arange(1, merit.shape[-1] + 1), axis=-1)
    ranked = np.empty(merit.shape, np.intp)
    np.put_along_axis(ranked, order, place, axis=-1)
    return ranked
