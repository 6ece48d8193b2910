from enum import StrEnum
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.commands import choosing
from bot.commands.choosing import AsOf, Division, SeasonName
from bot.commands.page_links import linked_to_team
from bot.commands.paging import Page, PageNumber
from bot.leagues.forecasts.quadrant_games import quadrant_games
from bot.leagues.forecasts.team_outlook import team_outlook
from bot.leagues.forecasts.team_style import team_style
from bot.leagues.several_games import records_of
from bot.leagues.tables.team_sheet import team_profile
from bot.names import find_team
from bot.views.team import team_view
from bot.views.team_games import quadrants_view, schedule_view

PAGE_GAMES = 40
"""A college season fits on one page."""


class TeamPart(StrEnum):
    SCHEDULE = "schedule"
    QUADRANTS = "quadrants"


@command(
    "team",
    "Show a team's card: rank, record, form, schedule and best wins",
    examples=["/team Otters", "/team Otters show:schedule"],
)
async def team(
    context: Context,
    name: Annotated[str, Option("A team's name, or me", suggest="team")],
    *,
    show: Annotated[
        TeamPart | None, Option("The games to come with odds, or basketball's games by quadrant")
    ] = None,
    division: Division = None,
    asof: AsOf = None,
    season: SeasonName = None,
    page: PageNumber = None,
) -> Reply:
    shown = await choosing.named_season(context, season)
    found = find_team(name, context.scope(choosing.named_division(context, division, shown), shown))
    day = choosing.named_day(context, asof)
    profile = await team_profile(shown, found, context.today, day)
    same = {
        "division": choosing.division_option(shown, found.division),
        "season": season and shown.name,
    }
    cache = context.services.season_cache
    outlook = await team_outlook(profile, cache)
    who = found.member or found.name
    again = {"name": who, "asof": day, **same}
    if show is TeamPart.SCHEDULE:
        pages = Page(len(outlook.coming), page or 1, PAGE_GAMES)
        view = schedule_view(profile, outlook, pages.span, context.today)
        return pages.added_to(Reply.of(view), context, **again)
    if show is TeamPart.QUADRANTS:
        games = quadrant_games(profile, outlook)
        pages = Page(len(games), page or 1, PAGE_GAMES)
        view = quadrants_view(profile, games, pages.span, context.today)
        return pages.added_to(Reply.of(view), context, **again)

    has = {
        TeamPart.SCHEDULE: outlook.coming,
        TeamPart.QUADRANTS: profile.sheet and profile.sheet.resume,
    }
    parts = [button(part.title(), "team", show=part, **again) for part in TeamPart if has[part]]
    buttons = [
        button("Games", "games", team=who, **same),
        button("In the table", "rankings", around=who, asof=day, **same),
    ]
    other_games = [
        button(label, "team", name=own[0].member or own[0].name, **{**same, "division": label})
        for game, label in choosing.other_games(shown, found.division).items()
        if (own := records_of(shown.roster, found, game))
    ]
    buttons = [*parts, *(buttons if profile.sheet else []), *other_games]
    view = team_view(profile, await team_style(profile, cache), outlook, context.today)
    return linked_to_team(context, Reply.of(view, buttons=buttons), shown, found)
