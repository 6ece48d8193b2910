"""The linear algebra of a schedule, whose Hessian is the game graph's weighted Laplacian."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rating.games import Floats, Games, Ints

DIRECT_TEAMS = 90
"""Up to this many teams, a direct solve beats conjugate gradients."""
DENSE_TEAMS = 450
"""Up to this many, a single-precision matrix fits the cache and beats a sparse one."""
SINGLE_SLACK = 1e-4
"""What single precision is trusted to reach. Newton's next step corrects it, in double."""

LINE = 16
"""Single-precision numbers in a cache line. Rows that start on one multiply a tenth faster."""

JITTER = 1e-11
"""Added to the diagonal, in proportion, so that strengths with no fixed level still solve."""


def incidence(first: Ints, second: Ints, teams: int, for_second: float) -> Any:
    """A sparse matrix with a row for each pair: 1 at its first team, and a value at its second."""
    from scipy.sparse import csr_array

    sides = np.column_stack([first, second]).ravel()
    layout = (np.tile([1.0, for_second], len(first)), sides, np.arange(0, len(sides) + 1, 2))
    return csr_array(layout, shape=(len(first), teams))


def with_column(matrix: Any, column: Floats | None) -> Any:
    from scipy.sparse import csr_array, hstack

    return matrix if column is None else hstack([matrix, csr_array(column[:, None])], "csr")


class Design:
    """Maps between games and unknowns: the strengths, then the home term if there is one."""

    direct = False
    """Whether `solve` is exact whatever the slack."""
    game_of_row: Ints | slice = slice(None)
    """For each edge."""

    def __init__(self, games: Games, home: bool) -> None:
        self.teams, self.first, self.second = games.teams, games.first, games.second
        self.site = games.site if home else None
        self.unknowns = games.teams + home

    def edges(self, point: Floats) -> Floats:
        edge = point.take(self.first, mode="wrap")  # The mode with the cheapest check.
        edge -= point.take(self.second, mode="wrap")
        if self.site is not None:
            edge += point[-1] * self.site
        return edge

    def gradient(self, slope: Floats) -> Floats:
        total = self._by_team(slope, np.subtract)
        if self.site is not None:
            total[-1] = slope.dot(self.site)
        return total

    def diagonal(self, curvature: Floats | float) -> Floats:
        total = self._by_team(curvature, np.add)
        if self.site is not None:
            total[-1] = np.dot(curvature * self.site, self.site)
        return total

    def matrix(self) -> Any:
        """`edges` as a sparse matrix."""
        return with_column(incidence(self.first, self.second, self.teams, -1), self.site)

    def hessian(self, curvature: Floats, diagonal: Floats) -> Floats:
        matrix = self.matrix()
        hessian: Floats = (matrix.T.multiply(curvature) @ matrix).toarray()
        np.fill_diagonal(hessian, diagonal)
        return hessian

    def _by_team(self, value: Floats | float, for_second: np.ufunc) -> Floats:
        total = np.zeros(self.unknowns)
        np.add.at(total, self.first, value)  # A third quicker than bincount, which scans first.
        for_second.at(total, self.second, value)
        return total

    def _home_column(self, curvature: Floats) -> Floats | None:
        """The Hessian's entries between the home term and each team."""
        return None if self.site is None else self._by_team(curvature * self.site, np.subtract)

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        """Solve Hessian·x = target, and say what share of the target is left unsolved."""
        raise NotImplementedError

    def is_positive_definite(self, curvature: Floats, diagonal: Floats) -> bool:
        """False if the Hessian is plainly not positive definite; `solve` may yet find it out."""
        return bool((diagonal > 0).all())


class Direct(Design):
    direct = True
    padding = 1
    """The matrix's width is a multiple of this."""

    def __init__(self, games: Games, home: bool) -> None:
        super().__init__(games, home)
        self.width = self.unknowns + -self.unknowns % self.padding
        self.cells = (self.first * self.width + self.second, self.second * self.width + self.first)

    def hessian(self, curvature: Floats, diagonal: Floats, zeros: Floats | None = None) -> Floats:
        """Written into `zeros`, if they are given."""
        cells = np.zeros(self.width**2) if zeros is None else zeros
        column, curvature = self._home_column(curvature), curvature.astype(cells.dtype, copy=False)
        for triangle in self.cells:
            np.subtract.at(cells, triangle, curvature)
        hessian = cells.reshape(self.width, self.width)[: self.unknowns, : self.unknowns]
        if column is not None:
            hessian[-1] = hessian[:, -1] = column
        cells[:: self.width + 1][: self.unknowns] = diagonal
        return hessian

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        solution = np.linalg.solve(self.hessian(curvature, diagonal), target)
        return np.asarray(solution, float), JITTER

    def is_positive_definite(self, curvature: Floats, diagonal: Floats) -> bool:
        try:
            np.linalg.cholesky(self.hessian(curvature, diagonal))
        except np.linalg.LinAlgError:
            return False
        return True


