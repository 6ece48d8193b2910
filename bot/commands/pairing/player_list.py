"""The players that /pair and /challenge are given, and the division that they play in."""

import asyncio

from bot import limits
from bot.chat.context import Context
from bot.commands import choosing
from bot.commands.record.which_game import game_and_rest, scope_of_game
from bot.errors import Refusal
from bot.leagues.several_games import latest_game
from bot.parsing.game_names import people_named
from bot.parsing.players import find_players, listed_names
from storage.records import Team


async def listed_players(
    context: Context, text: str, division: str | None, *, or_sender: bool = False
) -> tuple[str, list[Team]]:
    season, scope = context.season, context.scope()
    if division is None:
        division, text = game_and_rest(season, text)
    names = listed_names(text, scope)
    if len(names) > limits.PAIRED_PLAYERS:
        raise Refusal(f"I can pair up to {limits.PAIRED_PLAYERS} players, not {len(names)}.")
    if or_sender and not names:
        names = [context.request.sender.mention]
    within = _division(context, names, division)
    players = await asyncio.to_thread(
        find_players, names, scope_of_game(context, within), within, context.request.name_of
    )
    return within, players


def _division(context: Context, names: list[str], typed: str | None) -> str:
    season, scope = context.season, context.scope()
    if typed is None and context.channel_division is None:
        people = [found for name in names for found in people_named(name, scope)]
        if season.game_names:
            return latest_game(season, people)
        divisions = [{team.division for team in records} for records in people]
        if divisions and len(shared := set.intersection(*divisions)) == 1:
            return shared.pop()
    return choosing.table_division(context, typed)
