"""A sign-up's message and its buttons."""

from dataclasses import replace

from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.pairing import button_state
from bot.commands.pairing.button_state import token_for
from bot.commands.pairing.proposals import Action, propose_once
from bot.errors import Refusal
from bot.leagues.pairing.formats import PairingFormat
from bot.leagues.pairing.proposing import first_slate
from bot.leagues.pairing.sign_ups import SignUp
from bot.leagues.pairing.slates import Slate
from bot.leagues.several_games import division_now
from bot.parsing.players import distinct, member_in
from bot.views.pairing import sign_up_view


async def open_sign_up(context: Context, format: PairingFormat, division: str) -> Reply:
    format.check(format.capacity)
    token = token_for(context, context.request.event)
    sign_up = await button_state.find(context, token, SignUp)
    if sign_up is None:
        sign_up = SignUp(context.request.sender.id, division, format, names={})
        await button_state.store(context, token, sign_up)
    return _reply(token, sign_up)


async def change_sign_up(context: Context, token: str, action: Action) -> Reply:
    sender, is_late = context.request.sender, False

    def changed(sign_up: SignUp) -> SignUp:
        nonlocal is_late
        if is_late := sign_up.is_closed:
            return sign_up
        if action is Action.JOIN:
            return sign_up.joined_by(sender.mention, sender.name)
        if action is Action.LEAVE:
            return sign_up.left_by(sender.mention)
        if sender.id != sign_up.opener and context.role < Role.SCORER:
            raise Refusal(
                "Only whoever opened the sign-up, or a scorer, can start before it is full."
            )
        return sign_up.started()

    sign_up = await button_state.update(context, token, SignUp, changed)
    if not sign_up.is_closed:
        return replace(_reply(token, sign_up), replaces=True)
    reply = await propose_once(context, token_for(context, token), lambda: _split(context, sign_up))
    # Edits can overtake one another, so a late press puts the sides back in the message.
    notes = [f"The sides were picked before {sender.name} pressed."] if is_late else []
    return replace(reply, private=False, replaces=True, notes=[*reply.notes, *notes])


async def _split(context: Context, sign_up: SignUp) -> Slate:
    season, cache = context.season, context.services.season_cache
    division = division_now(season, sign_up.division)
    scope = context.scope(division)
    players = [member_in(scope, division, mention, name) for mention, name in sign_up.names.items()]
    return await first_slate(season, cache, distinct(players), sign_up.format, context.today)


def _reply(token: str, sign_up: SignUp) -> Reply:
    actions = {"Join": Action.JOIN, "Leave": Action.LEAVE}
    if sign_up.can_start:
        actions["Start now"] = Action.START
    buttons = [button(label, "pair", token=token, action=each) for label, each in actions.items()]
    return Reply.of(sign_up_view(sign_up), buttons=buttons)
