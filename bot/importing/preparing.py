"""The whole way from a file's columns to a plan, as /import and followed sources both take it."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from zoneinfo import ZoneInfo

from bot.asking import Answers
from bot.context import Context
from bot.files.dates import Order
from bot.files.extract import Extract
from bot.files.reading import ALL_SEASONS, Hints, read
from bot.files.rows import Reading, Side
from bot.importing import likeness
from bot.importing.plan import Plan, plan
from bot.leagues.season import Season
from bot.words import counted
from storage.records import State

_LEAGUE_ORDERS = {"dmy": Order.DAY_FIRST, "mdy": Order.MONTH_FIRST}


@dataclass(frozen=True)
class Choices:
    """The options that say how a file is to be read."""

    division: str | None = None
    dates: Order | None = None
    season: str | None = None


def remembered_columns(context: Context) -> dict[str, str]:
    return dict(context.league.settings.get("columns", {}))


async def prepare(context: Context, found: Extract, choices: Choices, answers: Answers) -> Plan:
    """Raises a Question where the file can be read in more than one way."""
    number, last = context.season.number, None
    if number > 1 and choices.season != ALL_SEASONS:
        last = await context.services.shelf.season(context.league, number - 1)
    return await context.long_work(lambda: _prepare(context, found, choices, answers, last))


def _prepare(
    context: Context, found: Extract, choices: Choices, answers: Answers, last: Season | None
) -> Plan:
    settings = context.settings
    hints = Hints(
        today=context.today,
        zone=ZoneInfo(settings.timezone),
        answers=answers,
        order=choices.dates or found.order or _LEAGUE_ORDERS.get(settings.date_order),
        season=choices.season,
        division=choices.division or "",
        divisions=context.season.roster.divisions,
    )
    draft = context.draft()
    if found.named:
        draft.settings["columns"] = remembered_columns(context) | found.named
    reading = read(found, hints)
    if last:
        _leave_out_games_of(last, reading)
    return plan(reading, draft, context.rules, answers)


def _leave_out_games_of(last: Season, reading: Reading) -> None:
    """A source's file may run on past the day on which the league began a new season."""
    numbers = cache(lambda side: _numbers(last, side))
    heirs = last.teams.heirs.tolist()
    met = {
        likeness.meeting(view)
        for game in last.games.values()
        if game.winner and game.date and game.state is not State.UNDONE
        for view in likeness.views(game, heirs)
    }
    newer = [
        row
        for row in reading.rows
        if met.isdisjoint(
            (row.date, (min(pair), max(pair)))
            for pair in product(numbers(row.first), numbers(row.second))
        )
    ]
    if old := len(reading.rows) - len(newer):
        if newer:
            reading.rows = newer
            note = f"Left out, as already in {last.name}: {counted(old, 'game')}."
            reading.notes.append(f"{note} Add season:all to take them too.")
        else:
            reading.notes.append(f"All these games are in {last.name} too.")


def _numbers(season: Season, side: Side) -> list[int]:
    return [team.number for team in season.roster.exact(side[0], side[1] or None)]
