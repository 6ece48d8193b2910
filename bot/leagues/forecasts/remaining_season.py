"""A division's remaining fixtures, made ready for the simulation."""

from dataclasses import dataclass, replace

import numpy as np

from bot.errors import Refusal
from bot.leagues.points_season import PointsSeason
from bot.leagues.season import Season
from bot.leagues.standings import idle_teams
from rating.forecast.model import Forecast
from rating.forecast.simulation import SimulationSetup
from rating.games import UNDATED, Ints
from rating.systems import own_table
from rating.systems.points import POINTS
from storage.records import Team


@dataclass(frozen=True)
class RemainingSeason:
    setup: SimulationSetup
    teams: list[Team]
    """In the simulation's numbering, guests from other divisions included."""
    fixture_ids: Ints
    short_of_games: list[Team]
    """Those that will end with too few games, or too few lately, to be ranked."""

    def index(self, team: Team) -> int:
        for index, other in enumerate(self.teams):
            if other.number == team.number and self.setup.listed[index]:
                return index
        raise Refusal(
            f"{team.name} will not be ranked: that takes enough games, played or scheduled, and "
            "not being retired. Add games to come with /fixture."
        )


def remaining_for_points(
    season: Season, points: PointsSeason, forecast: Forecast
) -> RemainingSeason:
    setup = SimulationSetup(
        played=points.played,
        remaining=points.remaining.games,
        forecast=forecast.renumbered(points.numbers),
        system=POINTS,
        options=replace(season.options(), ledger=points.final_ledger),
        listed=points.listed,
    )
    teams = [season.teams.stored[number] for number in points.numbers.tolist()]
    return RemainingSeason(
        setup=setup, teams=teams, fixture_ids=points.remaining.numbers, short_of_games=[]
    )


def remaining_season(season: Season, division: str, forecast: Forecast) -> RemainingSeason:
    settings, fixtures = season.settings, season.in_table(division, season.fixtures(division))
    rated = season.in_table(division, season.rated(division)).games
    games, numbers = rated.extended(fixtures.games).compact()
    played = games.select(slice(len(rated)))
    recorded = season.in_table(division, season.recorded(division)).games
    to_play = fixtures.games.per_team()
    total = (recorded.per_team() + to_play)[numbers]
    idle = idle_teams(recorded, settings.days_until_idle(settings.system))
    own = (season.teams.in_division(division) & ~season.teams.retired_by(season.number))[numbers]
    listed = own & (total >= settings.min_games) & ~(idle & (to_play == 0))[numbers]
    if not listed.any():
        # Nobody has a rank then, but the table still has an order.
        listed = own
    remaining = games.select(slice(len(rated), None))
    # Systems that go by date must see an overdue or undated fixture as still to come.
    day = np.maximum(remaining.day, played.day.max(initial=UNDATED))
    setup = SimulationSetup(
        played=played,
        remaining=replace(remaining, day=day),
        forecast=forecast.renumbered(numbers),
        system=own_table(settings.system),
        options=season.options(),
        listed=listed,
        overtime_win=settings.ot_win,
    )
    teams = [season.teams.stored[number] for number in numbers.tolist()]
    short = [teams[index] for index in np.flatnonzero(own & ~listed)]
    return RemainingSeason(
        setup=setup, teams=teams, fixture_ids=fixtures.numbers, short_of_games=short
    )
