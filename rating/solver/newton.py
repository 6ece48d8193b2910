"""Damped Newton's method on the game graph."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from rating.games import Floats, Games, Ints
from rating.solver.hessian import JITTER, Design, design_of
from rating.solver.losses import Loss, Prior, logistic

TOLERANCE = 1e-10
"""The error aimed at in a strength: tight enough that equal teams come out equal."""

MAX_STEPS = 200
LOOSEST_SLACK = 0.3
SAFE_MOVE = 1.0
"""A Newton step that changes no log-odds by more than this always lowers a logistic loss."""
CAREFUL_MOVE = 0.1
"""Its counterpart for a loss that is not convex, where long moves could also jump a valley."""
MAX_MOVE = 5.0
"""Curvature changes by up to e⁵ over such a move, so the step says nothing of what lies beyond."""


class NotConverged(ArithmeticError):
    """No finite optimum was found."""


@dataclass(frozen=True, slots=True)
class Solution:
    strength: Floats
    home: float = 0.0
    steps: int = 0

    def edge(self, first: Ints, second: Ints, site: Floats) -> Floats:
        return self.strength[first] - self.strength[second] + self.home * site

    def chance(self, first: Ints, second: Ints, site: Floats) -> Floats:
        """The first sides' chances, where the strengths are log-odds."""
        return logistic(self.edge(first, second, site))


@dataclass(slots=True)
class _Derivatives:
    """The objective's derivatives at a point."""

    point: Floats
    gradient: Floats
    curvature: Floats
    diagonal: Floats
    stale: float = 0.0
    """How far off, in proportion, a curvature kept from an earlier point may be."""


@dataclass(frozen=True, slots=True)
class Objective:
    """Σ weight·loss + prior, where the design maps the unknowns to the loss's edges."""

    design: Design
    loss: Loss
    prior: Prior
    weight: Floats | None = None

    @classmethod
    def of(cls, games: Games, loss: Loss, prior: Prior, weight: Floats | None = None) -> Self:
        """For games of one team against another."""
        return cls(design_of(games, prior.home is not None), loss, prior, weight)

    def at(
        self, point: Floats, like: _Derivatives | None = None, stale: float = 0.0
    ) -> _Derivatives:
        """With `like`, its Hessian is kept and only the gradient is new."""
        slope, curvature = self.loss.derivatives(self.design.edges(point))
        if self.weight is not None:
            slope, curvature = slope * self.weight, curvature * self.weight
        gradient = self.design.gradient(slope)
        diagonal = np.zeros(len(point)) if like else self.design.diagonal(curvature)
        self.prior.add_to(gradient, diagonal, point)
        if like:
            return _Derivatives(point, gradient, like.curvature, like.diagonal, stale)
        diagonal *= 1 + JITTER
        if np.count_nonzero(diagonal) < len(diagonal):
            diagonal[diagonal == 0] = 1  # An unknown that nothing bears on stays where it is.
        return _Derivatives(point, gradient, curvature, diagonal)

    def step(self, here: _Derivatives, tolerance: float) -> tuple[Floats, float]:
        """The step to subtract, and the share of the way that it may leave."""
        slack = self._slack(here, tolerance)
        if self.loss.convex or self.design.is_positive_definite(here.curvature, here.diagonal):
            step, unsolved = self.design.solve(here.curvature, here.diagonal, here.gradient, slack)
            if self.loss.convex or math.isfinite(unsolved):
                return step, unsolved
        # Newton's step could lead uphill, so go by the games whose loss curves upwards.
        upwards = np.maximum(here.curvature, 0)
        diagonal = here.diagonal + self.design.diagonal(upwards - here.curvature)
        return self.design.solve(upwards, diagonal, here.gradient, 0.1)[0], 1.0

    def _slack(self, here: _Derivatives, tolerance: float) -> float:
        """How roughly to solve: no better than the curvature will hold, or than the end needs."""
        if self.design.direct:
            return 0.0
        distance = _largest(here.gradient / here.diagonal) + 1e-300
        drift = 0.0 if self.loss.quadratic else distance / 3
        return min(LOOSEST_SLACK, max(drift, tolerance / distance / 8))

    def descend(self, here: _Derivatives, step: Floats, size: float) -> _Derivatives:
        """Take as much of a step as is sure to lower the objective."""
        safe, limit = (SAFE_MOVE, MAX_MOVE) if self.loss.convex else (CAREFUL_MOVE, SAFE_MOVE)
        move = 0.0 if self.loss.quadratic else size * (2 if self.prior.home is None else 3)
        if move > limit:  # That was only a bound, so look at the games themselves.
            move = max(_largest(self.design.edges(step)), size if self.prior.dummy else 0)
        if move > limit:
            step, move = step * (limit / move), limit
        while True:
            there = self.at(here.point - step)
            if move <= safe or there.gradient.dot(step) >= 0:
                return there
            step, move = step / 2, move / 2


def _largest(values: Floats) -> float:
    sizes = np.abs(values)
    return float(sizes[sizes.argmax()]) if len(sizes) else 0.0  # argmax has less overhead than max.


def minimise(
    games: Games,
    loss: Loss,
    prior: Prior,
    *,
    weight: Floats | None = None,
    start: Solution | None = None,
    tolerance: float = TOLERANCE,
) -> Solution:
    """The optimum of Σ weight·loss + prior, found from equal strengths unless a start is given."""
    return newton(Objective.of(games, loss, prior, weight), start, tolerance)


def newton(
    objective: Objective, start: Solution | None = None, tolerance: float = TOLERANCE
) -> Solution:
    design, loss, prior = objective.design, objective.loss, objective.prior
    teams, home = design.teams, prior.home is not None
    point = np.zeros(design.unknowns)
    if start is not None:
        point[:teams], point[teams:] = start.strength, start.home
    here = objective.at(point)
    size = math.inf
    for steps in range(1, MAX_STEPS + 1):
        step, unsolved = objective.step(here, tolerance)
        before, size = size, _largest(step)
        if not math.isfinite(size):
            break
        # What a step leaves is the part that was not solved for, and about its own square.
        drift = 0.0 if loss.quadratic else here.stale + size
        error = size * max(unsolved, drift)
        if size > before / 2 and unsolved < 1 and prior.flat:
            # Rounding alone can keep shifting a whole group, which changes no game.
            error = min(error, _largest(design.edges(step)))
        if error <= tolerance:
            point = here.point - step
            return Solution(point[:teams], float(point[-1]) if home else 0.0, steps)
        if loss.convex and error * drift <= tolerance:  # The same Hessian can finish the job.
            here = objective.at(here.point - step, here, drift)
        else:
            here = objective.descend(here, step, size)
    raise NotConverged("the ratings have no finite optimum, or it was not reached")
