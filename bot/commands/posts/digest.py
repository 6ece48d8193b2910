import asyncio
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands import choosing
from bot.commands.choosing import DivisionOrAll
from bot.commands.posts import channel, timetable
from bot.commands.posts.timetable import DAYS, Hour, Post
from bot.leagues.tables.week import Week, week_of
from bot.views.week import week_view
from storage.records import Job

KIND = "digest"
USUAL = {"weekday": 0, "hour": 9}
TOO_LATE = 3 * channel.DAY


@command(
    "league digest",
    "Post the week's movers, upsets and coming games here, once a week",
    examples=["/league digest", "/league digest friday 5pm", "/league digest stop:yes"],
    details="The day and hour are in the league's time zone: Monday at 9 unless you say. It covers "
    "this channel's division, or else all of them.",
    role=Role.ADMIN,
)
async def digest(
    context: Context,
    day: Annotated[str | None, Option("The day of the week", DAYS)] = None,
    hour: Hour = None,
    *,
    division: DivisionOrAll = None,
    stop: Annotated[bool, Option("Stop this channel's digest")] = False,
) -> Reply:
    former = await timetable.job_here(context, KIND)
    if stop:
        return await timetable.stop(context, former, "digest")
    state = {**USUAL, "division": context.channel_division, **(former.state if former else {})}
    if day:
        state["weekday"] = DAYS.index(day)
    if hour:
        state["hour"] = timetable.named_hour(hour)
    if division:
        is_all = choosing.is_every_division(context, division)
        state["division"] = None if is_all else choosing.named_division(context, division)
    preview = await _reply(await week_of(context.season, state["division"], context.today))
    subject = f"a digest of {context.league.name}"
    return await timetable.start(context, KIND, state, preview, noun="digest", subject=subject)


async def send(context: Context, job: Job) -> Job | None:
    state = job.state

    async def compose() -> Post:
        told = state.get("told", ())
        week = await week_of(context.season, state["division"], context.today, told)
        remembered = {"told": week.todays_games, "was_empty": week.is_empty}
        is_second_empty_week = week.is_empty and state.get("was_empty")
        return Post(None if is_second_empty_week else await _reply(week), remembered)

    return await timetable.send(context, job, compose, TOO_LATE)


async def _reply(week: Week) -> Reply:
    only = week.only_division
    named = choosing.division_option(week.season, only.rankings.division) if only else choosing.ALL
    buttons = [button("Rankings", "rankings", division=named)] if week.divisions else []
    return Reply.of(await asyncio.to_thread(week_view, week), buttons=buttons)
