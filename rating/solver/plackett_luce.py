"""Plackett-Luce: the winner is drawn from the field by strength, then the next from the rest.

With two sides that is Bradley-Terry. A side's strength is the mean of its members'.
"""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np

from rating.games import Floats, Games, Ints
from rating.sides import Sides
from rating.solver.hessian import Design, conjugate_gradients, with_column
from rating.solver.losses import Logistic, Prior
from rating.solver.newton import Objective, Solution, newton

HESSIAN_COLUMNS = 16
"""Worked out at a time, as each has a row for every side of every game."""


def plackett_luce(
    games: Games, prior: Prior, *, weight: Floats | None = None, start: Solution | None = None
) -> Solution:
    """Log-strengths from games of any shape.

    There is no home term. In its place, `prior.home` and the solution's `home` are the worth of the
    logarithm of a side's size.
    """
    return newton(plackett_luce_objective(games, prior, weight), start)


def plackett_luce_objective(games: Games, prior: Prior, weight: Floats | None) -> Objective:
    sides, sized = games.lineups or games.sides, prior.home is not None
    if (sides.count == 2).all():  # A row a game is half the work of a row a side.
        design = _TwoSides(games.teams, sides, sized)
        return Objective(design, Logistic(games.credit), prior, weight)
    draws = _Draws(games, np.ones(len(games)) if weight is None else weight)
    return Objective(_Fields(games.teams, draws, sized), draws, prior)


class _Draws:
    """The negative log-likelihood, as a loss on the sides' strengths.

    Games with equally many sides form a block, with a row for each place and a column for each
    game, so that sums over those still in the draw are products with a triangle of ones.
    Tied sides are all drawn from the same field (Breslow's rule).
    """

    quadratic: ClassVar[bool] = False
    convex: ClassVar[bool] = True

    def __init__(self, games: Games, weight: Floats) -> None:
        sides = games.sides
        self.blocks: list[tuple[slice, Floats]] = []
        order, draws, credit, done = [], [], [], 0
        for count in np.flatnonzero(np.bincount(sides.count)).tolist():
            these = np.flatnonzero(sides.count == count)
            block = sides.start[these] + np.arange(count)[:, None]
            if count == 2:
                drawn = np.array([[1.0], [0.0]])
                won = np.array([games.credit[these], 1 - games.credit[these]])
            else:
                block = np.take_along_axis(block, sides.place[block].argsort(axis=0), axis=0)
                drawn, won = _draws_and_wins(sides.place[block])
            order.append(block.ravel())
            draws.append((drawn * weight[these]).ravel())
            credit.append((won * weight[these]).ravel())
            self.blocks.append((slice(done, done + block.size), np.tri(count)))
            done += block.size
        listed = np.concatenate(order)
        self.sides: Sides = sides.regrouped(listed, sides.count[:0])
        """In the order of the blocks, and no longer grouped by game."""
        self.game = sides.game[listed]
        self.draws, self.credit = np.concatenate(draws), np.concatenate(credit)

    def _rows(self, value: Floats) -> Iterator[tuple[Floats, Floats]]:
        return ((value[span].reshape(len(ones), -1), ones) for span, ones in self.blocks)

    def _from_here_on(self, value: Floats) -> Floats:
        sums = [(ones.T @ block).ravel() for block, ones in self._rows(value)]
        return np.concatenate(sums).reshape(value.shape)

    def _up_to_here(self, value: Floats) -> Floats:
        sums = [(ones @ block).ravel() for block, ones in self._rows(value)]
        return np.concatenate(sums).reshape(value.shape)

    def centred(self, strength: Floats) -> Floats:
        """In place."""
        for block, _ in self._rows(strength):
            block -= block.mean(axis=0)
        return strength

    def derivatives(self, edge: Floats) -> tuple[Floats, Floats]:
        """The curvature is three rows, from which `times` and `diagonal` form the Hessian."""
        odds = np.exp(edge)
        field = self._from_here_on(odds)
        share = self.draws / field
        expected = odds * self._up_to_here(share)
        return expected - self.credit, np.array([odds, expected, share / field])

    def slope(self, edge: Floats) -> Floats:
        odds = np.exp(edge)
        share = self.draws / self._from_here_on(odds.T).T
        return np.asarray(odds * self._up_to_here(share.T).T - self.credit)

    def times(self, curvature: Floats, change: Floats) -> Floats:
        odds, expected, squared = curvature
        shared = self._up_to_here(squared * self._from_here_on(odds * change))
        return np.asarray(expected * change - odds * shared)

    def diagonal(self, curvature: Floats) -> Floats:
        odds, expected, squared = curvature
        return np.asarray(np.maximum(expected - odds * odds * self._up_to_here(squared), 0))


