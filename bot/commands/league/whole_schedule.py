from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, table_division
from bot.commands.saving import save
from bot.leagues.rulings import declare_schedule

STATES = {
    "whole": (True, "is whole", "Settled places are marked in /standings and /odds."),
    "open": (False, "is open", "No place is marked as settled."),
    "auto": (None, "is judged by its games", "It is whole if all teams meet equally often."),
}


@command(
    "league schedule",
    "Say whether all the season's games are entered, so that settled places can be marked",
    examples=["/league schedule whole", "/league schedule open"],
    details="Unless you say, a schedule is whole if every two teams meet equally often.",
    role=Role.ADMIN,
    writes=True,
)
async def whole_schedule(
    context: Context,
    state: Annotated[str, Option("Whole, or open if more games may come", tuple(STATES))],
    *,
    division: Division = None,
) -> Reply:
    within, change_set = table_division(context, division), context.change_set()
    is_whole, verdict, effect = STATES[state]
    declare_schedule(change_set, within, is_whole)
    summary = f"The schedule of {within or context.season.name} {verdict}"
    return await save(context, change_set, summary, effect)