class Dense(Direct):
    direct = False
    padding = LINE
    is_positive_definite = Design.is_positive_definite  # Factorising costs more than a whole fit.

    def __init__(self, games: Games, home: bool) -> None:
        super().__init__(games, home)
        size = (self.width + 2) * self.width
        spare = np.empty(size + LINE, np.float32)
        self.rows: Any = spare[-spare.ctypes.data // 4 % LINE :][:size].reshape(-1, self.width)
        """The Hessian, then its diagonal and the target."""
        self.rows[-2], self.rows[-1] = 1, 0
        self.built_from: Floats | None = None

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        rows, size = self.rows, self.unknowns
        hessian = rows[:-2]
        if diagonal is not self.built_from:
            hessian.view(np.uint8).fill(0)  # As bytes, which is twice as quick.
            self.hessian(curvature, diagonal, hessian.ravel())
            rows[-2, :size] = self.built_from = diagonal
        rows[-1, :size] = target
        solution, unsolved = conjugate_gradients(
            hessian.dot, rows[-2], rows[-1], max(slack, SINGLE_SLACK), rounds=60
        )
        if unsolved == np.inf and super().is_positive_definite(curvature, diagonal):
            # The schedule is too thinly linked for single precision.
            return super().solve(curvature, diagonal, target, slack)
        return solution[:size].astype(float), max(unsolved, SINGLE_SLACK)


class Sparse(Design):
    def __init__(self, games: Games, home: bool) -> None:
        from scipy.sparse import coo_array

        super().__init__(games, home)
        each, last = np.arange(self.unknowns), np.full(self.teams, self.teams)
        blocks = [(self.first, self.second), (self.second, self.first), (each, each)]
        if home:
            blocks += [(each[:-1], last), (last, each[:-1])]
        rows, columns = (np.concatenate(part, dtype=np.int32) for part in zip(*blocks, strict=True))
        # Sorting the entries into rows would cost more than it saves over a fit.
        self.entries = coo_array((np.empty(len(rows)), (rows, columns)), shape=(len(each),) * 2)

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        values = [-curvature] * 2 + [diagonal]
        if (column := self._home_column(curvature)) is not None:
            values += [column[:-1]] * 2
        np.concatenate(values, out=self.entries.data)
        return conjugate_gradients(self._times, diagonal, target, slack)

    def _times(self, vector: Floats, out: Floats) -> None:
        out[:] = self.entries @ vector


def design_of(games: Games, home: bool) -> Design:
    if games.teams <= DIRECT_TEAMS:
        return Direct(games, home)
    return Dense(games, home) if games.teams <= DENSE_TEAMS else Sparse(games, home)


def conjugate_gradients(
    times: Callable[[Floats, Floats], object],
    diagonal: Floats,
    target: Floats,
    slack: float,
    rounds: int | None = None,
) -> tuple[Floats, float]:
    """`times(vector, out)` writes the matrix's product with a vector.

    Preconditioned by the diagonal. scipy's has more overhead a round than the product costs.
    """
    # Paired in rows, so that one operation updates the residual and the (negated) solution.
    rows = np.zeros((4, len(target)), target.dtype)
    state, moves = rows[:2], rows[2:]
    negated, residual, direction, pushed = rows[0], rows[1], rows[2], rows[3]
    residual[:], direction[:] = target, target / diagonal
    # A scalar in an array spares each product a conversion.
    factor = np.zeros((), target.dtype)
    left = whole = float(residual.dot(direction))
    rounding = 1e-30 * float(diagonal.sum())
    enough = max(slack * slack * whole, rounding)
    for _ in range(rounds or 4 * len(target) + 50):
        if left <= enough:
            return -negated, (left / whole) ** 0.5 if left > rounding else 0.0
        times(direction, pushed)
        bend = float(direction.dot(pushed))
        if not bend > 0:
            break
        factor[()] = left / bend
        state -= factor * moves
        scaled = residual / diagonal
        left, before = float(residual.dot(scaled)), left
        factor[()] = left / before
        direction *= factor
        direction += scaled
    return -negated, np.inf
