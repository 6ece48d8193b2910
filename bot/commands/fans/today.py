from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.commands.choosing import DivisionOrAll
from bot.commands.fans.options import (
    Conference,
    Private,
    TeamName,
    day_and_focus,
    focus_options,
    moment_of,
)
from bot.commands.page_links import linked
from bot.commands.paging import Page, PageNumber
from bot.leagues.forecasts.game_day import days_beside, game_day
from bot.leagues.picks import is_open
from bot.views.game_day import day_label, day_view

FIXTURES_A_PAGE = 8
RESULTS_A_PAGE = 16


@command(
    "today",
    "Show a day's games with their odds, the best first, and its results and upsets",
    examples=["/today", "/today yesterday", "/today Otters", "/today saturday team:Otters"],
)
async def today(
    context: Context,
    day: Annotated[str | None, Option("Another day: tomorrow, Saturday or 2026-01-31")] = None,
    *,
    conference: Conference = None,
    team: TeamName = None,
    division: DivisionOrAll = None,
    page: PageNumber = None,
    private: Private = False,
) -> Reply:
    date, focus = day_and_focus(context, day, division, conference, team)
    date = date or context.today
    found = await game_day(context.season, context.services.season_cache, date, focus)
    before, after = days_beside(context.season, date, focus)
    same = focus_options(context, focus)
    buttons = [
        button(
            day_label(other, context.today),
            "today",
            **same,
            day=other,
            page=1,
            private=private or None,
        )
        for other in (before, after)
        if other
    ]
    now = moment_of(context).timestamp()
    if any(is_open(context.season, each.game, now) for each in found.fixtures):
        buttons.append(button("Make picks", "picks", **same, day=date))
    pages = Page(len(found.games), page or 1, FIXTURES_A_PAGE if found.fixtures else RESULTS_A_PAGE)
    view = day_view(found, found.games[pages.span], context.today, after)
    reply = Reply.of(view, buttons=buttons, private=private)
    reply = linked(context, reply, context.season, focus.division or "", "games")
    return pages.added_to(reply, context, **same, day=date)
