"""One game to come: each side's chances, the margin, and what is at stake."""

import asyncio
import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bot.leagues.forecasts.fitted import forecast_of, rated_games
from bot.leagues.forecasts.game_day import PLAIN_STAGES
from bot.leagues.forecasts.prospects import Prospect, prospects
from bot.leagues.game_arrays import SITES
from bot.leagues.season import Lineup, Season
from bot.leagues.season_cache import SeasonCache
from bot.leagues.standings import Standings, is_ladder, standings_if_any
from bot.leagues.tables.head_to_head import HeadToHead, head_to_head
from rating.groups import met_groups
from storage.records import NO_SCORES, Game, Home, Side, Stage, Team, Winner

if TYPE_CHECKING:
    from rating.forecast.model import Forecast

_WINNERS = (Winner.FIRST, Winner.SECOND)


class Stakes(NamedTuple):
    """A side's rank now, and after each result. A line-up has none."""

    rank: int | None = None
    after_win: int | None = None
    after_loss: int | None = None


class RatingSwing(NamedTuple):
    """What the members of a ladder's side stand to gain, on average."""

    with_win: float
    with_loss: float


@dataclass(frozen=True)
class Contender:
    members: Lineup
    site: float
    """1 at home, -1 away, 0 at a neutral site."""
    chance: float
    """Of winning."""
    table: Standings | None
    stakes: Stakes
    swing: RatingSwing | None

    @property
    def team(self) -> Team | None:
        """None for a line-up."""
        return self.members[0] if len(self.members) == 1 else None


class LeastKnown(NamedTuple):
    team: Team
    rated_games: int


@dataclass(frozen=True)
class Matchup:
    season: Season
    asof: dt.date | None
    fixture: Game
    first: Contender
    second: Contender
    tie: float
    margin: float | None
    """The first side's expected lead. None in a league without scores."""
    scores: tuple[float, float] | None
    """What each side should score, on average."""
    table_chance: float | None
    """The first side's, by the league's own system, if that gives odds."""
    least_known: LeastKnown
    are_linked: bool
    """A chain of games leads from one side to the other."""
    has_home_games: bool
    past: HeadToHead

    @property
    def contenders(self) -> tuple[Contender, Contender]:
        return self.first, self.second

    @property
    def teams(self) -> Lineup:
        """Everyone in it, side after side."""
        return self.first.members + self.second.members

    def flipped(self) -> "Matchup":
        return replace(
            self,
            fixture=self.fixture.flipped(),
            first=self.second,
            second=self.first,
            margin=self.margin and -self.margin,
            scores=self.scores and (self.scores[1], self.scores[0]),
            table_chance=None if self.table_chance is None else 1 - self.table_chance,
            past=head_to_head(self.season, self.second.members, self.first.members, self.asof),
        )

    @property
    def are_ranked_together(self) -> bool:
        same_table = len({team.division for team in self.teams}) == 1
        return same_table and all(side.stakes.rank for side in self.contenders)


@dataclass(frozen=True)
class FieldMatchup:
    """Of three or more sides."""

    season: Season
    asof: dt.date | None
    sides: Sequence[Lineup]
    first: list[float]
    """Each side's chance of coming first."""
    ahead: list[list[float]]
    """[i][j] is the chance that side i finishes before side j."""
    least_known: LeastKnown

    @property
    def mean_places(self) -> list[float]:
        return [1 + sum(behind) for behind in zip(*self.ahead, strict=True)]


async def forecast_matchup(
    season: Season,
    cache: SeasonCache,
    sides: Sequence[Lineup],
    today: dt.date,
    asof: dt.date | None = None,
    home: Home = Home.UNSTATED,
) -> Matchup:
    """Of two sides."""
    (first, second), divisions = sides, _divisions(sides)
    fixture = Game(sides=tuple(map(Side, _numbers(sides))), home=home)
    scheduled = _fixtures_between(season, first + second)
    if fixture.is_duel and asof is None:
        fixture = _as_stored(season, fixture, scheduled, today)

    async def work() -> Matchup:
        forecast = await forecast_of(season, cache, divisions, asof)
        tables = {name: await standings_if_any(season, name, asof=asof) for name in divisions}
        if fixture.stage is not Stage.REGULAR:
            forecast = forecast.without_ties()
        game = _Hypothetical(
            season=season,
            fixture=fixture,
            stored=next(iter(scheduled), None),
            first=first,
            second=second,
            forecast=forecast,
            asof=asof,
            day=asof or today,
        )
        return await asyncio.to_thread(game.matchup, tables)

    return await season.memo.get(("matchup", fixture, asof, today), work)


async def forecast_field(
    season: Season, cache: SeasonCache, sides: Sequence[Lineup], asof: dt.date | None = None
) -> FieldMatchup:
    forecast = await forecast_of(season, cache, _divisions(sides), asof)
    from rating.forecast.contest import contest

    found = await asyncio.to_thread(contest, forecast, _numbers(sides))
    return FieldMatchup(
        season=season,
        asof=asof,
        sides=sides,
        first=found.first.tolist(),
        ahead=found.ahead.tolist(),
        least_known=_least_known(forecast, chain(*sides)),
    )


