"""Opening the database, and its transactions. All that differs by engine is here."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic_core import from_json, to_json
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from storage.errors import Stale, Unavailable, Unconfirmed
from storage.migrate import is_current, upgrade

WAIT_SECONDS = 10
"""For a lock or a connection, before the sender is told."""
SILENCE_SECONDS = 60
"""After this, PostgreSQL ends a transaction. A dead machine's would lock its league for hours."""
CONNECTIONS = 8
OWNER_ONLY = 0o600
"""A server's database can hold Slack's tokens."""


class Database:
    _begin_reading: tuple[str, ...]
    _begin_writing: tuple[str, ...]
    _lock_schema: tuple[str, ...] = ()
    _writer: AbstractAsyncContextManager[Any] = nullcontext()

    def __init__(self, url: sa.URL, **options: Any) -> None:
        self.name = url.render_as_string()
        """Without its password."""
        self._engine = create_async_engine(
            url,
            pool_size=CONNECTIONS,
            max_overflow=0,
            hide_parameters=True,
            json_serializer=lambda value: to_json(value).decode(),
            json_deserializer=from_json,
            **options,
        )

    @staticmethod
    def at(location: str) -> "Database":
        """From a file's path or a URL. Nothing is opened yet."""
        if "://" not in location:
            return SQLite(Path(location).expanduser())
        try:
            url = sa.make_url(location)
        except (sa.exc.ArgumentError, ValueError):
            raise Unavailable("its URL cannot be read") from None
        if url.get_backend_name() == "sqlite":
            return SQLite(Path(url.database or ""))
        if url.get_backend_name() in ("postgresql", "postgres"):
            return PostgreSQL(url)
        raise Unavailable("it takes a file's path, sqlite:///PATH or postgresql://USER@HOST/NAME")

    @staticmethod
    async def open(location: str) -> "Database":
        """Create the database or bring it up to date."""
        database = Database.at(location)
        try:
            async with database.connect() as connection:
                current = await connection.run_sync(is_current)
            if not current:
                async with database.write() as connection:
                    await _run(connection, database._lock_schema)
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
            await self._prepare()
            async with self._engine.connect() as connection:
                yield connection
        except sa.exc.IntegrityError as error:
            raise Stale from error
        except sa.exc.DBAPIError as error:
            raise self._failure(error) from error
        except sa.exc.TimeoutError as error:
            raise Unavailable("every connection is busy") from error
        except self._connection_errors() as error:
            raise Unavailable("it cannot be reached", error) from error

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """Several statements that all see the same moment."""
        async with self.connect() as connection:
            await _run(connection, self._begin_reading)
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, on disk by the time the block ends."""
        async with self._writer, self.connect() as connection:
            await _run(connection, self._begin_writing)
            yield connection
            try:
                await connection.commit()
            except Exception as error:
                # Only the database's own refusal tells that nothing was saved.
                if isinstance(error, sa.exc.DBAPIError) and not error.connection_invalidated:
                    raise
                raise Unconfirmed("the connection broke while saving") from error

    async def rows(self, query: sa.Executable, **values: Any) -> list[Any]:
        async with self.connect() as connection:
            return list(await connection.execute(query, values))

    async def verify(self) -> None:
        """Raise Unavailable unless the database is sound and can be written to."""
        async with self.write() as connection:
            await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")

    async def _prepare(self) -> None:
        pass

    def _connection_errors(self) -> tuple[type[Exception], ...]:
        return (OSError,)

    def _failure(self, error: sa.exc.DBAPIError) -> Unavailable:
        return Unavailable(str(error.orig))


async def _run(connection: AsyncConnection, statements: tuple[str, ...]) -> None:
    for statement in statements:
        await connection.exec_driver_sql(statement)


class SQLite(Database):
    # The driver's own transactions would let schema changes survive a rollback,
    # so it opens none and we say BEGIN ourselves.
    _begin_reading = ("BEGIN",)
    _begin_writing = ("BEGIN IMMEDIATE",)

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        super().__init__(
            sa.URL.create("sqlite+aiosqlite", database=str(self.path)),
            connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
        )
        self.name = str(path)
        # SQLite has one writer. Queueing here is fair, and its own busy wait is not.
        self._writer = asyncio.Lock()
        self._inode: int | None = None
        sa.event.listen(self._engine.sync_engine, "connect", self._configure)

    def _configure(self, connection: Any, _record: Any) -> None:
        cursor = connection.cursor()
        # Without fullfsync, macOS leaves a commit in the drive's cache.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
        self._inode = self._inode or self.path.stat().st_ino

    async def _prepare(self) -> None:
        """SQLite would go on writing to a deleted file, or start an empty one in its place."""
        if self._inode is None:
            # If it cannot be made, SQLite says why.
            with suppress(OSError):
                self.path.touch(OWNER_ONLY, exist_ok=False)
            return
        try:
            inode = self.path.stat().st_ino
        except FileNotFoundError:
            raise Unavailable("its file is gone") from None
        if inode != self._inode:
            self._inode = inode
            await self._engine.dispose()

    async def verify(self) -> None:
        await super().verify()
        ((verdict,),) = await self.rows(sa.text("PRAGMA quick_check(1)"))
        if verdict != "ok":
            raise Unavailable(f"its file is damaged ({verdict})")


class PostgreSQL(Database):
    _begin_reading = ("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",)
    # A commit first moves its league's version, and that row's lock orders the writers.
    _begin_writing = ()
    _lock_schema = ("SELECT pg_advisory_xact_lock(hashtext('rankbot schema'))",)

    def __init__(self, url: sa.URL) -> None:
        # Handed over whole, so that the driver reads sslmode and the like as psql does.
        address = url.set(drivername="postgresql").render_as_string(hide_password=False)
        settings = {
            "lock_timeout": f"{1000 * WAIT_SECONDS:.0f}",
            "idle_in_transaction_session_timeout": f"{1000 * SILENCE_SECONDS:.0f}",
            "synchronous_commit": "on",
        }
        super().__init__(
            sa.URL.create("postgresql+asyncpg"),
            pool_pre_ping=True,
            connect_args={
                "dsn": address,
                "timeout": WAIT_SECONDS,
                "command_timeout": SILENCE_SECONDS,
                "server_settings": settings,
            },
        )
        self.name = url.set(query={}).render_as_string()

    def _connection_errors(self) -> tuple[type[Exception], ...]:
        import asyncpg

        return OSError, asyncpg.PostgresError, asyncpg.InterfaceError

    def _failure(self, error: sa.exc.DBAPIError) -> Unavailable:
        known = {"53100": "its disk is full", "55P03": "it is locked"}
        reason = "it cannot be reached" if error.connection_invalidated else "it refused"
        return Unavailable(known.get(getattr(error.orig, "sqlstate", ""), reason), error.orig)
