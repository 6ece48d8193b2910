"""What a rank rests on, and what stands between two teams."""

import asyncio
import datetime as dt
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from bot.errors import Refusal
from bot.leagues.long_work import Runner
from bot.leagues.season import Season
from bot.leagues.settings import last_above
from bot.leagues.standings import Record, Row, Standings, compute, standings
from bot.leagues.tables.head_to_head import HeadToHead, head_to_head
from bot.leagues.tables.krach_working import (
    ChainLink,
    ExpectedWins,
    chain_of_wins,
    expected_wins,
    is_krach,
)
from rating.forecast.influence import (
    Causes,
    Effect,
    Standing,
    effects,
    flips,
    opponents_games,
    own_games,
)
from rating.games import UNDATED, Flags, Floats, Games, Ints
from rating.shapes import rated_by
from rating.system import System, Unsuitable
from rating.systems.pairwise import PAIRWISE, Comparison, by_rpi, compare
from rating.systems.pairwise_krach import PAIRWISE_KRACH, by_krach
from rating.team_record import opponents_mean, records
from storage.records import Game, Team

MOST_CAUSES = 3
_PAIRWISE_MEASURES = {PAIRWISE.name: by_rpi, PAIRWISE_KRACH.name: by_krach}


class GameEffect(NamedTuple):
    """The table with a game, less the table without it."""

    game: Game
    merit_change: float
    rating_change: float | None
    rank_without: int


class OpponentEffect(NamedTuple):
    """What a past opponent's later games have done to a team's rating."""

    opponent: Team
    record: Record
    rating_change: float | None


class PlayoffLine(NamedTuple):
    name: str
    places: int
    """Negative from the foot."""
    last_rank: int
    """The last above it."""


@dataclass(frozen=True)
class IdleChange:
    """What has happened to a team since the day of its last game."""

    since: dt.date
    row_then: Row
    opponents: Sequence[OpponentEffect]
    passed_by: Sequence[Team]
    moved_past: Sequence[Team]


@dataclass(frozen=True)
class RankExplanation:
    season: Season
    system: System
    row: Row
    nearest_line: PlayoffLine | None
    lifts: Sequence[GameEffect]
    sinks: Sequence[GameEffect]
    while_idle: IdleChange | None
    wins: ExpectedWins | None
    """Under KRACH."""


class Reversals(NamedTuple):
    """The results of which any one, reversed, would put the lower team ahead."""

    games: Sequence[Game]
    tried: int
    exhaustive: bool


@dataclass(frozen=True)
class OrderExplanation:
    season: Season
    system: System
    upper: Row
    lower: Row
    is_level: bool
    better_results: Team | None
    tougher_opponents: Team | None
    past: HeadToHead
    pairwise: Comparison | None
    """The Pairwise's own comparison of the two, where that is the system."""
    pairwise_winner: Team | None
    chains: tuple[Sequence[ChainLink], Sequence[ChainLink]] | None
    """Under KRACH: of wins from the upper team to the lower, and back."""
    reversals: Reversals | None
    """None where the lower team is only unranked."""


async def explain_rank(
    season: Season,
    team: Team,
    system: str | None = None,
    *,
    run: Runner = asyncio.to_thread,
) -> RankExplanation:
    table = _FittedTable(season, team.division, await standings(season, team.division, system))
    row = table.rated_row(team)
    await run(lambda: table.refit_for([row]))
    return await run(lambda: _rank_explanation(table, row))


async def explain_every_rank(
    season: Season, division: str, *, effort: float, run: Runner
) -> dict[Team, RankExplanation]:
    """With less `effort`, a large league has only the likeliest of each team's games tried."""
    table = _FittedTable(season, division, await standings(season, division), effort)
    rows = [row for row in table.standings.rows if table.index(row) >= 0]
    await run(lambda: table.refit_for(rows))
    return {row.team: await run(partial(_rank_explanation, table, row)) for row in rows}


