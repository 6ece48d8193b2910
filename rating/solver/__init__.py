"""The one solver behind every likelihood and least-squares system.

Each game has an edge: the first side's strength, less the second's, plus a home term times the
site. A loss scores the edges against what happened, a prior keeps thin data in bounds, and Newton's
method minimises their sum.
"""

from operator import attrgetter

import numpy as np

from rating.games import Floats, Games
from rating.groups import linked_groups
from rating.seasons import Seasons
from rating.solver.left_out import LeftOut
from rating.solver.losses import Logistic, Prior, Squares, logistic
from rating.solver.many import minimise_many
from rating.solver.newton import TOLERANCE, NotConverged, Objective, Solution, minimise
from rating.solver.plackett_luce import plackett_luce
from rating.solver.roots import find_root
from rating.solver.start import rough_strengths

__all__ = [
    "LeftOut",
    "Logistic",
    "NotConverged",
    "Objective",
    "Prior",
    "Solution",
    "bradley_terry",
    "bradley_terry_many",
    "find_root",
    "logistic",
    "minimise",
    "minimise_many",
    "plackett_luce",
    "ridge",
]

SUSPECT_GAP = 15.0
"""An endless climb stalls on rounding, and looks converged, only well past these log-odds."""


def bradley_terry(
    games: Games,
    credit: Floats,
    prior: Prior,
    *,
    weight: Floats | None = None,
    start: Solution | None = None,
    tolerance: float = TOLERANCE,
) -> Solution:
    """Log-strengths, from the share of each game's win that went to its first side."""
    loss = Logistic(credit)
    start = start or Solution(rough_strengths(games, credit, weight, prior))
    solution = minimise(games, loss, prior, weight=weight, start=start, tolerance=tolerance)
    if prior.home == 0 and abs(solution.home) > SUSPECT_GAP:
        raise NotConverged("the home term has no finite optimum without a penalty")
    gap = solution.strength.max(initial=0) - solution.strength.min(initial=0)
    if gap > SUSPECT_GAP and prior.flat:
        counted = np.full(len(games), True) if weight is None else weight > 0
        group = linked_groups(games.select(counted), credit[counted])
        if (group[games.first] != group[games.second])[counted].any():
            raise NotConverged("without a prior, chains of wins must link opponents both ways")
    return solution


def ridge(games: Games, margin: Floats, prior: Prior) -> Floats:
    """Strengths that minimise Σ (edge − margin)² + Σ penalty·(strength − centre)²."""
    return minimise(games, Squares(margin), prior).strength


def bradley_terry_many(seasons: Seasons, prior: Prior) -> Floats:
    """A row of log-strengths for each season. Without a prior, wins must link each one's teams."""
    found = minimise_many(seasons, Logistic, attrgetter("credit"), prior)
    return found[:, : seasons.games.teams]
