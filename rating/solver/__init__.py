"""The one solver behind every likelihood and least-squares system.

Each game has an edge: the first side's strength, less the second's, plus a home term times the
site. A loss scores the edges against what happened, a prior keeps thin data in bounds, and Newton's
method minimises their sum.
"""

from rating.games import Floats
from rating.solver.hessian import Pairings
from rating.solver.losses import Logistic, Prior, Squares, logistic
from rating.solver.newton import TOLERANCE, NotConverged, Solution, minimise
from rating.solver.roots import find_root

__all__ = [
    "NotConverged",
    "Pairings",
    "Prior",
    "Solution",
    "bradley_terry",
    "find_root",
    "logistic",
    "minimise",
    "ridge",
]


def bradley_terry(
    games: Pairings,
    credit: Floats,
    prior: Prior,
    *,
    weight: Floats | None = None,
    start: Solution | None = None,
    tolerance: float = TOLERANCE,
) -> Solution:
    """Log-strengths, from the share of each game's win that went to its first side."""
    return minimise(games, Logistic(credit), prior, weight=weight, start=start, tolerance=tolerance)


def ridge(
    games: Pairings, margin: Floats, prior: Prior, *, weight: Floats | None = None
) -> Solution:
    """Strengths that minimise Σ weight·(edge − margin)² + Σ penalty·(strength − centre)²."""
    return minimise(games, Squares(margin), prior, weight=weight)
