"""Runs the leagues' stored duties when they fall due."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable, Mapping

from bot.context import Context
from bot.request import Call, Request, Sender, platform_of
from bot.services import Services
from storage import duties
from storage.errors import Stale, Unavailable
from storage.records import Duty, League

log = logging.getLogger(__name__)

Chore = Callable[[Context, Duty], Awaitable[Duty | None]]
"""Does a duty, and returns it with its next due time, or None to end it."""

POLL_SECONDS = 5
LEASE_SECONDS = 300
"""After this long, a duty that failed or whose process died is tried again."""
AT_ONCE = 8


class Scheduler:
    def __init__(self, services: Services, chores: Mapping[str, Chore]) -> None:
        self._services = services
        self._chores = chores
        self._places = asyncio.Semaphore(AT_ONCE)
        self._running: dict[tuple[int, str, str], asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Until cancelled. A slow duty does not hold up the next round."""
        try:
            while True:
                try:
                    await self._start_due()
                except Unavailable as cause:
                    log.error("The database is unavailable: %s", cause)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            for task in list(self._running.values()):
                task.cancel()

    async def run_due(self) -> None:
        """One round, to its end."""
        await self._start_due()
        await asyncio.gather(*self._running.values())

    async def _start_due(self) -> None:
        for duty, league in await duties.due(self._services.database, self._services.clock()):
            key = (duty.league, duty.kind, duty.key)
            can_post = platform_of(league.workspace) in self._services.posters
            if can_post and duty.kind in self._chores and key not in self._running:
                self._running[key] = asyncio.create_task(self._perform(duty, league))

    async def _perform(self, duty: Duty, league: League) -> None:
        services = self._services
        try:
            async with self._places:
                # Moving the due time is the claim: of several processes, one succeeds.
                claimed = duty._replace(due=services.clock() + LEASE_SECONDS)
                if await duties.swap(services.database, duty, claimed):
                    following = await self._do(duty, league)
                    await duties.swap(services.database, claimed, following)
        except Exception:
            log.exception("The %s of league %d failed, and will be retried", duty.kind, league.id)
        finally:
            del self._running[duty.league, duty.kind, duty.key]

    async def _do(self, duty: Duty, league: League) -> Duty | None:
        sender = Sender("rankbot", "Rankbot", is_admin=True)
        request = Request(league.workspace, duty.channel, sender, uuid.uuid4().hex)
        season = await self._services.shelf.season(league)
        try:
            context = Context(self._services, request, Call(duty.kind), season)
            return await self._chores[duty.kind](context, duty)
        except Stale:
            return duty
