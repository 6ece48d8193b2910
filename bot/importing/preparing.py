"""The whole way from a file's columns to a plan, as /import and followed sources both take it."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.asking import Answers
from bot.context import Context
from bot.files.dates import Order
from bot.files.extract import Extract
from bot.files.reading import Hints, read
from bot.importing.plan import Plan, plan

_LEAGUE_ORDERS = {"dmy": Order.DAY_FIRST, "mdy": Order.MONTH_FIRST}


@dataclass(frozen=True)
class Choices:
    """The options that say how a file is to be read."""

    division: str | None = None
    dates: Order | None = None
    season: str | None = None


def remembered_columns(context: Context) -> dict[str, str]:
    return dict(context.league.settings.get("columns", {}))


def prepare(context: Context, found: Extract, choices: Choices, answers: Answers) -> Plan:
    """Blocks. Raises a Question where the file can be read in more than one way."""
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
    return plan(read(found, hints), draft, context.rules, answers)
