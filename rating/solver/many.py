"""The optimum of each of many seasons, all found at once from that of their mean season.

The seasons' Hessians are nearly alike, so one inverse gives every season's steps, and each
season scales its own by what its last step showed (Barzilai and Borwein).
"""

from collections.abc import Callable, Hashable
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from rating.games import Floats, Games
from rating.groups import met_groups
from rating.seasons import Seasons
from rating.solver.hessian import DENSE_TEAMS
from rating.solver.losses import ChanceSquares, Logistic, Prior, Squares
from rating.solver.merged_games import Meetings, PerGame, columns
from rating.solver.newton import SAFE_MOVE, TOLERANCE, Solution, minimise

ROUGH_TOLERANCE = 2e-5
ROUGH_SHARE, LOOSE_SHARE = 1e-5, 0.01
"""How much of the way from the mean season to its own optimum a season may have left."""
LOOSE_ROUNDS = 25
"""Where more are needed, a small step no longer shows that little is left, so none is loose."""
NOTHING_LEFT = {np.float32: 1e-10, np.float64: 1e-24}
"""A squared residual, for each team, that is only rounding."""
FEWEST_FOR_A_MEAN = 10
MAX_ROUNDS = 60
"""A season that is still moving after these is left to Newton's method."""
TEAMS_A_SEASON = 4
"""With more teams for each season than this, an inverse costs more than it saves."""

LossType = type[Logistic | Squares | ChanceSquares]


def _one(games: Games) -> Floats:
    return np.ones(len(games))


def _times(weight: Floats, value: Floats) -> Floats:
    return np.asarray(np.multiply(weight, value, dtype=value.dtype))


def minimise_many(
    seasons: Seasons, loss: LossType, target: PerGame, prior: Prior, weight: PerGame = _one
) -> Floats:
    """A row for each season: the strengths that `minimise` would give, then any home term."""
    meetings, even = Meetings(seasons, prior.home is not None), 0 if loss.quadratic else 0.5
    weights = meetings.total(weight)
    if loss.quadratic and weights.shape[1] == 1:
        pulls = meetings.lead_by_team(lambda games: _times(weight(games), target(games)))
        found = _least_squares(meetings, prior, weights[:, 0], pulls).T
        return np.broadcast_to(found, (len(seasons), len(pulls)))
    # Every loss's slope is linear in its target, so a meeting's games count as their mean.
    leads = meetings.lead(lambda games: _times(weight(games), target(games) - even))

    def from_the_mean() -> _Search:
        mean_weight = weights.mean(axis=1, dtype=float)
        mean_target = leads.mean(axis=1, dtype=float) / np.maximum(mean_weight, 1e-9) + even
        return _Search(meetings, loss, prior, mean_target, mean_weight)

    if weights.shape[1] == 1 and _is_worth_keeping(seasons):
        search = seasons.once(_name(loss, prior, weights), from_the_mean)
    else:
        search = from_the_mean()
    blocks = [
        search.run(lead / np.maximum(its_weight, 1e-9) + even, its_weight, seasons.loose).T
        for lead, its_weight in meetings.blocks(leads, weights)
    ]
    return np.broadcast_to(np.vstack(blocks), (len(seasons), len(search.start)))


def _name(loss: LossType, prior: Prior, weights: Floats) -> Hashable:
    """Of a problem, less its targets."""
    figures = (np.asarray(of, float).tobytes() for of in astuple(prior))
    return loss.__name__, weights.tobytes(), *figures


def _is_worth_keeping(seasons: Seasons) -> bool:
    """So many seasons have a mean that is near any other batch's."""
    return len(seasons) >= FEWEST_FOR_A_MEAN


def _least_squares(meetings: Meetings, prior: Prior, weight: Floats, pulls: Floats) -> Floats:
    """The seasons share a Hessian, so their games are read only for each team's total."""
    seasons, origin = meetings.seasons, np.zeros((len(pulls), 1), pulls.dtype)
    from_prior = np.zeros_like(origin)
    prior.add_to(from_prior, np.zeros_like(origin), origin)
    pulls = pulls - from_prior
    name = _name(Squares, prior, weight)
    if _is_worth_inverting(seasons):
        inverse = seasons.once(
            (name, "inverse"), lambda: _steps(meetings, prior, origin[:, 0], weight)
        )
        return np.asarray(inverse(pulls))

    def prepared() -> tuple[Any, Floats]:
        hessian = _hessian(meetings, prior, origin[:, 0], weight)
        mean = pulls.mean(axis=1, dtype=float, keepdims=True)
        usual = _solve_each(hessian, mean, TOLERANCE / 100)
        return hessian.astype(pulls.dtype), usual.astype(pulls.dtype)

    hessian, usual = seasons.once(name, prepared)
    share = ROUGH_SHARE if seasons.rough else TOLERANCE / 100
    return usual + _solve_each(hessian, pulls - hessian @ usual, share, seasons.loose)


def _solve_each(matrix: Any, targets: Floats, share: float, loose: bool = False) -> Floats:
    """Conjugate gradients on every column at once, until that share of each is left."""
    scale = 1 / matrix.diagonal()[:, None]
    solution, residual, direction = np.zeros_like(targets), targets.copy(), scale * targets
    left = np.einsum("ij,ij->j", residual, direction)
    strictly = np.maximum(share**2 * left, NOTHING_LEFT[targets.dtype.type] * len(targets))
    loosely = np.maximum(strictly, LOOSE_SHARE**2 * left) if loose else strictly
    for rounds in range(4 * len(targets) + 50):
        enough = loosely if rounds < LOOSE_ROUNDS else strictly
        if not (going := left > enough).any():
            break
        pushed = matrix @ direction
        bend = np.einsum("ij,ij->j", direction, pushed)
        length = np.divide(left, bend, out=np.zeros_like(left), where=going & (bend > 0))
        solution += length * direction
        residual -= length * pushed
        scaled = scale * residual
        left, before = np.einsum("ij,ij->j", residual, scaled), left
        direction *= np.divide(left, before, out=np.zeros_like(left), where=going)
        direction += scaled
    return solution


