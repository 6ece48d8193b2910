"""Team value as it was first estimated: Bradley-Terry in which away wins count for more."""

import numpy as np

from rating.games import Flags, Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.solver import LeftOut, Objective, Prior, Solution, bradley_terry, minimise_many
from rating.solver.losses import Logistic
from rating.system import Column, Fit, Options, Refits, Refitter, System
from rating.team_record import WIN_PCT, idles_a_team, ratio, wins_and_losses

AWAY_BONUS = 0.4

VALUE_COLUMN = Column("value", "Value", ".2f")
PRIOR = Prior(dummy=1.0)


def _weight(games: Games) -> Floats:
    return 1 + AWAY_BONUS * games.site * (1 - 2 * games.credit)


def _share(games: Games) -> Floats:
    """The first side's, of the game's weight."""
    return games.credit * (1 - AWAY_BONUS * games.site) / _weight(games)


def weighted_value(games: Games) -> tuple[Floats, Solution]:
    """Ratings whose mean is 1 among the teams that have played, and the fit behind them."""
    solution = bradley_terry(games, _share(games), PRIOR, weight=_weight(games))
    rating = np.exp(solution.strength)
    return rating / (rating[games.per_team() > 0].mean() if len(games) else 1.0), solution


def fit(games: Games, options: Options) -> Fit:
    value, solution = weighted_value(games)
    wins, losses = wins_and_losses(games)
    columns = {"value": value, "win_pct": ratio(wins, wins + losses)}
    return Fit(solution.strength, value, columns, unmet_notes(games), chance=solution.chance)


def merits(seasons: Seasons, options: Options) -> Floats:
    return minimise_many(seasons, Logistic, _share, PRIOR, _weight)


def refitter(games: Games, options: Options) -> Refitter:
    left_out = LeftOut(Objective.of(games, Logistic(_share(games)), PRIOR, _weight(games)))

    def without(gone: Flags) -> Refits:
        strength = np.where(idles_a_team(games, gone)[:, None], np.nan, left_out.strengths(gone))
        rating = np.exp(strength)
        return Refits(strength, rating / rating.mean(axis=1, keepdims=True))

    return without


VALUE = System(
    name="value",
    title="Team value estimate",
    fit=fit,
    merits=merits,
    refitter=refitter,
    leaves_out=True,
    rating=VALUE_COLUMN,
    columns=(WIN_PCT,),
    sports=("basketball",),
    rewards="Beating good teams, above all on their own court. Scores play no part.",
    pick_when="You want to know who has earned the most, or your results have no scores.",
    formula="Bradley-Terry ratings in which a home win counts 0.6, a neutral win 1 and an away "
    "win 1.4. Every team also has one win and one loss against a fictional team. The mean is 1.",
    source="An estimate of the Team Value Index in the NCAA's NET, after bchare/ncaabball.",
)
