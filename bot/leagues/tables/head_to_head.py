"""How two sides have done against each other, and against the opponents that they share."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from bot.leagues.season import Lineup, Season
from bot.leagues.standings import Record
from bot.leagues.tables.encounters import encounters
from rating.games import Ints
from storage.records import Game

LATEST_MEETINGS = 3


@dataclass(frozen=True)
class HeadToHead:
    season: Season
    sides: tuple[Lineup, Lineup]
    record: Record
    """The first side's. In a finishing order, to be ahead of the other is a win."""
    latest: list[Game]
    common_opponents: int
    against_common: tuple[Record, Record]


def head_to_head(
    season: Season,
    first: Lineup,
    second: Lineup,
    asof: dt.date | None = None,
    *,
    among: Ints | None = None,
) -> HeadToHead:
    """`among` has the ids of the only games to count, such as those of one table."""
    recorded = season.select(season.results_of(first[0], asof) | season.results_of(second[0], asof))
    if among is not None:
        recorded = recorded.only(np.isin(recorded.numbers, among))
    one, other = (
        encounters(recorded.games, [team.number for team in of]) for of in (first, second)
    )
    met = one.facing([team.number for team in second])
    common = one.has_faced & other.has_faced
    latest = recorded.numbers[one.game[met]][::-1][:LATEST_MEETINGS].tolist()
    return HeadToHead(
        season=season,
        sides=(first, second),
        record=Record.of(one.outcome[met]),
        latest=[season.games[number] for number in latest],
        common_opponents=int(np.count_nonzero(common)),
        against_common=(one.against(common), other.against(common)),
    )
