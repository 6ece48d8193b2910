"""Today's strengths, where each team's wanders through the season.

A random walk is a sum of sine waves with independent sizes (its Karhunen-Loève expansion). The
slowest few are fitted for each team, which leaves one sparse ridge regression.
"""

from dataclasses import dataclass

import numpy as np

from rating.forecast.beliefs import Beliefs
from rating.forecast.evidence import Evidence
from rating.forecast.tuning import Tuning
from rating.games import UNDATED, Floats, Games
from rating.solver.hessian import conjugate_gradients, incidence

WAVES = 4
DAILY_DRIFT = (0.0001, 0.0005)
"""The variance that a day adds to a strength: a floor, and a share of the teams' variance."""
LEAST_GAMES_A_TEAM = 6
"""With fewer, nothing can tell a change from luck."""
DAYS_A_GAME = 4
"""The pace assumed in a league without dates."""
LONGEST_SPAN = 1000
HOME_BY_LEVEL = 0.04
"""The standard deviation of how home advantage grows with the strength of both sides."""


@dataclass(frozen=True, slots=True)
class Form:
    strength: Floats
    home: Floats
    edge: Floats
    """Of each game, when it was played."""


def timeline(games: Games) -> tuple[Floats, float]:
    """Each game's place in the season from 0 to 1, and the season's length in days.

    Both go by quantiles, so that one mistyped year does not stretch the season.
    """
    pace = 2 * len(games) / max(1, int(np.count_nonzero(games.per_team())))
    if pace < LEAST_GAMES_A_TEAM:
        return np.zeros(len(games)), 0.0
    dated = games.day != UNDATED
    if 2 * np.count_nonzero(dated) < len(games):
        return np.linspace(0, 1, len(games)), min(pace * DAYS_A_GAME, LONGEST_SPAN)
    day = np.interp(np.arange(len(games)), np.flatnonzero(dated), games.day[dated])
    early, late = np.quantile(day, [0.1, 0.9])
    _, which, count = np.unique(day, return_inverse=True, return_counts=True)
    place = (np.cumsum(count) - count / 2) / len(games)
    return place[which], min((late - early) / 0.8, LONGEST_SPAN)


def current_form(
    games: Games, evidence: Evidence, beliefs: Beliefs, tuning: Tuning, level: Floats
) -> Form:
    """`level` is a first estimate of the strengths, in units of luck."""
    teams, weight = games.teams, evidence.weight
    place, days = timeline(games)
    variety = float(np.var(level[[games.first, games.second]])) if len(games) else 0.0
    frequency = np.pi * (np.arange(WAVES if days else 0) + 0.5)
    size = np.sqrt(2 * days * (DAILY_DRIFT[0] + DAILY_DRIFT[1] * variety)) / frequency
    waves = np.column_stack([np.ones(len(games)), size * np.sin(place[:, None] * frequency)])
    today = np.append(1, size * np.sin(frequency))

    by_level = games.site * (level[games.first] + level[games.second])
    features = np.column_stack([beliefs.features(games), by_level])
    mean = np.append(beliefs.mean, 0)
    team_penalty = np.ones((teams, len(today)))
    team_penalty[:, 0] = tuning.parity / beliefs.leeway**2
    penalty = np.append(team_penalty, np.append(beliefs.deviation, HOME_BY_LEVEL) ** -2)
    apart = incidence(games.first, games.second, teams, for_second=-1)
    gather, cut = apart.T, team_penalty.size

    def edges(point: Floats) -> tuple[Floats, Floats]:
        gaps = apart @ point[:cut].reshape(team_penalty.shape)
        return np.einsum("ij,ij->i", gaps, waves) + features @ point[cut:], gaps[:, 0]

    def pull(miss: Floats, gap: Floats | float) -> Floats:
        each = waves * (weight * miss)[:, None]
        each[:, 0] += tuning.sorting * weight * gap
        return np.append(gather @ each, (weight * miss) @ features)

    diagonal = penalty + np.append(abs(gather) @ (waves**2 * weight[:, None]), weight @ features**2)
    point, _ = conjugate_gradients(
        lambda point, out: np.add(pull(*edges(point)), penalty * point, out=out),
        diagonal,
        pull(evidence.reading - features @ mean, 0.0),
        slack=1e-5,
    )
    home, *of_traits, of_level = mean + point[cut:]
    return Form(
        strength=point[:cut].reshape(team_penalty.shape) @ today + beliefs.traits @ of_traits,
        home=home + 2 * of_level * level,
        edge=edges(point)[0] + features @ mean,
    )
