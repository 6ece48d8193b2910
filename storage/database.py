"""A database's transactions, whatever its engine.

A whole transaction runs in one thread. An asynchronous driver would go to and fro between the
event loop and a thread some four times a statement, which costs more than the statements do.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Self, TypeVar

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from storage.errors import Stale, Unavailable, Unconfirmed
from storage.migrate import HEAD, revision, upgrade

T = TypeVar("T")
Work = Callable[[sa.Connection], T]
Transaction = Callable[[], AbstractContextManager[sa.Connection]]

QUEUEING_SECONDS = 60
"""For a thread, behind other transactions."""
CONNECTIONS = 8


def engine_for(url: sa.URL, **options: Any) -> sa.Engine:
    return sa.create_engine(
        url,
        hide_parameters=True,
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        **options,
    )


class Database:
    WAIT_SECONDS: float = 10
    """For a lock or a connection, before the sender is told."""

    _begin_reading: tuple[str, ...]
    _begin_writing: tuple[str, ...]
    _lock_schema: tuple[str, ...] = ()

    def __init__(self, name: str, url: sa.URL, **options: Any) -> None:
        self.name = name
        """Without its password."""
        self._readers = self._writers = ThreadPoolExecutor(CONNECTIONS, "database")
        # The one more is for SQLite's writer.
        self._engine = engine_for(url, pool_size=CONNECTIONS, max_overflow=1, **options)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Once the transactions that have begun are over."""

        def finish() -> None:
            for threads in (self._readers, self._writers):
                threads.shutdown(cancel_futures=True)
            self._engine.dispose()

        await asyncio.to_thread(finish)

    async def rows(self, query: sa.Executable, **values: Any) -> list[Any]:
        """Of one statement that only reads."""
        return await in_thread(
            self._readers, self.connected, lambda c: list(c.execute(query, values))
        )

    async def look_up(self, query: sa.Executable, **values: Any) -> list[Any]:
        """As `rows`, for a row or two that an index finds at once."""
        return await self.rows(query, **values)

    async def read(self, work: Work[T]) -> T:
        """Several statements that all see the same moment."""
        return await in_thread(self._readers, self.reading, work)

    async def write(self, work: Work[T]) -> T:
        """All or nothing, and on disk by the time it returns. It may be run more than once."""
        return await in_thread(self._writers, self.writing, work)

    async def execute(self, *statements: sa.Executable) -> int:
        """Write them in one transaction. Returns how many rows the last has touched."""
        return await self.write(lambda c: [c.execute(each).rowcount for each in statements][-1])

    async def revision(self) -> str | None:
        return await self.read(revision)

    # These five block, so they are for threads.

    def bring_up_to_date(self) -> None:
        if self._revision() == HEAD:
            self._adopt()
            return
        with self.changing_schema() as connection:
            # Of many processes that start at once, the first has done it for all.
            if revision(connection) != HEAD:
                upgrade(connection)

    @contextmanager
    def connected(self) -> Iterator[sa.Connection]:
        try:
            self._prepare()
            with self._engine.connect() as connection:
                run_each(connection, connection.info.get("before_each_transaction", ()))
                yield connection
        except sa.exc.IntegrityError as error:
            raise Stale from error
        except sa.exc.DBAPIError as error:
            raise self._failure(error) from error
        except OSError as error:
            raise Unavailable("it cannot be reached", error) from error

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self.connected() as connection:
            run_each(connection, self._begin_reading)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self.connected() as connection:
            run_each(connection, self._begin_writing)
            yield connection
            try:
                connection.commit()
            except Exception as error:
                # Only the database's own refusal tells that nothing was saved.
                if isinstance(error, sa.exc.DBAPIError) and not error.connection_invalidated:
                    # SQLite may keep the transaction open, and the pool would not roll it back.
                    connection.invalidate()
                    raise
                raise Unconfirmed("the connection broke while saving") from error

    @contextmanager
    def changing_schema(self) -> Iterator[sa.Connection]:
        """As `writing`, one process at a time, and never in another program's database."""
        self._revision()
        self._adopt()
        with self.writing() as connection:
            run_each(connection, self._lock_schema)
            yield connection

    def _revision(self) -> str | None:
        with self.reading() as connection:
            return revision(connection)

    def stamp(self) -> tuple[int, ...] | None:
        """Changes whenever any process commits. None where only a query could tell."""
        return None

    async def verify(self) -> None:
        """Raise Unavailable unless the bot could start on it and save. Nothing is written."""
        raise NotImplementedError

    async def erase_remnants(self) -> None:
        """Of overwritten rows, where the engine does not do that itself. It may not succeed."""

    def _adopt(self) -> None:
        """Once it is known to be no other program's."""

    def _prepare(self) -> None:
        pass

    def _failure(self, error: sa.exc.DBAPIError) -> Exception:
        raise NotImplementedError


def with_deadline(transaction: Transaction) -> Transaction:
    """It is refused if it has not begun within QUEUEING_SECONDS from now."""
    latest = time.perf_counter() + QUEUEING_SECONDS

    def begin() -> AbstractContextManager[sa.Connection]:
        if time.perf_counter() > latest:
            raise Unavailable("every connection is busy")
        return transaction()

    return begin


async def in_thread(threads: ThreadPoolExecutor, transaction: Transaction, work: Work[T]) -> T:
    begin = with_deadline(transaction)

    def run() -> T:
        with begin() as connection:
            return work(connection)

    return await asyncio.get_running_loop().run_in_executor(threads, run)


def run_each(connection: sa.Connection, statements: tuple[str, ...]) -> None:
    for statement in statements:
        connection.exec_driver_sql(statement).close()
