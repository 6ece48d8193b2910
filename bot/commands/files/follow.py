"""/league follow"""

from typing import Annotated

from bot.command import Option, command
from bot.commands.choosing import division_to_fill
from bot.commands.files.options import ColumnNames, Confirm, DateOrder, Division, WhichSeason
from bot.context import Context
from bot.reply import Reply
from bot.rights import Role
from storage.records import Duty

_HOW = (
    "Follow a file with /league follow https://… (a published Google Sheet, or a CSV on "
    "football-data.co.uk), or a feed with /league follow college-basketball or "
    "college-basketball-women."
)


@command(
    "league follow",
    "Keep the league up to date from a web address or a feed",
    examples=["/league follow", "/league follow off"],
    details=f"{_HOW} Alone it lists the sources, and off stops them all.",
    role=Role.ADMIN,
    writes=True,
)
async def follow(
    context: Context,
    source: Annotated[str, Option("An https address, college-basketball, or off")] = "",
    *,
    confirm: Confirm = False,
    division: Division = None,
    columns: ColumnNames = "",
    dates: DateOrder = None,
    season: WhichSeason = None,
    only: Annotated[str | None, Option("The one source to stop", hidden=True)] = None,
) -> Reply:
    # Fetching and reading files bring in libraries that start-up can do without.
    from bot.commands.files import sources
    from bot.feeds.sources import source_of

    if not source:
        return await sources.listing(context, _HOW)
    if source.lower() in ("off", "stop", "none"):
        return await sources.stop(context, only)
    division = division_to_fill(context, division)
    wanted = source_of(context, source, division, dates, season, columns)
    return await sources.start(context, wanted, confirm=confirm)


async def refresh(context: Context, duty: Duty) -> Duty | None:
    from bot.feeds import following

    return await following.refresh(context, duty)
