"""/league follow"""

from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import division_to_fill
from bot.commands.files.options import (
    ColumnNames,
    Confirm,
    DatesOption,
    Division,
    Lineups,
    WhichSeason,
)
from storage.records import Job

_HOW = (
    "Follow a file with /league follow https://… (a published Google Sheet, or a CSV on "
    "football-data.co.uk), or a feed with /league follow nfl. The others are college-football, "
    "nba, college-basketball, college-basketball-women, college-hockey, premier-league, "
    "championship, la-liga, bundesliga, serie-a, ligue-1, eredivisie and primeira-liga. A feed "
    "sets up a league that has no games yet."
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
    source: Annotated[str, Option("An https address, a feed such as nfl, or off")] = "",
    *,
    confirm: Confirm = False,
    division: Division = None,
    columns: ColumnNames = "",
    dates: DatesOption = None,
    season: WhichSeason = None,
    lineups: Lineups = None,
    only: Annotated[str | None, Option("The one source to stop", hidden=True)] = None,
) -> Reply:
    # Fetching and reading files bring in libraries that start-up can do without.
    from bot.commands.files import following
    from bot.imports.feeds.sources import sources_of
    from bot.imports.preparing import Choices

    if not source:
        return await following.listing(context, _HOW)
    if source.lower() in ("off", "stop", "none"):
        return await following.stop(context, only)
    choices = Choices(division_to_fill(context, division), dates, season, lineups)
    wanted = sources_of(
        source, choices, columns, context.services.config.follow_hosts, context.today
    )
    return await following.start(context, wanted, confirm=confirm)


async def refresh(context: Context, job: Job) -> Job | None:
    from bot.commands.files import refresh

    return await refresh.refresh(context, job)
