"""Damped Newton's method on the game graph."""

from dataclasses import dataclass

import numpy as np

from rating.games import Floats, Ints
from rating.solver.hessian import JITTER, Design, Pairings, design_of
from rating.solver.losses import Loss, Prior, logistic

TOLERANCE = 1e-10
"""The error aimed at in a strength: tight enough that equal teams come out equal."""

MAX_STEPS = 200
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


@dataclass(frozen=True, slots=True)
class _Shape:
    """The objective's derivatives at a point."""

    point: Floats
    gradient: Floats
    curvature: Floats
    diagonal: Floats


@dataclass(frozen=True, slots=True)
class _Objective:
    design: Design
    loss: Loss
    prior: Prior
    weight: Floats | None

    def at(self, point: Floats) -> _Shape:
        slope, curvature = self.loss.derivatives(self.design.edges(point))
        if self.weight is not None:
            slope, curvature = slope * self.weight, curvature * self.weight
        gradient, diagonal = self.design.gradient(slope), self.design.diagonal(curvature)
        self.prior.add_to(gradient, diagonal, point)
        diagonal *= 1 + JITTER
        diagonal[diagonal == 0] = 1  # An unknown that nothing bears on stays where it is.
        return _Shape(point, gradient, curvature, diagonal)

    def step(self, here: _Shape, slack: float) -> tuple[Floats, float]:
        """The step to subtract, and the share of the way that it may leave."""
        if self.loss.convex or self.design.is_bowl(here.curvature, here.diagonal):
            step, unsolved = self.design.solve(here.curvature, here.diagonal, here.gradient, slack)
            if self.loss.convex or np.isfinite(unsolved):
                return step, unsolved
        # Newton's step could lead uphill, so go by the games whose loss curves upwards.
        upwards = np.maximum(here.curvature, 0)
        diagonal = here.diagonal + self.design.diagonal(upwards - here.curvature)
        return self.design.solve(upwards, diagonal, here.gradient, 0.1)[0], 1.0

    def descend(self, here: _Shape, step: Floats, size: float) -> _Shape:
        """Take as much of a step as is sure to lower the objective."""
        safe, limit = (SAFE_MOVE, MAX_MOVE) if self.loss.convex else (CAREFUL_MOVE, SAFE_MOVE)
        if self.loss.quadratic or 3 * size <= safe:
            return self.at(here.point - step)
        move = float(np.abs(self.design.edges(step)).max(initial=size if self.prior.dummy else 0))
        if move > limit:
            step, move = step * (limit / move), limit
        while True:
            there = self.at(here.point - step)
            if move <= safe or there.gradient @ step >= 0:
                return there
            step, move = step / 2, move / 2


def minimise(
    games: Pairings,
    loss: Loss,
    prior: Prior,
    *,
    weight: Floats | None = None,
    start: Solution | None = None,
    tolerance: float = TOLERANCE,
) -> Solution:
    """The optimum of Σ weight·loss + prior, found from equal strengths unless a start is given."""
    home = prior.home is not None
    objective = _Objective(design_of(games, home), loss, prior, weight)
    point = np.zeros(games.teams + home)
    if start is not None:
        point[:] = np.append(start.strength, start.home)[: len(point)]
    here = objective.at(point)
    slack = tolerance / 1000 if loss.quadratic else 0.1
    for steps in range(1, MAX_STEPS + 1):
        step, unsolved = objective.step(here, slack)
        size = float(np.abs(step).max(initial=0))
        if not np.isfinite(size):
            break
        # What a step leaves is the part that was not solved for, and about its own square.
        if size * max(unsolved, 0 if loss.quadratic else size) <= tolerance:
            point = here.point - step
            return Solution(point[: games.teams], float(point[-1]) if home else 0.0, steps)
        here = objective.descend(here, step, size)
        if not loss.quadratic:
            slack = min(0.1, max(size * size / 4, tolerance / size / size / 10))
    raise NotConverged("the ratings have no finite optimum, or it was not reached")
