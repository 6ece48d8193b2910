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

JITTER = 1e-11
"""Added to the diagonal, in proportion, so that strengths with no fixed level still solve."""


def incidence(first: Ints, second: Ints, teams: int, for_second: float) -> Any:
    """A sparse matrix with a row for each pair: 1 at its first team, and a value at its second."""
    from scipy.sparse import csr_array

    sides = np.column_stack([first, second]).ravel()
    layout = (np.tile([1.0, for_second], len(first)), sides, np.arange(0, len(sides) + 1, 2))
    return csr_array(layout, shape=(len(first), teams))


class Design:
    """Maps between games and unknowns: the strengths, then the home term if there is one."""

    direct = False
    """Whether `solve` is exact whatever the slack."""

    def __init__(self, games: Games, home: bool) -> None:
        self.teams, self.first, self.second = games.teams, games.first, games.second
        self.site = games.site if home else None
        self.unknowns = games.teams + home

    def edges(self, point: Floats) -> Floats:
        edge = point.take(self.first)
        edge -= point.take(self.second)
        if self.site is not None:
            edge += point[-1] * self.site
        return edge

    def gradient(self, slope: Floats) -> Floats:
        """A row of slopes for each season gives a row for each."""
        if slope.ndim == 1:
            total = self._by_team(slope, np.subtract)
        else:
            total = slope @ incidence(self.first, self.second, self.unknowns, for_second=-1)
        if self.site is not None:
            total[..., -1] = slope.dot(self.site)
        return total

    def diagonal(self, curvature: Floats) -> Floats:
        total = self._by_team(curvature, np.add)
        if self.site is not None:
            total[-1] = curvature.dot(self.site**2)
        return total

    def _by_team(self, value: Floats, for_second: np.ufunc) -> Floats:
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

    def is_bowl(self, curvature: Floats, diagonal: Floats) -> bool:
        """False if the Hessian is plainly not positive definite; `solve` may yet find it out."""
        return bool((diagonal > 0).all())


class Direct(Design):
    direct = True

    def __init__(self, games: Games, home: bool) -> None:
        super().__init__(games, home)
        self.cells = np.concatenate(
            [self.first * self.unknowns + self.second, self.second * self.unknowns + self.first]
        )

    def _hessian(self, curvature: Floats, diagonal: Floats, kind: type = float) -> Floats:
        size = self.unknowns
        cells: Floats = np.zeros(size * size, kind)
        np.subtract.at(cells, self.cells, np.concatenate([curvature, curvature], dtype=kind))
        hessian = cells.reshape(size, size)
        if (column := self._home_column(curvature)) is not None:
            hessian[-1] = hessian[:, -1] = column
        cells[:: size + 1] = diagonal
        return hessian

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        solution = np.linalg.solve(self._hessian(curvature, diagonal), target)
        return np.asarray(solution, float), JITTER

    def is_bowl(self, curvature: Floats, diagonal: Floats) -> bool:
        try:
            np.linalg.cholesky(self._hessian(curvature, diagonal))
        except np.linalg.LinAlgError:
            return False
        return True


class Dense(Direct):
    direct = False
    is_bowl = Design.is_bowl  # Factorising costs more than a whole fit.

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        solution, unsolved = conjugate_gradients(
            self._hessian(curvature, diagonal, np.float32).dot,
            diagonal.astype(np.float32),
            target.astype(np.float32),
            max(slack, SINGLE_SLACK),
            rounds=60,
        )
        if unsolved == np.inf and super().is_bowl(curvature, diagonal):
            # The schedule is too thinly linked for single precision.
            return super().solve(curvature, diagonal, target, slack)
        return solution.astype(float), max(unsolved, SINGLE_SLACK)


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
        self.hessian = coo_array((np.empty(len(rows)), (rows, columns)), shape=(len(each),) * 2)

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        values = [-curvature] * 2 + [diagonal]
        if (column := self._home_column(curvature)) is not None:
            values += [column[:-1]] * 2
        np.concatenate(values, out=self.hessian.data)
        return conjugate_gradients(self.hessian.__matmul__, diagonal, target, slack)


def design_of(games: Games, home: bool) -> Design:
    if games.teams <= DIRECT_TEAMS:
        return Direct(games, home)
    return Dense(games, home) if games.teams <= DENSE_TEAMS else Sparse(games, home)


def conjugate_gradients(
    times: Callable[[Floats], Floats],
    diagonal: Floats,
    target: Floats,
    slack: float,
    rounds: int | None = None,
) -> tuple[Floats, float]:
    """Preconditioned by the diagonal. scipy's has more overhead a round than the product costs."""
    # Paired in rows, so that one operation updates the residual and the (negated) solution.
    state, moves = np.zeros((2, 2, len(target)), target.dtype)
    (negated, residual), (direction, pushed) = state, moves
    residual[:], direction[:] = target, target / diagonal
    left = whole = float(residual.dot(direction))
    rounding = 1e-30 * float(diagonal.sum())
    enough = max(slack * slack * whole, rounding)
    for _ in range(rounds or 4 * len(target) + 50):
        if left <= enough:
            return -negated, (left / whole) ** 0.5 if left > rounding else 0.0
        pushed[:] = times(direction)
        bend = float(direction.dot(pushed))
        if not bend > 0:
            break
        state -= left / bend * moves
        scaled = residual / diagonal
        left, before = float(residual.dot(scaled)), left
        direction *= left / before
        direction += scaled
    return -negated, np.inf
