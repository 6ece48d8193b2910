from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, table_division
from bot.commands.schedule.scheduling import Confirm, coming_day, named_teams, preview_or_save
from bot.leagues.competitions.swiss_rounds import draw_swiss_round
from bot.views.competitions.drawn import swiss_view


@command(
    "schedule swiss",
    "Pair the next Swiss round: equal scores meet, and nobody meets twice",
    examples=["/schedule swiss"],
    details="It shows a preview first, and goes by the league's points table. With an odd number, "
    "one player has a bye, which earns its points.",
    role=Role.SCORER,
    writes=True,
)
async def swiss(
    context: Context,
    *,
    rounds: Annotated[int | None, Option("How many rounds the event has, if known: 5")] = None,
    start: Annotated[str | None, Option("The day of this round")] = None,
    without: Annotated[str | None, Option("Who sits this round out: Ana, Ben")] = None,
    division: Division = None,
    confirm: Confirm = False,
) -> Reply:
    within, change_set = table_division(context, division), context.change_set()
    date = coming_day(context, start) if start else None
    absent = named_teams(context, without or "", within)
    schedule = await context.long_work(
        lambda: draw_swiss_round(change_set, within, date=date, rounds=rounds, absent=absent)
    )
    view = swiss_view(change_set, schedule, context.today)
    return await preview_or_save(context, change_set, view, confirm=confirm)
