"""Power ratings: scoring margin, adjusted for the schedule."""

import numpy as np

from rating.games import Floats, Games
from rating.groups import met_groups, unmet_notes
from rating.records import opponents_mean, ratio, unrated_last, with_scores
from rating.seasons import Seasons
from rating.solver import Prior, ridge
from rating.system import Column, Fit, Options, System

CENTRE = 100.0


def power_ratings(games: Games) -> Floats:
    """From games that all have a score. Each group that has met is centred on its own."""
    # Least squares has "rating = mean margin + mean opponent" as its normal equations.
    strength = ridge(games, games.margin, Prior())
    group = met_groups(games)
    total = np.zeros(strength.T.shape)
    np.add.at(total, group, strength.T)
    return CENTRE + strength - total[group].T / np.bincount(group)[group]


def fit(games: Games, options: Options) -> Fit:
    scored, notes = with_scores(games, POWER.name)
    power = power_ratings(scored)
    columns = {
        "mean_margin": ratio(scored.per_team(scored.margin, -scored.margin), scored.per_team()),
        "sos": opponents_mean(scored, power),
    }
    return Fit(*unrated_last(scored, power, power), columns, notes + unmet_notes(scored))


def merits(seasons: Seasons, options: Options) -> Floats:
    scored = with_scores(seasons.together(), POWER.name)[0]
    power = power_ratings(scored)
    return unrated_last(scored, power, power)[0]


POWER = System(
    name="power",
    title="Power rating",
    fit=fit,
    merits=merits,
    rating=Column("rating", "Power", ".2f"),
    columns=(Column("mean_margin", "Margin", "+.1f"), Column("sos", "SOS", ".1f")),
    rewards="Outscoring good opponents. Every point counts alike, whoever won, so a rout moves it "
    "a long way.",
    pick_when="You want ratings that read as points: a team rated 5 higher should win by about 5. "
    "It needs scores.",
    formula="A team's rating is its mean scoring margin plus the mean rating of its opponents "
    "(SOS), solved for all teams at once and centred on 100.",
    source="Bob Carroll, Pete Palmer and John Thorn.",
)
