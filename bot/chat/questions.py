"""Questions: what is stored when one is put, and what a press of its buttons answers."""

import datetime as dt
import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from bot import limits
from bot.chat import quotas
from bot.chat.buttons import GONE, LONGEST_LABEL
from bot.chat.invocation import Invocation, QuestionOrigin
from bot.chat.reply import Button, Reply, Status
from bot.chat.request import Call, Request, Sender, Upload
from bot.chat.services import Services
from bot.chat.syntax import check_text
from bot.errors import Field, Form, Question, Refusal
from storage import prompts
from storage.records import Prompt

QUESTION_SECONDS = limits.QUESTION_DAYS * limits.DAY_SECONDS
REQUEST_SECONDS = limits.REQUEST_DAYS * limits.DAY_SECONDS

ANSWER, CANCEL, FORM = "q", "x", "f"
FORM_LABEL = "Fill in a form"


def question_of(button_id: str) -> str | None:
    """The same for all the buttons of one question, and None for any other button."""
    return button_id.rpartition(":")[2] if button_id.startswith(f"{ANSWER}:") else None


def is_choice(button_id: str) -> bool:
    """Whether it answers a question, other than by cancelling or by the form."""
    return bool(question_of(button_id)) and button_id.split(":")[1] not in (CANCEL, FORM)


def opens_form(button_id: str) -> bool:
    return button_id.startswith(f"{ANSWER}:{FORM}:")


async def asked(
    services: Services,
    invocation: Invocation,
    question: Question,
    today: dt.date,
    upload: Upload | None,
) -> Reply:
    """Put the question, and keep what is needed to go on when it is answered."""
    prompt = question.prompt
    reply = prompt if isinstance(prompt, Reply) else Reply(body=[str(prompt)])
    reply = replace(reply, status=Status.ASK, private=not question.for_scorers)
    if not question.choices and not question.form:
        return reply
    request, now = invocation.request, services.clock()
    assert upload or not invocation.call.upload or invocation.answers, (
        "an upload is never stored whole"
    )
    upload = upload or invocation.call.upload
    state = {
        "command": invocation.call.command,
        "arguments": dict(invocation.call.arguments),
        "file": upload.name if upload else None,
        "answers": invocation.answers,
        "sender": asdict(request.sender),
        "approver": asdict(invocation.approver) if invocation.approver else None,
        "names": dict(request.names),
        "today": today.isoformat(),
        "origin": asdict(invocation.origin) if invocation.origin else None,
        "key": question.key,
        "choices": list(question.choices.values()),
        "labels": list(question.choices),
        "form": question.form,
        "proposal": reply.text() if question.for_scorers else None,
    }
    token = secrets.token_urlsafe(12)
    stored = Prompt(
        token,
        request.workspace,
        request.channel,
        invocation.league,
        request.event,
        state,
        upload.content if upload else None,
        int(now) + (REQUEST_SECONDS if question.for_scorers else QUESTION_SECONDS),
        request.sender.id,
        question.for_scorers,
    )
    if not invocation.approver:  # A full quota must not keep a scorer from emptying it.
        await quotas.check_question(services, request, stored)
    if question.for_scorers:
        term = f"It waits in /games show:pending, and lapses after {limits.REQUEST_DAYS} days."
        reply = replace(reply, notes=[*reply.notes, term])
    await prompts.save(services.database, stored, now)
    choices = answer_buttons(stored, list(question.choices))
    return replace(reply, buttons=[*choices, *reply.buttons])


def answer_buttons(prompt: Prompt, labels: list[str], suffix: str = "") -> list[Button]:
    last = "Reject" if prompt.state["proposal"] else "Cancel"
    form = [(FORM, FORM_LABEL)] if prompt.state.get("form") else []
    return [
        Button(f"{label}{suffix}"[:LONGEST_LABEL], id=f"{ANSWER}:{place}:{prompt.token}")
        for place, label in [*enumerate(labels), *form, (CANCEL, last)]
    ]


@dataclass(frozen=True)
class Answer:
    invocation: Invocation
    """As it was when the question was put, with the answer added."""
    cancels: bool
    proposal: str | None
    """What a scorer was asked to approve, if that was the question."""
    form: Form | None
    """Has to be filled in before the command goes on."""


async def pressed_answer(
    services: Services, request: Request, button_id: str, filled: Mapping[str, str] | None
) -> Answer:
    _, place, token = (*button_id.split(":", 2), "", "")[:3]
    prompt = await prompts.find(services.database, request.workspace, token)
    if prompt is None or "choices" not in prompt.state:
        raise Refusal(GONE)
    state = prompt.state
    choices = {str(index): choice for index, choice in enumerate(state["choices"])}
    has_expired = prompt.expires < services.clock()
    if has_expired and prompt.for_scorers:
        raise Refusal(
            f"That request has lapsed, since no scorer answered it in {limits.REQUEST_DAYS} days. "
            "Nothing has changed. If it still holds, send it again with its date."
        )
    key, form = state["key"], None
    if place == FORM and state.get("form"):
        key, title, fields = state["form"]
        form = Form(button_id, title, [Field(*each) for each in fields])
        choices[FORM] = _filled_in(form, filled) if filled is not None else ""
    elsewhere = prompt.channel != request.channel and not state["proposal"]
    if has_expired or elsewhere or (place not in choices and place != CANCEL):
        raise Refusal(GONE)
    original = replace(
        request,
        sender=_sender(state["sender"]),
        # Every answer goes on under the first event, so the command can commit only once.
        event=prompt.event,
        names=state["names"],
        today=dt.date.fromisoformat(state["today"]),
    )
    upload = Upload(state["file"], prompt.upload) if prompt.upload is not None else None
    invocation = Invocation(
        original,
        Call(state["command"], state["arguments"], upload),
        state["answers"] | ({key: choices[place]} if place in choices else {}),
        _sender(state["approver"]) if state["approver"] else None,
        prompt.league,
        QuestionOrigin(**state["origin"]) if state["origin"] else None,
        token,
    )
    return Answer(invocation, place == CANCEL, state["proposal"], form if filled is None else None)


def _filled_in(form: Form, filled: Mapping[str, str]) -> str:
    values = {each.name: " ".join(filled.get(each.name, "").split()) for each in form.fields}
    check_text("".join(values.values()))
    for each in form.fields:
        if each.required and not values[each.name]:
            raise Refusal(f"The form needs this: {each.label}.")
    return json.dumps(values)


def _sender(stored: dict[str, str]) -> Sender:
    return Sender(stored["id"], stored["name"], timezone=stored["timezone"])