async def explain_order(
    season: Season,
    one: Team,
    other: Team,
    system: str | None = None,
    *,
    run: Runner = asyncio.to_thread,
) -> OrderExplanation:
    if one.division != other.division:
        raise Refusal("Those two are in different tables. /matchup compares them.")
    table = _FittedTable(season, one.division, await standings(season, one.division, system))
    rows = [table.rated_row(one), table.rated_row(other)]
    upper, lower = sorted(rows, key=lambda row: (row.rank is None, -table.merit(row)))
    return await run(lambda: _order_explanation(table, upper, lower))


@dataclass(frozen=True)
class _FittedTable:
    """Translates between stored teams and games and their indices in the fit."""

    season: Season
    division: str
    standings: Standings
    effort: float = 1

    @cached_property
    def _team_numbers(self) -> list[int]:
        return np.flatnonzero(self.standings.place >= 0).tolist()

    @cached_property
    def _game_numbers(self) -> list[int]:
        rated = self.season.rated(self.division)
        return list(self.season.in_table(self.division, rated).numbers.tolist())

    @property
    def counted_ids(self) -> Ints:
        """The rated games, and the forfeits that count beside them."""
        recorded = self.season.in_table(self.division, self.season.recorded(self.division))
        return recorded.numbers[rated_by(self.standings.system, recorded.games)]

    @cached_property
    def refittable(self) -> Standing:
        table = self.standings
        return Standing(
            games=table.games,
            system=table.system,
            options=self.season.options(),
            fit=table.fit,
            listed=table.rank[self._team_numbers] > 0,
            effort=self.effort,
        )

    def team(self, index: int) -> Team:
        return self.season.team(self._team_numbers[index])

    def game(self, index: int) -> Game:
        return self.season.games[self._game_numbers[index]]

    def index(self, row: Row) -> int:
        return int(self.standings.place[row.team.number])

    def merit(self, row: Row) -> float:
        return float(self.standings.fit.merit[self.index(row)])

    @cached_property
    def own_games(self) -> Callable[[int], Causes]:
        return cache(partial(own_games, self.refittable))

    @cached_property
    def opponents_games(self) -> Callable[[int], Causes]:
        """Since the team's own last."""
        table, games = self.refittable, self.standings.games
        return cache(lambda team: opponents_games(table, team, games.day > _last_day(games, team)))

    def refit_for(self, rows: Sequence[Row]) -> None:
        """Find at once all the tables that their explanations ask for."""
        every = (
            of(self.index(row)) for of in (self.own_games, self.opponents_games) for row in rows
        )
        self.refittable.without([gone for causes in every for gone in causes.values()])

    @cached_property
    def on_day(self) -> Callable[[dt.date], Standings]:
        return cache(partial(compute, self.season, self.division, self.standings.system, None))

    def rated_row(self, team: Team) -> Row:
        row = self.standings.row(team)
        if row is None or self.index(row) < 0:
            cause = "is retired" if team.retired else "has no rated game yet"
            raise Refusal(f"{team.name} {cause}, so there is no rank to explain.")
        return row


def _last_day(games: Games, team: int) -> int:
    return int(games.day[games.involving(team)].max())


def _rank_explanation(table: _FittedTable, row: Row) -> RankExplanation:
    index = table.index(row)
    of_games = [
        GameEffect(
            game=table.game(effect.cause),
            merit_change=effect.merit,
            rating_change=_rating_change(effect),
            rank_without=effect.rank_without,
        )
        for effect in effects(table.refittable, index, table.own_games(index))
    ]
    now = table.standings
    return RankExplanation(
        season=table.season,
        system=now.system,
        row=row,
        nearest_line=_nearest_line(table, row.rank),
        lifts=[effect for effect in of_games if effect.merit_change > 0][:MOST_CAUSES],
        sinks=[effect for effect in reversed(of_games) if effect.merit_change < 0][:MOST_CAUSES],
        while_idle=_while_idle(table, row),
        wins=expected_wins(table.season, now, row.team) if is_krach(now.system) else None,
    )


def _rating_change(effect: Effect) -> float | None:
    return effect.rating if math.isfinite(effect.rating) else None


