"""Tables of other games than a season's: a month's, all seasons', or singles or doubles alone."""

import asyncio
import calendar
import datetime as dt
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from bot.leagues.game_arrays import GameArrays
from bot.leagues.game_records import GameRecords
from bot.leagues.memo import Memo
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache

TABLES_KEPT = 2
"""An excerpt's table, and the one that its movement is measured from."""


class Discipline(StrEnum):
    SINGLES = "singles"
    DOUBLES = "doubles"
    """Any game with several players on a side."""


class Excerpt(NamedTuple):
    all_time: bool = False
    month: dt.date | None = None
    """Its first day."""
    discipline: Discipline | None = None


WHOLE_SEASON = Excerpt()


def has_both_disciplines(season: Season, division: str) -> bool:
    columns, players = season.columns, season.teams.in_division(division)
    singles = columns.singles[columns.live & columns.played & columns.involving(players)]
    return bool(singles.any() and not singles.all())


async def excerpt_of(season: Season, cache: SeasonCache, excerpt: Excerpt) -> Season:
    """A season that holds just these games. It is for reading, and must not be changed."""
    if excerpt == WHOLE_SEASON:
        return season

    async def work() -> Season:
        seasons = await cache.every_season(season.league) if excerpt.all_time else []
        earlier = [each for each in seasons if each.number < season.number]
        return await asyncio.to_thread(_excerpt, season, earlier, excerpt)

    return await season.memo.get(("excerpt", excerpt), work)


def _excerpt(season: Season, earlier: list[Season], excerpt: Excerpt) -> Season:
    games, columns, today = season.games, season.columns, season.today
    if earlier:
        # They may have been read at a later version of the league, with teams unknown to this one.
        newest = max(season, *earlier, key=lambda each: each.league.version)
        season = replace(season, teams=newest.teams)
        every_game = [game for of in (*earlier, season) for game in of.games.values()]
        games, columns = GameRecords().patched(every_game), GameArrays().patched(every_game)
    which = np.ones(len(games), bool)
    if excerpt.discipline:
        which &= columns.singles == (excerpt.discipline is Discipline.SINGLES)
    if first := excerpt.month:
        last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
        which &= (columns.day >= first.toordinal()) & (columns.day <= last.toordinal())
        today = today and min(today, last)
    # Playoff lines are the whole season's, and a place in a past period is kept without playing.
    settings = {**season.league.settings, "lines": {}, "division_lines": {}}
    counts_deductions = excerpt == Excerpt(all_time=True)
    every = season.league.deductions if counts_deductions else ()
    deductions = tuple(each._replace(season=season.number) for each in every)
    if excerpt.all_time or excerpt.month:
        settings["idle_days"] = 0
    return replace(
        season,
        league=season.league._replace(settings=settings, deductions=deductions, tie_orders=()),
        games=games,
        columns=columns.only(which),
        memo=Memo(TABLES_KEPT),
        today=today,
    )
