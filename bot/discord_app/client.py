"""The gateway client, which takes every interaction to the dispatcher.

It uses neither discord.py's command tree nor its view store. Commands are declared once for all
front ends, and a button carries all that it needs in its id, so there is nothing to restore after
a restart and nothing that can time out.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, cast

import discord
from cachetools import TTLCache

from bot.asking import Refusal
from bot.discord_app import incoming
from bot.discord_app.exchange import Exchange
from bot.discord_app.failures import FAILURES, described
from bot.discord_app.markup import length
from bot.discord_app.slash import MOST_CHOICES, declarations
from bot.dispatch import Dispatcher
from bot.reply import Reply, error

log = logging.getLogger(__name__)

TOKEN_SECONDS = 15 * 60
MOST_REMEMBERED = 100_000
SUGGESTION_SECONDS = 2.0
CHOICE_CHARACTERS = 100
FINISHING_SECONDS = 25.0


class QuietClient(discord.AutoShardedClient):
    """It pings nobody, reads no messages and needs no privileged intent."""

    def __init__(self) -> None:
        # Or discord.py warns that voice will not work.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )


class Rankbot(QuietClient):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__()
        self._dispatcher = dispatcher
        self._delivered: TTLCache[int, bool] = TTLCache(MOST_REMEMBERED, TOKEN_SECONDS)
        self._last_writers: TTLCache[int | None, int] = TTLCache(MOST_REMEMBERED, TOKEN_SECONDS)
        self._under_way: set[asyncio.Task[Any]] = set()
        self._is_stopping = False

    async def setup_hook(self) -> None:
        assert self.application_id, "logging in has fetched the application"
        commands = cast(Any, declarations(self._dispatcher.commands.values()))
        await self.http.bulk_upsert_global_commands(self.application_id, commands)

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s. Servers: %d", self.user, len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # The dispatcher would save nothing twice, but its "Already done" could be the one answer.
        if interaction.id in self._delivered:
            return
        self._delivered[interaction.id] = True
        if interaction.type is discord.InteractionType.autocomplete:
            await self._suggest(interaction)
            return
        self._watch(asyncio.current_task())
        exchange = Exchange(interaction, self._dispatcher.services.painter, self._last_writers)
        work = asyncio.create_task(self._reply(interaction, exchange.progress))
        self._watch(work)
        await exchange.answer(work)

    async def finish(self) -> None:
        """Turn new commands away, and give those under way time to be answered."""
        self._is_stopping = True
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=FINISHING_SECONDS)
        unfinished = list(self._under_way)
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    def _watch(self, task: asyncio.Task[Any] | None) -> None:
        assert task
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)

    async def _reply(
        self, interaction: discord.Interaction, progress: Callable[[str], Awaitable[None]]
    ) -> Reply:
        if self._is_stopping:
            return error("Rankbot is restarting, so nothing was saved. Try again in a minute.")
        try:
            request = replace(incoming.request_of(interaction), progress=progress)
            if interaction.type is discord.InteractionType.component:
                button_id = incoming.data_of(interaction)["custom_id"]
                return await self._dispatcher.press(request, button_id)
            call = await incoming.call_of(interaction)
        except Refusal as refusal:
            return error(str(refusal))
        names = await incoming.names_in(interaction, call)
        return await self._dispatcher.run(replace(request, names=names), call)

    async def _suggest(self, interaction: discord.Interaction) -> None:
        try:
            # Suggestions cannot be deferred. The season goes on loading for the next keystroke.
            found = asyncio.shield(self._suggestions(interaction))
            values = await asyncio.wait_for(found, SUGGESTION_SECONDS)
        except (TimeoutError, Refusal):
            values = []
        # A shortened name would be another name.
        fitting = [value for value in values if length(value) <= CHOICE_CHARACTERS]
        choices = [discord.app_commands.Choice(name=v, value=v) for v in fitting[:MOST_CHOICES]]
        try:
            await interaction.response.autocomplete(choices)
        except FAILURES as failure:
            log.info("Could not suggest for %d: %s", interaction.id, described(failure))

    async def _suggestions(self, interaction: discord.Interaction) -> list[str]:
        name, options = incoming.invocation(interaction)
        focused = next(option for option in options if option.get("focused"))
        command = self._dispatcher.commands.get(name)
        if command is None or focused["name"] not in command.options:
            return []
        request, option = incoming.request_of(interaction), command.options[focused["name"]]
        return await self._dispatcher.suggest(request, option, str(focused["value"]))
