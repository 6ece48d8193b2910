"""Fitting a model to past coaches' polls, and scoring its predictions."""

import numpy as np

from rating.games import Floats, Ints
from rating.solver import NotConverged, logistic

MAX_ROUNDS = 1000
LEAST_SPREAD = 0.25
"""A fitted spread can go negative, so none is taken as less than this share of their mean."""

ORDER_PENALTY = 0.1


def rank_score(poll_ranks: Ints, predicted_ranks: Ints) -> float:
    """Spearman's formula over a poll's top teams, given their predicted ranks among all teams."""
    count = len(poll_ranks)
    return 1 - 6 * float(np.square(poll_ranks - predicted_ranks).sum()) / (count**3 - count)


def fit_points(terms: Floats, points: Floats) -> Floats:
    """Trono and Yates's iterated weighted least squares, with a row of terms for each team.

    The absolute residuals are regressed on the same terms, and each team is weighted by the
    inverse square of its fitted spread until the coefficients settle.
    """
    coefficients = _least_squares(terms, points)
    for _ in range(MAX_ROUNDS):
        misses = np.abs(points - terms @ coefficients)
        if misses.max() <= 1e-9 * np.abs(points).max():
            return coefficients
        spread = np.maximum(terms @ _least_squares(terms, misses), LEAST_SPREAD * misses.mean())
        change = _least_squares(terms / spread[:, None], points / spread) - coefficients
        # Half steps settle on the same answer, where whole ones can swing around it for ever.
        coefficients = coefficients + change / 2
        if np.abs(terms @ change).max() <= 1e-7 * misses.mean():
            return coefficients
    raise NotConverged("the weighted fit did not settle")


def _least_squares(terms: Floats, target: Floats) -> Floats:
    return np.asarray(np.linalg.lstsq(terms, target)[0], float)


def fit_order(gaps: Floats) -> Floats:
    """Logistic regression on pairs: each row is a team's terms less those of one ranked below it.

    Unlike a fit to points, it learns from polls that give only ranks and from teams with no vote.
    """
    coefficients = np.zeros(gaps.shape[1])
    for _ in range(MAX_ROUNDS):
        upset = logistic(-gaps @ coefficients)
        hessian = (gaps.T * (upset * (1 - upset))) @ gaps + ORDER_PENALTY * np.eye(gaps.shape[1])
        step = np.linalg.solve(hessian, gaps.T @ upset - ORDER_PENALTY * coefficients)
        coefficients += step
        if np.abs(step).max() < 1e-7:
            return coefficients
    raise NotConverged("the fit to the polls' order did not settle")
