"""The answer to one command or press, from the acknowledgement to the picture."""

import asyncio
import logging
from collections.abc import MutableMapping
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus

import discord

from bot.chat.questions import opens_form, question_of
from bot.chat.reply import FAULT, Button, Reply, Status, error
from bot.chat.services import Unreachable
from bot.frontends.discord_app.failures import FAILURES, described
from bot.frontends.discord_app.incoming import buttons_of, data_of
from bot.frontends.discord_app.markup import clipped, escaped
from bot.frontends.discord_app.messages import (
    DiscordMessage,
    messages_of,
    modal_of,
    view_of,
    with_ping,
)
from bot.frontends.discord_app.poster import ChannelPoster
from bot.frontends.discord_app.responder import Responder, Sent
from bot.views.pictures.painter import Painter
from bot.views.view import Picture

log = logging.getLogger(__name__)

QUICK_SECONDS = 1.0
"""How long a reply has to be the first response. The rest of the three is for the network."""
FORM_SECONDS = 2.5
"""A form cannot be deferred, so it is waited for as long as can be."""
QUICK_UPLOAD_BYTES = 100_000
PROGRESS_SECONDS = 2.0
PROGRESS_CHARACTERS = 500

WORKING = "Working on it…"
NO_FILES = "Discord refused the file. An admin can check Rankbot's Attach Files permission here."


class DiscordExchange:
    def __init__(
        self,
        interaction: discord.Interaction,
        painter: Painter,
        last_writers: MutableMapping[int | None, int],
    ) -> None:
        """`last_writers` tells which interaction has last replaced a message, by their ids."""
        self._interaction = interaction
        self._responder = Responder(interaction)
        self._painter = painter
        self._last_writers = last_writers
        self._progress = WORKING

    async def progress(self, line: str) -> None:
        """Only noted, so that the work neither waits for Discord nor fails with it."""
        self._progress = line or WORKING

    async def answer(
        self, work: asyncio.Task[Reply], *, waits_in_private: bool, in_crowd: bool = False
    ) -> None:
        """In a crowd it is acknowledged at once, and a press gets no reports of progress."""
        is_form = opens_form(data_of(self._interaction).get("custom_id", ""))
        is_form &= self._interaction.type is discord.InteractionType.component
        is_hurried = in_crowd and not is_form
        if not is_hurried:
            await asyncio.wait([work], timeout=FORM_SECONDS if is_form else QUICK_SECONDS)
        if not work.done():
            with suppress(*FAILURES):
                await self._responder.acknowledge(private=waits_in_private)
                if not (is_hurried and self._interaction.message):
                    await self._report_progress(work)
        try:
            await self._deliver_somehow(await work)
        except Exception:
            log.exception("Could not translate interaction %d", self._interaction.id)
            await self._deliver_somehow(error(FAULT))

    async def _deliver_somehow(self, reply: Reply) -> None:
        try:
            await self._deliver(reply)
        except FAILURES as failure:
            log.warning("Could not answer %d: %s", self._interaction.id, described(failure))
            await self._responder.clear_progress()
            await self._post_instead(reply)

    async def _report_progress(self, work: asyncio.Task[Reply]) -> None:
        # Discord itself shows that a command is running, but not that a button is.
        shown = None if self._interaction.message else WORKING
        while not work.done():
            if shown != self._progress:
                shown = self._progress
                await self._responder.show_progress(escaped(clipped(shown, PROGRESS_CHARACTERS)))
            await asyncio.wait([work], timeout=PROGRESS_SECONDS)

    async def _deliver(self, reply: Reply) -> None:
        if reply.form and not self._responder.has_responded:
            await self._responder.open(modal_of(reply.form))
            return
        if sum(len(file.content) for file in reply.files) > QUICK_UPLOAD_BYTES:
            await self._responder.acknowledge(private=reply.private)
        messages = await messages_of(reply, self._interaction.filesize_limit)
        first, *rest = with_ping(messages, reply.notifies, apart=self._responder.has_responded)
        try:
            sent = await self._show(first, reply)
        except discord.HTTPException as failure:
            refusals = (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            if not first.files or failure.status not in refusals:
                raise
            first = replace(first, files=())
            sent = await self._show(first, reply)
            rest = [DiscordMessage(NO_FILES)]
        await self._responder.clear_progress()
        try:
            for message in rest:
                await self._responder.send(message, private=reply.private)
            if reply.picture:
                await self._illustrate(sent, first, reply.picture)
        except FAILURES as failure:
            log.warning("Could not add to answer %d: %s", self._interaction.id, described(failure))

    async def _show(self, message: DiscordMessage, reply: Reply) -> Sent:
        pressed, responder = self._interaction.message, self._responder
        if pressed is None:
            return await responder.send(message, private=reply.private)
        is_question = reply.status is Status.ASK
        # After a question with no buttons, the earlier ones are still the asker's way on.
        settles = reply.settles and (bool(reply.buttons) or not is_question)
        others = self._other_requests(pressed)
        replaces = reply.replaces or (settles and reply.private and not others)
        if replaces and reply.private == pressed.flags.ephemeral:
            self._last_writers[pressed.id] = self._interaction.id
            return await responder.edit_pressed(lambda: message.fields("attachments"))
        if not settles:
            return await responder.send(message, private=reply.private)

        async def settle() -> None:
            await responder.edit_pressed(lambda: {"view": view_of(others)})

        # Only the first response, or an edit that it has promised, can change a private message.
        if not is_question and not responder.has_responded:
            await settle()
            return await responder.send(message, private=reply.private)
        await responder.acknowledge()
        sent = await responder.send(message, private=reply.private)
        with suppress(*FAILURES):
            await settle()
        return sent

    def _other_requests(self, pressed: discord.Message) -> list[Button]:
        """The buttons that answer other questions than the pressed one does."""
        own = question_of(data_of(self._interaction)["custom_id"])
        return [each for each in buttons_of(pressed) if question_of(each.id) not in (None, own)]

    async def _illustrate(self, sent: Sent, message: DiscordMessage, picture: Picture) -> None:
        drawn, own = await self._painter.draw(picture), self._interaction.id
        # The next page may have taken this one's place in the meantime.
        if drawn and self._last_writers.get(sent.id, own) == own:
            await sent.edit(attachments=message.with_picture(drawn, picture.alt))

    async def _post_instead(self, reply: Reply) -> None:
        """So that nobody takes a saved result for a lost one. What is private is not posted."""
        if reply.private:
            return
        interaction = self._interaction
        poster = ChannelPoster(interaction.client, self._painter)
        try:
            await poster.post("", str(interaction.channel_id), reply, str(interaction.id))
        except (Unreachable, *FAILURES) as failure:
            log.warning("Could not post answer %d either: %s", interaction.id, described(failure))
