import asyncio
import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Button, Reply
from bot.commands import choosing
from bot.commands.choosing import AsOf, DivisionOrAll, ModelName, SystemName
from bot.commands.page_links import linked
from bot.commands.paging import Page, PageNumber
from bot.commands.tables.every_division import every_table
from bot.errors import Refusal
from bot.leagues.season import Season
from bot.leagues.standings import Row
from bot.leagues.tables.excerpts import (
    WHOLE_SEASON,
    Discipline,
    Excerpt,
    excerpt_of,
    has_both_disciplines,
)
from bot.leagues.tables.rankings import Rankings, rows_around, weekly_rankings
from bot.leagues.tables.win_grid import win_grid
from bot.names import find_team, fold
from bot.views.rankings import no_games_view, rankings_view
from bot.views.table import TABLE_ROWS
from bot.views.win_grid import grid_view

ALL_TIME = ("all", "all time", "all-time", "all seasons")
CHARTED_SYSTEMS = ("efficiency", "value")
GRID_TEAMS = 20

Resolved = Mapping[str, object]
"""The options as they were resolved, for buttons to repeat."""


@command(
    "rankings",
    "Show the table, with movement over the last week",
    examples=[
        "/rankings",
        "/rankings system:elo",
        "/rankings around:Otters asof:yesterday",
        "/rankings month:this games:singles",
        "/rankings season:all",
        "/rankings grid:yes",
    ],
)
async def rankings(
    context: Context,
    system: SystemName = None,
    *,
    division: DivisionOrAll = None,
    conference: Annotated[str | None, Option("Only this conference", suggest="conference")] = None,
    asof: AsOf = None,
    season: Annotated[
        str | None, Option("An earlier season, or all for all time", suggest="season")
    ] = None,
    month: Annotated[str | None, Option("Only this month's games: this, last or 2026-01")] = None,
    games: Annotated[Discipline | None, Option("Only singles, or only doubles and teams")] = None,
    around: Annotated[str | None, Option("Only the teams near this one", suggest="team")] = None,
    model: ModelName = None,
    chart: Annotated[bool | None, Option("Draw efficiency against value (basketball)")] = None,
    grid: Annotated[bool, Option("Each team's wins against each other")] = False,
    page: PageNumber = None,
    anew: Annotated[bool, Option("In a message of its own", hidden=True)] = False,
) -> Reply:
    excerpt = Excerpt(
        all_time=_is_all_time(context, season),
        month=choosing.named_month(context, month) if month else None,
        discipline=games,
    )
    whole = await choosing.named_season(context, None if excerpt.all_time else season)
    shown = await excerpt_of(whole, context.services.season_cache, excerpt)
    # A division or a team can be named even if the excerpt has none of its games.
    named_in = shown if excerpt.all_time else whole
    day = choosing.named_day(context, asof)
    system, variant = choosing.named_model(system, model)

    async def table_of(name: str) -> Rankings | None:
        if not shown.has_results(name, day):
            return None
        return await weekly_rankings(shown, name, context.today, system, variant, day, excerpt)

    if choosing.is_every_division(context, division, named_in):
        _check_no_drawing(grid=grid, chart=chart)
        if not around:
            conference = choosing.named_conference(context, conference, named_in)
            view_of = partial(rankings_view, conference=conference)
            return await every_table(
                context, named_in, table_of, view_of, page, conference=conference, excerpt=excerpt
            )
        division = None
    centre = None
    if around:
        scope = context.scope(choosing.named_division(context, division, named_in), named_in)
        centre = find_team(around, scope)
    within = centre.division if centre else choosing.table_division(context, division, named_in)
    resolved = {
        "division": choosing.division_option(named_in, within),
        "asof": day,
        "season": season if excerpt.all_time else season and shown.name,
        "month": excerpt.month and f"{excerpt.month:%Y-%m}",
        "games": games,
    }
    other_games = [
        button(name, "rankings", **{**resolved, "system": system, "division": name})
        for name in choosing.other_games(named_in, within).values()
    ]
    if (found := await table_of(within)) is None:
        reply = _no_games(shown, within, day, excerpt, resolved)
        return replace(reply, buttons=[*reply.buttons, *other_games])
    if conference:
        conference = choosing.one_of(context, "conference", conference, found.conferences)
        resolved["conference"] = conference
    rows = found.rows(conference)
    pages = Page(len(rows), page or 1, GRID_TEAMS if grid else TABLE_ROWS)
    visible = rows_around(centre, rows) if centre else rows[pages.span]
    if grid:
        reply = await _grid(context, found, visible, conference, resolved)
        return reply if centre else _paged(context, reply, pages, resolved, anew=True)
    if chart is None:
        chart = shown.settings.sport == "basketball" and found.now.system.name in CHARTED_SYSTEMS
    view = rankings_view(
        found, visible, context.today, conference=conference, centre=centre, chart=chart
    )
    buttons = [
        *_chart_buttons(context, resolved, pages.number, is_chart=chart),
        *_discipline_buttons(whole, within, {**resolved, "system": system, "model": model}),
        *other_games,
    ]
    reply = linked(context, Reply.of(view, buttons=buttons), whole, within)
    return reply if centre else _paged(context, reply, pages, resolved, anew=anew)


