"""What one process shares between all of its commands."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol
from weakref import WeakValueDictionary

from bot.chat.reply import Reply
from bot.config import Config
from bot.leagues.long_work import LongWork
from bot.leagues.season_cache import SeasonCache
from bot.views.pictures.painter import Painter
from storage.database import Database
from storage.league_records import League
from storage.opening import open_database

if TYPE_CHECKING:
    from aiohttp.typedefs import Handler

    from bot.imports.feeds.downloads import Downloads


QUEUED_AT_ONCE = 12
"""Of a crowd's results. With all under way, everything else would wait behind each step of each."""


class Unreachable(Exception):
    """The bot may not post in a channel. The message tells an admin how to mend that."""


class MessageGone(Exception):
    """Someone has deleted the message."""


class Poster(Protocol):
    """A front end's way of speaking unasked. Failures that may pass raise anything else."""

    async def post(self, workspace: str, channel: str, reply: Reply, key: str) -> str:
        """Return the message's id. `key` is the same when one post is tried again."""

    async def edit(self, workspace: str, channel: str, message: str, reply: Reply) -> None: ...


class Services:
    def __init__(self, config: Config, database: Database, clock: Callable[[], float]) -> None:
        self.config = config
        self.database = database
        self.clock = clock
        self.season_cache = SeasonCache(database)
        self.painter = Painter()
        self.posters: dict[str, Poster] = {}
        """By platform. Each front end adds its own."""
        self.probes: dict[str, Callable[[], bool]] = {}
        """By platform: whether its front end is connected."""
        self.routes: dict[tuple[str, str], Handler] = {}
        """By method and path: what the HTTP port serves."""
        self.queued_places = asyncio.Semaphore(QUEUED_AT_ONCE)
        self.long_work = LongWork()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @cached_property
    def downloads(self) -> "Downloads":
        from bot.imports.feeds.downloads import Downloads

        return Downloads(self.clock, self.long_work)

    def turn(
        self, league: League, to: Literal["write", "work", "export", "pick"] = "write"
    ) -> asyncio.Lock:
        """A league queues for its own turn first, so a busy one takes only one place in a line."""
        return self._turns.setdefault((to, league.id or league.workspace), asyncio.Lock())

    async def close(self) -> None:
        self.long_work.close()
        await self.painter.close()
        await self.database.close()


@asynccontextmanager
async def open_services(
    config: Config, clock: Callable[[], float] = time.time
) -> AsyncIterator[Services]:
    services = Services(config, await open_database(config.database_url), clock)
    try:
        yield services
    finally:
        await services.close()
