"""A team's sheet: where it stands under each system, and the games that put it there."""

import asyncio
import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from bot.leagues.season import Season
from bot.leagues.standings import (
    Record,
    Row,
    Standings,
    is_ladder,
    standings,
    standings_if_any,
    suited_systems,
)
from bot.leagues.tables.conference_games import ConferenceGames, conference_games
from bot.leagues.tables.own_games import Meeting, WinLossTie, meetings_of
from bot.leagues.tables.player_facts import PlayerFacts, player_facts
from bot.leagues.tables.rating_history import rating_peak
from rating.basketball import sheet as basketball
from rating.games import Floats, Ints
from rating.system import ranks
from rating.team_record import opponents_mean
from storage.records import Ending, Game, Team


class Resume(NamedTuple):
    quadrants: Sequence[Record]
    wins_above_bubble: float
    net: Standings


@dataclass(frozen=True)
class TeamSheet:
    table: Standings
    row: Row
    ranked_teams: int
    other_ranks: dict[str, int]
    schedule_rank: int | None
    """1 for the hardest schedule in the table."""
    meetings: list[Meeting]
    """Oldest first."""
    conference_record: Record | None
    resume: Resume | None
    player: PlayerFacts | None
    """On a ladder."""

    def best_wins(self, count: int = 3) -> list[Meeting]:
        return self._by_opponent(WinLossTie.WIN)[:count]

    def worst_losses(self, count: int = 3) -> list[Meeting]:
        """Not to win a race is no bad loss."""
        losses = [loss for loss in self._by_opponent(WinLossTie.LOSS) if not loss.is_order]
        return losses[::-1][:count]

    def _by_opponent(self, outcome: WinLossTie) -> list[Meeting]:
        """The strongest opponent first, and a game away before one at home."""
        merit = np.append(self.table.fit.merit, 0)[self.table.place].tolist()

        def strength(meeting: Meeting) -> float:
            return fmean(merit[team.number] for team in meeting.opponents)

        contested = [
            meeting
            for meeting in self.meetings
            if meeting.outcome is outcome and meeting.game.ending is not Ending.FORFEIT
        ]
        return sorted(contested, key=lambda m: (-strength(m), not m.is_away))


@dataclass(frozen=True)
class TeamProfile:
    season: Season
    team: Team
    asof: dt.date | None
    conference: ConferenceGames
    sheet: TeamSheet | None
    """None for a team that is not in the table."""
    next_game: Game | None


async def team_profile(
    season: Season, team: Team, today: dt.date, asof: dt.date | None = None
) -> TeamProfile:
    conference = await asyncio.to_thread(conference_games, season, team)
    return TeamProfile(
        season=season,
        team=team,
        asof=asof,
        conference=conference,
        sheet=await _sheet(season, team, asof, conference),
        next_game=None if asof else _next_game(season, team, today),
    )


def _next_game(season: Season, team: Team, today: dt.date) -> Game | None:
    fixtures = [
        game
        for game in season.live_games(team)
        if game.is_fixture and not game.postponed and (game.date or today) >= today
    ]
    return min(fixtures, key=lambda game: (game.date or dt.date.max, game.round or 0), default=None)


async def _sheet(
    season: Season, team: Team, asof: dt.date | None, conference: ConferenceGames
) -> TeamSheet | None:
    if not season.has_results(team.division, asof):
        return None
    table = await standings(season, team.division, asof=asof)
    row = table.row(team)
    if row is None:
        return None
    tables = await _other_ranks(season, table, team.division, asof) if row.rank else {}
    is_basketball = season.settings.sport == "basketball" and table.games.teams >= basketball.BUBBLE
    meetings, player = meetings_of(season, table, team, asof), None
    if is_ladder(table.system):
        peak = await rating_peak(season, table, team, asof)
        player = player_facts(
            season, season.recorded(team.division, asof).games, team, meetings, peak
        )
    return TeamSheet(
        table=table,
        row=row,
        ranked_teams=int(np.count_nonzero(table.rank)),
        other_ranks={name: int(rank[team.number]) for name, rank in tables.items()},
        schedule_rank=_schedule_rank(table, team),
        meetings=meetings,
        conference_record=_conference_record(conference, meetings),
        player=player,
        resume=await _resume(season, team, asof) if is_basketball and row.rank else None,
    )


async def _other_ranks(
    season: Season, table: Standings, division: str, asof: dt.date | None
) -> dict[str, Ints]:
    """By system and stored number. One entry of the memo, which cannot hold every table."""

    async def found() -> dict[str, Ints]:
        by_system = {}
        for system in [] if table.points else suited_systems(season):
            # Points compare only teams with the same schedule, which a rated league does not have.
            if system.name not in (table.system.name, "points"):
                other = await standings_if_any(season, division, system.name, asof=asof)
                if other and not other.fit.left_out:
                    by_system[system.name] = other.rank
        return by_system

    return await season.memo.get(("other ranks", division, asof), found)


def _conference_record(conference: ConferenceGames, meetings: Sequence[Meeting]) -> Record | None:
    within = Counter(each.outcome for each in meetings if each.game.number in conference.regular)
    return Record(*(within[outcome] for outcome in WinLossTie)) if within else None


def _schedule_rank(table: Standings, team: Team) -> int | None:
    if not table.rank_of(team) or table.points:
        return None
    fit = table.fit
    strength = fit.columns.get("sos")
    if strength is None or not np.isfinite(strength).all():
        strength = opponents_mean(table.games, fit.merit)
    ranked = np.flatnonzero(table.rank)
    return int(ranks(strength[table.place[ranked]])[np.searchsorted(ranked, team.number)])


async def _resume(season: Season, team: Team, asof: dt.date | None) -> Resume | None:
    net = await standings_if_any(season, team.division, "net", asof=asof)
    if net is None:
        return None

    def work() -> tuple[Ints, Floats]:
        order = ranks(net.fit.merit)
        above = basketball.wins_above_bubble(net.games, order, net.fit.columns["efficiency"])
        return basketball.quadrant_records(net.games, order), above

    key, place = ("resumes", team.division, asof), net.place[team.number]
    quadrants, above = await season.memo.get(key, lambda: asyncio.to_thread(work))
    return Resume(list(map(Record._make, quadrants[place].tolist())), float(above[place]), net)
