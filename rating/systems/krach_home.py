"""KRACH with one fitted factor for playing at home."""

import math
from dataclasses import replace
from functools import partial

from rating.games import Games
from rating.solver import Prior
from rating.system import Fit, Options
from rating.systems.krach import KRACH, fit_groups, merits, refitter

HOME_PENALTY = 1.0
"""Keeps the factor finite where the home side always won, and is lost in a season's games."""
PRIOR = Prior(home=HOME_PENALTY)


def fit(games: Games, options: Options) -> Fit:
    table, solution = fit_groups(games, PRIOR)
    factor = math.exp(solution.home)
    note = (
        f"Playing at home multiplies the odds of winning by {factor:.2f}."
        if games.site.any()
        else "No game has a home side, so this is plain KRACH."
    )
    return replace(table, notes=(note, *table.notes), figures={"home_factor": factor})


KRACH_HOME = replace(
    KRACH,
    name="krach-home",
    title="KRACH with home advantage",
    fit=fit,
    merits=partial(merits, prior=PRIOR),
    refitter=partial(refitter, prior=PRIOR),
    rewards="Winning, weighed by who it was against and where. An away win is worth more than a "
    "home win.",
    pick_when="You would pick `krach`, but some teams play far more at home than others.",
    formula="As `krach`, with the home side's odds multiplied by one factor that is fitted along "
    f"with the ratings. A penalty of {HOME_PENALTY / 2:g}·ln(factor)² keeps it finite when the "
    "home side has always won. RRWP and SOS are for a neutral site.",
    source="The home-advantage form of the Bradley-Terry model. The fit is Rankbot's own, with no "
    "published table to match.",
)
