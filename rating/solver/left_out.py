"""The optimum without some games, for many choices of them at once.

Each lies near the optimum with every game, so that one's inverse Hessian gives all their steps.
"""

import numpy as np

from rating.games import Flags, Floats, Ints
from rating.solver.merged_games import BLOCK_CELLS, NARROWEST_BLOCK
from rating.solver.newton import SAFE_MOVE, TOLERANCE, Objective, newton

MOST_TEAMS = 600
"""With more, the inverse costs more than fitting each choice afresh."""
MOST_ROUNDS = 40


def blocks(gone: Flags, rows: int) -> list[Flags]:
    """A few choices at a time, for work on so many rows for each."""
    width = max(NARROWEST_BLOCK, BLOCK_CELLS // max(1, rows))
    return np.array_split(gone, max(1, len(gone) // width))


class LeftOut:
    """With a flat prior, wins must link the teams without the games. Squares take no weights."""

    def __init__(self, objective: Objective) -> None:
        design, self.loss, self.prior = objective.design, objective.loss, objective.prior
        found, self.teams = newton(objective), design.teams
        optimum = objective.at(np.append(found.strength, found.home)[: design.unknowns])
        self.start, self.game_of_row = optimum.point, design.game_of_row
        self.matrix = design.matrix()
        weight = 1.0 if objective.weight is None else objective.weight
        self.weighted = self.matrix.T.multiply(weight).tocsc()
        self.slope = self.loss.slope(self.matrix @ self.start)
        hessian = design.hessian(optimum.curvature, optimum.diagonal)
        if self.prior.flat:  # Hold the level, which no game bears on.
            hessian[: self.teams, : self.teams] += 1 / self.teams
        self.inverse = np.linalg.inv(hessian)

    def strengths(self, gone: Flags) -> Floats:
        """A row for each row of games to leave out. NaN where it is too far to be found so."""
        if self.loss.quadratic:
            return np.array([self._solve(row.nonzero()[0]) for row in gone])[:, : self.teams]
        found = [
            self._search(*np.divmod(np.flatnonzero(some), len(self.slope)), len(some))
            for some in blocks(gone[:, self.game_of_row], len(self.slope))
        ]
        return np.hstack(found)[: self.teams].T

    def _solve(self, rows: Ints) -> Floats:
        """Least squares without some rows, by Woodbury's identity."""
        if len(rows) > self.teams:
            return np.full_like(self.start, np.nan)
        lost = self.matrix[rows]
        moves = lost @ self.inverse
        slope = np.linalg.solve(np.eye(len(rows)) - lost @ moves.T, self.slope[rows])
        return np.asarray(self.start + slope @ moves)

    def _gradient(self, point: Floats, choice: Ints, row: Ints) -> Floats:
        slope = self.loss.slope((self.matrix @ point).T)
        slope[choice, row] = 0
        gradient: Floats = self.weighted @ slope.T
        self.prior.add_to(gradient, np.zeros_like(gradient), point)
        return gradient

    def _search(self, choice: Ints, row: Ints, choices: int) -> Floats:
        """A column of unknowns for each `choice`, which leaves out the `row` beside it.

        Each scales its steps by what its last one showed (Barzilai and Borwein).
        """
        lost = np.zeros((len(row), choices))
        lost[np.arange(len(row)), choice] = self.slope[row]
        gradient = -(self.weighted[:, row] @ lost)
        point, step, rate = self.start[:, None], self.inverse @ gradient, np.ones(choices)
        for _ in range(MOST_ROUNDS):
            size = np.abs(step).max(axis=0)
            if size.max() <= TOLERANCE:
                break
            rate = np.minimum(rate, SAFE_MOVE / np.maximum(size, TOLERANCE))
            move, last_gradient, last_step = rate * step, gradient, step
            point = point - move
            gradient = self._gradient(point, choice, row)
            step, change = self.inverse @ gradient, last_gradient - gradient
            along, bend = (np.einsum("ij,ij->j", change, of) for of in (move, last_step - step))
            rate = np.divide(along, bend, out=np.ones(choices), where=(along > 0) & (bend > 0))
        return np.where(np.abs(step).max(axis=0) <= TOLERANCE, point - step, np.nan)
