from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import DivisionOrAll, division_option
from bot.commands.fans.options import Conference, focus_options, moment_of, named_focus
from bot.commands.posts import channel, timetable
from bot.commands.posts.timetable import Hour, Post, State
from bot.leagues.forecasts.campaigns import has_tournament
from bot.leagues.forecasts.game_day import ONE_DAY, Focus, game_day
from bot.leagues.picks import open_games, pool_of
from bot.leagues.several_games import division_now
from bot.views.morning import morning_view
from storage.records import Job

KIND = "morning"
USUAL_HOUR = 9
TOO_LATE = 8 * channel.HOUR


@command(
    "league morning",
    "Post the day's games here each morning, with yesterday's results and pick'em",
    examples=["/league morning", "/league morning 7am", "/league morning stop:yes"],
    details="At 9 in the league's time zone unless you say, and only when there are games to tell "
    "of. It covers this channel's division, or else all of them.",
    role=Role.ADMIN,
)
async def morning(
    context: Context,
    hour: Hour = None,
    *,
    conference: Conference = None,
    division: DivisionOrAll = None,
    stop: Annotated[bool, Option("Stop this channel's morning post")] = False,
) -> Reply:
    former = await timetable.job_here(context, KIND)
    if stop:
        return await timetable.stop(context, former, "morning post")
    state: dict[str, object] = {"hour": USUAL_HOUR, **(former.state if former else {})}
    if hour:
        state["hour"] = timetable.named_hour(hour)
    if division or conference or not former:
        focus = named_focus(context, division, conference)
        state |= {"division": focus.division, "conference": focus.conference}
    preview, _ = await _compose(context, state)
    subject = f"the games of {context.league.name}"
    return await timetable.start(
        context, KIND, state, preview, noun="morning post", subject=subject
    )


async def send(context: Context, job: Job) -> Job | None:
    async def compose() -> Post:
        reply, has_news = await _compose(context, job.state)
        return Post(reply if has_news else None, {})

    return await timetable.send(context, job, compose, TOO_LATE)


async def _compose(context: Context, state: State) -> tuple[Reply, bool]:
    """The post, and whether it has any game in it."""
    season, services, date = context.season, context.services, context.today
    own = None if state["division"] is None else division_now(season, state["division"])
    focus = Focus(own, state["conference"])
    today = await game_day(season, services.season_cache, date, focus)
    yesterday = await game_day(season, services.season_cache, date - ONE_DAY, focus)
    pool = await pool_of(services.database, season, moment_of(context), focus)
    same, buttons = focus_options(context, focus), []
    if await open_games(season, services.season_cache, focus, moment_of(context), None):
        buttons.append(button("Make picks", "picks", **same))
    if today.games:
        buttons.append(button("All games", "today", **same, day=date, private="yes"))
    if yesterday.results:
        buttons.append(button("Results", "today", **same, day=yesterday.date, private="yes"))
    if pool.pickers:
        buttons.append(button("Pick'em table", "picks", **same, show="table", private="yes"))
    within = [focus.division] if focus.division is not None else season.roster.divisions
    division = next((each for each in within if has_tournament(season, each)), None)
    if division is not None and season.has_results(division):
        buttons.append(button("Field", "field", division=division_option(season, division)))
    reply = Reply.of(morning_view(today, yesterday, pool), buttons=buttons)
    return reply, bool(today.fixtures or yesterday.results)