def _paged(context: Context, reply: Reply, pages: Page, resolved: Resolved, *, anew: bool) -> Reply:
    """Slack shows no picture with a message that replaces another, so some are sent `anew`."""
    paged = pages.added_to(reply, context, **resolved, anew=None)
    return replace(paged, replaces=False) if anew else paged


def _no_games(
    season: Season, division: str, asof: dt.date | None, excerpt: Excerpt, resolved: Resolved
) -> Reply:
    buttons = []
    if season.number > 1 and not excerpt.all_time:
        last = season.league.seasons[season.number - 2]
        buttons.append(button(f"See {last}", "rankings", **{**resolved, "season": last}))
    return Reply.of(no_games_view(season, division, asof, excerpt), buttons=buttons)


def _chart_buttons(
    context: Context, resolved: Resolved, page: int, *, is_chart: bool
) -> list[Button]:
    if context.settings.sport != "basketball":
        return []
    label, chart = ("Table", "no") if is_chart else ("Chart", "yes")
    switched = {**context.call.arguments, **resolved, "chart": chart, "page": page, "anew": "yes"}
    return [button(label, "rankings", **switched)]


def _discipline_buttons(season: Season, division: str, resolved: Resolved) -> list[Button]:
    if not has_both_disciplines(season, division):
        return []
    return [
        button(str(other or "together").title(), "rankings", **{**resolved, "games": other})
        for other in (None, *Discipline)
        if other is not resolved["games"]
    ]


async def _grid(
    context: Context,
    found: Rankings,
    rows: Sequence[Row],
    conference: str | None,
    resolved: Resolved,
) -> Reply:
    season, teams = found.season, [row.team for row in rows]
    grid = await asyncio.to_thread(win_grid, season, found.division, teams, found.asof)
    same = {name: resolved[name] for name in ("division", "season")}
    is_whole = found.excerpt == WHOLE_SEASON and not found.asof
    buttons = [button("Download all", "export", format="grid", **same)] if is_whole else []
    return Reply.of(grid_view(found, grid, conference, context.today), buttons=buttons)


def _check_no_drawing(**asked: bool | None) -> None:
    if drawing := next((name for name in asked if asked[name]), None):
        raise Refusal(f"A {drawing} is of one division. Name it in place of all.")


def _is_all_time(context: Context, season: str | None) -> bool:
    """Whether `all` was typed, and no season goes by that name."""
    typed = fold(season or "")
    return typed in map(fold, ALL_TIME) and typed not in map(fold, context.league.seasons)
