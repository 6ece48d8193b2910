"""Time 10,000 simulated seasons beside refitting each with choix: `python -m benchmarks.odds`.

Times are processor time on one thread, which other work on the machine disturbs less. The chances
are then held against ranking each of the same seasons exactly.
"""

import time
from contextlib import suppress
from dataclasses import replace

import choix
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.reference import reference
from benchmarks.seasons import generate_league, load_season, simulation_of
from rating.forecast.simulation import SEASONS, draw_results, simulate
from rating.games import Floats, Games, StageCode
from rating.seasons import Seasons
from rating.system import Options, System, Unsuitable
from rating.systems import SYSTEMS, rate

LEAGUES = ((8, 40, 16), (64, 800, 300), (365, 4_300, 1_500))
"""Teams, games played and games left."""
HUGE = 3_600, 43_000, 15_000
REAL = {
    "hockey": ("college-hockey/games_2024-25.csv", 350, (1, 4, 16)),
    "basketball": ("college-basketball/games_2025.csv", 1_700, (1, 16, 68)),
}
"""A season, how many of its regular games are taken as unplayed, and the lines."""
EXACT_SEASONS = 1_000
PATIENCE = 1.0
"""A run is cut short after this many seconds, and its time scaled up to all the seasons."""
SAMPLE = 10
"""choix is timed on this many seasons, and its best time is taken for all."""


def our_seconds(games: Games, left: int, system: System) -> float:
    start = time.process_time()
    for outlook in simulate(simulation_of(games, left, system), lines=(1, 4)):
        taken, done = time.process_time() - start, outlook.seasons
        if taken > PATIENCE:
            break
    return taken * SEASONS / done


def choix_seconds(games: Games, left: int) -> float:
    drawn = draw_results(
        simulation_of(games, left, SYSTEMS["krach"]), SAMPLE, np.random.default_rng(0)
    )
    sides = np.column_stack([games.first, games.second])
    taken = []
    for later in drawn["outcome"]:
        first_won = np.append(games.outcome[:-left], later) == 1
        pairs = np.where(first_won[:, None], sides, sides[:, ::-1]).tolist()
        start = time.process_time()
        choix.ilsr_pairwise(games.teams, pairs, alpha=0.01)
        taken.append(time.process_time() - start)
    return min(taken) * SEASONS


def worst_gap(file: str, left: int, lines: tuple[int, ...], system: System) -> float:
    """In any team's chance at any line. The draws are the same, so sampling error is no part."""
    games, _ = load_season(reference(file))
    setup = simulation_of(games.select(games.stage == StageCode.REGULAR), left, system)

    def exactly(seasons: Seasons, options: Options) -> Floats:
        return seasons.one_by_one(lambda season: rate(system, season, options).merit)

    *_, quick = simulate(setup, lines, seasons=EXACT_SEASONS)
    setup = replace(setup, system=replace(system, merits=exactly))
    *_, exact = simulate(setup, lines, seasons=EXACT_SEASONS)
    return np.abs(quick.chances - exact.chances).max()


def print_speeds() -> None:
    leagues = [(generate_league(teams, played + left), left) for teams, played, left in LEAGUES]
    teams, played, left = HUGE
    huge = generate_league(teams, played + left), left
    print(f"{'':15}" + "".join(f"{f'{games.teams} teams':>18}" for games, _ in [*leagues, huge]))
    theirs = [min(choix_seconds(*league) for _ in range(3)) for league in leagues]
    print(f"{'choix':15}" + "".join(f"{taken:10.2f} s{'':6}" for taken in theirs))
    for system in SYSTEMS.values():
        cells = []
        with suppress(Unsuitable):  # The poll needs a tournament, and a Pairwise has a size limit.
            for league, their in zip(leagues, theirs, strict=True):
                our = min(our_seconds(*league, system) for _ in range(2))
                cells.append(f"{our:10.2f} s{their / our:5.0f}x")
            cells.append(f"{our_seconds(*huge, system):10.2f} s")
        if cells:
            print(f"{system.name:15}{''.join(cells)}", flush=True)


def print_gaps() -> None:
    print(f"{'Worst gap':15}" + "".join(f"{sport:>12}" for sport in REAL))
    for system in SYSTEMS.values():
        with suppress(Unsuitable):
            cells = (f"{100 * worst_gap(*season, system):8.2f} pts" for season in REAL.values())
            print(f"{system.name:15}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        print_speeds()
        print_gaps()
