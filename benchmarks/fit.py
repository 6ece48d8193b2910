"""The Bradley-Terry fit beside choix, evalica and scikit-learn: `python -m benchmarks.fit`.

Everyone solves the same problem, plain maximum likelihood, from game arrays to log-strengths, on
one thread and from a cold start. Each gets the loosest tolerance at which it is within 1e-6.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any

import choix
import evalica
import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from benchmarks.reference import DATA
from benchmarks.seasons import generate_league, load_season
from benchmarks.timing import best_times
from rating.games import Floats, Games, Ints
from rating.groups import linked_groups
from rating.solver import Prior, bradley_terry, logistic
from rating.solver.newton import TOLERANCE

ACCURACY = 1e-6
TOLERANCES = [10 ** (-half / 2) for half in range(2, 29)]
PATIENCE = 1.0
"""A peer that needs this many seconds and is still short of the accuracy is not pushed further."""

Fitter = Callable[[Games, float], Floats]


def ours(games: Games, tolerance: float) -> Floats:
    return bradley_terry(games, games.credit, Prior(), tolerance=tolerance).strength


def winners_and_losers(games: Games) -> tuple[Ints, Ints]:
    won = games.outcome == 1
    return np.where(won, games.first, games.second), np.where(won, games.second, games.first)


def choix_ilsr(games: Games, tolerance: float) -> Floats:
    pairs = list(zip(*(side.tolist() for side in winners_and_losers(games)), strict=True))
    return np.asarray(choix.ilsr_pairwise(games.teams, pairs, max_iter=1000, tol=tolerance))


def choix_dense(games: Games, tolerance: float) -> Floats:
    wins = np.zeros((games.teams, games.teams))
    np.add.at(wins, winners_and_losers(games), 1)
    return np.asarray(choix.ilsr_pairwise_dense(wins, max_iter=1000, tol=tolerance))


def evalica_rust(games: Games, tolerance: float) -> Floats:
    winners, losers = winners_and_losers(games)
    result = evalica.bradley_terry(
        winners.tolist(),
        losers.tolist(),
        [evalica.Winner.X] * len(games),
        index=pd.RangeIndex(games.teams),
        tolerance=tolerance,
        limit=100_000,
    )
    return np.log(result.scores.sort_index().to_numpy(float))


def scikit_learn(solver: str, games: Games, tolerance: float) -> Floats:
    sides = np.column_stack([games.first, games.second]).astype(np.int32).ravel()
    rows = np.arange(0, len(sides) + 1, 2, dtype=np.int32)
    design = csr_array((np.tile([1.0, -1.0], len(games)), sides, rows), (len(games), games.teams))
    # liblinear cannot do without a penalty, so it gets one too small to matter.
    weakness = 1e9 if solver == "liblinear" else np.inf
    model = LogisticRegression(
        C=weakness, solver=solver, fit_intercept=False, tol=tolerance, max_iter=10_000
    )
    return np.asarray(model.fit(design, games.outcome).coef_[0])


PEERS: dict[str, Fitter] = {
    "scikit-learn liblinear": partial(scikit_learn, "liblinear"),
    "scikit-learn newton-cg": partial(scikit_learn, "newton-cg"),
    "scikit-learn lbfgs": partial(scikit_learn, "lbfgs"),
    "choix ilsr_pairwise": choix_ilsr,
    "choix ilsr_pairwise_dense": choix_dense,
    "evalica": evalica_rust,
}


def fittable(games: Games) -> Games:
    """The largest linked group's decided games: not every peer takes ties or unbeaten teams."""
    games = games.select(games.outcome != 0.5)
    group = linked_groups(games, games.outcome)
    largest = group == np.bincount(group).argmax()
    return games.select(largest[games.first] & largest[games.second]).compact()[0]


def leagues() -> Iterator[tuple[str, Games]]:
    yield "Generated", generate_league(60, 1_100)
    if DATA.is_dir():
        yield "College hockey 2019-20", load_season(DATA / "college-hockey/games_2019-20.csv")[0]
        for year in range(2023, 2027):
            yield (
                f"Basketball {year}",
                load_season(DATA / f"college-basketball/games_{year}.csv")[0],
            )
    else:
        yield "Generated", generate_league(365, 5_800)
    yield "Generated", generate_league(3_600, 58_000)


def exact(games: Games) -> Floats:
    """The answer, checked against its definition: expected wins equal actual wins."""
    strength = ours(games, 1e-13)
    surprise = games.outcome - logistic(strength[games.first] - strength[games.second])
    if np.abs(games.per_team(surprise, -surprise)).max() > 1e-10:
        raise ArithmeticError("the reference answer is not the optimum")
    return strength


def loosest(fitter: Fitter, games: Games, answer: Floats) -> tuple[float, bool]:
    """The loosest tolerance that is accurate enough, or the last one tried, and which it is."""
    for tolerance in TOLERANCES:
        start = perf_counter()
        error = fitter(games, tolerance) - answer
        if np.abs(error - error.mean()).max() <= ACCURACY:
            return tolerance, True
        if perf_counter() - start > PATIENCE:
            break
    return tolerance, False


def compare(games: Games) -> None:
    answer = exact(games)
    runs: dict[str, Callable[[], Any]] = {"Rankbot at its default": partial(ours, games, TOLERANCE)}
    remarks = {}
    for name, fitter in {"Rankbot": ours, **PEERS}.items():
        tolerance, accurate = loosest(fitter, games, answer)
        runs[name] = partial(fitter, games, tolerance)
        remarks[name] = "" if accurate else f", and still short of {ACCURACY:g}"
    times = best_times(runs, budget=0.5)
    for name, taken in times.items():
        print(f"  {name:26} {taken * 1e3:10.3f} ms{remarks.get(name, '')}")
    fastest = min(PEERS, key=times.__getitem__)
    print(f"  Lead over the fastest peer, {fastest}: {times[fastest] / times['Rankbot']:.2f}x")


def main() -> None:
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        for name, league in leagues():
            games = fittable(league)
            print(f"{name}: {games.teams:,} teams, {len(games):,} games", flush=True)
            compare(games)


if __name__ == "__main__":
    main()
