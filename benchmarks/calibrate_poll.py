"""Reproduce the default poll model, and score every model on seasons that it has not seen.

Run with `python -m benchmarks.calibrate_poll`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import curve_fit

from benchmarks.reference import reference
from benchmarks.seasons import load_season, read_rows
from rating.basketball.poll_fitting import fit_order, fit_points, rank_score
from rating.games import Floats, Ints
from rating.solver import logistic
from rating.system import ranks
from rating.systems.poll import DEFAULT, MOST_POINTS, PUBLISHED, predict, season_terms

TOP = 25
CONTENDERS = 100
"""Teams outside the tournament and this far down by power are never near a vote."""

VOTERS = {1994: 34, 2018: 32, 2019: 32, 2021: 32, 2022: 32}
USUAL_VOTERS = 31

TERMS = tuple(name for name in DEFAULT if name != "constant")
CANDIDATES = [
    ("power", "ncaa", *record, *shape, *outsider)
    for record, shape, outsider in product(
        [("win_pct",), ("strength",), ("win_pct", "strength")],
        [(), ("ncaa_squared",), ("final_4", "runner_up", "champion")],
        [(), ("ncaa_by_power",)],
    )
]

Model = dict[str, float]


@dataclass(frozen=True, eq=False)
class Poll:
    """A season's terms, and the teams of its final poll in order."""

    year: int
    terms: dict[str, Floats]
    teams: Ints
    ranks: Ints
    points: Floats
    """Scaled to 31 voters, and NaN where unknown."""

    def score(self, model: Model, top: int = TOP) -> float:
        predicted = ranks(predict(self.terms, model))
        return rank_score(self.ranks[:top], predicted[self.teams[:top]])

    def rows(self, names: Sequence[str]) -> Floats:
        return np.column_stack([self.terms[name] for name in names])

    def gaps(self, names: Sequence[str]) -> Floats:
        """Each of the top teams' terms, less those of each contender that it came above."""
        place = np.full(len(self.terms["power"]), np.inf)
        place[self.teams] = self.ranks
        contends = (ranks(self.terms["power"]) <= CONTENDERS) | (self.terms["ncaa"] > 0)
        above, below = np.nonzero((place[self.teams[:TOP], None] < place) & contends)
        rows = self.rows(names)
        return rows[self.teams[above]] - rows[below]


def load_polls(data: Path) -> list[Poll]:
    polls = []
    for path in sorted(data.glob("polls/poll_*.csv")):
        year = int(path.stem.removeprefix("poll_"))
        games, names = load_season(next(data.glob(f"*/games_{year}.csv")))
        rows = read_rows(path)
        scale = USUAL_VOTERS / VOTERS.get(year, USUAL_VOTERS)
        polls.append(
            Poll(
                year,
                season_terms(games)[0],
                teams=np.array([names.index(row["team"]) for row in rows]),
                ranks=np.array([int(row["rank"]) for row in rows]),
                points=scale * np.array([float(row["points"] or "nan") for row in rows]),
            )
        )
    return polls


def by_order(polls: Sequence[Poll], names: Sequence[str] = TERMS) -> Model:
    gaps = np.vstack([poll.gaps(names) for poll in polls])
    return dict(zip(names, fit_order(gaps), strict=True))


def by_points(polls: Sequence[Poll], names: Sequence[str]) -> Model:
    rows = np.vstack([poll.rows(names)[poll.teams] for poll in polls])
    points = np.concatenate([poll.points for poll in polls])
    known = ~np.isnan(points)
    return dict(zip(names, fit_points(rows[known], points[known]), strict=True))


def default_model(polls: Sequence[Poll]) -> Model:
    """Fitted to the polls' order, then stretched to be the log-odds of a share of the points."""
    model = by_order(polls)
    merit = np.concatenate([predict(poll.terms, model)[poll.teams] for poll in polls])
    points = np.concatenate([poll.points for poll in polls])
    known = ~np.isnan(points)
    (stretch, constant), _ = curve_fit(
        lambda x, stretch, constant: MOST_POINTS * logistic(stretch * x + constant),
        merit[known],
        points[known],
        p0=(1 / merit.std(), -merit.mean() / merit.std()),
    )
    return {"constant": constant} | {name: stretch * weight for name, weight in model.items()}


def held_out(polls: Sequence[Poll], fit: Callable[[tuple[Poll, ...]], Model]) -> list[Model]:
    """For each poll, the model that all the others give."""
    return [fit(tuple(other for other in polls if other is not poll)) for poll in polls]


def scores(polls: Sequence[Poll], models: Sequence[Model], top: int = TOP) -> list[float]:
    """Of the polls that go that deep."""
    pairs = zip(polls, models, strict=True)
    return [poll.score(model, top) for poll, model in pairs if len(poll.teams) >= top]


def chosen_without_peeking(polls: Sequence[Poll]) -> list[Model]:
    """As `held_out`, but the terms too are chosen without the poll that is scored."""
    fit = cache(by_order)

    def choose(seen: tuple[Poll, ...]) -> Model:
        def merit(names: Sequence[str]) -> float:
            return sum(scores(seen, held_out(seen, partial(fit, names=names))))

        return by_order(seen, max(CANDIDATES, key=merit))

    return held_out(polls, choose)


def main() -> None:
    polls = load_polls(reference("."))
    print("The default model, fitted and in use")
    for name, weight in default_model(polls).items():
        print(f"  {name:14}{weight:10.5f}{DEFAULT[name]:10.5f}")
    contest = {name: [model] * len(polls) for name, model in PUBLISHED.items()}
    refit = partial(by_points, names=tuple(PUBLISHED["model-2"]))
    contest["model-2 refitted, held out"] = held_out(polls, refit)
    contest["default"] = [DEFAULT] * len(polls)
    contest["default, held out"] = held_out(polls, default_model)
    contest["terms held out too"] = chosen_without_peeking(polls)
    print(f"\n{'Rank score':27} top 15 top 25 top 35 champion", *(poll.year for poll in polls))
    for name, models in contest.items():
        means = (f"{np.mean(scores(polls, models, top)):6.3f}" for top in (15, TOP, 35))
        first = sum(
            predict(poll.terms, model).argmax() == poll.teams[0]
            for poll, model in zip(polls, models, strict=True)
        )
        each = (f"{score:.2f}" for score in scores(polls, models))
        print(f"{name:27}", *means, f"{first:5}/{len(polls)}", *each)


if __name__ == "__main__":
    main()
