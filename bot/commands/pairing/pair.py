from functools import partial
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.commands.choosing import Division
from bot.commands.pairing import proposals, sign_up
from bot.commands.pairing.button_state import token_for
from bot.commands.pairing.player_list import listed_players
from bot.commands.pairing.proposals import Action
from bot.errors import Refusal
from bot.leagues.pairing.formats import PairingFormat
from bot.leagues.pairing.proposing import first_slate, opponents_slate


@command(
    "pair",
    "Say who plays whom now: fair sides, rounds on courts, or your next opponents",
    examples=[
        "/pair Ana, Ben, Cy, Dee",
        "/pair Ana, Ben, Cy, Dee, Eli, Fay, Gus, Hal rounds:7",
        "/pair size:5",
        "/pair",
    ],
    details="A list is split into the two fairest sides. With rounds:, or with players to "
    "spare, partners rotate and sit-outs are shared. size: alone opens a sign-up. Each game has "
    "a button for either side's win.",
    writes=True,
)
async def pair(
    context: Context,
    players: Annotated[str, Option("Names or mentions, with commas between")] = "",
    *,
    size: Annotated[int | None, Option("Players a side; without names, it opens a sign-up")] = None,
    rounds: Annotated[int | None, Option("Rounds to plan, of doubles unless size says")] = None,
    courts: Annotated[int | None, Option("The most games at one time")] = None,
    division: Division = None,
    token: Annotated[str, Option("The proposed games or the sign-up", hidden=True)] = "",
    action: Annotated[Action, Option("What the button does", hidden=True)] = Action.SHOW,
    game: Annotated[int, Option("The index of one of the games", hidden=True)] = 0,
    side: Annotated[int, Option("The index of the side that won", hidden=True)] = 0,
    meeting: Annotated[int | None, Option("Which meeting of its sides", hidden=True)] = None,
) -> Reply:
    if not token:
        format = PairingFormat(size=size, rounds=rounds, courts=courts)
        return await _propose(context, players, format, division)
    match action:
        case Action.WIN:
            return await proposals.record_win(context, token, game, side=side, meeting=meeting)
        case Action.NEXT:
            return await proposals.next_games(context, token)
        case Action.SHOW:
            slate = await proposals.load_slate(context, token)
            return proposals.slate_reply(context, token, slate, start=game)
    return await sign_up.change_sign_up(context, token, action)


async def _propose(
    context: Context, text: str, format: PairingFormat, division: str | None
) -> Reply:
    within, players = await listed_players(context, text, division, or_sender=not format.size)
    if not players:
        return await sign_up.open_sign_up(context, format, within)
    season, cache, today = context.season, context.services.season_cache, context.today
    if len(players) > 1:
        propose = partial(first_slate, season, cache, players, format, today)
    elif format == PairingFormat() and (players[0].number or players[0].member):
        propose = partial(opponents_slate, season, cache, players[0], today)
    else:
        raise Refusal("List the players with commas between: /pair Ana, Ben, Cy, Dee")
    return await proposals.propose_once(context, token_for(context, context.request.event), propose)
