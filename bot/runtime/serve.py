"""Runs the chat platforms for which there are tokens, in one process, until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bot.chat.dispatcher import Dispatcher
from bot.chat.services import open_services
from bot.commands import COMMANDS, JOB_RUNNERS
from bot.config import Config
from bot.runtime.http_port import AddRoutes, listening
from bot.runtime.process import preload, sweep
from bot.runtime.scheduler import Scheduler

log = logging.getLogger(__name__)

FINISHING_SECONDS = 25
"""How long a stop waits for the commands under way."""
APOLOGY_SECONDS = 3
"""And then, for the senders of the unfinished ones to be told."""


class Finding(NamedTuple):
    """One line of `rankbot doctor`."""

    subject: str
    remedy: str | None = None
    """How to mend it. None if all is well."""


class FrontEnd(Protocol):
    async def serve(self, dispatcher: Dispatcher, stop: asyncio.Event) -> None:
        """Until `stop`, then finish the commands under way. A wrong token raises Refusal."""

    async def check(self, config: Config) -> list[Finding]: ...


def stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(
    config: Config, platforms: Sequence[FrontEnd], add_routes: AddRoutes | None = None
) -> None:
    stop = stop_signal()
    preload()
    async with open_services(config) as services, listening(services, add_routes):
        dispatcher = Dispatcher(services, COMMANDS)
        running = [asyncio.create_task(each.serve(dispatcher, stop)) for each in platforms]
        endless = list(map(asyncio.create_task, [Scheduler(services, JOB_RUNNERS).run(), sweep()]))
        await asyncio.wait([*running, *endless], return_when=asyncio.FIRST_COMPLETED)
        stop.set()
        for task in endless:
            task.cancel()
        outcomes = await asyncio.gather(*running, *endless, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
    log.info("Stopped")
