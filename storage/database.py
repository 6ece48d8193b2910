"""Opening the database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from storage.errors import Stale, Unavailable
from storage.migrate import is_current, upgrade

BUSY_SECONDS = 10


def _url(location: str) -> sa.URL:
    if "://" not in location:
        return sa.URL.create("sqlite+aiosqlite", database=str(Path(location).expanduser()))
    if not location.startswith("sqlite"):
        raise Unavailable("only SQLite is supported: give a file's path or sqlite:///PATH")
    return sa.make_url(location).set(drivername="sqlite+aiosqlite")


def _configure(connection: Any, _record: Any) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


class Database:
    def __init__(self, location: str) -> None:
        self.url = _url(location)
        # The driver's own transactions would let schema changes survive a rollback,
        # so it opens none and we say BEGIN ourselves.
        self._engine = create_async_engine(
            self.url, connect_args={"timeout": BUSY_SECONDS, "isolation_level": None}
        )
        sa.event.listen(self._engine.sync_engine, "connect", _configure)
        # SQLite has one writer. Queueing here is fair, and its own busy wait is not.
        self._writer = asyncio.Lock()

    @classmethod
    async def open(cls, location: str) -> Self:
        """Create the database or bring it up to date."""
        database = cls(location)
        try:
            async with database.connect() as connection:
                current = await connection.run_sync(is_current)
            if not current:
                async with database.write() as connection:
                    await connection.run_sync(upgrade)
        except BaseException:
            await database.close()
            raise
        return database

    async def close(self) -> None:
        await self._engine.dispose()

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """For single statements that only read."""
        try:
            async with self._engine.connect() as connection:
                yield connection
        except sa.exc.IntegrityError as error:
            raise Stale from error
        except sa.exc.DatabaseError as error:
            raise Unavailable(str(error.orig)) from error
        except sa.exc.TimeoutError as error:
            raise Unavailable("every connection is busy") from error

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """Several statements that all see the same moment."""
        async with self.connect() as connection:
            await connection.exec_driver_sql("BEGIN")
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, on disk by the time the block ends."""
        async with self._writer, self.connect() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            await connection.commit()

    async def rows(self, query: sa.Executable, **values: Any) -> list[Any]:
        async with self.connect() as connection:
            return list(await connection.execute(query, values))

    async def copy_to(self, target: Path) -> None:
        """Write a consistent copy, while others go on reading and writing."""
        if not await asyncio.to_thread(Path(self.url.database or "").is_file):
            raise Unavailable(f"there is no database at {self.url.database}")
        # Under another name until it is whole, so that a cut-off copy is never taken for one.
        partial = target.with_name(f"{target.name}.partial")
        await asyncio.to_thread(partial.unlink, missing_ok=True)
        async with self.connect() as connection:
            await connection.execute(sa.text("VACUUM INTO :path"), {"path": str(partial)})
        await asyncio.to_thread(partial.rename, target)

    async def verify(self) -> None:
        """Raise Unavailable unless the file is sound and can be written to."""
        async with self.write() as connection:
            verdict = await connection.scalar(sa.text("PRAGMA quick_check(1)"))
        if verdict != "ok":
            raise Unavailable(f"the file is damaged ({verdict})")
