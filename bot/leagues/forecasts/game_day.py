"""The games of some days, each with the ranks and the forecast from before it was played."""

import asyncio
import datetime as dt
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bot.leagues.forecasts.fitted import forecast_of
from bot.leagues.game_arrays import SITES
from bot.leagues.game_numbers import sides_of
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache
from bot.leagues.settings import last_above
from bot.leagues.standings import Standings, standings_if_any
from rating.games import UNDATED, Flags
from storage.records import Ending, Game, Stage, Team, Winner

if TYPE_CHECKING:
    from rating.forecast.model import Forecast

ONE_DAY = dt.timedelta(days=1)
UPSET_SHARE = 0.35
"""A winner that had less of the two sides' chances than this has caused an upset."""
LEAST_WEIGHT = 0.15
ON_A_LINE = 0.5
"""A team beside a playoff or relegation line matters at least this much, where No. 1 is 1."""
PLAIN_STAGES = (Stage.REGULAR, Stage.EXHIBITION)
"""Any other is a playoff's, which needs a winner."""


class Focus(NamedTuple):
    """Whose games are wanted. One side is enough."""

    division: str | None = None
    conference: str | None = None
    team: Team | None = None

    def games(self, season: Season) -> Flags:
        if not any(part is not None for part in self):
            return season.columns.live
        wanted = np.zeros(len(season.teams.canonical_ids), bool)
        wanted[[team.number for team in season.roster.teams.values() if self._has(team)]] = True
        return season.columns.live & season.columns.involving(wanted[season.teams.canonical_ids])

    def _has(self, team: Team) -> bool:
        return (
            self.division in (None, team.division)
            and self.conference in (None, team.conference)
            and (self.team is None or self.team.number == team.number)
        )


class Odds(NamedTuple):
    first: float
    tie: float
    second: float
    scores: Sequence[float] | None
    """What each side should score, in a league with scores."""

    def of(self, outcome: Winner) -> float:
        return {Winner.FIRST: self.first, Winner.TIE: self.tie, Winner.SECOND: self.second}[outcome]


class Billing(NamedTuple):
    """A game as it was billed: what was known before it began."""

    game: Game
    ranks: Sequence[int | None]
    """Of its members, side after side, where one table has them all."""
    odds: Odds | None
    """None unless it has two sides."""
    weight: float
    """How much it matters: up to about 1 by its sides' ranks, and 1 more in the playoffs."""

    @property
    def interest(self) -> float:
        closeness = 1 - abs(self.odds.first - self.odds.second) if self.odds else 0.5
        return (0.1 + closeness) * self.weight

    @property
    def surprise(self) -> float:
        """By how much the winner's share of the chances was below even."""
        game, odds = self.game, self.odds
        if odds is None or game.ending is Ending.FORFEIT or game.winner in (None, Winner.TIE):
            return 0
        won = odds.first if game.winner is Winner.FIRST else odds.second
        return 0.5 - won / (odds.first + odds.second)

    @property
    def is_upset(self) -> bool:
        return self.surprise > 0.5 - UPSET_SHARE


@dataclass(frozen=True)
class GameDay:
    season: Season
    date: dt.date
    focus: Focus
    fixtures: Sequence[Billing]
    """The closest and most consequential first, and the postponed last."""
    results: Sequence[Billing]
    """The greatest upsets first, and then the games that mattered most."""

    @property
    def games(self) -> list[Billing]:
        return [*self.fixtures, *self.results]


async def game_day(season: Season, cache: SeasonCache, date: dt.date, focus: Focus) -> GameDay:
    async def work() -> GameDay:
        games = games_between(season, date, date, focus)
        # A fixture whose day is over is forecast as it was then, like the results beside it.
        eve = season.cutoff(date - ONE_DAY) if date > dt.date.min else None
        is_over = season.today is not None and date < season.today
        open_ = [game for game in games if game.is_fixture]
        fixtures = await billed(season, cache, open_, eve if is_over else None)
        results = await billed(season, cache, [game for game in games if game.is_played], eve)
        fixtures.sort(key=lambda each: (each.game.postponed, -each.interest))
        results.sort(key=lambda each: (-each.is_upset * each.surprise * each.weight, -each.weight))
        return GameDay(season, date, focus, fixtures, results)

    return await season.memo.get(("game day", date, focus), work)


