"""Each team's chances of finishing above each line, from playing out the season many times."""

import asyncio
import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from bot.errors import Refusal
from bot.leagues.forecasts.campaigns import has_tournament
from bot.leagues.forecasts.field import FIELD_SECONDS, ProjectedField, projected_field
from bot.leagues.forecasts.fitted import forecast_of
from bot.leagues.forecasts.key_games import KeyGame, SeasonsPlayed, key_games
from bot.leagues.long_work import OnStep, Runner, run_steps
from bot.leagues.points_season import PointsSeason
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache
from bot.leagues.settings import down_the_table, last_above
from bot.leagues.standings import Standings, points_standings, standings_if_any
from bot.leagues.tables.clinching import Settled, needs_of, settled
from bot.leagues.tables.rankings import span_around
from rating.points.settled import Need, Verdict
from rating.system import System
from storage.records import Game, Team

if TYPE_CHECKING:
    from bot.leagues.forecasts.remaining_season import RemainingSeason
    from rating.forecast.simulation import Outlook

MOST_SECONDS = 20.0
"""A league too large for all the seasons in this time gets fewer. It covers the field's too."""


class TeamOdds(NamedTuple):
    team: Team
    chances: Mapping[int, float]
    """Of finishing in each line's places, from first place down."""
    mean_rank: float
    settled: Mapping[int, Verdict]
    """By line. Empty unless it is a points table with a whole schedule."""


@dataclass(frozen=True)
class SeasonOdds:
    season: Season
    division: str
    system: System
    target: int
    """The place to finish at or above."""
    teams: Sequence[TeamOdds]
    """The likeliest to meet the target first or, where none was asked for, to get a bid."""
    short_of_games: Sequence[Team]
    """Those that will end with too few games to be ranked."""
    games_left: int
    seasons: SeasonsPlayed
    key_games: Sequence[KeyGame]
    """For the team in focus, if there is one: the most important first."""
    key_line: int
    """What those games decide: the target, or a line from the foot that the team is nearer to."""
    needs: Mapping[int, Need]
    """The team's, by line."""
    named_lines: Mapping[str, int]
    points: PointsSeason | None
    overdue: Sequence[dt.date]
    """The days of fixtures that should have been played by now, the oldest first."""
    field: ProjectedField | None = None
    """In a league that leads to a tournament."""

    @property
    def lines(self) -> list[int]:
        return list(self.teams[0].chances)

    @property
    def conference(self) -> str | None:
        return self.points.conference if self.points else None

    def of(self, team: Team) -> TeamOdds:
        return self.teams[self._place(team)]

    def around(self, team: Team) -> Sequence[TeamOdds]:
        return self.teams[span_around(self._place(team))]

    def _place(self, team: Team) -> int:
        return [odds.team.number for odds in self.teams].index(team.number)


async def season_odds(
    season: Season,
    cache: SeasonCache,
    division: str,
    *,
    top: int | None = None,
    focus: Team | None = None,
    conference: str | None = None,
    run: Runner = asyncio.to_thread,
    on_progress: OnStep[SeasonsPlayed] | None = None,
) -> SeasonOdds | None:
    """None for a division with neither a result nor a fixture.

    `top` defaults to the last line from the top. A conference's odds are on its points table.
    """
    if not season.has_results(division) and not len(season.fixtures(division).numbers):
        return None
    if conference and focus and focus.conference != conference:
        raise Refusal(f"{focus.name} is not in {conference}. Leave conference: out.")
    named = {} if conference else season.settings.lines_of(division)
    target = top or max([1, *named.values()])
    points, key_line = None, target
    if conference or season.settings.system == "points":
        points = (await points_standings(season, division, conference=conference)).points
    if focus and not top and min(named.values(), default=0) < 0:
        key_line = _nearest(await standings_if_any(season, division), focus, target, named)
    lines = (*sorted({1, target, *named.values()} - {key_line}), key_line)
    has_field = not conference and has_tournament(season, division) and season.has_results(division)
    most_seconds = MOST_SECONDS - FIELD_SECONDS if has_field else MOST_SECONDS

    async def work() -> SeasonOdds:
        forecast = await forecast_of(season, cache, [division])
        from bot.leagues.forecasts.remaining_season import remaining_for_points, remaining_season
        from rating.forecast.simulation import SEASONS, simulate

        if points:
            remaining = remaining_for_points(season, points, forecast)
        else:
            remaining = await asyncio.to_thread(remaining_season, season, division, forecast)
        if not remaining.setup.listed.any():
            raise Refusal("No team here has a rated game or a fixture. Add one with /fixture.")
        planned = SEASONS if len(remaining.fixture_ids) else 1

        async def report(so_far: "Outlook") -> None:
            if on_progress:
                await on_progress(SeasonsPlayed(so_far.seasons, planned))

        batches = simulate(remaining.setup, lines, remaining.index(focus) if focus else 0, planned)
        outlook = await run_steps(batches, run, report, most_seconds)
        assert outlook
        verdicts = await settled(season, points, lines) if points else {}
        needs = await run(lambda: needs_of(points, focus, lines)) if points and focus else {}
        fixtures = [season.games[number] for number in remaining.fixture_ids.tolist()]
        return SeasonOdds(
            season=season,
            division=division,
            system=remaining.setup.system,
            target=target,
            teams=await asyncio.to_thread(_team_odds, remaining, outlook, target, verdicts),
            short_of_games=remaining.short_of_games,
            games_left=len(remaining.fixture_ids),
            seasons=SeasonsPlayed(outlook.seasons, planned),
            key_games=key_games(season, fixtures, outlook, focus) if focus else [],
            key_line=key_line,
            needs=needs,
            named_lines=named,
            points=points,
            overdue=_overdue(season, fixtures),
        )

    key = ("odds", division, conference, lines, focus and focus.number)
    odds = await season.memo.get(key, work)
    if not has_field:
        return odds
    field = await projected_field(season, cache, division, run=run, on_progress=on_progress)
    if top:
        return replace(odds, field=field)
    p_in = {each.team.number: round(each.p_in, 2) for each in field.candidates}
    teams = sorted(odds.teams, key=lambda each: (-p_in.get(each.team.number, 0), each.mean_rank))
    return replace(odds, field=field, teams=teams)


def _nearest(table: Standings | None, team: Team, target: int, named: Mapping[str, int]) -> int:
    """The target, or a line from the foot."""
    if not table or not (rank := table.rank_of(team)):
        return target
    ranked = sum(row.rank is not None for row in table.rows)
    lines = [target, *(line for line in named.values() if line < 0)]
    return min(lines, key=lambda line: abs(last_above(line, ranked) + 0.5 - rank))


def _overdue(season: Season, games: Sequence[Game]) -> list[dt.date]:
    days = (game.date for game in games if game.date and not game.postponed)
    return sorted(day for day in days if season.today and day < season.today)


def _team_odds(
    remaining: "RemainingSeason", outlook: "Outlook", target: int, verdicts: Settled
) -> list[TeamOdds]:
    chances, mean_rank = outlook.chances, outlook.mean_place
    of_target = chances[outlook.lines.index(target)].round(2)
    rows = {line: outlook.lines.index(line) for line in sorted(outlook.lines, key=down_the_table)}
    listed = remaining.setup.listed.nonzero()[0].tolist()
    return [
        TeamOdds(
            team=remaining.teams[index],
            chances={line: float(chances[row, index]) for line, row in rows.items()},
            mean_rank=float(mean_rank[index]),
            settled=verdicts.get(remaining.teams[index].number, {}),
        )
        for index in sorted(listed, key=lambda index: (-of_target[index], mean_rank[index]))
    ]
