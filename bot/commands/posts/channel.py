"""The channel that a board or a digest is posted in."""

import logging
from collections.abc import Awaitable, Callable

from bot.chat.buttons import with_ids
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.services import Poster, Unreachable
from bot.errors import Refusal
from storage import jobs, leagues
from storage.records import Job

log = logging.getLogger(__name__)

HOUR = 3600
DAY = 24 * HOUR
SOONEST_RETRY = 60
"""Within this time Discord drops a repeat of a post that had arrived after all."""
GIVE_UP_AFTER = 30 * DAY
NOT_POSTED = "Nothing is posted from a script. It runs while a chat or `rankbot serve` does."


def poster(context: Context) -> Poster | None:
    return context.services.posters.get(context.request.platform)


async def post(context: Context, reply: Reply, key: str) -> str:
    request = context.request
    reply = await with_ids(context.services, request, context.league.id, reply)
    return await context.services.posters[request.platform].post(
        request.workspace, request.channel, reply, key
    )


async def edit(context: Context, message: str, reply: Reply) -> None:
    request = context.request
    reply = await with_ids(context.services, request, context.league.id, reply)
    await context.services.posters[request.platform].edit(
        request.workspace, request.channel, message, reply
    )


def may_have_arrived(failure: Exception) -> bool:
    """The request may have gone out, and only its answer been lost."""
    import aiohttp

    unsent = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)
    unanswered = (aiohttp.ClientConnectionError, TimeoutError, ConnectionResetError)
    return isinstance(failure, unanswered) and not isinstance(failure, unsent)


async def first_post(context: Context, reply: Reply, key: str = "") -> str | None:
    """Posted at set-up, so that the admin sees any problem. None where there is no poster."""
    if poster(context) is None:
        return None
    try:
        return await post(context, reply, key or context.request.event)
    except Unreachable as cause:
        raise Refusal(f"I cannot post in this channel, so nothing is set up. {cause}") from None


async def jobs_here(context: Context, kind: str) -> list[Job]:
    every = await jobs.of_league(context.services.database, context.league.id)
    return [job for job in every if (job.kind, job.channel) == (kind, context.request.channel)]


async def uses_league(context: Context) -> bool:
    request = context.request
    found = await leagues.seen_from(context.services.database, request.workspace, request.channel)
    return found is not None and found[0].id == context.league.id


async def attempt(context: Context, job: Job, work: Callable[[], Awaitable[Job]]) -> Job | None:
    """The job as `work` leaves it, or else due again: soon at first, then hourly, for a month."""
    try:
        done = await work()
    except Exception as cause:
        now = context.services.clock()
        since = job.state.get("failing_since") or now
        is_expected = isinstance(cause, Unreachable)
        log.warning(
            "The %s of league %d failed: %s",
            job.kind,
            job.league,
            cause,
            exc_info=not is_expected,
        )
        if now - since > GIVE_UP_AFTER:
            return None
        delay = min(max(now - since, SOONEST_RETRY), HOUR)
        return job._replace(due=now + delay, state={**job.state, "failing_since": since})
    return done._replace(state={**done.state, "failing_since": None})
