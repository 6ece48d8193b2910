import asyncio
from enum import StrEnum
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.questions import answer_buttons
from bot.chat.reply import Reply
from bot.commands.choosing import Division, SeasonName, named_division, named_season
from bot.commands.page_links import linked, linked_to_team
from bot.commands.paging import Page, PageNumber
from bot.commands.record.lookup import find_game
from bot.commands.record.which_game import game_and_rest
from bot.leagues.game_history import game_history
from bot.leagues.game_search import GameKind, find_games
from bot.leagues.tables.game_efficiency import efficiencies
from bot.names import find_team
from bot.views.games import games_view, history_view, pending_view
from storage import prompts

PAGE_GAMES = 12
PAGE_REQUESTS = 5


class GamesShown(StrEnum):
    RESULTS = "results"
    FIXTURES = "fixtures"
    DISPUTED = "disputed"
    VOID = "void"
    PENDING = "pending"


@command(
    "games",
    "List games with their ids, or show one game's history",
    examples=["/games", "/games Otters opponent:Herons", "/games id:1", "/games show:disputed"],
)
async def games(
    context: Context,
    team: Annotated[str | None, Option("Only this team's games", suggest="team")] = None,
    *,
    opponent: Annotated[str | None, Option("Only those against this team", suggest="team")] = None,
    id: Annotated[int | None, Option("One game, with who changed what and when")] = None,
    show: Annotated[
        GamesShown, Option("Which games; pending ones wait for a scorer")
    ] = GamesShown.RESULTS,
    division: Division = None,
    season: SeasonName = None,
    page: PageNumber = None,
) -> Reply:
    if team and team.removeprefix("#").isdecimal() and not context.season.roster.exact(team):
        id = context.commands["games"].options["id"].convert(team)
    if id is not None:
        played_in, game = await find_game(context, id)
        history = await game_history(played_in, context.services.database, game)
        return Reply.of(history_view(history, efficiencies(played_in, [game]).get(game.number)))
    if show is GamesShown.PENDING:
        return await _pending(context, page or 1)
    shown = await named_season(context, season)
    if team and division is None:
        division, team = game_and_rest(shown, team)
    within = named_division(context, division, shown)
    teams = [find_team(name, context.scope(within, shown)) for name in (team, opponent) if name]
    kind = GameKind(show)
    found = await asyncio.to_thread(find_games, shown, kind, teams, None if teams else within)

    pages = Page(len(found), page or 1, PAGE_GAMES)
    reply = Reply.of(
        games_view(shown, found, pages.span, context.today, kind=kind, teams=teams, division=within)
    )
    if teams:
        reply = linked_to_team(context, reply, shown, teams[0])
    else:
        reply = linked(context, reply, shown, within or "", "games")
    names = dict(zip(("team" if team else "opponent", "opponent"), teams, strict=False))
    exact = {option: each.member or each.name for option, each in names.items()}
    return pages.added_to(reply, context, **exact, division=teams[0].division if teams else within)


async def _pending(context: Context, page: int) -> Reply:
    services = context.services
    requests = await prompts.unsettled(services.database, context.league.id, services.clock())
    pages = Page(len(requests.waiting) + len(requests.lapsed), page, PAGE_REQUESTS)
    buttons = [
        choice
        for place, prompt in list(enumerate(requests.waiting, 1))[pages.span]
        for choice in answer_buttons(prompt, prompt.state.get("labels", ["Approve"]), f" {place}")
    ]
    view = pending_view(requests, pages.span, context.now)
    return pages.added_to(Reply.of(view, buttons=buttons, private=True), context)
