"""The half of the NET estimate that rewards winning: Bradley-Terry, stopped before it converges.

The official tables agree with a fit that climbs the likelihood from equal strengths for a fixed
time. Stopping keeps unbeaten teams finite, and credits a strong conference less than any penalty
does. It has no optimum to find, so it takes the solver's gradient and not its Newton steps.
"""

import numpy as np

from rating.games import Floats, Games
from rating.solver import logistic
from rating.solver.hessian import Design

EFFORT = 54.5
"""All the steps together, times the mean number of games a team: benchmarks/calibrate_net.py."""

STEPS = 40
BUSIEST = 1.5
HOME_STEP = 0.95
"""A team with over BUSIEST times the mean number of games takes shorter steps, and the home term
takes this share of its own Newton step. EFFORT / STEPS · BUSIEST / 2 + HOME_STEP is below 2, so
every step raises the likelihood, whatever the schedule."""

HOME_PENALTY = 0.25
"""Keeps the home term in bounds while the home side has won every game."""


def team_value(games: Games, effort: float = EFFORT) -> Floats:
    """Each team's log-strength, from who won and where."""
    played = games.per_team()
    usual = played[played > 0].mean() if len(games) else 1.0
    step = np.append(
        effort / STEPS / np.maximum(usual, played / BUSIEST),
        HOME_STEP / (games.site @ games.site / 4 + HOME_PENALTY),
    )
    design = Design(games, home=True)
    point = np.zeros(design.unknowns)
    point[-1] = step[-1] * (games.credit - 0.5) @ games.site  # It settles long before the teams do.
    for _ in range(STEPS):
        uphill = design.gradient(games.credit - logistic(design.edges(point)))
        uphill[-1] -= HOME_PENALTY * point[-1]
        point += step * uphill
    return point[:-1]
