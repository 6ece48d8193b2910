from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, table_division
from bot.commands.schedule.scheduling import (
    Confirm,
    Every,
    Skip,
    Start,
    Times,
    Venues,
    calendar_choices,
    preview_or_save,
)
from bot.leagues.competitions.round_robins import draw_round_robin
from bot.views.competitions.drawn import round_robin_view
from bot.views.view import View


@command(
    "schedule round-robin",
    "Make the fixtures in which everyone plays everyone",
    examples=[
        "/schedule round-robin meetings:2 start:Saturday",
        '/schedule round-robin meetings:3 start:2026-04-04 skip:2026-04-18 times:"9am, 11am, 1pm" '
        'venues:"North Field, South Field"',
    ],
    details="It shows a preview first. Games that are in already count as meetings. After a team "
    "has joined, run it again: the rounds still to come are fitted around what is played.",
    role=Role.SCORER,
    writes=True,
)
async def round_robin(
    context: Context,
    *,
    meetings: Annotated[int | None, Option("How often each two meet; 2 is home and away")] = None,
    start: Start = None,
    every: Every = None,
    skip: Skip = None,
    times: Times = None,
    venues: Venues = None,
    division: Division = None,
    confirm: Confirm = False,
) -> Reply:
    within, change_set = table_division(context, division), context.change_set()
    choices = calendar_choices(
        context, start=start, every=every, skip=skip, times=times, venues=venues
    )

    def draw() -> View:
        schedule = draw_round_robin(change_set, within, context.today, meetings, choices)
        return round_robin_view(change_set, schedule, context.today)

    return await preview_or_save(
        context, change_set, await context.long_work(draw), confirm=confirm
    )
