"""What the solver minimises. Newton's method needs only the first two derivatives."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from rating.games import Floats


@np.errstate(over="ignore")  # Infinite odds against give a chance of 0.
def logistic(edge: Floats) -> Floats:
    """The chance of winning, from its log-odds."""
    odds_against = np.exp(-edge)
    odds_against += 1
    return 1 / odds_against


class Loss(Protocol):
    quadratic: ClassVar[bool]
    """A quadratic loss is solved by one full step; any other has edges in log-odds."""
    convex: ClassVar[bool]

    def derivatives(self, edge: Floats) -> tuple[Floats, Floats]:
        """The slope and curvature of each game's loss."""

    def slope(self, edge: Floats) -> Floats:
        """The slope alone, for edges that may have a row for each of several seasons."""


@dataclass(frozen=True, slots=True)
class Logistic:
    """The Bradley-Terry model's negative log-likelihood."""

    credit: Floats
    quadratic: ClassVar[bool] = False
    convex: ClassVar[bool] = True

    def derivatives(self, edge: Floats) -> tuple[Floats, Floats]:
        chance = logistic(edge)
        return chance - self.credit, chance * (1 - chance)

    def slope(self, edge: Floats) -> Floats:
        return logistic(edge) - self.credit.astype(edge.dtype, copy=False)


@dataclass(frozen=True, slots=True)
class Squares:
    """(edge − target)² / 2."""

    target: Floats
    quadratic: ClassVar[bool] = True
    convex: ClassVar[bool] = True

    def derivatives(self, edge: Floats) -> tuple[Floats, Floats]:
        return self.slope(edge), np.ones_like(edge)

    def slope(self, edge: Floats) -> Floats:
        return edge - self.target


@dataclass(frozen=True, slots=True)
class ChanceSquares:
    """(chance − target)² / 2, which flattens out where a result is a great surprise."""

    target: Floats
    quadratic: ClassVar[bool] = False
    convex: ClassVar[bool] = False

    def derivatives(self, edge: Floats) -> tuple[Floats, Floats]:
        chance = logistic(edge)
        spread = chance * (1 - chance)
        slope = (chance - self.target) * spread
        return slope, spread * spread + slope * (1 - 2 * chance)

    def slope(self, edge: Floats) -> Floats:
        chance = logistic(edge)
        return (chance - self.target) * (chance * (1 - chance))


@dataclass(frozen=True, slots=True)
class Prior:
    """What is assumed before any game."""

    penalty: float | Floats = 0.0
    """Adds penalty·(strength − centre)² / 2 for each team."""
    centre: float | Floats = 0.0
    dummy: float = 0.0
    """Each team's wins, and as many losses, against a dummy team of strength 0."""
    home: float | None = None
    """The same kind of penalty on the home term: 0 fits it freely, and None leaves it out."""
    home_centre: float = 0.0

    @property
    def flat(self) -> bool:
        """If so, only the differences within a linked group mean anything."""
        return not (self.dummy or np.count_nonzero(self.penalty))

    def add_to(self, gradient: Floats, diagonal: Floats, point: Floats) -> None:
        """Add the prior's derivatives at a point: the strengths, then any home term."""
        if self.home is not None:
            gradient[-1] += self.home * (point[-1] - self.home_centre)
            diagonal[-1] += self.home
            gradient, diagonal, point = gradient[:-1], diagonal[:-1], point[:-1]
        if isinstance(self.penalty, np.ndarray) or self.penalty:
            gradient += self.penalty * (point - self.centre)
            diagonal += self.penalty
        if self.dummy:
            lean = np.tanh(point / 2)
            gradient += self.dummy * lean
            diagonal += self.dummy / 2 * (1 - lean * lean)
