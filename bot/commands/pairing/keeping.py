"""What the buttons of proposed games and sign-ups refer to. It is kept apart from the league."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot import limits
from bot.chat.buttons import QUESTION_SECONDS, REQUEST_SECONDS
from bot.chat.context import Context
from bot.errors import Refusal
from storage import prompts
from storage.records import Prompt

T = TypeVar("T")

TOKEN_CHARACTERS = 24


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _state(value: object) -> dict[str, Any]:
    return {type(value).__name__: _adapter(type(value)).dump_python(value, mode="json")}


def _gone() -> Refusal:
    return Refusal(
        f"That is over, or more than {limits.QUESTION_DAYS} days old. Nothing has changed. "
        "A game that was played can still be typed with /result."
    )


def token_for(context: Context, *facts: object) -> str:
    """The same facts give the same token, so two presses or deliveries make one thing."""
    place = context.request.workspace, context.request.channel
    return hashlib.sha256(repr((*place, *facts)).encode()).hexdigest()[:TOKEN_CHARACTERS]


async def keep(context: Context, token: str, value: object) -> None:
    """If someone else has just taken the token, the dispatcher runs the command again."""
    request, league = context.request, context.league
    founding = {"roles": league.roles, "settings": league.settings}
    prompt = Prompt(
        token=token,
        workspace=request.workspace,
        channel=request.channel,
        league=league.id or None,
        event=token,
        state=_state(value) | ({} if league.id else {"league": founding}),
        upload=None,
        # It outlasts its buttons for as long as a press may wait for approval.
        expires=int(context.services.clock()) + QUESTION_SECONDS + REQUEST_SECONDS,
    )
    await prompts.add(context.services.database, prompt)


async def found(context: Context, token: str, kind: type[T]) -> T | None:
    prompt = await prompts.find(context.services.database, context.request.workspace, token)
    if prompt is None or kind.__name__ not in prompt.state:
        return None
    is_open = prompt.expires - REQUEST_SECONDS >= context.services.clock()
    if not (context.approver or (is_open and prompt.channel == context.request.channel)):
        raise _gone()
    if not context.league.id:
        # A league that a press starts is that of whoever sent the command, and not the presser's.
        league = context.league._replace(**prompt.state.get("league", {}))
        context.season = replace(context.season, league=league)
    value: T = _adapter(kind).validate_python(prompt.state[kind.__name__])
    return value


async def kept(context: Context, token: str, kind: type[T]) -> T:
    value = await found(context, token, kind)
    if value is None:
        raise _gone()
    return value


async def revised(context: Context, token: str, kind: type[T], change: Callable[[T], T]) -> T:
    await kept(context, token, kind)
    adapter, key = _adapter(kind), kind.__name__
    state = await prompts.revise(
        context.services.database,
        token,
        lambda state: dict(state) | _state(change(adapter.validate_python(state[key]))),
    )
    if state is None:
        raise _gone()
    value: T = adapter.validate_python(state[key])
    return value
