"""Finding a game by its id, and checking that the sender may correct it."""

from typing import Annotated

from bot.chat.command import Option
from bot.chat.context import Context
from bot.chat.rights import Role
from bot.errors import Refusal
from bot.leagues.oversight import is_own_entry
from bot.leagues.season import Season
from storage import leagues
from storage.records import Game, State

GameId = Annotated[int, Option("The game's id, as /games shows it")]


async def find_game(context: Context, number: int) -> tuple[Season, Game]:
    """In whichever season it was played."""
    season, services = context.season, context.services
    if number not in season.games:
        earlier = await leagues.season_of_game(services.database, context.league.id, number)
        if earlier is not None:
            season = await services.season_cache.season(context.league, earlier)
    if number not in season.games:
        raise Refusal(f"There is no game #{number} in this league. /games lists the ids.")
    return season, season.games[number]


def require_live(game: Game) -> None:
    if game.state is not State.LIVE:
        raise Refusal(f"Game #{game.number} is {game.state} already, so it does not count.")


async def require_right_to_correct(context: Context, game: Game) -> None:
    database, sender = context.services.database, context.request.sender.id
    if context.role < Role.SCORER and not await is_own_entry(
        database, context.season, game, sender
    ):
        raise Refusal(
            f"Someone else entered or corrected #{game.number}, so ask them or one of the "
            f"league's scorers and admins to change it, or flag it with /dispute {game.number}"
        )
