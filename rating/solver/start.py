"""A cheap first guess at Bradley-Terry strengths, which halves the Newton steps that follow."""

import numpy as np

from rating.games import Floats, Games
from rating.solver.hessian import Design
from rating.solver.losses import Prior

SWEEPS = 4
STRIDE = 1.4
MOMENTUM = 0.42
"""Sweeps are stable on every schedule while STRIDE < 1 + MOMENTUM."""
FARTHEST = 10.0


def rough_strengths(games: Games, credit: Floats, weight: Floats | None, prior: Prior) -> Floats:
    """Move each team by the gap, in log-odds, between its actual and its expected record."""
    design = Design(games, home=False)
    weights = np.ones(len(games)) if weight is None else weight
    # Near 0, a penalty pulls like twice as many wins and losses against the dummy.
    dummy = prior.dummy + 2 * prior.penalty + 0.01
    played = design.diagonal(weights) + 2 * dummy
    lead = design.gradient((2 * credit - 1) * weights)
    actual = (played + lead) / (played - lead)
    strength = move = STRIDE * np.log(actual)
    for _ in range(SWEEPS):
        odds = np.exp(np.minimum(np.maximum(strength, -FARTHEST), FARTHEST))
        both = odds.take(games.first)
        both += odds.take(games.second)
        expected = odds * (design.diagonal(weights / both) + 2 * dummy / (odds + 1))
        move = STRIDE * np.log(actual * (played / expected - 1)) + MOMENTUM * move
        strength = strength + move
    return np.minimum(np.maximum(strength, -FARTHEST), FARTHEST)