def _is_worth_inverting(seasons: Seasons) -> bool:
    return seasons.games.teams <= min(DENSE_TEAMS, TEAMS_A_SEASON * len(seasons))


def _diagonal(meetings: Meetings, prior: Prior, point: Floats, curvature: Floats) -> Floats:
    diagonal = np.asarray(abs(meetings.design.T) @ curvature, float)
    prior.add_to(np.zeros(len(point)), diagonal, point)
    diagonal[diagonal == 0] = 1
    return diagonal


def _hessian(meetings: Meetings, prior: Prior, point: Floats, curvature: Floats) -> Any:
    from scipy.sparse import diags_array

    design = meetings.design.astype(float)
    of_games = design.T.multiply(curvature) @ design
    added = _diagonal(meetings, prior, point, curvature) - of_games.diagonal()
    return (of_games + diags_array(added)).tocsr()


def _steps(
    meetings: Meetings, prior: Prior, point: Floats, curvature: Floats
) -> Callable[[Floats], Any]:
    """From gradients to steps, by the inverse of one Hessian or else of its diagonal."""
    teams, precision = meetings.games.teams, meetings.seasons.precision
    if not _is_worth_inverting(meetings.seasons):
        diagonal = _diagonal(meetings, prior, point, curvature)
        scale: Floats = (1 / diagonal).astype(precision)[:, None]
        return lambda gradient: scale * gradient
    hessian = _hessian(meetings, prior, point, curvature).toarray()
    if prior.flat:  # Hold each group's level, which no game bears on.
        group = met_groups(meetings.games.select(curvature > 0))
        hessian[:teams, :teams] += (group == group[:, None]) / np.bincount(group)[group]
    inverse: Floats = np.linalg.inv(hessian).astype(precision)
    return lambda gradient: inverse @ gradient


class _Search:
    def __init__(
        self, meetings: Meetings, loss: LossType, prior: Prior, target: Floats, weight: Floats
    ) -> None:
        self.games, self.loss, self.prior = meetings.games, loss, prior
        self.design, self.transposed = meetings.design, meetings.design.T
        seasons = meetings.seasons
        self.tolerance = ROUGH_TOLERANCE if seasons.rough else TOLERANCE / 10
        start = self._alone(target, weight)
        self.start: Floats = start.astype(seasons.precision)[:, None]
        curvature = weight * loss(target).derivatives(self.design @ start)[1]
        self.steps = _steps(meetings, prior, start, np.maximum(curvature, 0))
        if loss.quadratic:  # Its unknowns may be of any size.
            self.tolerance *= max(1, np.abs(start).max(initial=0))

    def _alone(self, target: Floats, weight: Floats) -> Floats:
        # An edge between groups that nothing links would drift, and the fit would never end.
        counts = weight > 0
        games, loss = self.games.select(counts), self.loss(target[counts])
        found: Solution = minimise(games, loss, self.prior, weight=weight[counts])
        return np.append(found.strength, found.home)[: self.design.shape[1]]

    def _gradient(self, point: Floats, target: Floats, weight: Floats) -> Floats:
        slope = self.loss(target).slope(self.design @ point)
        slope *= weight
        gradient: Floats = self.transposed @ slope
        self.prior.add_to(gradient, np.zeros_like(gradient), point)
        return gradient

    def run(self, target: Floats, weight: Floats, loose: bool) -> Floats:
        """A column of unknowns for each column of targets."""
        strictly = partial(self.run, target, weight, loose=False)  # Before the loop narrows them.
        gradient = self._gradient(self.start, target, weight)
        step = self.steps(gradient)
        point = np.broadcast_to(self.start, step.shape)
        found: Floats = np.empty_like(step)
        going = np.arange(step.shape[1])
        rate = np.ones(len(going), step.dtype)
        share = LOOSE_SHARE if loose else 0.0
        enough = np.maximum(self.tolerance, share * np.abs(step).max(axis=0, initial=0))
        for rounds in range(MAX_ROUNDS):
            if loose and rounds == LOOSE_ROUNDS:
                return strictly()
            size = np.abs(step).max(axis=0, initial=0)
            left = size > enough[going]
            if np.count_nonzero(left) <= len(left) * 0.6:
                found[:, going] = point - step
                if not left.any():
                    return found
                going, rate, size = going[left], rate[left], size[left]
                point, gradient, step, target, weight = (
                    columns(each, left) for each in (point, gradient, step, target, weight)
                )
            if not self.loss.quadratic:
                rate = np.minimum(rate, SAFE_MOVE / np.maximum(size, 1e-9))
            move = rate * step
            point, last_gradient, last_step = point - move, gradient, step
            gradient = self._gradient(point, target, weight)
            step, change = self.steps(gradient), last_gradient - gradient
            along, bend = (np.einsum("ij,ij->j", change, of) for of in (move, last_step - step))
            rate = np.divide(along, bend, out=np.ones_like(rate), where=(along > 0) & (bend > 0))
        found[:, going] = point
        for place in np.flatnonzero(np.abs(step).max(axis=0) > enough[going]).tolist():
            own = (columns(each, [place]).ravel().astype(float) for each in (target, weight))
            found[:, going[place]] = self._alone(*own)
        return found