def _nearest_line(table: _FittedTable, rank: int | None) -> PlayoffLine | None:
    settings = table.season.settings
    if not rank or table.standings.system.name != settings.system:
        return None
    ranked = int(np.count_nonzero(table.standings.rank))
    named = settings.lines_of(table.division).items()
    lines = (PlayoffLine(name, line, last_above(line, ranked)) for name, line in named)
    return min(lines, key=lambda line: abs(line.last_rank + 0.5 - rank), default=None)


def _while_idle(table: _FittedTable, row: Row) -> IdleChange | None:
    now, index = table.standings, table.index(row)
    last = _last_day(now.games, index)
    recent = now.games.day > last
    if last == UNDATED or not recent.any():
        return None
    day = dt.date.fromordinal(last)
    try:
        then = table.on_day(day)
    except Unsuitable:
        return None
    was = then.row(row.team)
    if was is None or (was.rank, was.rating) == (row.rank, row.rating):
        return None

    def teams(which: Flags) -> list[Team]:
        numbers = np.flatnonzero(which).tolist() if was.rank and row.rank else []
        return list(map(table.season.team, numbers))

    was_above = (then.rank > 0) & (then.rank < (was.rank or 0))
    is_above = (now.rank > 0) & (now.rank < (row.rank or 0))
    return IdleChange(
        since=day,
        row_then=was,
        opponents=_opponent_effects(table, index, recent),
        passed_by=teams(is_above & ~was_above),
        moved_past=teams(was_above & ~is_above & (now.rank > 0)),
    )


def _opponent_effects(table: _FittedTable, index: int, recent: Flags) -> list[OpponentEffect]:
    since = records(table.standings.games.select(recent)).tolist()
    found = effects(table.refittable, index, table.opponents_games(index))
    largest = sorted(found, key=lambda effect: -abs(np.nan_to_num(effect.rating)))
    return [
        OpponentEffect(
            table.team(effect.cause), Record(*since[effect.cause]), _rating_change(effect)
        )
        for effect in largest[:MOST_CAUSES]
    ]


def _mean_results(games: Games) -> Floats:
    """Each team's share of wins. In a finishing order, that is the share of the rest it beat."""
    total = games.per_team(games.credit, 1 - games.credit)
    if (sides := games.lineups) is not None:
        (ahead, level), count = sides.ahead_and_level(), sides.count[sides.game]
        share = np.where(count > 2, 1 - (ahead + (level - 1) / 2) / (count - 1), 0)
        total += np.bincount(sides.member, share[sides.side], games.teams)
    return total / games.per_team()


def _order_explanation(table: _FittedTable, upper: Row, lower: Row) -> OrderExplanation:
    system, games, merit = table.standings.system, table.standings.games, table.standings.fit.merit
    above, below = table.index(upper), table.index(lower)

    def with_more(means: Floats) -> Team | None:
        one, other = means[[above, below]]
        if math.isclose(one, other, abs_tol=1e-9):
            return None
        return lower.team if other > one else upper.team

    reversals = None
    if lower.rank or not upper.rank:
        found = flips(table.refittable, above, below)
        reversals = Reversals(list(map(table.game, found.games)), found.tried, found.exhaustive)
    options, measure = table.refittable.options, _PAIRWISE_MEASURES.get(system.name)
    pairwise = compare(games, options, above, below, measure) if measure else None
    chain, pair = partial(chain_of_wins, table.season, table.standings), (upper.team, lower.team)
    winner = pairwise.winner if pairwise else None
    is_close = abs(table.merit(upper) - table.merit(lower)) < 1e-9
    return OrderExplanation(
        season=table.season,
        system=system,
        upper=upper,
        lower=lower,
        is_level=is_close and (upper.rank is None) == (lower.rank is None),
        better_results=with_more(_mean_results(games)),
        tougher_opponents=with_more(opponents_mean(games, merit)),
        past=head_to_head(table.season, (upper.team,), (lower.team,), among=table.counted_ids),
        pairwise=pairwise,
        pairwise_winner=None if winner is None else table.team(winner),
        chains=(chain(*pair), chain(*pair[::-1])) if is_krach(system) else None,
        reversals=reversals,
    )
