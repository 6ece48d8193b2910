"""Replay a league's past: predict each stretch of games from the games before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rating.forecast.fitting import fit_forecast
from rating.forecast.model import Forecast
from rating.games import UNDATED, Floats, Games, Ints
from rating.solver import NotConverged, logistic
from rating.system import Options, System, Unsuitable
from rating.systems import rate

FORECAST = "forecast"
WARM_UP = 0.2
"""The share of the games that is only learnt from."""
MOST_REFITS = 40
REFIT_GAMES = 1_000_000
"""Long seasons are refitted less often, so that the games of all refits stay near this."""
SUREST = 0.99
"""A system's odds are held within this, since one 100% call that fails would score infinity."""


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    log_loss: float
    accuracy: float
    converted: bool
    """The system has no odds of its own, so they were learnt from its gaps in earlier games."""


@dataclass(frozen=True, slots=True)
class Band:
    """The games whose favourite was given a chance from `low` to ten points above it."""

    low: float
    games: int
    said: float
    happened: float


@dataclass(frozen=True, slots=True)
class Backtest:
    games: int
    refits: int
    planned: int
    scores: tuple[Score, ...]
    """The best first."""
    bands: tuple[Band, ...]


def log_loss(chance: Floats, outcome: Floats) -> float:
    """A tie counts as half a win, against a chance that includes half that of a tie."""
    return float(-np.mean(outcome * np.log(chance) + (1 - outcome) * np.log1p(-chance)))


def accuracy(chance: Floats, outcome: Floats) -> float:
    """The favourite's share of wins. A tie, or a game with no favourite, is half right."""
    return float(np.mean(0.5 + np.sign(np.round(chance - 0.5, 9)) * (outcome - 0.5)))


def calibration(chance: Floats, outcome: Floats) -> tuple[Band, ...]:
    said = np.maximum(chance, 1 - chance)
    happened = np.where(chance >= 0.5, outcome, 1 - outcome)
    tenth = np.minimum((said * 10).astype(int), 9)
    return tuple(
        Band(n / 10, int(these.sum()), float(said[these].mean()), float(happened[these].mean()))
        for n in range(5, 10)
        if (these := tenth == n).any()
    )


def in_order_of_play(games: Games) -> tuple[Games, Ints]:
    """The games sorted, and where each stretch starts and the last ends. A day is never split."""
    starts = np.arange(len(games))
    if (games.day != UNDATED).all() and len(np.unique(games.day)) > 2:
        games = games.select(np.argsort(games.day, kind="stable"))
        starts = np.searchsorted(games.day, games.day)
    refits = int(np.clip(REFIT_GAMES // max(1, len(games)), 4, MOST_REFITS))
    wanted = np.linspace(WARM_UP * len(games), len(games), refits, endpoint=False).astype(int)
    cuts = np.unique(starts[wanted]) if len(games) else starts
    return games, np.append(cuts[cuts > 0], len(games))


def backtest(
    games: Games,
    systems: Sequence[tuple[System, Options]],
    previous: Forecast | None = None,
    *,
    ties: bool = True,
) -> Iterator[Backtest]:
    """The scores after each refit. A system that fails on some stretch calls it 50-50."""
    games, cuts = in_order_of_play(games)
    calls = {system.name: _Calls() for system, _ in systems}
    ours = np.zeros(0)
    for done, (start, end) in enumerate(pairwise(cuts), 1):
        past, next_ = games.select(slice(start)), games.select(slice(start, end))
        chances = fit_forecast(past, previous, ties=ties).chances
        ours = np.append(ours, chances(next_.first, next_.second, next_.site).share)
        for system, options in systems:
            calls[system.name].add(system, options, past, next_)
        outcome = games.outcome[cuts[0] : end]
        scores = [Score(FORECAST, log_loss(ours, outcome), accuracy(ours, outcome), False)]
        scores += [
            Score(name, log_loss(its.chance, outcome), accuracy(its.chance, outcome), its.converted)
            for name, its in calls.items()
            if its.served
        ]
        scores.sort(key=lambda score: score.log_loss)
        yield Backtest(len(outcome), done, len(cuts) - 1, tuple(scores), calibration(ours, outcome))


class _Calls:
    """One system's predictions so far."""

    def __init__(self) -> None:
        self.chance, self.gap, self.outcome = np.zeros((3, 0))
        self.served = self.converted = False

    def add(self, system: System, options: Options, past: Games, next_: Games) -> None:
        try:
            fit = rate(system, past, options)
        except (Unsuitable, NotConverged):
            self.chance = np.append(self.chance, np.full(len(next_), 0.5))
            return
        self.served = True
        if fit.chance is not None:
            chance = fit.chance(next_.first, next_.second, next_.site)
        else:
            gap = (fit.merit[next_.first] - fit.merit[next_.second]) / (np.std(fit.merit) or 1)
            chance = logistic(self._slope() * gap)
            self.gap = np.append(self.gap, gap)
            self.outcome = np.append(self.outcome, next_.outcome)
            self.converted = True
        self.chance = np.append(self.chance, np.clip(chance, 1 - SUREST, SUREST))

    def _slope(self) -> float:
        """The log-odds in a standard deviation of merit that would have predicted best so far."""
        slopes = np.linspace(0.05, 3, 60)
        gap, outcome = self.gap[-5000:], self.outcome[-5000:]
        odds = slopes[:, None] * gap
        cost = np.sum(np.logaddexp(0, odds) - outcome * odds, axis=1) + 4 * (slopes - 0.5) ** 2
        return float(slopes[cost.argmin()])
