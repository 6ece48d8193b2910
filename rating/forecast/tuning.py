"""Learn from a league's games how much its teams differ, and how much is luck.

The teams' own parts have the prior precision `parity`·I + `sorting`·L, where L is the schedule's
Laplacian: `parity` says how alike all teams are, and `sorting` how much more alike those that
meet. In L's eigenvectors every such prior is diagonal, so a whole grid of them is weighed by its
marginal likelihood for the price of one decomposition.
"""

from dataclasses import dataclass

import numpy as np

from rating.forecast.beliefs import Beliefs
from rating.forecast.evidence import Evidence
from rating.forecast.model import Doubt
from rating.games import Floats, Games

SORTING = (0.15, 1.2)
"""The median, and the standard deviation of the logarithm."""


@dataclass(frozen=True, slots=True)
class Tuning:
    """The league's figures, with a fit in which no strength changes over time."""

    parity: float
    sorting: float
    luck: float
    """The standard deviation of a reading about its edge, which the rest is not yet divided by."""
    strength: Floats
    doubt: Doubt
    edge: Floats
    variance: Floats
    """Of each game's fitted edge, as a share of luck's variance."""


def tune(games: Games, evidence: Evidence, beliefs: Beliefs, sureness: float) -> Tuning:
    """`sureness` is the worth, in games, of the belief that luck's deviation is 1."""
    weight, features = evidence.weight, beliefs.features(games)
    columns = np.column_stack([features, evidence.reading - features @ beliefs.mean])
    weighted = columns * weight[:, None]
    links, modes = _modes(games, weight, beliefs.leeway)
    pulls = modes.T @ np.column_stack([games.per_team(each, -each) for each in weighted.T])

    steps = np.meshgrid(np.linspace(-3, 3, 19), np.linspace(-2.4, 2.4, 7))
    parity_step, sorting_step = steps[0].ravel(), steps[1].ravel()
    parity = beliefs.parity[0] * np.exp(beliefs.parity[1] * parity_step)
    sorting = SORTING[0] * np.exp(SORTING[1] * sorting_step)
    before = parity[:, None] + sorting[:, None] * links
    variances = 1 / (before + links)

    # With the teams' own parts integrated out, each prior leaves a small regression.
    explained = np.tensordot(variances, pulls[:, :, None] * pulls[:, None, :], 1)
    moments = columns.T @ weighted - explained
    precision = moments[:, :-1, :-1] + np.diag(beliefs.deviation**-2)
    covariance = np.linalg.inv(precision)
    shifts = np.einsum("gij,gj->gi", covariance, moments[:, :-1, -1])
    squares = moments[:, -1, -1] - np.sum(shifts * moments[:, :-1, -1], axis=1) + sureness
    count = len(games) + sureness
    cost = (
        parity_step**2
        + sorting_step**2
        - np.log(before * variances).sum(axis=1)
        + np.linalg.slogdet(precision)[1]
        + count * np.log(squares)
    )
    credence = np.exp((cost.min() - cost) / 2)
    credence /= credence.sum()

    own = modes @ (credence @ (variances * (pulls[:, -1] - shifts @ pulls[:, :-1].T)))
    coefficients = beliefs.mean + credence @ shifts
    variance = credence @ variances
    doubt = Doubt(modes * np.sqrt(variance), np.zeros(games.teams))
    absorbed = modes @ (variance[:, None] * pulls[:, :-1])
    free = features - absorbed[games.first] + absorbed[games.second]
    of_coefficients = np.sum(free @ np.tensordot(credence, covariance, 1) * free, axis=1)
    return Tuning(
        parity=float(np.exp(credence @ np.log(parity))),
        sorting=float(np.exp(credence @ np.log(sorting))),
        luck=float(np.sqrt(credence @ squares / count)),
        strength=own + beliefs.traits @ coefficients[1:],
        doubt=doubt,
        edge=own[games.first] - own[games.second] + features @ coefficients,
        variance=doubt.between(games.first, games.second) + of_coefficients,
    )


def _modes(games: Games, weight: Floats, leeway: Floats) -> tuple[Floats, Floats]:
    """The patterns of strength that the schedule measures independently, and how well."""
    teams = games.teams
    half = np.bincount(games.first * teams + games.second, weight, teams**2).reshape(teams, teams)
    laplacian = np.diag(games.per_team(weight, weight)) - half - half.T
    links, vectors = np.linalg.eigh(laplacian * leeway * leeway[:, None])
    return np.maximum(links, 0), vectors * leeway[:, None]