def games_between(season: Season, first: dt.date, last: dt.date, focus: Focus) -> list[Game]:
    """Without byes, and with teams under the numbers that they go by after merges."""
    day = season.columns.day
    which = focus.games(season) & (day >= first.toordinal()) & (day <= last.toordinal())
    games = (season.games[number] for number in season.columns.numbers(which).tolist())
    return [season.merged(game) for game in games if len(game.sides) > 1]


def days_beside(season: Season, date: dt.date, focus: Focus) -> list[dt.date | None]:
    """The nearest day with games before this one, and the nearest after it."""
    columns = season.columns
    days = columns.day[focus.games(season) & (columns.played | columns.to_play)]
    earlier = days[(days < date.toordinal()) & (days != UNDATED)]
    later = days[days > date.toordinal()]
    return [
        dt.date.fromordinal(int(nearest(some))) if len(some) else None
        for nearest, some in ((np.max, earlier), (np.min, later))
    ]


async def billed(
    season: Season, cache: SeasonCache, games: Sequence[Game], asof: dt.date | None = None
) -> list[Billing]:
    """From the results up to and including `asof`, with the same forecast as a matchup has."""
    by_divisions = defaultdict(list)
    for game in games:
        by_divisions[frozenset(team.division for team in season.teams_in(game))].append(game)
    billings = []
    for divisions, some in by_divisions.items():
        forecast, table = await forecast_of(season, cache, divisions, asof), None
        division, *others = divisions
        if not others and season.has_results(division, asof):
            table = await standings_if_any(season, division, asof=asof)
        lines = season.settings.lines_of(division)
        billings += await asyncio.to_thread(_billings, some, forecast, table, lines)
    return billings


def _billings(
    games: Sequence[Game], forecast: "Forecast", table: Standings | None, lines: Mapping[str, int]
) -> list[Billing]:
    two_sided = [game for game in games if len(game.sides) == 2]
    odds = _odds(forecast, [game for game in two_sided if game.stage in PLAIN_STAGES])
    decisive = replace(forecast, tie_band=0.0)
    odds |= _odds(decisive, [game for game in two_sided if game.stage not in PLAIN_STAGES])
    ranked = int(np.count_nonzero(table.rank)) if table else 0
    edges = [last_above(line, ranked) + 0.5 for line in lines.values()]

    def standing(rank: int | None) -> float:
        """The first few places are far apart, and the last hundred much alike."""
        if not rank:
            return 0
        is_on_line = any(abs(rank - edge) <= 1 + ranked / 40 for edge in edges)
        return max(1 - math.log(rank, ranked + 1), ON_A_LINE * is_on_line)

    billings = []
    for game in games:
        ranks = [int(table.rank[member]) or None if table else None for member in game.members]
        weight = fmean(map(standing, ranks)) + (game.stage not in PLAIN_STAGES)
        weight *= game.stage is not Stage.EXHIBITION
        billings.append(Billing(game, ranks, odds.get(game.number), LEAST_WEIGHT + weight))
    return billings


def _odds(forecast: "Forecast", games: Sequence[Game]) -> dict[int, Odds]:
    if not games:
        return {}
    sites = np.array([SITES[game.home] for game in games], float)
    sides = sides_of(games)
    first, tie, second = (each.tolist() for each in forecast.pair_chances(sides, sites))
    means = forecast.pair_scores(sides, sites)
    scores = list(zip(*(each.tolist() for each in means), strict=True)) if means else None
    return {
        game.number: Odds(first[at], tie[at], second[at], scores[at] if scores else None)
        for at, game in enumerate(games)
    }
