"""How Bradley-Terry strengths would fare if everyone in a group played everyone else."""

import numpy as np

from rating.games import Floats, Ints
from rating.solver import find_root, logistic

CELLS = 1 << 15
"""Pairs worked out at a time, which keeps the memory small and in the cache."""


def round_robin_wins(strength: Floats, group: Ints) -> Floats:
    """Each team's expected wins from one game against every other team of its group."""
    wins = np.zeros(len(strength))
    by_group = np.argsort(group, kind="stable")
    size_of = np.bincount(group)[group[by_group]]
    for size in np.unique(size_of[size_of > 1]).tolist():
        teams = by_group[size_of == size]
        fields = strength[teams].reshape(-1, size)
        for start in range(0, len(teams), rows := max(1, CELLS // size)):
            some = np.arange(start, min(start + rows, len(teams)))
            edges = strength[teams[some], None] - fields[some // size]
            wins[teams[some]] = logistic(edges).sum(axis=1) - 0.5
    return wins


def par_strength(strength: Floats, group: Ints) -> Floats:
    """For each team, the strength that would expect to win half its games against the group."""
    size = np.bincount(group)

    def excess_wins(par: Floats) -> tuple[Floats, Floats]:
        chance = logistic(par[group] - strength)
        slope = np.bincount(group, chance * (1 - chance))
        return np.bincount(group, chance) / size - 0.5, slope / size

    mean = np.bincount(group, strength) / size
    return find_root(excess_wins, mean, strength.min(initial=0), strength.max(initial=0))[group]
