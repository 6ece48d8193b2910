import asyncio
from collections.abc import Sequence
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role, require
from bot.commands.choosing import SeasonName, named_season
from bot.commands.record.moves import moves
from bot.commands.record.undo_by import undo_by
from bot.errors import Refusal
from bot.leagues.tables.moves import MOST_TEAMS
from bot.leagues.undo import FINAL, Clash, is_reversible, plan_undo, revert
from bot.words import listed
from storage import audit
from storage.records import Change

LOOK_BACK = 20


@command(
    "undo",
    "Take back your own latest change, or all of one person's",
    examples=["/undo", "/undo by:@ana"],
    details="It takes back a result, correction, import, merge or setting. Repeat it for the "
    "one before. The Undo button takes back the change that it came with. With by: "
    "an admin takes back a person's changes of one season and clears their waiting requests, "
    "after a preview. That can be undone too.",
    writes=True,
)
async def undo(
    context: Context,
    *,
    by: Annotated[str | None, Option("All the changes of this person (admins)")] = None,
    season: SeasonName = None,
    change: Annotated[int | None, Option("Which", hidden=True)] = None,
) -> Reply:
    if by:
        return await undo_by(context, by, await named_season(context, season))
    if season:
        raise Refusal("season: goes with by:, as in /undo by:@ana season:2025")
    target = await (_numbered(context, change) if change else _latest(context))
    _require_right_to_undo(context, target)
    before = await context.services.season_cache.season(context.league, target.season)
    plan = await plan_undo(context.services.database, context.season, target)
    _confirm_clashes(context, plan.clashes)
    if plan.games and not change and before.number != context.season.number:
        prompt = f"Your latest change was to {before.name}, which is over: {target.summary}"
        context.answers.confirm(f"past:{target.number}", prompt, "Undo it")

    change_set = context.change_set(before)
    await asyncio.to_thread(revert, change_set, plan.added, plan.revisions)
    change_set.undoes = [target.number]
    if target.command != "dispute":
        context.await_approval(f"Undo: {target.summary}")
    title = f"Undone: {target.summary}"
    after = await context.commit(change_set, title)
    lines = []
    if len(plan.games) <= MOST_TEAMS:
        teams = [team for number in plan.games for team in after.teams_in(after.games[number])]
        lines = await moves(before, after, teams)
    return Reply(title=title, body=["\n".join(lines)], settles=True)


def _require_right_to_undo(context: Context, change: Change) -> None:
    made_by = context.commands.get(change.command)
    require(context.role, made_by.undone_by if made_by else Role.ADMIN, "undo that")
    if change.author != context.request.sender.id:
        require(context.role, Role.SCORER, f"undo a change that {change.author_name} made")


async def _numbered(context: Context, number: int) -> Change:
    change = await audit.by_number(context.services.database, context.league.id, number)
    if change is None or not is_reversible(change):
        raise Refusal("That change cannot be undone.")
    if change.undone:
        raise Refusal(f"That has been undone already: {change.summary}")
    return change


async def _latest(context: Context) -> Change:
    sender = context.request.sender.id
    changes = await audit.latest_by(context.services.database, context.league.id, sender, LOOK_BACK)
    change = next((each for each in changes if is_reversible(each)), None)
    if change is None:
        raise Refusal("You have no change to undo here. /games lists the games to /edit or /void.")
    if change is not changes[0]:
        context.answers.confirm(
            f"undo:{change.number}",
            f"Your latest change is made with /{FINAL[changes[0].command]}, not undone: "
            f"{changes[0].summary}\n"
            f"Undo the one before it? {change.summary}",
            "Undo it",
        )
    return change


def _confirm_clashes(context: Context, found: Sequence[Clash]) -> None:
    """An undo must not quietly wipe out what was changed after it."""
    if not found:
        return
    since = listed(dict.fromkeys(f"{c.change.summary} ({c.change.author_name})" for c in found), 4)
    if context.role < Role.SCORER or not all(clash.can_be_overridden for clash in found):
        raise Refusal(f"That cannot be undone, because of a later change: {since}")
    context.answers.confirm(
        f"anyway:{found[-1].change.number}",
        f"Undoing this also drops what was changed afterwards: {since}",
        "Undo anyway",
    )
