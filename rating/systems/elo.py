"""Elo: ratings that move after each game, in order of date."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rating.games import Floats, Games, Ints
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.sides import Shape, Sides
from rating.solver import Solution
from rating.system import Column, Fit, Options, System

START = 1500.0
LOG_ODDS_A_POINT = math.log(10) / 400
WORTH_ARRAYS = 20
"""With fewer seasons or sides than this, a step on arrays costs more than one on each float."""


def _play(
    points: list[Any], games: Games, order: Ints, k: float, tanh: Callable[[Any], Any] = math.tanh
) -> list[Any]:
    """The points after these games. A team's are a float, or an array over the seasons."""
    credits = (games.credit[..., order].T - 0.5) * k
    half_k, slope, points = k / 2, LOG_ODDS_A_POINT / 2, points.copy()
    for first, second, credit in zip(
        games.first[order].tolist(),
        games.second[order].tolist(),
        credits.tolist() if credits.ndim == 1 else credits,
        strict=True,
    ):
        # The usual 1 / (1 + 10^(-gap / 400)), less ½, in a form that cannot overflow.
        gain = credit - half_k * tanh((points[first] - points[second]) * slope)
        points[first] += gain
        points[second] -= gain
    return points


def _play_sides(points: list[float], games: Games, order: Ints, k: float) -> list[float]:
    """The same for games of any shape. A side plays at its members' mean, and each moves as it."""
    sides = games.sides
    ahead, level = sides.ahead_and_level()
    result = 1 - (ahead + (level - 1) / 2) / (sides.count[sides.game] - 1)
    two_sided = sides.count == 2
    result[sides.start[two_sided]] = games.credit[two_sided]
    result[sides.start[two_sided] + 1] = 1 - games.credit[two_sided]
    credits, members = ((result - 0.5) * k).tolist(), sides.member.tolist()
    bounds = [*sides.offset.tolist(), len(members)]
    slope, points = LOG_ODDS_A_POINT / 2, points.copy()
    for start, count in zip(sides.start[order].tolist(), sides.count[order].tolist(), strict=True):
        field = [members[bounds[side] : bounds[side + 1]] for side in range(start, start + count)]
        means = [slope * sum([points[one] for one in side]) / len(side) for side in field]
        if count < WORTH_ARRAYS:
            leads = [sum([math.tanh(own - other) for other in means]) for own in means]
        else:
            leads = np.tanh(np.subtract.outer(means, means)).sum(axis=1).tolist()
        for side, credit, lead in zip(field, credits[start : start + count], leads, strict=True):
            for one in side:
                points[one] += credit - k / 2 * lead / (count - 1)
    return points


def _after(points: list[float], games: Games, order: Ints, k: float) -> list[float]:
    return (_play if games.lineups is None else _play_sides)(points, games, order, k)


def fit(games: Games, options: Options) -> Fit:
    rating = np.array(_after([START] * games.teams, games, games.order_of_play(), options.elo_k))
    strength = rating * LOG_ODDS_A_POINT
    return Fit(
        rating,
        rating,
        notes=unmet_notes(games),
        chance=Solution(strength).chance,
        side_strength=partial(Sides.mean, value=strength),
    )


def one_more(games: Games, options: Options, before: Fit) -> Fit:
    if games.day[-1] < games.day.max():
        return fit(games, options)
    last = games.select(slice(-1, None))
    rating = np.array(_after(before.rating.tolist(), last, np.arange(1), options.elo_k))
    return Fit(rating, rating)


def merits(seasons: Seasons, options: Options) -> Floats:
    games, k = seasons.together(), options.elo_k
    order = games.order_of_play()
    parted = np.logical_or.accumulate(~seasons.shared[order])
    points, later = _after([START] * games.teams, seasons[0], order[~parted], k), order[parted]
    if len(seasons) < WORTH_ARRAYS or games.lineups is not None:
        return np.array([_after(points, seasons[n], later, k) for n in range(len(seasons))])
    each_season = [np.full(len(seasons), so_far) for so_far in points]
    return np.array(_play(each_season, games, later, k, np.tanh)).T


ELO = System(
    name="elo",
    title="Elo",
    fit=fit,
    merits=merits,
    one_more=one_more,
    rating=Column("rating", "Elo", ".0f"),
    settings=("elo_k",),
    shapes=frozenset(Shape),
    rewards="Recent wins, above all against higher-rated opponents. Only the sides of a game "
    "move, and the order of the games matters.",
    pick_when="Your ladder expects Elo, or runs so long that current form should count for more "
    "than old results.",
    formula="Everyone starts at 1500. A's expected score is 1 / (1 + 10^((B − A) / 400)). After a "
    "game A gains K × (score − expected) and B loses as much, where a win scores 1, a tie ½, and K "
    "is 32 by default. Games count in order of date, then of entry. A line-up plays at its "
    "members' mean, and each member gains what it does. In a finishing order, a side's score and "
    "expected score are its means against all the others.",
    source="Arpad Elo's chess rating.",
)
