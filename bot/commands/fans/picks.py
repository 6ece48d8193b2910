import datetime as dt
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from bot import limits
from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Button, Reply, row_of
from bot.commands import choosing
from bot.commands.choosing import DivisionOrAll, SeasonName
from bot.commands.fans.options import (
    Conference,
    Private,
    TeamName,
    day_and_focus,
    focus_options,
    moment_of,
    named_focus,
)
from bot.commands.paging import Page, PageNumber
from bot.leagues import picks as pickem
from bot.leagues.forecasts.game_day import ONE_DAY, Focus, billed
from bot.leagues.picks import DRAW, WEEK, Days
from bot.views import describe
from bot.views.picks import card_view, choice_name, locked_view, table_view
from bot.views.score_lines import Scoreboard
from storage import picks as stored_picks
from storage.records import Game, Winner

GAMES_A_CARD_PAGE = 4
"""Each has a row of buttons, and the last of Discord's five rows turns the page."""
LOCKED_GAMES_A_PAGE = 6


class PicksShown(StrEnum):
    GAMES = "games"
    TABLE = "table"
    EVERYONE = "everyone"


@command(
    "picks",
    "Pick the winners of the coming games, and see who picks best",
    examples=["/picks", "/picks week", "/picks table", "/picks everyone"],
    details="Nobody sees a pick until its game starts, when it locks. A right pick is one point. "
    "Postponed and forfeited games do not count.",
)
async def picks(
    context: Context,
    show: Annotated[
        PicksShown, Option("Games to pick, the table, or the locked picks")
    ] = PicksShown.GAMES,
    day: Annotated[str | None, Option("Only this day's games, or week for seven days")] = None,
    *,
    conference: Conference = None,
    team: TeamName = None,
    division: DivisionOrAll = None,
    season: SeasonName = None,
    page: PageNumber = None,
    private: Private = False,
    every: Annotated[bool, Option("Every game, and not just the best", hidden=True)] = False,
    game: Annotated[int | None, Option("The game that is picked", hidden=True)] = None,
    pick: Annotated[int, Option("The number of the team that is picked", hidden=True)] = DRAW,
) -> Reply:
    is_card, now = show is PicksShown.GAMES and not season, moment_of(context)
    days, focus = _days_and_focus(context, day, division, conference, team, ahead=is_card)
    # Taking turns keeps a crowd from blocking the front ends, and makes a table wait for the
    # picks that came before it.
    async with context.services.turn(context.league, "pick"):
        if is_card:
            notice = await _save_pick(context, now, focus, days, game, pick) if game else ""
            card = await _card(context, now, focus, days, page=page, every=every, pressed=game)
            return replace(card, body=[*filter(None, [notice]), *card.body])
    shown = await choosing.named_season(context, season)
    pool = await pickem.pool_of(context.services.database, shown, now, focus, days)
    same = {
        **focus_options(context, focus),
        "season": season and shown.name,
        "private": private or None,
    }
    mine = button("Make picks", "picks", **focus_options(context, focus))
    if show is PicksShown.EVERYONE:
        games = [shown.games[number] for number in pool.locked]
        games.sort(key=lambda each: -pickem.lock_time(shown, each))
        pages = Page(len(games), page or 1, LOCKED_GAMES_A_PAGE)
        view = locked_view(pool, games, games[pages.span], context.today)
        other = button("Pick'em table", "picks", **same, show=PicksShown.TABLE, day=day)
    else:
        pages = Page(len(pool.pickers), page or 1)
        view = table_view(pool, pool.pickers[pages.span], context.request.sender.id, context.today)
        other = button("Everyone's picks", "picks", **same, show=PicksShown.EVERYONE, day=day)
    return pages.added_to(Reply.of(view, buttons=[mine, other], private=private), context, **same)


