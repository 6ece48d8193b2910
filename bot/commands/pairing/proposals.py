"""Proposed games with a button for each side's win, and what a press does."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import StrEnum

from bot.chat.context import Context, button
from bot.chat.reply import Button, Reply
from bot.commands.pairing import button_state
from bot.commands.record.entering import enter_team
from bot.commands.record.result import record_results
from bot.errors import Refusal
from bot.leagues.pairing.proposing import next_slate
from bot.leagues.pairing.slates import Slate, game_between
from bot.leagues.season import Lineup
from bot.leagues.several_games import division_now
from bot.views import describe
from bot.views.pairing import slate_view, win_label
from storage.records import Game

MOST_GAMES = 24
"""With buttons in one reply, which then fills two of Discord's messages."""


class Action(StrEnum):
    """What a button of /pair does."""

    WIN = "win"
    SHOW = "show"
    NEXT = "next"
    JOIN = "join"
    LEAVE = "leave"
    START = "start"


async def load_slate(context: Context, token: str) -> Slate:
    slate = await button_state.load(context, token, Slate)
    if slate.season != context.season.number:
        raise Refusal("The season has changed since, so nothing was saved. Use /pair or /result.")
    return replace(slate, division=division_now(context.season, slate.division))


async def propose_once(
    context: Context, token: str, propose: Callable[[], Awaitable[Slate]]
) -> Reply:
    """A second request with this token is shown the same games, in private."""
    if slate := await button_state.find(context, token, Slate):
        return replace(slate_reply(context, token, slate), private=True)
    slate = await propose()
    await button_state.store(context, token, slate)
    return slate_reply(context, token, slate)


async def next_games(context: Context, token: str) -> Reply:
    slate, cache = await load_slate(context, token), context.services.season_cache
    following = button_state.token_for(context, token, "next")
    return await propose_once(context, following, lambda: next_slate(context.season, cache, slate))


def slate_reply(context: Context, token: str, slate: Slate, start: int = 0) -> Reply:
    """With buttons for the games that have no result, from the one at `start`."""
    results = [slate.result(context.season, index) for index in range(len(slate.games))]
    waiting = [index for index, result in enumerate(results) if index >= start and not result]
    buttons = []
    for index in waiting[:MOST_GAMES]:
        prefix = f"R{slate.games[index].round}: " if slate.has_rounds else ""
        buttons += win_buttons(context, token, slate, index, prefix=prefix)
    if later := waiting[MOST_GAMES:]:
        buttons.append(button("Later games", "pair", token=token, game=later[0]))
    else:
        buttons += _next_buttons(token, slate)
    return Reply.of(slate_view(context.season, slate, results), buttons=buttons)


def _next_buttons(token: str, slate: Slate) -> list[Button]:
    if not slate.format or len(slate.players) < 3:
        return []
    rounds = "Next rounds" if slate.has_rounds else "Next round"
    label = rounds if slate.rotates else "Other sides"
    return [button(label, "pair", token=token, action=Action.NEXT)]


def win_buttons(
    context: Context,
    token: str,
    slate: Slate,
    index: int,
    *,
    prefix: str = "",
    meeting: int | None = None,
) -> list[Button]:
    lineups = slate.lineups(context.season, slate.games[index])
    same = {"token": token, "action": Action.WIN, "game": index, "meeting": meeting}
    return [button(prefix + win_label(lineups, side), "pair", **same, side=side) for side in (0, 1)]


async def record_win(
    context: Context, token: str, index: int, *, side: int, meeting: int | None
) -> Reply:
    """A button stands for one meeting of its sides, and records nothing once that has a result."""
    slate = await load_slate(context, token)
    season, game, meeting = context.season, slate.games[index], meeting or slate.meeting(index)
    lineups, results = slate.lineups(season, game), slate.results(season, game)
    known = [player.number for lineup in lineups for player in lineup if player.number]
    if len(set(known)) < len(known):
        raise Refusal("Two of those players have since become one. Type the game with /result.")

    def rematch(after: int) -> list[Button]:
        return win_buttons(context, token, slate, index, prefix="Rematch: ", meeting=after + 1)

    if len(results) >= meeting:
        return _already_in(
            context, results[meeting - 1], lineups[side], rematch(len(results))[side]
        )
    if len(results) < meeting - 1:
        raise Refusal("These sides have an earlier game with no result. Press that one first.")
    change_set = context.change_set()
    lineups = [
        tuple(enter_team(context, change_set, each) for each in lineup) for lineup in lineups
    ]
    typed = [game_between(lineups, side)]
    reply = await record_results(context, change_set, typed, is_repeat=lambda *_: False)
    further = _next_buttons(token, slate)
    others = (slate.result(season, at) for at in range(len(slate.games)) if at != index)
    if further and not all(others):
        further = [button("All games", "pair", token=token)]
    return replace(reply, buttons=[*reply.buttons, *rematch(meeting), *further])


def _already_in(context: Context, game: Game, pressed: Lineup, rematch: Button) -> Reply:
    body, buttons = [f"Already in: {describe.line(context.season, game, context.today)}"], [rematch]
    winners = [set(side.members) for side in game.sides if side.place == 1]
    if winners != [{player.number for player in pressed}]:
        body.append("You have pressed another result, which is not saved.")
        buttons += [
            button(f"Void #{game.number}", "void", id=game.number),
            button("Dispute", "dispute", id=game.number),
        ]
    return Reply(body=body, buttons=buttons, private=True, data={"games": []})
