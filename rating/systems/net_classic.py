"""The first public estimate of the NCAA's NET: a blend of two ranks."""

from rating.games import Games
from rating.groups import unmet_notes
from rating.records import unrated_last, with_scores
from rating.system import Column, Fit, Options, System, ranks
from rating.systems.efficiency import EFFICIENCY_COLUMN, adjusted_efficiency
from rating.systems.value import VALUE_COLUMN, weighted_value

EFFICIENCY_SHARE = 0.8


def fit(games: Games, options: Options) -> Fit:
    games, left_out = with_scores(games, NET_CLASSIC.name)
    efficiency, notes = adjusted_efficiency(games)
    value, solution = weighted_value(games)
    # Teams yet to play go last, so that they take no rank from the others.
    by_efficiency, efficiency = unrated_last(games, efficiency, efficiency)
    by_value, value = unrated_last(games, solution.strength, value)
    efficiency_rank, value_rank = ranks(by_efficiency).astype(float), ranks(by_value).astype(float)
    blend = EFFICIENCY_SHARE * efficiency_rank + (1 - EFFICIENCY_SHARE) * value_rank
    tie_break = (1 - EFFICIENCY_SHARE) * value_rank / (games.teams + 1)
    columns = {
        "efficiency": efficiency,
        "value": value,
        "efficiency_rank": efficiency_rank,
        "value_rank": value_rank,
    }
    return Fit(-blend - tie_break, blend, columns, left_out + notes + unmet_notes(games))


NET_CLASSIC = System(
    name="net-classic",
    title="Classic NET estimate",
    fit=fit,
    rating=Column("rating", "Blend", ".1f"),
    columns=(
        EFFICIENCY_COLUMN,
        VALUE_COLUMN,
        Column("efficiency_rank", "Eff#", ".0f"),
        Column("value_rank", "Val#", ".0f"),
    ),
    sports=("basketball",),
    rewards="Mostly outscoring opponents, and partly beating them.",
    pick_when="You want a NET estimate that can be worked out from two other tables. `net` is "
    "much closer to the official one.",
    formula="0.8 × the `efficiency` rank + 0.2 × the `value` rank. The lowest is first, and the "
    "better `value` rank breaks a tie.",
    source="The 2023 estimate of bchare/ncaabball. The NCAA keeps the real formula secret.",
)