def _days_and_focus(
    context: Context,
    day: str | None,
    division: str | None,
    conference: str | None,
    team: str | None,
    *,
    ahead: bool,
) -> tuple[Days | None, Focus]:
    if (day or "").casefold().removeprefix("this ") == "week":
        first = context.today if ahead else context.today - WEEK + ONE_DAY
        return Days(first, first + WEEK - ONE_DAY), named_focus(context, division, conference, team)
    date, focus = day_and_focus(context, day, division, conference, team, ahead=ahead)
    return Days(date, date) if date else None, focus


async def _card(
    context: Context,
    now: dt.datetime,
    focus: Focus,
    days: Days | None,
    *,
    page: int | None,
    every: bool,
    pressed: int | None,
) -> Reply:
    season, services, today = context.season, context.services, context.today
    games = await pickem.open_games(season, services.season_cache, focus, now, days)
    own = await pickem.own_picks(services.database, season, context.request.sender.id, today)
    card = games if every else pickem.best_games(games, own)
    numbers = [each.game.number for each in card]
    if pressed in numbers:  # Games that have locked since may have moved it up.
        page = numbers.index(pressed) // GAMES_A_CARD_PAGE + 1
    pages = Page(len(card), page or 1, GAMES_A_CARD_PAGE)
    visible = card[pages.span]
    board = Scoreboard(season, (each.game for each in visible))
    view = card_view(board, focus, games, card=card, visible=visible, own=own, today=today)

    whose = focus_options(context, focus)
    day = days and (days.first if days.first == days.last else "week")
    same = {**whose, "day": day, "every": every or None}
    links = []
    if len(card) < len(games):
        links.append(button(f"All {len(games)}", "picks", **whose, day=day, every=True, page=1))
    last_day = games[-1].game.date if games else days and max(days.last, today)
    if later := pickem.next_open_day(season, focus, last_day):
        links.append(button("Later games", "picks", **whose, day=later, page=1))
    links.append(button("Pick'em table", "picks", **whose, show=PicksShown.TABLE, private="yes"))
    reply = pages.added_to(Reply.of(view, buttons=links), context, **same, game=None, pick=None)
    rows = (_choices(board, each.game, own, {**same, "page": pages.number}) for each in visible)
    buttons = [each for row in (*rows, reply.buttons) for each in row_of(*row)]
    return replace(reply, buttons=buttons, private=True)


def _choices(
    board: Scoreboard, game: Game, own: dict[int, Winner], options: dict[str, object]
) -> list[Button]:
    return [
        button(
            choice_name(board, game, choice, ticked=own.get(game.number) is choice),
            "picks",
            **options,
            game=game.number,
            pick=pickem.team_picked(game, choice),
        )
        for choice in pickem.choices(board.season, game)
    ]


async def _save_pick(
    context: Context, now: dt.datetime, focus: Focus, days: Days | None, number: int, team: int
) -> str:
    """Returns why it was not saved, or "" if it was."""
    season, services, sender = context.season, context.services, context.request.sender
    stored = season.live_game(number)
    if stored is None or not stored.is_duel:
        return "Not picked: that game is no longer on the schedule."
    game = season.merged(stored)
    choice = pickem.side_picked(season, game, team)
    if game.is_fixture and (game.postponed or not game.date or choice is None):
        return f"Not picked, since that game has changed: {describe.told(season, game)}."
    if choice is None or not pickem.is_open(season, game, now.timestamp()):
        return f"Too late: picks are locked for {describe.told(season, game, context.today)}."
    # The card has the game's forecast already, unless the game has been moved to another day.
    card = await pickem.open_games(season, services.season_cache, focus, now, days)
    on_card = [each for each in card if each.game.number == number]
    (billing,) = on_card or await billed(season, services.season_cache, [game])
    name = sender.name[: limits.NAME_CHARACTERS]
    made = pickem.new_pick(
        season, billing, choice, member=sender.id, name=name, time=now.timestamp()
    )
    await stored_picks.save(services.database, season.league, made)
    return ""
