"""The reply to a change that needs no more than a sentence."""

from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.leagues.change_set import ChangeSet


async def save(context: Context, change_set: ChangeSet, summary: str, *notes: str) -> Reply:
    await context.commit(change_set, summary)
    return Reply(body=[f"{summary}."], notes=notes, buttons=[context.undo_button()])