def _draws_and_wins(place: Floats) -> tuple[Floats, Floats]:
    """For sorted places: the draws made from each row on down, and each side's share of a win."""
    count = len(place)
    row = np.arange(count)[:, None]
    opens = np.diff(place, axis=0, prepend=-np.inf) > 0
    opening = np.maximum.accumulate(opens * row, axis=0)
    draws = np.zeros(place.shape)
    np.add.at(draws, (opening[:-1], np.arange(place.shape[1])), 1)  # The last needs no draw.
    return draws, np.where(opening == opening[-1], 1 - 1 / (count - opening[-1]), 1.0)


class _Members(Design):
    """Rows that are weighted sums of members' strengths. The Hessian is never formed."""

    def __init__(
        self, teams: int, member: Ints, row: Ints, share: Floats, log_size: Floats | None
    ) -> None:
        """Each `member` adds a `share` of their strength to a `row`, and the rows ascend."""
        self.teams, self.unknowns = teams, teams + (log_size is not None)
        self.rows, self.log_size = int(row.max(initial=-1)) + 1, log_size
        self.row: Ints | None = row
        if self.rows and np.array_equal(row, np.arange(self.rows).repeat(len(row) // self.rows)):
            # Rows of equally many members make a table, which is summed without looking rows up.
            member = member.reshape(self.rows, -1).T.copy()
            share = share.reshape(self.rows, -1).T.copy()
            self.row = None
        self.member, self.share, self.squared = member, share, share * share

    def edges(self, point: Floats) -> Floats:
        shares = point.take(self.member, mode="wrap")
        shares *= self.share
        edge = np.zeros(self.rows) if self.log_size is None else point[-1] * self.log_size
        if self.row is None:
            edge += shares.sum(axis=0)
        else:
            np.add.at(edge, self.row, shares)
        return edge

    def matrix(self) -> Any:
        from scipy.sparse import csr_array

        row = np.resize(np.arange(self.rows), self.member.size) if self.row is None else self.row
        layout = self.share.ravel(), (row, self.member.ravel())
        return with_column(csr_array(layout, shape=(self.rows, self.teams)), self.log_size)

    def _to_members(self, value: Floats, share: Floats) -> Floats:
        total = np.zeros(self.unknowns)
        shares = share * (value if self.row is None else value.take(self.row, mode="wrap"))
        np.add.at(total, self.member.ravel(), shares.ravel())
        return total

    def gradient(self, slope: Floats) -> Floats:
        total = self._to_members(slope, self.share)
        if self.log_size is not None:
            total[-1] = slope @ self.log_size
        return total

    def _times(self, curvature: Floats, change: Floats) -> Floats:
        """How the rows' slopes change with their edges."""
        return curvature * change

    def _own(self, curvature: Floats) -> Floats:
        """How each row's slope changes with its own edge."""
        return curvature

    def diagonal(self, curvature: Floats | float) -> Floats:
        curvature = np.asarray(curvature)
        total = self._to_members(self._own(curvature), self.squared)
        if self.log_size is not None:
            total[-1] = self._times(curvature, self.log_size) @ self.log_size
        return total

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        of_prior = diagonal - self.diagonal(curvature)

        def times(vector: Floats, out: Floats) -> None:
            slopes = self._times(curvature, self.edges(vector))
            np.add(self.gradient(slopes), of_prior * vector, out=out)

        return conjugate_gradients(times, diagonal, target, slack)


class _TwoSides(_Members):
    """A row for each game: its first side, less its second."""

    def __init__(self, teams: int, sides: Sides, sized: bool) -> None:
        share = np.tile([1, -1], len(sides.count)) / sides.size
        log_size = np.log(sides.size[::2] / sides.size[1::2]) if sized else None
        super().__init__(teams, sides.member, sides.side >> 1, share[sides.side], log_size)


class _Fields(_Members):
    """A row for each side, less the mean of its game."""

    def __init__(self, teams: int, draws: _Draws, sized: bool) -> None:
        sides, self.draws, self.game_of_row = draws.sides, draws, draws.game
        log_size = draws.centred(np.log(sides.size)) if sized else None
        super().__init__(teams, sides.member, sides.side, 1 / sides.size[sides.side], log_size)

    def edges(self, point: Floats) -> Floats:
        return self.draws.centred(super().edges(point))

    def hessian(self, curvature: Floats, diagonal: Floats) -> Floats:
        matrix = self.matrix().tocsc()
        starts = range(0, self.unknowns, HESSIAN_COLUMNS)
        changes = (matrix[:, at : at + HESSIAN_COLUMNS].toarray("C") for at in starts)
        hessian = np.hstack([matrix.T @ self._times(curvature[..., None], of) for of in changes])
        np.fill_diagonal(hessian, diagonal)
        return hessian

    def _times(self, curvature: Floats, change: Floats) -> Floats:
        return self.draws.times(curvature, change)

    def _own(self, curvature: Floats) -> Floats:
        return self.draws.diagonal(curvature)
