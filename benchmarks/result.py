"""A whole /result on a basketball season, beside choix's fit alone: python -m benchmarks.result

A /result is timed from the typed line to the reply's text: reading, a durable commit, the refit of
the league's table, and both teams' moves. The two take turns, and each figure is a median.
"""

import asyncio
import sys
from collections import defaultdict
from functools import partial
from statistics import median

import choix
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import fit
from benchmarks.reference import reference
from benchmarks.seasons import load_season
from benchmarks.timing import seconds
from benchmarks.workload import import_of, open_bot, timed

SEASON = "college-basketball/games_2025.csv"
ROUNDS = 60


async def measure(location: str | None) -> dict[str, float]:
    games, names = load_season(reference(SEASON))
    linked = fit.fittable(games)
    tolerance, _ = fit.loosest(fit.choix_ilsr, linked, fit.exact(linked))
    pairs = list(zip(*(side.tolist() for side in fit.winners_and_losers(linked)), strict=True))
    peer = partial(choix.ilsr_pairwise, linked.teams, pairs, tol=tolerance)
    random, times = np.random.default_rng(1), defaultdict(list)
    async with open_bot(location) as bot:
        run = partial(timed, bot, "fans")
        await run("/league new Hoops preset:college-basketball")
        await run(import_of(reference(SEASON).read_bytes()))
        for turn in range(ROUNDS):
            first, second = random.choice(names, 2, replace=False)
            times["choix.ilsr_pairwise"].append(seconds(peer))
            times["/result"].append(await run(f"/result {first} {71 + turn}, {second} 70"))
            for verb, line in [
                ("/rankings", "/rankings"),
                ("/matchup", f"/matchup {first} @ {second}"),
            ]:
                times[f"{verb} after a result"].append(await run(line))
                times[f"{verb} repeated"].append(await run(line))
    return {name: median(taken) for name, taken in times.items()}


def main(location: str | None = None) -> None:
    with threadpool_limits(1):
        times = asyncio.run(measure(location))
    for name, taken in times.items():
        print(f"  {name:26} {1000 * taken:7.2f} ms {times['choix.ilsr_pairwise'] / taken:6.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
