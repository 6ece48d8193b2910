"""Adjusted efficiency: the half of the NCAA's NET that rewards scoring margin."""

from collections.abc import Callable

import numpy as np

from rating.basketball.possessions import game_efficiency
from rating.games import Flags, Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.solver import LeftOut, Objective, Prior, minimise_many, ridge
from rating.solver.losses import Squares
from rating.system import Column, Fit, Options, Refits, Refitter, System
from rating.team_record import (
    idles_a_team,
    opponents_mean,
    scored_seasons,
    unrated_last,
    with_scores,
)

HOME_PENALTY = 0.5
PRIOR = Prior(penalty=1.0, home=HOME_PENALTY)
"""Equal to a ridge penalty of 1 on every term when each game is entered from both sides."""

EFFICIENCY_COLUMN = Column("efficiency", "Eff", "+.1f")


def adjusted_efficiency(games: Games) -> tuple[Floats, tuple[str, ...]]:
    """Points per 100 possessions above an average team, from games that all have a score."""
    lead, estimated = game_efficiency(games)
    efficiency = ridge(games, lead, PRIOR)
    count = int(estimated.sum())
    if not count:
        return efficiency, ()
    which = "1 game" if count == 1 else f"{count:,} games"
    return efficiency, (f"Possessions are estimated in {which} with no usable box score.",)


def home_advantage(games: Games, efficiency: Floats) -> float:
    """The fit's home term, in points per 100 possessions. It follows from the teams' terms."""
    surprise = game_efficiency(games)[0] - efficiency[games.first] + efficiency[games.second]
    return float(games.site @ surprise / (np.abs(games.site).sum() + HOME_PENALTY))


def fit(games: Games, options: Options) -> Fit:
    scored, left_out = with_scores(games, EFFICIENCY.name)
    efficiency, notes = adjusted_efficiency(scored)
    merit, rating = unrated_last(scored, efficiency, efficiency)
    columns = {"efficiency": rating, "sos": opponents_mean(scored, efficiency)}
    home = home_advantage(scored, efficiency)
    if scored.site.any():
        notes += (f"Playing at home is worth {home:z.1f} points per 100 possessions.",)
    notes = left_out + notes + unmet_notes(scored)
    return Fit(merit, rating, columns, notes, figures={"home_advantage": home})


def adjusted_efficiencies(scored: Seasons) -> Floats:
    return minimise_many(scored, Squares, lambda games: game_efficiency(games)[0], PRIOR)[:, :-1]


def merits(seasons: Seasons, options: Options) -> Floats:
    scored = scored_seasons(seasons, EFFICIENCY.name)
    efficiency = adjusted_efficiencies(scored)
    return unrated_last(scored.games, efficiency, efficiency)[0]


def efficiencies_without(games: Games) -> Callable[[Flags], Floats]:
    """From rows of games to leave out. A game with no score counts in none."""
    has_score = ~games.unscored
    scored = games.select(has_score)
    left_out = LeftOut(Objective.of(scored, Squares(game_efficiency(scored)[0]), PRIOR))
    return lambda gone: left_out.strengths(gone[:, has_score])


def refitter(games: Games, options: Options) -> Refitter:
    efficiencies = efficiencies_without(games)

    def without(gone: Flags) -> Refits:
        has_unrated = idles_a_team(games, gone | games.unscored)
        efficiency = np.where(has_unrated[:, None], np.nan, efficiencies(gone))
        return Refits(efficiency, efficiency)

    return without


EFFICIENCY = System(
    name="efficiency",
    title="Efficiency estimate",
    fit=fit,
    needs_scores=True,
    merits=merits,
    refitter=refitter,
    leaves_out=True,
    rating=EFFICIENCY_COLUMN,
    columns=(Column("sos", "SOS", "+.1f"),),
    sports=("basketball",),
    rewards="Outscoring opponents possession for possession, allowing for who they were and where "
    "the game was played. Winning counts for nothing in itself, and a fast pace earns nothing.",
    pick_when="You want to know who plays the best basketball, whatever the records say. It needs "
    "scores, and is sharper with box scores.",
    formula="A side's possessions are field-goal attempts − offensive rebounds + turnovers + "
    "0.475 × free-throw attempts; with no usable box score they are estimated from the game's "
    "total points. The gap in points per 100 possessions is regressed on team, opponent and site, "
    "with a ridge penalty of 1. An average team is 0, and SOS is the opponents' mean.",
    source="An estimate of the adjusted net efficiency in the NCAA's NET, after bchare/ncaabball.",
)