def _numbers(sides: Sequence[Lineup]) -> list[tuple[int, ...]]:
    return [tuple(team.number for team in side) for side in sides]


def _divisions(sides: Sequence[Lineup]) -> list[str]:
    return list(dict.fromkeys(team.division for team in chain(*sides)))


def _least_known(forecast: "Forecast", teams: Iterable[Team]) -> LeastKnown:
    team = min(teams, key=lambda team: forecast.played[team.number])
    return LeastKnown(team, int(forecast.played[team.number]))


def _fixtures_between(season: Season, teams: Lineup) -> list[Game]:
    """Of one against one, the earliest first."""
    if not season.columns.to_play.any():
        return []
    games = (game for game in season.live_games(*teams) if game.is_fixture and game.is_duel)
    return sorted(games, key=lambda game: game.date or dt.date.max)


def _as_stored(season: Season, fixture: Game, scheduled: list[Game], today: dt.date) -> Game:
    """As their coming fixture has it, unless another site was typed.

    A playoff lends its stage in any case, and is the next game even when it is overdue.
    """
    stored = next(iter(scheduled), None)
    if stored and stored.stage in PLAIN_STAGES:
        coming = (game for game in scheduled if (game.date or today) >= today)
        stored = next((game for game in coming if not game.postponed), None)
    if stored is None:
        return fixture
    if season.team(stored.first).number != fixture.first:
        stored = stored.flipped()
    if stored.stage not in PLAIN_STAGES:
        fixture = fixture._replace(stage=stored.stage)
    if fixture.home not in (Home.UNSTATED, stored.home):
        return fixture
    return fixture._replace(home=stored.home, date=stored.date, start=stored.start)


@dataclass(frozen=True)
class _Hypothetical:
    """The game, as if it were played on `day`."""

    season: Season
    fixture: Game
    stored: Game | None
    """The scheduled game that it stands for."""
    first: Lineup
    second: Lineup
    forecast: "Forecast"
    asof: dt.date | None
    day: dt.date

    @property
    def site(self) -> float:
        return float(SITES[self.fixture.home])

    def matchup(self, tables: Mapping[str, Standings | None]) -> Matchup:
        from rating.forecast.contest import contest

        found = contest(self.forecast, _numbers([self.first, self.second]), self.site)
        win, loss = found.first.tolist()
        games = rated_games(self.season, tables, self.asof)
        after = self._prospects(tables)
        one, other = self.first[0].division, self.second[0].division
        return Matchup(
            season=self.season,
            asof=self.asof,
            fixture=self.fixture,
            first=_contender(self.first, self.site, win, tables[one], *after[one]),
            second=_contender(self.second, -self.site, loss, tables[other], *after[other][::-1]),
            tie=found.tie,
            margin=found.margin,
            scores=found.scores,
            table_chance=self._table_chance(tables[one]),
            least_known=_least_known(self.forecast, self.first + self.second),
            are_linked=len(set(met_groups(games)[self.fixture.members].tolist())) == 1,
            has_home_games=bool(games.site.any()),
            past=head_to_head(self.season, self.first, self.second, self.asof),
        )

    def _table_chance(self, table: Standings | None) -> float | None:
        numbers = self.fixture.members
        if not (table and table.fit.chance and self.fixture.is_duel):
            return None
        if table.place[numbers].min() < 0:
            return None
        first, second = table.place[numbers, None]
        return float(table.fit.chance(first, second, np.array([self.site]))[0])

    def _prospects(
        self, tables: Mapping[str, Standings | None]
    ) -> dict[str, Sequence[Prospect | None]]:
        """By division: after a win by the first side, and by the second."""
        if not self.season.has_results(self.first[0].division, self.asof):
            return dict.fromkeys(tables, (None, None))
        endings = [self._won_by(winner) for winner in _WINNERS]
        return {
            name: prospects(self.season, name, table, endings, fixture=self.stored, asof=self.asof)
            for name, table in tables.items()
        }

    def _won_by(self, winner: Winner) -> Game:
        """By a typical score. No system that rates line-ups reads one."""
        game = self.fixture._replace(date=self.day)
        if not game.is_duel:
            return game.with_result(winner)
        if winner is Winner.FIRST:
            scores = self.forecast.usual_win(game.first, game.second, self.site) or NO_SCORES
            return game.with_result(winner, scores)
        won, lost = self.forecast.usual_win(game.second, game.first, -self.site) or NO_SCORES
        return game.with_result(winner, (lost, won))


def _contender(
    members: Lineup,
    site: float,
    chance: float,
    table: Standings | None,
    won: Prospect | None,
    lost: Prospect | None,
) -> Contender:
    now, numbers = table and Prospect.of(table), [team.number for team in members]
    stakes, swing = Stakes(), None
    if len(members) == 1:
        stakes = Stakes(
            *(of.rank.item(numbers[0]) or None if of else None for of in (now, won, lost))
        )
    if table and now and won and lost and is_ladder(table.system):
        was, high, low = (fmean(of.ladder_rating[numbers].tolist()) for of in (now, won, lost))
        swing = RatingSwing(high - was, low - was)
    return Contender(members, site, chance, table, stakes, swing)
