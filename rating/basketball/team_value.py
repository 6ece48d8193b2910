"""The half of the NET estimate that rewards winning: Bradley-Terry, stopped before it converges.

The official tables agree with a fit that climbs the likelihood from equal strengths for a fixed
time. Stopping keeps unbeaten teams finite, and credits a strong conference less than any penalty
does. It has no optimum to find, so it takes the solver's gradient and not its Newton steps.
"""

from collections.abc import Callable

import numpy as np

from rating.games import Floats, Games
from rating.solver.hessian import Design, incidence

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
    """Each team's log-strength, from who won and where: a row for each row of credit."""
    design, teams = Design(games, home=True), games.teams
    played = design.diagonal(1.0)
    usual = played[:-1][played[:-1] > 0].mean() if len(games) else 1.0
    step = effort / STEPS / np.maximum(usual, played / BUSIEST)
    step[-1] = HOME_STEP / (played[-1] / 4 + HOME_PENALTY)
    if games.credit.ndim == 2:
        step, played = step[:, None], played[:, None]
    lead = np.ascontiguousarray(design.gradient(games.credit - 0.5).T)
    wins, expected_wins = lead + played / 2, _expectation(games)
    point = np.zeros_like(lead)
    point[-1] = step[-1] * lead[-1]  # It settles long before the teams do.
    for _ in range(STEPS):
        odds = np.exp(point)
        expected = expected_wins(np.concatenate([odds[:-1], odds[:-1] * odds[-1]]))
        uphill = wins.copy()
        uphill[:-1] -= expected[:teams] + expected[teams:]
        uphill[-1] -= expected[teams:].sum(axis=0) + HOME_PENALTY * point[-1]
        point += step * uphill
    return point[:-1].T


def _expectation(games: Games) -> Callable[[Floats], Floats]:
    """From each side's odds to its expected wins, with a column for each season if there are many.

    A team at home is a side of its own, numbered after the teams. Two sides' games are one pair.
    """
    sides = 2 * games.teams
    one = games.first + games.teams * (games.site > 0)
    other = games.second + games.teams * (games.site < 0)
    pairs, counts = np.unique(one * sides + other, return_counts=True)
    (one, other), meetings = np.divmod(pairs, sides), counts.astype(float)

    if games.credit.ndim == 1:

        def in_one(odds: Floats) -> Floats:
            share = meetings / (odds.take(one) + odds.take(other))
            return odds * (np.bincount(one, share, sides) + np.bincount(other, share, sides))

        return in_one

    by_pair = incidence(one, other, sides, for_second=1)
    by_side = by_pair.T

    def in_many(odds: Floats) -> Floats:
        both = by_pair @ odds
        return np.asarray(odds * (by_side @ np.divide(meetings[:, None], both, out=both)))

    return in_many
