"""The youth hockey federations' KRACH, which a dummy team keeps finite from the first game."""

import numpy as np

from rating.games import Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.solver import (
    LeftOut,
    Logistic,
    Objective,
    Prior,
    Solution,
    bradley_terry,
    bradley_terry_many,
)
from rating.system import Column, Fit, Options, Refits, Refitter, System, Unsuitable
from rating.team_record import WIN_PCT, ratio, schedule_strength, wins_and_losses

TOTAL = 10_000.0


def _prior(options: Options) -> Prior:
    # Fitting the dummy would only shift every strength alike, so it is held at 0.
    if not options.alpha > 0:
        raise Unsuitable("The federation system needs an alpha above 0, such as 0.85.")
    return Prior(dummy=options.alpha)


def _rating(strength: Floats) -> Floats:
    total = np.logaddexp.reduce(strength, axis=-1, initial=0.0, keepdims=True)
    return np.asarray(TOTAL * np.exp(strength - total))


def fit(games: Games, options: Options) -> Fit:
    solution = bradley_terry(games, games.credit, _prior(options))
    strength = solution.strength
    rating = _rating(strength)
    wins, losses = wins_and_losses(games)
    columns = {
        "sos": schedule_strength(games, strength, rating),
        "win_pct": ratio(wins, wins + losses),
    }
    return Fit(strength, rating, columns, unmet_notes(games), chance=solution.chance)


def one_more(games: Games, options: Options, before: Fit) -> Fit:
    solution = bradley_terry(games, games.credit, _prior(options), start=Solution(before.merit))
    return Fit.of_order(solution.strength)


def merits(seasons: Seasons, options: Options) -> Floats:
    return bradley_terry_many(seasons, _prior(options))


def refitter(games: Games, options: Options) -> Refitter:
    left_out = LeftOut(Objective.of(games, Logistic(games.credit), _prior(options)))
    return lambda gone: Refits(strength := left_out.strengths(gone), _rating(strength))


FEDERATION = System(
    name="federation",
    title="Federation rating",
    fit=fit,
    merits=merits,
    refitter=refitter,
    one_more=one_more,
    leaves_out=True,
    rating=Column("rating", "Rating", ".1f"),
    columns=(Column("sos", "SOS", ".1f"), WIN_PCT),
    settings=("alpha",),
    is_ratio=True,
    rewards="Winning, weighed by who it was against. Scores play no part, so running one up gains "
    "nothing, and a short perfect record is treated with some doubt.",
    pick_when="You run a youth division or a club of fixed teams. It gives everyone a rating "
    "from the first game, unbeaten or winless.",
    formula="KRACH, after giving every team alpha wins and alpha losses (0.85 by default) against "
    "one dummy team. The ratings, the dummy's included, add up to 10,000. A beats B with chance "
    "K(A) / (K(A) + K(B)).",
    source="Follows the Tier 1 Hockey Federation's method, run until it converges. It has not "
    "been compared with an official table.",
)
