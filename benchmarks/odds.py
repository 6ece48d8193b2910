"""Time 10,000 simulated seasons beside refitting each with choix: `python -m benchmarks.odds`."""

import time
from collections import deque

import choix
import numpy as np

from benchmarks.seasons import generate_league
from rating.forecast.fitting import fit_forecast
from rating.forecast.simulation import SEASONS, RunIn, draw_results, simulate
from rating.games import Games
from rating.system import Options
from rating.systems import SYSTEMS

TEAMS, PLAYED, LEFT = 64, 800, 300
SAMPLE = 30
"""choix is timed on this many seasons, and its best time is taken for all."""


def run_in(games: Games, system: str) -> RunIn:
    played, remaining = games.select(slice(PLAYED)), games.select(slice(PLAYED, None))
    listed = np.ones(TEAMS, bool)
    return RunIn(played, remaining, fit_forecast(played), SYSTEMS[system], Options(), listed)


def choix_seconds(games: Games) -> float:
    drawn = draw_results(run_in(games, "krach"), SAMPLE, np.random.default_rng(0))["outcome"]
    sides = np.column_stack([games.first, games.second])
    taken = []
    for later in drawn:
        first_won = np.append(games.outcome[:PLAYED], later) == 1
        pairs = np.where(first_won[:, None], sides, sides[:, ::-1]).tolist()
        start = time.perf_counter()
        choix.ilsr_pairwise(TEAMS, pairs, alpha=0.01)
        taken.append(time.perf_counter() - start)
    return min(taken) * SEASONS


def main() -> None:
    games = generate_league(TEAMS, PLAYED + LEFT)
    for system in ("federation", "krach", "net"):
        ours, theirs = [], []
        for _ in range(3):
            start = time.perf_counter()
            deque(simulate(run_in(games, system), lines=(1, 16)), maxlen=0)
            ours.append(time.perf_counter() - start)
            theirs.append(choix_seconds(games))
        ratio = min(theirs) / min(ours)
        print(f"{system:<12}{min(ours):6.2f} s   choix {min(theirs):.0f} s   {ratio:.0f}x")


if __name__ == "__main__":
    main()
