import hashlib
import logging
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from bot import words
from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.chat.services import MessageGone
from bot.commands import choosing
from bot.commands.choosing import DivisionOrAll, SystemName
from bot.commands.posts import channel
from bot.errors import Refusal
from bot.leagues.several_games import division_now
from bot.leagues.tables.rankings import weekly_rankings
from bot.views.rankings import board_view, empty_board_view
from rating.system import Unsuitable
from storage import jobs
from storage.records import Job

log = logging.getLogger(__name__)

KIND = "board"
TO_STOP = "/league board stop:yes ends it."
MOST_AT_ONCE = 30
SECONDS_BETWEEN_EDITS = 30
SECONDS_A_BOARD = 3
"""Many boards slow down together, to 20 edits a minute. Slack allows a workspace 50."""


@command(
    "league board",
    "Post a table here that keeps itself up to date",
    examples=["/league board", "/league board system:elo", "/league board stop:yes"],
    details="A channel can have one for each division and system. It comes back if it is deleted; "
    "stop:yes ends it.",
    role=Role.ADMIN,
)
async def board(
    context: Context,
    system: SystemName = None,
    *,
    division: DivisionOrAll = None,
    stop: Annotated[bool, Option("Stop this channel's boards, or just the one named")] = False,
) -> Reply:
    boards = await channel.jobs_here(context, KIND)
    if stop:
        return await _stop(context, boards, system, division)
    if choosing.is_every_division(context, division):
        divisions = choosing.every_division(context.season)
    elif len(context.season.game_names) > 1 and choosing.named_division(context, division) is None:
        divisions = [choosing.ask_which_game(context, context.season)]
    else:
        divisions = [choosing.table_division(context, division)]
    if len(divisions) > MOST_AT_ONCE:
        raise Refusal(
            f"division:all starts up to {MOST_AT_ONCE} boards, and this league has "
            f"{len(divisions)} divisions. Name one, or see them all with /rankings division:all"
        )
    tables = {within: await _table(context, within, system) for within in divisions}
    for within, table in tables.items():
        same = [each for each in boards if _is_of(context, each, within, system)]
        if not any(each.state["event"].startswith(f"{context.request.event}:") for each in same):
            await _start(context, within, system, table, same)
    first, *others = tables.values()
    if not channel.poster(context):
        further = [part for table in others for part in (table.title, *table.body)]
        return replace(
            first, body=[*first.body, *further], notes=[*first.notes, channel.NOT_POSTED]
        )
    text = "The board is up, and follows every change. Pin it to keep it in view."
    if others:
        text = f"{len(tables)} boards are up, one for each division, and follow every change."
    return Reply(body=[text], notes=[TO_STOP], private=True)


async def _start(
    context: Context, division: str, system: str | None, table: Reply, former: list[Job]
) -> None:
    request = context.request
    # Discord drops a post with a key that it has seen, so each board needs its own.
    event = f"{request.event}:{division}"
    message = await channel.first_post(context, _with_time(context, table), event)
    for each in former:
        await _end(context, each)
    job = Job(
        league=context.league.id,
        kind=KIND,
        channel=request.channel,
        due=context.services.clock(),
        state={
            "division": division,
            "system": system,
            "event": event,
            "message": message,
            "shown": message and _fingerprint(table),
        },
        seen_version=context.league.version if message else None,
        key=f"{request.channel}:{system or ''}:{division}",
    )
    await jobs.assign(context.services.database, job)


async def refresh(context: Context, job: Job) -> Job | None:
    if not await channel.uses_league(context):
        return None
    return await channel.attempt(context, job, lambda: _refreshed(context, job))


async def _refreshed(context: Context, job: Job) -> Job:
    try:
        table = await _table(context, job.state["division"], job.state["system"])
    except Unsuitable as cause:
        table = Reply(context.league.name, [str(cause)])
    seen = job._replace(seen_version=context.league.version)
    if _fingerprint(table) == job.state["shown"]:
        return seen
    message = await _show(context, job, _with_time(context, table))
    every = await jobs.of_league(context.services.database, job.league)
    pause = max(SECONDS_BETWEEN_EDITS, SECONDS_A_BOARD * sum(each.kind == KIND for each in every))
    state = {**job.state, "message": message, "shown": _fingerprint(table)}
    return seen._replace(due=context.services.clock() + pause, state=state)


async def _show(context: Context, job: Job, reply: Reply) -> str:
    """In the board's message or, if that is gone, in a new one. Returns its id."""
    message: str | None = job.state["message"]
    if message:
        with suppress(MessageGone):
            await channel.edit(context, message, reply)
            return message
        reply = replace(reply, notes=[*reply.notes, f"Posted again after a deletion. {TO_STOP}"])
    return await channel.post(context, reply, f"{job.state['event']}:{message}")


def _is_of(context: Context, job: Job, division: str | None, system: str | None) -> bool:
    own = context.settings.system
    same_system = (job.state["system"] or own) == (system or own)
    return same_system and division_now(context.season, job.state["division"]) == division


async def _table(context: Context, division: str, system: str | None) -> Reply:
    season, division = context.season, division_now(context.season, division)
    if not season.has_results(division):
        return Reply.of(empty_board_view(season, division))
    rankings = await weekly_rankings(season, division, context.today, system)
    named = choosing.division_option(season, division)
    whole = button("Full table", "rankings", system=system, division=named)
    return Reply.of(board_view(rankings, context.today), buttons=[whole])


def _fingerprint(table: Reply) -> str:
    return hashlib.sha256(table.text(width=1000).encode()).hexdigest()[:16]


def _with_time(context: Context, table: Reply, state: str = "Live, updated") -> Reply:
    now = context.now
    when = f"{words.day(now.date(), now.date())} at {now:%H:%M %Z}"
    return replace(table, notes=[*table.notes, f"{state} {when}."])


async def _stop(
    context: Context, boards: list[Job], system: str | None, division: str | None
) -> Reply:
    if not boards:
        return Reply(body=["This channel has no board. /league board starts one."], private=True)
    if division and not choosing.is_every_division(context, division):
        known = {*context.season.roster.divisions, *(each.state["division"] for each in boards)}
        within = choosing.one_of(context, "division", division, sorted(known))
        boards = [
            each
            for each in boards
            if division_now(context.season, each.state["division"]) == within
        ]
    if system:
        own = context.settings.system
        boards = [each for each in boards if (each.state["system"] or own) == system]
    if not boards:
        raise Refusal("No board here shows that. /league board stop:yes stops all of them.")
    for each in boards:
        await _end(context, each)
    return Reply(body=[f"Stopped {words.counted(len(boards), 'board')}."], private=True)


async def _end(context: Context, job: Job) -> None:
    """Its message stays, and no longer says that it is live."""
    await jobs.cancel(context.services.database, job)
    if job.state["message"] and channel.poster(context):
        try:
            table = await _table(context, job.state["division"], job.state["system"])
            await channel.edit(context, job.state["message"], _with_time(context, table, "Stopped"))
        except Exception as cause:
            log.info("A stopped board of league %d keeps its old text: %r", job.league, cause)
