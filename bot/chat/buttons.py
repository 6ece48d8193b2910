"""Buttons that run a command. A short call travels in the id, and a long one is stored."""

import hashlib
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from bot import limits
from bot.chat.invocation import Invocation
from bot.chat.reply import Reply
from bot.chat.request import Call, Request
from bot.chat.services import Services
from bot.errors import Refusal
from storage import prompts
from storage.records import Prompt

LONGEST_ID = 100
LONGEST_LABEL = 75
BUTTON_SECONDS = 90 * limits.DAY_SECONDS

INLINE, STORED = "c", "s"
GONE = "That button has been used already or has expired. Nothing has changed."


async def with_ids(services: Services, request: Request, league: int, reply: Reply) -> Reply:
    """Give each button that runs a command its id."""
    buttons = []
    for place, button in enumerate(reply.buttons):
        if button.call is None:
            buttons.append(button)
            continue
        # The place keeps ids unique within a message, as both platforms demand.
        call = f"{league}:{button.call.command}:{urlencode(button.call.arguments)}"
        button_id = f"{INLINE}:{place}:{call}"
        if len(button_id) > LONGEST_ID:
            token = hashlib.sha256(f"{request.workspace}:{call}".encode()).hexdigest()[:32]
            now = services.clock()
            expires = int(now) + BUTTON_SECONDS
            prompt = Prompt(
                token, request.workspace, "", league or None, token, {"call": call}, None, expires
            )
            await prompts.save(services.database, prompt, now)
            button_id = f"{STORED}:{place}:{token}"
        buttons.append(replace(button, label=button.label[:LONGEST_LABEL], id=button_id))
    return replace(reply, buttons=buttons)


async def pressed_call(services: Services, request: Request, button_id: str) -> Invocation:
    kind, _, rest = button_id.partition(":")
    call = rest.partition(":")[2]
    if kind == STORED:
        prompt = await prompts.find(services.database, request.workspace, call)
        call = prompt.state.get("call", "") if prompt else ""
    league, command, arguments = (*call.split(":", 2), "", "")[:3]
    if kind not in (INLINE, STORED) or not league.isdecimal():
        raise Refusal(GONE)
    return Invocation(
        request, Call(command, dict(parse_qsl(arguments))), league=int(league) or None
    )
