"""A reply as Discord messages, each within the platform's limits."""

import asyncio
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, TypeVar

import discord

from bot import limits
from bot.chat.questions import is_choice
from bot.chat.reply import Button, Reply, in_rows
from bot.errors import Form
from bot.frontends.discord_app.markup import clipped, length, markdown
from bot.views.view import File
from bot.words import left_to_right

T = TypeVar("T")

CONTENT_CHARACTERS = 2000
EMBED_CHARACTERS = 4096
LABEL_CHARACTERS = 80
ALT_CHARACTERS = 1024
MOST_BUTTONS = 25
BUTTONS_A_ROW = 5
MOST_FILES = 10
FILE_BYTES = 10 * limits.MIB
"""Where no interaction tells the server's own limit."""

WHOLE_TEXT = "reply.txt"
CONTINUED = f"\n-# This is too long for one message. All of it is in {WHOLE_TEXT}."


@dataclass(frozen=True)
class DiscordMessage:
    text: str = ""
    """Markdown. What is too long for a message's content goes in an embed, which holds more."""
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    pings: int | None = None
    """The user who is mentioned above the text."""

    def fields(self, files_as: str = "files") -> dict[str, Any]:
        """Arguments for discord.py, whose edits take the files as "attachments"."""
        mention = f"<@{self.pings}>\n" if self.pings else ""
        is_long = length(mention + self.text) > CONTENT_CHARACTERS
        allowed = discord.AllowedMentions.none()
        if self.pings:
            allowed.users = [discord.Object(self.pings)]
        return {
            "content": mention + ("" if is_long else self.text) or None,
            "allowed_mentions": allowed,
            "embeds": [discord.Embed(description=self.text)] if is_long else [],
            "view": view_of(self.buttons),
            files_as: [attachment(file) for file in self.files],
        }

    def with_picture(self, picture: File, alt: str) -> list[discord.File]:
        """Its attachments. An edit drops those that it does not list."""
        return [*map(attachment, self.files), attachment(picture, alt)]


async def messages_of(reply: Reply, file_bytes: int = FILE_BYTES) -> list[DiscordMessage]:
    """One message, unless there are more buttons or files than one can hold."""
    if any(len(file.content) > file_bytes for file in reply.files):
        reply = await asyncio.to_thread(_with_smaller_files, reply, file_bytes)
    text, is_whole = markdown(reply, EMBED_CHARACTERS - len(CONTINUED))
    files = list(reply.files)
    if not is_whole:
        text += CONTINUED
        files.insert(0, File(WHOLE_TEXT, reply.text().encode(errors="replace")[:file_bytes]))
    buttons = [button for button in reply.buttons if button.id]
    # A place is kept for the picture.
    shares = zip_longest(
        _batches(buttons, MOST_BUTTONS), _batches(files, MOST_FILES - 1), fillvalue=()
    )
    first, *rest = [DiscordMessage("", *share) for share in shares] or [DiscordMessage()]
    return [replace(first, text=text or "Done."), *rest]


def with_ping(
    messages: list[DiscordMessage], mention: str | None, *, apart: bool
) -> list[DiscordMessage]:
    """Only a new message notifies, so where the first is an edit the ping has to come `apart`."""
    user = re.fullmatch(r"<@([0-9]+)>", mention or "")
    if user is None:
        return messages
    if apart:
        return [*messages, DiscordMessage("That is for you.", pings=int(user[1]))]
    return [replace(messages[0], pings=int(user[1])), *messages[1:]]


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _with_smaller_files(reply: Reply, limit: int) -> Reply:
    files = [file if len(file.content) <= limit else _zipped(file) for file in reply.files]
    notes = [
        f"{file.name} is {len(file.content) / limits.MIB:.1f} MiB, and Discord takes "
        f"{limit // limits.MIB} MiB here. The bot's operator can get it with rankbot say."
        for file in files
        if len(file.content) > limit
    ]
    fitting = [file for file in files if len(file.content) <= limit]
    return replace(reply, files=fitting, notes=[*reply.notes, *notes])


def _zipped(file: File) -> File:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.content)
    return File(f"{file.name}.zip", packed.getvalue())


def attachment(file: File, alt: str = "") -> discord.File:
    description = clipped(alt, ALT_CHARACTERS) or None
    return discord.File(io.BytesIO(file.content), file.name, description=description)


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, some in enumerate(in_rows(buttons, BUTTONS_A_ROW)):
        for button in some:
            styles = discord.ButtonStyle
            style = styles.primary if is_choice(button.id) else styles.secondary
            label = clipped(left_to_right(button.label), LABEL_CHARACTERS)
            view.add_item(discord.ui.Button(label=label, custom_id=button.id, style=style, row=row))
    # discord.py neither keeps a stopped view nor times it out. A press is known by its id alone.
    view.stop()
    return view


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.key, timeout=None)
    for each in form.fields:
        box = discord.ui.TextInput[discord.ui.Modal](
            custom_id=each.name, default=each.value or None, required=each.required
        )
        modal.add_item(discord.ui.Label(text=each.label, component=box))
    modal.stop()  # As with a view: what is sent back is known by its id alone.
    return modal
