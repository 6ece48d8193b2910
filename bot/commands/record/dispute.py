from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role, require
from bot.commands.record.lookup import find_game, require_live
from bot.errors import Refusal
from bot.leagues.oversight import times_disputed
from bot.names.finding import pick
from bot.views import describe

LONGEST_REASON = 200
LATEST_GAMES = 5
MOST_DISPUTES = 2
"""By one member, of one result: a dispute and an appeal."""


@command(
    "dispute",
    "Flag a game for the admins",
    examples=["/dispute 1 it went to overtime"],
    details="The game goes on counting until whoever entered it, or a scorer, corrects or voids "
    "it. Only a scorer can let it stand.",
    writes=True,
)
async def dispute(
    context: Context,
    id: Annotated[int | None, Option("The game's id, as /games shows it")] = None,
    reason: Annotated[str, Option("What is wrong with it")] = "",
    *,
    dismiss: Annotated[bool, Option("Let the game stand as it is (scorers)")] = False,
    among: Annotated[str, Option("The games of one message", hidden=True)] = "",
) -> Reply:
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"Keep the reason to {LONGEST_REASON} characters.")
    season, game = await find_game(context, id or _asked_game(context, among))
    require_live(game)
    if dismiss:
        require(context.role, Role.SCORER, "settle a dispute")
    line, sender = describe.line(season, game), context.request.sender.name
    if game.disputed != dismiss:
        state = "is already flagged" if game.disputed else "is not disputed"
        return Reply(body=[f"#{game.number} {state}.", line], private=True)
    database, person = context.services.database, context.request.sender.id
    is_member = context.role < Role.SCORER
    if is_member and await times_disputed(database, season, game, person) >= MOST_DISPUTES:
        raise Refusal(
            f"You have disputed #{game.number} twice, and a scorer has let it stand. "
            "If you know more now, tell a scorer."
        )
    change_set = context.change_set(season)
    change_set.change_game(game._replace(disputed=not dismiss))
    if dismiss:
        await context.commit(change_set, f"Let #{game.number} stand")
        return Reply(body=[f"{sender} lets it stand: {line}"], settles=True)
    because = f": {reason}" if reason else ""
    await context.commit(change_set, f"Disputed #{game.number}{because}")
    return Reply(
        title=f"{sender} disputes #{game.number}{because}",
        body=[line],
        notes=[
            f"It counts for now. Whoever entered it can void it or /edit {game.number}. "
            "An admin can too, or can let it stand."
        ],
        buttons=[
            button("Let it stand", "dispute", id=game.number, dismiss="yes"),
            button("Void it", "void", id=game.number),
        ],
    )


def _asked_game(context: Context, among: str) -> int:
    """One of a message's games, or else one of the sender's own latest."""
    season = context.season
    numbers = [int(number) for number in among.split() if number.isdecimal()]
    if len(numbers) == 1:
        return numbers[0]
    if not numbers and (own := season.roster.exact(context.request.sender.mention)):
        played = (game.number for team in own for game in season.live_games(team) if game.is_played)
        numbers = sorted(played, reverse=True)[:LATEST_GAMES]
    if not numbers:
        raise Refusal("Say which game, as in: /dispute 12 it went to overtime")
    offered = {
        str(number): describe.line(season, game, context.today) if game else f"#{number}"
        for number, game in zip(numbers, map(season.games.get, numbers), strict=True)
    }
    return int(pick(context.answers, "game", "Which game?", offered))
