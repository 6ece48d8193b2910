"""The proposed games and sign-ups that buttons refer to, stored apart from the league."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot import limits
from bot.chat.context import Context
from bot.chat.questions import QUESTION_SECONDS, REQUEST_SECONDS
from bot.errors import Refusal
from storage import prompts
from storage.records import Prompt

T = TypeVar("T")
TOKEN_CHARACTERS = 24
EXPIRED = (
    f"That is over, or more than {limits.QUESTION_DAYS} days old. Nothing has changed. "
    "A game that was played can still be typed with /result."
)

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _as_json(value: object) -> dict[str, Any]:
    return {type(value).__name__: _adapter(type(value)).dump_python(value, mode="json")}


def _from_json(state: Mapping[str, Any], kind: type[T]) -> T:
    value: T = _adapter(kind).validate_python(state[kind.__name__])
    return value


def token_for(context: Context, *facts: object) -> str:
    """The same facts give the same token, so two presses or deliveries make one thing."""
    place = context.request.workspace, context.request.channel
    return hashlib.sha256(repr((*place, *facts)).encode()).hexdigest()[:TOKEN_CHARACTERS]


async def store(context: Context, token: str, value: object) -> None:
    """If someone else has just taken the token, the dispatcher runs the command again."""
    request, league, state = context.request, context.league, _as_json(value)
    if not league.id:
        state["league"] = {"roles": league.roles, "settings": league.settings}
    prompt = Prompt(
        token=token,
        workspace=request.workspace,
        channel=request.channel,
        league=league.id or None,
        event=token,
        state=state,
        upload=None,
        # It outlasts its buttons for as long as a press may wait for approval.
        expires=int(context.services.clock()) + QUESTION_SECONDS + REQUEST_SECONDS,
    )
    await prompts.add(context.services.database, prompt)


async def find(context: Context, token: str, kind: type[T]) -> T | None:
    """Where there is no league yet, the context also takes on the one stored with the value.

    So a league that a press starts is run by whoever sent the command, and not by the presser.
    """
    prompt = await prompts.find(context.services.database, context.request.workspace, token)
    if prompt is None or kind.__name__ not in prompt.state:
        return None
    is_open = prompt.expires - REQUEST_SECONDS >= context.services.clock()
    if not (context.approver or (is_open and prompt.channel == context.request.channel)):
        raise Refusal(EXPIRED)
    if not context.league.id:
        league = context.league._replace(**prompt.state.get("league", {}))
        context.season = replace(context.season, league=league)
    return _from_json(prompt.state, kind)


async def load(context: Context, token: str, kind: type[T]) -> T:
    value = await find(context, token, kind)
    if value is None:
        raise Refusal(EXPIRED)
    return value


async def update(context: Context, token: str, kind: type[T], change: Callable[[T], T]) -> T:
    await load(context, token, kind)
    state = await prompts.revise(
        context.services.database,
        token,
        lambda old: {**old, **_as_json(change(_from_json(old, kind)))},
    )
    if state is None:
        raise Refusal(EXPIRED)
    return _from_json(state, kind)
