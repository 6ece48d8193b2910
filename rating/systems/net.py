"""Our closest estimate of the NCAA's NET."""

from rating.basketball.net_weight import KNOWN_WEIGHTS, value_weight
from rating.basketball.team_value import team_value, team_values, team_values_without
from rating.games import Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons, spread
from rating.system import Column, Fit, Options, Refits, Refitter, System
from rating.systems.efficiency import (
    EFFICIENCY_COLUMN,
    adjusted_efficiencies,
    adjusted_efficiency,
    efficiencies_without,
)
from rating.team_record import opponents_mean

UNSCORED = "Games with no score count toward value, but not toward efficiency."


def fit(games: Games, options: Options) -> Fit:
    unscored = games.unscored
    efficiency, notes = adjusted_efficiency(games.select(~unscored) if unscored.any() else games)
    if unscored.any():
        notes += (UNSCORED,)
    weight, origin = value_weight(games, options)
    value = weight * team_value(games)
    rating = efficiency + value
    columns = {"efficiency": efficiency, "value": value, "sos": opponents_mean(games, rating)}
    notes = (f"Value is weighted {weight:g}: {origin}.", *notes, *unmet_notes(games))
    return Fit(rating, rating, columns, notes, figures={"weight": weight})


def one_more(games: Games, options: Options, before: Fit) -> Fit:
    scored = games.select(~unscored) if (unscored := games.unscored).any() else games
    efficiency, _ = adjusted_efficiency(scored)
    return Fit.of_order(efficiency + value_weight(games, options).weight * team_value(games))


def ratings_and_efficiencies(seasons: Seasons, options: Options) -> tuple[Floats, Floats]:
    efficiency = adjusted_efficiencies(seasons.select(~seasons.unscored))
    weight = value_weight(seasons.games, options).weight
    beside = seasons.once("spread", lambda: spread(efficiency)) / weight
    return efficiency + weight * team_values(seasons, beside), efficiency


def merits(seasons: Seasons, options: Options) -> Floats:
    return ratings_and_efficiencies(seasons, options)[0]


def refitter(games: Games, options: Options) -> Refitter:
    efficiencies, values = efficiencies_without(games), team_values_without(games)
    weight = value_weight(games, options).weight
    return lambda gone: Refits(rating := efficiencies(gone) + weight * values(gone), rating)


_WEIGHTS = ", ".join(f"{weight:g} in {year}" for year, weight in KNOWN_WEIGHTS.items())

NET = System(
    name="net",
    title="NET estimate",
    fit=fit,
    merits=merits,
    refitter=refitter,
    one_more=one_more,
    leaves_out=True,
    rating=Column("rating", "Rating", "+.1f"),
    columns=(EFFICIENCY_COLUMN, Column("value", "Value", "+.1f"), Column("sos", "SOS", "+.1f")),
    sports=("basketball",),
    rewards="Mostly outscoring opponents possession for possession, and partly beating them, both "
    "allowing for who they were and where the game was played.",
    pick_when="You follow college basketball and want the table that the selection committee "
    "sees. It works from the first game, and comes closest with box scores.",
    formula="`efficiency` plus a value for winning, which is a weight × the log-strength "
    "from Bradley-Terry with a home term. That fit starts with all teams equal and stops after a "
    "fixed number of gradient steps, so an unbeaten team stays finite. A game with no score counts "
    "toward value alone. An average team is 0, and SOS is the opponents' mean rating. "
    f"By the year in which the season ends, the weight is {_WEIGHTS}. A new season starts from the "
    "latest, until `/compare FILE calibrate:yes` learns its own from an official table.",
    source="An estimate: the NCAA keeps the real formula secret. The two parts follow "
    "bchare/ncaabball; the early stop and the constants are ours, fitted to official tables.",
)
