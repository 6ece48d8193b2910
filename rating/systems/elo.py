"""Elo: ratings that move after each game, in order of date."""

import math

import numpy as np

from rating.games import UNDATED, Games, Ints
from rating.groups import unmet_notes
from rating.solver import Solution
from rating.system import Column, Fit, Options, System

START = 1500.0
LOG_ODDS_A_POINT = math.log(10) / 400


def _order_of_play(games: Games) -> Ints:
    """By date, then by entry. An undated game follows the one that was entered before it."""
    last_dated = np.maximum.accumulate(np.where(games.day == UNDATED, 0, np.arange(len(games))))
    return np.argsort(games.day[last_dated], kind="stable")


def fit(games: Games, options: Options) -> Fit:
    order = _order_of_play(games)
    points = [START] * games.teams
    for first, second, credit in zip(
        games.first[order].tolist(),
        games.second[order].tolist(),
        games.credit[order].tolist(),
        strict=True,
    ):
        # The usual 1 / (1 + 10^(-gap / 400)), in a form that cannot overflow.
        expected = (1 + math.tanh((points[first] - points[second]) * LOG_ODDS_A_POINT / 2)) / 2
        gain = options.elo_k * (credit - expected)
        points[first] += gain
        points[second] -= gain
    rating = np.array(points)
    chance = Solution(rating * LOG_ODDS_A_POINT).chance
    return Fit(rating, rating, notes=unmet_notes(games), chance=chance)


ELO = System(
    name="elo",
    title="Elo",
    fit=fit,
    rating=Column("rating", "Elo", ".0f"),
    settings=("elo_k",),
    rewards="Recent wins, above all against higher-rated opponents. Only the two sides of a game "
    "move, and the order of the games matters.",
    pick_when="Your ladder expects Elo, or runs so long that current form should count for more "
    "than old results.",
    formula="Everyone starts at 1500. A's expected score is 1 / (1 + 10^((B − A) / 400)). After a "
    "game A gains K × (score − expected) and B loses as much, where a win scores 1, a tie ½, and K "
    "is 32 by default. Games count in order of date, then of entry.",
    source="Arpad Elo's chess rating.",
)
