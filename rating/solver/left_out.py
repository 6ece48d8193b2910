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
MANY_GAMES = 4_000
"""Past these, teams are no longer exactly level, and single precision is good to five places."""
SINGLE_TOLERANCE = 3e-6


def precision_for(games: int) -> type:
    return np.float32 if games > MANY_GAMES else np.float64


def blocks(gone: Flags) -> list[Flags]:
    """A few choices at a time."""
    width = max(NARROWEST_BLOCK, BLOCK_CELLS // max(1, gone.shape[1]))
    return np.array_split(gone, max(1, len(gone) // width))


class LeftOut:
    """With a flat prior, wins must link the teams without the games. Squares take no weights."""

    def __init__(self, objective: Objective) -> None:
        design, self.loss, self.prior = objective.design, objective.loss, objective.prior
        found, self.teams = newton(objective), design.teams
        optimum = objective.at(np.append(found.strength, found.home)[: design.unknowns])
        self.optimum, self.game_of_row = optimum.point, design.game_of_row
        hessian = design.hessian(optimum.curvature, optimum.diagonal)
        if self.prior.flat:  # Hold the level, which no game bears on.
            hessian[: self.teams, : self.teams] += 1 / self.teams
        matrix, weight = design.matrix(), 1.0 if objective.weight is None else objective.weight
        self.slope = self.loss.slope(matrix @ self.optimum)
        self.precision = np.float64 if self.loss.quadratic else precision_for(matrix.shape[0])
        self.tolerance = TOLERANCE if self.precision is np.float64 else SINGLE_TOLERANCE
        self.inverse: Floats = np.linalg.inv(hessian).astype(self.precision)
        self.matrix = matrix.astype(self.precision)
        self.weighted = matrix.T.multiply(weight).tocsc().astype(self.precision)
        self.played = 1 + abs(self.weighted).sum(axis=1)[:, None]

    def strengths(self, gone: Flags) -> Floats:
        """A row for each row of games to leave out. NaN where it is too far to be found so."""
        if self.loss.quadratic:
            return (self.optimum + self._solved_moves(gone))[:, : self.teams]
        moves = [self._searched_moves(some) for some in blocks(gone[:, self.game_of_row])]
        return (self.optimum + np.hstack(moves).T)[:, : self.teams]

    def _solved_moves(self, gone: Flags) -> Floats:
        """A row for each choice, by Woodbury's identity."""
        moves = np.full((len(gone), len(self.optimum)), np.nan)
        for choice, rows in enumerate(map(np.flatnonzero, gone)):
            if len(rows) <= self.teams:
                lost = self.matrix[rows]
                each = lost @ self.inverse
                slope = np.linalg.solve(np.eye(len(rows)) - lost @ each.T, self.slope[rows])
                moves[choice] = slope @ each
        return moves

    def _gradient(self, move: Floats, choice: Ints, row: Ints) -> Floats:
        point = self.optimum.astype(move.dtype)[:, None] + move
        slope = self.loss.slope((self.matrix @ point).T).astype(move.dtype, copy=False)
        slope[choice, row] = 0
        gradient: Floats = self.weighted @ slope.T
        self.prior.add_to(gradient, np.zeros_like(gradient), point)
        return gradient

    def _searched_moves(self, gone: Flags) -> Floats:
        """A column for each choice.

        Each scales its steps by what its last one showed (Barzilai and Borwein).
        """
        choice, row = np.divmod(np.flatnonzero(gone), gone.shape[1])
        lost = self.weighted[:, row]
        chosen: Floats = np.eye(len(gone), dtype=self.precision)[choice]
        gradient = -(lost @ (chosen * self.slope[row, None].astype(self.precision)))
        # The inverse gives too short a step to a team that has lost most of its games.
        shortfall = self.played / (self.played - abs(lost) @ chosen)
        step = self.inverse @ gradient
        move, rate = np.zeros_like(step), np.ones(len(gone), step.dtype)
        for rounds_left in reversed(range(MOST_ROUNDS + 1)):
            size = np.abs(step)
            going = (size * shortfall).max(axis=0) > self.tolerance
            if not (going.any() and rounds_left):
                break
            taken = step * going * rate / np.maximum(rate * size.max(axis=0) / SAFE_MOVE, 1)
            move, last_gradient, last_step = move - taken, gradient, step
            gradient = self._gradient(move, choice, row)
            step, change = self.inverse @ gradient, last_gradient - gradient
            along, bend = (np.einsum("ij,ij->j", change, of) for of in (taken, last_step - step))
            np.divide(along, bend, out=rate, where=(along > 0) & (bend > 0))
        return np.where(going, np.nan, move - step)
