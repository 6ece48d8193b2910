"""Deleting a league, and the days in which that can be taken back or made final."""

import datetime as dt
from itertools import chain, count
from typing import Annotated

from bot import limits, words
from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.retention import erase_expired, restorable_since
from bot.chat.rights import Role
from bot.errors import Refusal
from bot.names import fold
from bot.names.finding import pick
from storage import deleted_leagues, leagues, prompts
from storage.records import Deletion

DeletedName = Annotated[str | None, Option("The deleted league's name")]

_TERM = f"{limits.DELETED_LEAGUE_DAYS} days"
_NONE_DELETED = Reply(
    body=[f"There is no deleted league here. One is kept for {_TERM} after /league delete."],
    private=True,
)


@command(
    "league delete",
    "Delete the league with all its seasons, after asking",
    examples=["/league delete"],
    details=f"Its name and channels are free at once. A workspace admin can restore it for {_TERM}"
    ", and then it is erased.",
    role=Role.ADMIN,
)
async def delete(context: Context) -> Reply:
    league, services = context.league, context.services
    seasons = league.seasons[-3:]
    question = Reply(
        f"Delete {league.name}?",
        [
            f"This deletes {words.counted(len(league.seasons), 'season')} with every game and "
            f"correction. A workspace admin can restore it for {_TERM}, and then it is erased. "
            "Export it first to keep a copy."
        ],
        buttons=[button(f"Export {name}", "export", season=name) for name in seasons]
        if len(seasons) > 1
        else [button("Export", "export")],
    )
    # With the version in the key, an old button cannot delete games entered since.
    context.answers.confirm(f"delete:{league.version}", question, "Delete")
    sender = context.request.sender.name
    await deleted_leagues.set_aside(services.database, league, sender, services.clock())
    return Reply(
        body=[f"{league.name} is deleted."],
        notes=[
            f"For {_TERM}, a workspace admin can bring it back with /league restore, "
            "or erase it at once with /league erase."
        ],
    )


@command(
    "league restore",
    "Bring back a deleted league (workspace admins)",
    examples=["/league restore", "/league restore Ladder"],
    details=f"For {_TERM} after /league delete. A league that has since taken its name or one of "
    "its channels keeps it.",
    needs_league=False,
)
async def restore(context: Context, name: DeletedName = None) -> Reply:
    deletion, database = await _deleted(context, name, "restore"), context.services.database
    if deletion is None:
        return _NONE_DELETED
    taken = {fold(each.name) for each in await leagues.in_workspace(database, deletion.workspace)}
    stem = deletion.name[: limits.NAME_CHARACTERS - len(" 999")]
    names = chain([deletion.name], (f"{stem} {number}" for number in count(2)))
    name = next(each for each in names if fold(each) not in taken)
    regained = await deleted_leagues.restore(database, deletion, name)
    notes = []
    if name != deletion.name:
        notes.append(f"Its name was taken, so it is called {name}. /league set name: changes that.")
    if lost := len(deletion.bindings) - len(regained):
        notes.append(
            f"Another league has taken {words.counted(lost, 'channel')} from it meanwhile. "
            f"/league use {name} brings it to a channel."
        )
    return Reply(body=[f"{deletion.name} is restored, with all its games."], notes=notes)


@command(
    "league erase",
    "Erase a deleted league for good, after asking (workspace admins)",
    examples=["/league erase", "/league erase Ladder"],
    details=f"For data that must not be kept for the {_TERM} after /league delete.",
    needs_league=False,
)
async def erase(context: Context, name: DeletedName = None) -> Reply:
    deletion = await _deleted(context, name, "erase")
    if deletion is None:
        return _NONE_DELETED
    prompt = f"Erase {_label(context, deletion)}? Nobody can then restore it."
    context.answers.confirm(f"erase:{deletion.league}:{deletion.time}", prompt, "Erase")
    database = context.services.database
    await deleted_leagues.erase(database, deletion.league)
    await prompts.close(database, deletion.workspace, context.request.event)
    return Reply(body=[f"{deletion.name} is erased."])


async def _deleted(context: Context, name: str | None, verb: str) -> Deletion | None:
    services, request = context.services, context.request
    if not request.sender.is_admin:
        raise Refusal(f"Only an admin of the whole workspace can {verb} a deleted league.")
    await erase_expired(services)
    since = restorable_since(services.clock())
    every = await deleted_leagues.restorable(services.database, request.workspace, since)
    if not every:
        return None
    found = {str(each.league): each for each in every if not name or fold(each.name) == fold(name)}
    if not found:
        names = words.either(dict.fromkeys(each.name for each in every))
        raise Refusal(f'No deleted league is called "{name}". Use {names}.')
    # Once asked, keep to the answer: a second press must not pick the one league that is left.
    if len(found) == 1 and "league" not in context.answers.given:
        return next(iter(found.values()))
    offered = {key: _label(context, each) for key, each in found.items()}
    return found[pick(context.answers, "league", f"Which league shall I {verb}?", offered)]


def _label(context: Context, deletion: Deletion) -> str:
    moment = dt.datetime.fromtimestamp(deletion.time, context.now.tzinfo)
    when = f"{words.day(moment.date(), context.today)} {moment:%H:%M}"
    return f"{deletion.name} (deleted by {deletion.deleted_by}, {when})"
