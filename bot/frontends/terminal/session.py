"""One person's side of a conversation in the terminal."""

import itertools
import re
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot import limits
from bot.chat import syntax
from bot.chat.dispatcher import Dispatcher
from bot.chat.questions import FORM_LABEL, QUESTION_SECONDS
from bot.chat.reply import Reply, Status, error
from bot.chat.request import Call, Request, Upload, check_upload_size
from bot.errors import Form, Refusal
from bot.views.view import File
from bot.words import either
from storage import prompts
from storage.errors import Stale, Unavailable
from storage.records import Prompt

_PRESS = re.compile(r"\s*/press\b(.*)", re.IGNORECASE | re.DOTALL)
_FILL = re.compile(r"\s*/fill\b(.*)", re.IGNORECASE | re.DOTALL)
_FIELD_MARK = re.compile(r"\|(?![^<>]*>)")


class Session:
    def __init__(self, dispatcher: Dispatcher, request: Request) -> None:
        self.dispatcher = dispatcher
        self.request = request
        self._buttons: dict[str, str] = {}
        self._are_buttons_stored = True
        self._token = f"buttons:{request.workspace}:{request.channel}"

    async def send(self, line: str) -> Reply:
        request = replace(self.request, event=uuid.uuid4().hex)
        if press := _PRESS.match(line):
            reply = await self._press(request, syntax.unquoted(press[1]))
        elif fill := _FILL.match(line):
            reply = await self._fill(request, _FIELD_MARK.split(fill[1]))
        else:
            reply = await self.dispatcher.say(request, line, self._with_file)
        if reply.form:
            reply = replace(reply, body=[_as_text(reply.form)])
        self.offer(reply)
        if reply.status is Status.ASK:
            await self.store_buttons()
        return reply

    def offer(self, reply: Reply) -> None:
        """Let /press reach this reply's buttons, if it has any."""
        if reply.buttons:
            self._buttons = {button.label: button.id for button in reply.buttons}
            self._are_buttons_stored = False

    async def store_buttons(self) -> None:
        """So that a later run, perhaps as another user, can press them."""
        if self._are_buttons_stored:
            return
        services, request, token = self.dispatcher.services, self.request, self._token
        now = services.clock()
        state, expires = {"buttons": self._buttons}, int(now) + QUESTION_SECONDS
        prompt = Prompt(
            token, request.workspace, request.channel, None, token, state, None, expires
        )
        with suppress(Unavailable, Stale):
            await prompts.save(services.database, prompt, now)
            self._are_buttons_stored = True

    @property
    def labels(self) -> list[str]:
        return list(self._buttons)

    async def _press(self, request: Request, label: str) -> Reply:
        if self._are_buttons_stored:
            with suppress(Unavailable):
                database = self.dispatcher.services.database
                if stored := await prompts.find(database, request.workspace, self._token):
                    self._buttons = dict(stored.state["buttons"])
        labels, wanted = self.labels, label.casefold()
        fitting = [each for each in labels if each.casefold() == wanted] or [
            each for each in labels if wanted and each.casefold().startswith(wanted)
        ]
        if len(fitting) != 1:
            offer = f"Use /press with {either(labels)}." if labels else "No reply has had any."
            return error(f'There is no one button called "{label}". {offer}')
        return await self.dispatcher.press(request, self._buttons[fitting[0]])

    async def _fill(self, request: Request, values: list[str]) -> Reply:
        opened = await self._press(request, FORM_LABEL)
        if opened.form is None or len(values) > len(opened.form.fields):
            return opened
        filled = {each.name: value for each, value in zip(opened.form.fields, values, strict=False)}
        return await self.dispatcher.press(request, opened.form.key, filled)

    def _with_file(self, call: Call) -> Call:
        option = self.dispatcher.commands[call.command].file_option
        if option is None or option.name not in call.arguments:
            return call
        arguments = dict(call.arguments)
        typed = arguments.pop(option.name)
        try:
            path = Path(typed).expanduser()
            check_upload_size(path.stat().st_size)
            with path.open("rb") as file:
                # A pipe or a device has no size to check beforehand.
                content = file.read(limits.UPLOAD_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as cause:
            reason = getattr(cause, "strerror", None) or cause
            raise Refusal(f'I cannot read "{typed}": {reason}. Give the path of a file.') from None
        return Call(call.command, arguments, Upload(path.name, content))


def _as_text(form: Form) -> str:
    labels = "\n".join(f"{at}. {each.label}" for at, each in enumerate(form.fields, 1))
    values = " | ".join(each.value for each in form.fields).rstrip(" |")
    return f"{form.title}:\n{labels}\nSend them with | between, as in: /fill {values}"


def save(file: File, folder: Path) -> Path:
    """Write the file under a name that overwrites nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = folder / Path(file.name).name
    for copy in itertools.count(1):
        path = wanted if copy == 1 else wanted.with_stem(f"{wanted.stem}-{copy}")
        with suppress(FileExistsError), path.open("xb") as target:
            target.write(file.content)
            break
    return path.resolve()
