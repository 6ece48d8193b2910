"""The linear algebra of a schedule, whose Hessian is the game graph's weighted Laplacian."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from rating.games import Floats, Ints

DENSE_TEAMS = 100
"""Up to this many teams a direct solve beats conjugate gradients, and scipy is not imported."""

JITTER = 1e-11
"""Added to the diagonal, in proportion, so that strengths with no fixed level still solve."""


class Pairings(Protocol):
    """Who met whom, and where. `Games` is one."""

    @property
    def teams(self) -> int: ...
    @property
    def first(self) -> Ints: ...
    @property
    def second(self) -> Ints: ...
    @property
    def site(self) -> Floats: ...


class Design:
    """Maps between games and unknowns: the strengths, then the home term if there is one."""

    def __init__(self, games: Pairings, home: bool) -> None:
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
        total = np.subtract(*self._by_side(slope), dtype=float)
        if self.site is not None:
            total[-1] = slope @ self.site
        return total

    def diagonal(self, curvature: Floats) -> Floats:
        total = np.add(*self._by_side(curvature), dtype=float)
        if self.site is not None:
            total[-1] = curvature @ self.site**2
        return total

    def _by_side(self, value: Floats) -> tuple[Floats, Floats]:
        as_first = np.bincount(self.first, value, self.unknowns)
        return as_first, np.bincount(self.second, value, self.unknowns)  # type: ignore[return-value]

    def _home_column(self, curvature: Floats) -> Floats | None:
        """The Hessian's entries between the home term and each team."""
        if self.site is None:
            return None
        return np.subtract(*self._by_side(curvature * self.site), dtype=float)

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        """Solve Hessian·x = target, and say what share of the target is left unsolved."""
        raise NotImplementedError

    def is_bowl(self, curvature: Floats, diagonal: Floats) -> bool:
        """False if the Hessian is plainly not positive definite; `solve` may yet find it out."""
        return bool((diagonal > 0).all())


class Dense(Design):
    def __init__(self, games: Pairings, home: bool) -> None:
        super().__init__(games, home)
        self.cell = self.first * self.unknowns + self.second

    def _hessian(self, curvature: Floats, diagonal: Floats) -> Floats:
        size = self.unknowns
        half = np.bincount(self.cell, -curvature, size * size).reshape(size, size)
        hessian = np.add(half, half.T, dtype=float)
        if (column := self._home_column(curvature)) is not None:
            hessian[-1] = hessian[:, -1] = column
        hessian.ravel()[:: size + 1] = diagonal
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


class Sparse(Design):
    def __init__(self, games: Pairings, home: bool) -> None:
        from scipy.sparse import coo_array

        super().__init__(games, home)
        rows = np.concatenate([self.first, self.second], dtype=np.int32)
        columns = np.concatenate([self.second, self.first], dtype=np.int32)
        shape = (self.unknowns, self.unknowns)
        self.links = coo_array((np.empty(len(rows)), (rows, columns)), shape=shape)

    def solve(
        self, curvature: Floats, diagonal: Floats, target: Floats, slack: float
    ) -> tuple[Floats, float]:
        self.links.data.reshape(2, -1)[:] = curvature
        column = self._home_column(curvature)

        def times(vector: Floats) -> Floats:
            product = diagonal * vector
            product -= self.links @ vector
            if column is not None:
                product += vector[-1] * column
                product[-1] += column @ vector
            return product

        return conjugate_gradients(times, diagonal, target, slack)


def design_of(games: Pairings, home: bool) -> Design:
    return (Dense if games.teams <= DENSE_TEAMS else Sparse)(games, home)


def conjugate_gradients(
    times: Callable[[Floats], Floats], diagonal: Floats, target: Floats, slack: float
) -> tuple[Floats, float]:
    """Preconditioned by the diagonal. scipy's has more overhead a round than the product costs."""
    solution = np.zeros_like(target)
    residual = target.copy()
    direction = residual / diagonal
    left = whole = float(residual @ direction)
    rounding = 1e-30 * float(diagonal.sum())
    for _ in range(4 * len(target) + 50):
        if left <= max(slack * slack * whole, rounding):
            return solution, (left / whole) ** 0.5 if left > rounding else 0.0
        pushed = times(direction)
        bend = float(direction @ pushed)
        if not bend > 0:
            break
        solution += left / bend * direction
        residual -= left / bend * pushed
        scaled = residual / diagonal
        left, before = float(residual @ scaled), left
        direction *= left / before
        direction += scaled
    return solution, np.inf
