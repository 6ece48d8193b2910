"""/undo by:@name, with which an admin takes back all that one person has done."""

import asyncio

from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.request import Call
from bot.chat.rights import Role, require
from bot.errors import Refusal
from bot.leagues.rollback import rollback_of
from bot.leagues.season import Season
from bot.leagues.undo import revert
from bot.names import fold, mention_of
from bot.names.finding import SELF, pick
from bot.views.rollback import cleared, rollback_preview, rollback_summary, what_stays
from storage import audit, prompts
from storage.records import ROLLBACK, Prompt


async def undo_by(context: Context, typed: str, season: Season) -> Reply:
    require(context.role, Role.ADMIN, "take back all of a person's changes")
    database, league = context.services.database, context.league.id
    waiting, _ = await prompts.unsettled(database, league, context.services.clock())
    person, name = await _person(context, typed, waiting)
    plan, change_set = await rollback_of(database, season, person), context.change_set(season)
    await asyncio.to_thread(revert, change_set, plan.games, plan.revisions)
    change_set.undoes = [change.number for change in plan.changes]

    requests = sum(each.sender == person for each in waiting)
    has_prompts = bool(await prompts.count_of(database, league, person))
    choices = {"Take back": "all"} if plan.changes else {}
    if requests or (has_prompts and not plan.changes):
        choices["Clear the requests"] = "requests"
    if not choices:
        return Reply(
            body=[f"{name} has nothing to take back."], notes=what_stays(plan), private=True
        )
    # With its extent in the key, an old button takes back no more than its preview showed.
    extent = max(change_set.undoes, default=0), len(plan.games), len(plan.revisions), requests
    preview = Reply.of(rollback_preview(plan, name, requests))
    lines, notes, buttons = [], [], []
    if context.answers.choose(f"by:{person}:{extent}", preview, choices) == "all":
        summary, notes = rollback_summary(plan, name), what_stays(plan)
        context.call = Call(ROLLBACK)
        await context.commit(change_set, summary)
        lines, buttons = [f"{summary}."], [context.undo_button()]
    if has_prompts:
        await prompts.clear(database, league, person)
    if requests or not lines:
        lines.append(cleared(name, requests))
    return Reply(body=["\n".join(lines)], notes=notes, buttons=buttons)


async def _person(context: Context, typed: str, waiting: list[Prompt]) -> tuple[str, str]:
    """Their id and name. Someone who has left cannot be mentioned, so a name will do."""
    known = await audit.authors(context.services.database, context.league.id)
    known += [(each.sender, each.state["sender"]["name"]) for each in waiting]
    if mention := mention_of(typed):
        found = {person: name for person, name in known if f"<@{person}>" == mention[0]}
    elif fold(typed) in SELF:
        found = {person: name for person, name in known if person == context.request.sender.id}
    else:
        found = {person: name for person, name in known if fold(name) == fold(typed)}
    if not found:
        raise Refusal("Nobody of that name has a change or a request here. Use /undo by:@name")
    if len(found) == 1:
        return next(iter(found.items()))
    offered = {person: f"{name} ({person})" for person, name in found.items()}
    person = pick(context.answers, "person", "Several have gone by that name. Which?", offered)
    return person, found[person]
