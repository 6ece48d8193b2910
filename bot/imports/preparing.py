"""The whole way from a file's columns to a plan, as /import and followed sources both take it."""

from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.errors import Answers
from bot.imports import past
from bot.imports.plan import Origin, Plan
from bot.imports.planning import make_plan
from bot.imports.readers.cells.date_cells import DateOrder
from bot.imports.readers.contents import read
from bot.imports.readers.extract import Extract
from bot.imports.readers.rows import Hints, TeamKey
from bot.leagues.change_set import ChangeSet
from bot.leagues.season import Season
from bot.leagues.settings import Settings
from bot.parsing import Rules
from storage.records import Game

_LEAGUE_ORDERS = {"dmy": DateOrder.DAY_FIRST, "mdy": DateOrder.MONTH_FIRST}


@dataclass(frozen=True)
class Choices:
    """The options that say how a file is to be read."""

    division: str | None = None
    dates: DateOrder | None = None
    season: str | None = None
    lineups: bool | None = None


@dataclass(frozen=True)
class Past:
    last_season: Season | None
    """Whose games are left out."""
    as_typed: Sequence[Game]


def prepare(
    change_set: ChangeSet,
    found: Extract,
    choices: Choices,
    rules: Rules,
    answers: Answers,
    *,
    origin: Origin,
    earlier: Past,
    unattended: bool,
) -> Plan:
    """Raises a Question where the file can be read in more than one way."""
    season = change_set.season
    settings = Settings.model_validate(change_set.settings)

    def team_of(side: TeamKey) -> int | None:
        teams = season.roster.exact(side.name, side.division or None)
        return teams[0].number if len(teams) == 1 else None

    hints = Hints(
        today=rules.today,
        zone=ZoneInfo(settings.timezone),
        answers=answers,
        order=choices.dates or found.order or _LEAGUE_ORDERS.get(settings.date_order),
        season=choices.season,
        lineups=choices.lineups,
        division=choices.division or "",
        divisions=season.roster.divisions,
        team_of=team_of,
        unattended=unattended,
        agreed=season.league.column_names,
    )
    contents = read(found, hints)
    if named := found.named | dict.fromkeys(contents.agreed, "yes"):
        change_set.change_league(column_names={**season.league.column_names, **named})
    if earlier.last_season:
        past.leave_out_games_of(earlier.last_season, contents)
    return make_plan(contents, change_set, rules, answers, origin=origin, as_typed=earlier.as_typed)
