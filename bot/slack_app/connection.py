"""The Socket Mode connection, from signing in to finishing the last command."""

import asyncio
import copy
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.web.async_client import AsyncWebClient

from bot.dispatch import Dispatcher
from bot.slack_app import api, tokens
from bot.slack_app.listeners import PLATFORM, Listeners
from bot.slack_app.poster import SlackPoster
from bot.slack_app.slash import Slash

log = logging.getLogger(__name__)

PING_SECONDS = 5.0
"""Also how long a connection that was cut goes unnoticed."""
ATTEMPTS_AN_ADDRESS = 6
FINISHING_SECONDS = 25


class Work:
    """The tasks that are handling something from Slack."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def begin(self) -> None:
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finished(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def wind_up(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISHING_SECONDS):
                await self.finished()
        for task in self._tasks:
            task.cancel()
        await self.finished()


def _app(client: AsyncWebClient, installation: tokens.Installation) -> AsyncApp:
    # Given a token instead, Bolt would try it only when the first command is waiting, and would
    # drop it if SLACK_CLIENT_ID and SLACK_CLIENT_SECRET happened to be set.
    async def authorize() -> AuthorizeResult:
        return installation.authorization

    # Below ERROR, Bolt only warns that it has not taken the token from the environment.
    quiet = api.library_log("bolt", logging.ERROR)
    return AsyncApp(name=f"{__package__}.app", client=client, authorize=authorize, logger=quiet)


async def _forget_addresses(socket: SocketModeClient) -> None:
    """A socket's address soon expires, and the SDK would go on trying a failed one for ever."""
    while True:
        await asyncio.sleep(PING_SECONDS * ATTEMPTS_AN_ADDRESS)
        socket.wss_uri = None


@asynccontextmanager
async def connected(dispatcher: Dispatcher) -> AsyncIterator[Work]:
    services, work = dispatcher.services, Work()
    slash = Slash(dispatcher.commands.values(), services.config)
    async with api.web_client(services.config) as client:
        installation = await tokens.sign_in(client, services.config)
        app_token, address = await tokens.open_socket(client, services.config)
        if installation.scope_remedy:
            log.warning("%s", installation.scope_remedy)
        app = _app(client, installation)
        Listeners(dispatcher, slash, work.begin).add_to(app)
        bot_client = copy.copy(client)
        bot_client.token = installation.authorization.bot_token
        handler = AsyncSocketModeHandler(app, app_token, client.logger, ping_interval=PING_SECONDS)

        async def received(*_: object) -> None:
            work.begin()

        socket = handler.client
        socket.wss_uri = address
        socket.socket_mode_request_listeners.insert(0, received)
        forgetting = asyncio.create_task(_forget_addresses(socket))
        try:
            services.posters[PLATFORM] = SlackPoster(bot_client, slash, services.painter)
            await socket.connect()  # type: ignore[no-untyped-call]
            log.info("Connected to Slack: %s. Try /%s help", installation.team, slash.umbrella)
            yield work
        finally:
            forgetting.cancel()
            # What comes from now on is not acknowledged, so Slack tells its sender to try again.
            socket.socket_mode_request_listeners = []
            await work.wind_up()
            del services.posters[PLATFORM]
            await socket.close()  # type: ignore[no-untyped-call]


async def serve(dispatcher: Dispatcher, stop: asyncio.Event) -> None:
    async def run() -> None:
        async with connected(dispatcher):
            await asyncio.Future()

    # Cancelled rather than told, because the SDK's attempts to connect have no end of their own.
    running, stopping = asyncio.create_task(run()), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
