"""A cheap first guess at Bradley-Terry strengths, which halves the Newton steps that follow."""

import numpy as np

from rating.games import Floats, Games
from rating.solver.hessian import Design
from rating.solver.losses import Prior

SWEEPS = 5
NEAR = 0.15
"""Sweeps end early once the teams' root-mean-square move, in log-odds, is under this."""
STRIDE = 1.4
MOMENTUM = 0.42
"""Sweeps are stable on every schedule while STRIDE < 1 + MOMENTUM."""
FARTHEST = 10.0


def rough_strengths(games: Games, credit: Floats, weight: Floats | None, prior: Prior) -> Floats:
    """Move each team by the gap, in log-odds, between its actual and its expected record."""
    design = Design(games, home=False)
    weights = 1.0 if weight is None else weight
    # Near 0, a penalty pulls like twice as many wins and losses against the dummy.
    dummies = 2 * (prior.dummy + 2 * prior.penalty + 0.01)
    played = design.diagonal(weights) + dummies
    wins = played / 2 + design.gradient(credit - 0.5 if weight is None else (credit - 0.5) * weight)
    actual = wins / (played - wins)
    strength = move = STRIDE * np.log(actual)
    for _ in range(SWEEPS):
        odds = np.exp(strength.clip(-FARTHEST, FARTHEST))
        both = odds.take(games.first, mode="wrap")
        both += odds.take(games.second, mode="wrap")
        expected = odds * (design.diagonal(weights / both) + dummies / (odds + 1))
        move = STRIDE * np.log(actual * (played - expected) / expected) + MOMENTUM * move
        strength = strength + move
        if move.dot(move) < NEAR**2 * games.teams:
            break
    return strength.clip(-FARTHEST, FARTHEST)
