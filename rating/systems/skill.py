"""The ladder's table: every player rated, whatever the sides, on Elo's scale."""

from functools import partial
from operator import attrgetter

import numpy as np

from rating.games import UNDATED, Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.sides import Shape, Sides
from rating.solver import (
    LeftOut,
    Logistic,
    Prior,
    Solution,
    bradley_terry,
    minimise_many,
    plackett_luce,
)
from rating.solver.plackett_luce import plackett_luce_objective
from rating.system import Column, Fit, Options, Refits, Refitter, System
from rating.systems.elo import LOG_ODDS_A_POINT, START

PENALTY = 5.7
"""Makes a first win between newcomers worth 14 points."""
SIZE_WORTH, SIZE_PENALTY = 1.0, 1.0
"""The prior on the log-odds in the logarithm of a side's size."""
HALF_WEIGHT_DAYS = 365


def _weights(games: Games, today: int | None) -> Floats:
    """Ages count from a day that no result moves, or a win after a pause would fade the winner's
    earlier ones. The long tail keeps a ladder of some years ago from flattening out.
    """
    age = (games.day.max(initial=UNDATED) if today is None else today) - games.day
    return np.where(games.day == UNDATED, 1.0, 1 / (1 + age.clip(0) / HALF_WEIGHT_DAYS))


def _is_uneven(games: Games) -> bool:
    return games.lineups is not None and games.lineups.uneven


def _prior(games: Games) -> Prior:
    return Prior(PENALTY, home=SIZE_PENALTY if _is_uneven(games) else None, home_centre=SIZE_WORTH)


def _solve(games: Games, options: Options, start: Solution | None = None) -> Solution:
    weight = _weights(games, options.today)
    if games.lineups is None:
        return bradley_terry(games, games.credit, Prior(PENALTY), weight=weight, start=start)
    return plackett_luce(games, _prior(games), weight=weight, start=start)


def _rating(strength: Floats) -> Floats:
    return START + strength / LOG_ODDS_A_POINT


def _side_strength(strength: Floats, by_size: float, sides: Sides) -> Floats:
    return sides.mean(strength) + by_size * np.log(sides.size)


def fit(games: Games, options: Options) -> Fit:
    solution = _solve(games, options)
    uneven = _is_uneven(games)
    by_size = solution.home if uneven else SIZE_WORTH
    return Fit(
        solution.strength,
        _rating(solution.strength),
        notes=unmet_notes(games),
        figures={"two_against_one": by_size * np.log(2) / LOG_ODDS_A_POINT} if uneven else {},
        chance=Solution(solution.strength).chance,
        side_strength=partial(_side_strength, solution.strength, by_size),
    )


def one_more(games: Games, options: Options, before: Fit) -> Fit:
    strength = _solve(games, options, start=Solution(before.merit, SIZE_WORTH)).strength
    return Fit(strength, _rating(strength))


def merits(seasons: Seasons, options: Options) -> Floats:
    if seasons.games.lineups is None:
        today = options.today or int(seasons.games.day.max(initial=UNDATED))
        weight = partial(_weights, today=today)
        return minimise_many(seasons, Logistic, attrgetter("credit"), Prior(PENALTY), weight)
    if _is_uneven(seasons.games):
        # Each season has its own term for size, which a stack would share.
        distinct, which = seasons.distinct()
        return np.array([_solve(seasons[n], options).strength for n in distinct])[which]
    return seasons.in_stacks(lambda stack: _solve(stack, options).strength)


def refitter(games: Games, options: Options) -> Refitter:
    weight = _weights(games, options.today)
    left_out = LeftOut(plackett_luce_objective(games, _prior(games), weight))
    return lambda gone: Refits(strength := left_out.strengths(gone), _rating(strength))


SKILL = System(
    name="skill",
    title="Skill",
    fit=fit,
    merits=merits,
    one_more=one_more,
    refitter=refitter,
    rating=Column("rating", "Skill", ".0f"),
    shapes=frozenset(Shape),
    rewards="Wins and high places, weighed by who was on each side. Scores play no part, and older "
    "games count for less. On a ladder of singles a win never lowers a rating.",
    pick_when="You rate people: singles, doubles, shuffled teams, races or board games.",
    formula="Bradley-Terry over all the games at once, on Elo's scale, with a normal prior of "
    "1500 ± 73 for everyone. A side's strength is the mean of its members', plus a fitted term in "
    "the logarithm of its size where sides are uneven. A finishing order is Plackett-Luce, with "
    "tied sides drawn from the same field. A game that is d days old counts 1 / (1 + d / 365): "
    "half after a year, a third after two. An undated game counts in full.",
    source="Bradley and Terry; Luce and Plackett for finishing orders; Breslow for tied places.",
)
