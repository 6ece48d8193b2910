"""A post that goes out at an hour of the league's own clock, weekly or daily, and never twice."""

import datetime as dt
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from bot import words
from bot.chat.command import Option
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.commands.posts import channel
from bot.errors import Refusal
from bot.parsing.calendar_rules import hour_in
from storage import jobs
from storage.records import Job

log = logging.getLogger(__name__)

Hour = Annotated[str | None, Option("The hour: 9, 17:00 or 5pm")]
State = Mapping[str, Any]
"""A job's state. It has an "hour", and a "weekday" unless the post is daily."""

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_HOUR = re.compile(r"(\d{1,2})(?:[:.]00)?\s*(?:([ap])\.?m\.?|h)?")


class Post(NamedTuple):
    reply: Reply | None
    """None when there is nothing to say."""
    remembered: State
    """What the next one needs to know."""


def named_hour(typed: str) -> int:
    text = typed.lower()
    found = _HOUR.fullmatch({"noon": "12", "midnight": "0"}.get(text, text))
    if found and int(found[1]) in (range(1, 13) if found[2] else range(24)):
        return hour_in(found[2], int(found[1])) if found[2] else int(found[1])
    raise Refusal(f'hour cannot be "{typed}". Give a whole hour, such as 9, 17:00 or 5pm.')


async def job_here(context: Context, kind: str) -> Job | None:
    return next(iter(await channel.jobs_here(context, kind)), None)


async def stop(context: Context, job: Job | None, noun: str) -> Reply:
    if job is None:
        return Reply(body=[f"This channel has no {noun}."], private=True)
    await jobs.cancel(context.services.database, job)
    return Reply(body=[f"Stopped this channel's {noun}."], private=True)


async def start(
    context: Context, kind: str, state: State, preview: Reply, *, noun: str, subject: str
) -> Reply:
    """Set the post up, or change this channel's, and show what it would say."""
    former, here = await job_here(context, kind), context.request.channel
    job = former or Job(context.league.id, kind, here, due=0, state=state, key=here)
    when = _when(context, state)
    if former is None or state != former.state:
        job = _scheduled(context, job, state)
        if former is None:
            await channel.first_post(context, Reply(body=[f"I will post {subject} here {when}."]))
        await jobs.assign(context.services.database, job)
    date = dt.date.fromisoformat(job.state["date"])
    schedule = f"The {noun} is posted {when}, next on {words.day(date, date)}. Today it would say:"
    unposted = [] if channel.poster(context) else [channel.NOT_POSTED]
    return replace(
        preview,
        title="",
        body=[schedule, preview.title, *preview.body],
        notes=[*preview.notes, f"/{context.call.command} stop:yes ends it.", *unposted],
        data={"next": _moment(context, date, state).isoformat()},
        private=True,
    )


async def send(
    context: Context, job: Job, compose: Callable[[], Awaitable[Post]], too_late: float
) -> Job | None:
    """One that is over `too_late` seconds overdue is passed over."""
    if not await channel.uses_league(context):
        return None
    now, state = context.services.clock(), job.state
    moment = _moment(context, dt.date.fromisoformat(state["date"]), state).timestamp()
    if now < moment:
        return job._replace(due=_next_check(context, moment))
    if now > moment + too_late:
        return _scheduled(context, job, state, grace=too_late)
    database = context.services.database
    held = await job_here(context, job.kind)
    if held is None or held.state != state:
        return job
    reply, remembered = await compose()
    sent = {**state, **remembered, "sent": state["date"], "failing_since": None}
    following = _scheduled(context, job, sent)
    if reply is None:
        return following

    async def posted() -> Job:
        try:
            await channel.post(context, reply, f"{job.kind}:{job.league}:{job.key}:{state['date']}")
        except Exception as failure:
            if not channel.may_have_arrived(failure):
                raise
            log.warning("The %s of league %d went unconfirmed: %r", job.kind, job.league, failure)
        return following

    # It is marked as sent first, so that no crash can repeat it. A refusal takes the mark back.
    if not await jobs.swap(database, held, following):
        return job
    outcome = await channel.attempt(context, job, posted)
    await jobs.swap(database, following, outcome)
    return outcome


def _when(context: Context, state: State) -> str:
    day = DAYS[state["weekday"]].title() if "weekday" in state else "day"
    return f"every {day} at {state['hour']:02}:00 ({context.settings.timezone})"


def _moment(context: Context, date: dt.date, state: State) -> dt.datetime:
    """An hour that the clocks skip falls an hour later, and one that they repeat counts once."""
    return dt.datetime.combine(date, dt.time(state["hour"]), context.now.tzinfo)


def _next_check(context: Context, moment: float) -> float:
    """At least daily, since the league's time zone may change meanwhile."""
    return min(moment, context.services.clock() + channel.DAY)


def _scheduled(context: Context, job: Job, state: State, grace: float = 0) -> Job:
    """For the next moment, less than `grace` seconds past, on a day that has not had its post."""
    now = context.now
    period = 7 if "weekday" in state else 1
    date = now.date() + dt.timedelta(days=(state.get("weekday", 0) - now.weekday()) % period)
    is_past = _moment(context, date, state).timestamp() + grace <= now.timestamp()
    if is_past or date.isoformat() <= state.get("sent", ""):
        date += dt.timedelta(days=period)
    due = _next_check(context, _moment(context, date, state).timestamp())
    return job._replace(due=due, state={**state, "date": date.isoformat()})
