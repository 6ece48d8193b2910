"""SQLite: one file, one writer at a time, and readers that never wait for it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from storage.database import Database, Work, in_thread, run_each
from storage.errors import Damaged, Locked, Missing, Unavailable
from storage.group_commit import GroupCommit
from storage.instant_reader import InstantReader

T = TypeVar("T")

OWNER_ONLY = 0o600
LEAST_FREE_BYTES = 2**20


class SQLite(Database):
    # The driver's own transactions would let schema changes survive a rollback,
    # so it opens none and we say BEGIN ourselves.
    _begin_reading = ("BEGIN",)
    _begin_writing = ("BEGIN IMMEDIATE",)

    def __init__(self, path: Path, read_only: bool) -> None:
        self.path = path.absolute()
        self._read_only = read_only
        access = {"uri": "true", **self._reading_mode()} if read_only else {}
        self._takes_no_locks = "immutable" in access
        super().__init__(
            str(path),
            sa.URL.create(
                "sqlite",
                database=self.path.as_uri() if read_only else str(self.path),
                query=access,
            ),
            connect_args={"timeout": self.WAIT_SECONDS, "isolation_level": None},
        )
        # SQLite has one writer. Queueing here is fair, and its own busy wait is not.
        self._writers = ThreadPoolExecutor(1, "database-writer")
        self._inode: int | None = None
        self._group_commit = GroupCommit(self._writers, self.writing)
        self._instant = InstantReader(self.path)
        sa.event.listen(self._engine, "connect", self._configure)

    def _reading_mode(self) -> dict[str, str]:
        """One that neither changes the file nor leaves another beside it."""
        if any(Path(f"{self.path.resolve()}-{log}").exists() for log in ("wal", "journal")):
            return {"mode": "ro"}
        # Reading makes a log, which only a writer clears away. Where none can be made, SQLite
        # reads only a file that is said to be still.
        return {"mode": "rw"} if self._is_writable() else {"mode": "ro", "immutable": "1"}

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with super().reading() as connection:
            before = self._takes_no_locks and self.path.stat().st_mtime_ns
            yield connection
            if before and self.path.stat().st_mtime_ns != before:
                raise Unavailable("another user wrote to it meanwhile, so try again")

    async def look_up(self, query: sa.Executable, **values: Any) -> list[Any]:
        found = self._instant.rows(query, values) if self._is_same_file() else None
        return await self.rows(query, **values) if found is None else found

    async def write(self, work: Work[T]) -> T:
        return await self._group_commit.write(work)

    def stamp(self) -> tuple[int, ...] | None:
        return self._instant.stamp() if self._is_same_file() else None

    def _is_same_file(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_ino == self._inode
        return False

    async def close(self) -> None:
        self._instant.close()
        await super().close()

    def _is_writable(self) -> bool:
        return all(os.access(each, os.W_OK) for each in (self.path, self.path.resolve().parent))

    def _configure(self, connection: Any, _record: Any) -> None:
        cursor = connection.cursor()
        # Without fullfsync, macOS leaves a commit in the drive's cache.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.execute(f"PRAGMA query_only={self._read_only}")
        cursor.close()
        self._inode = self._inode or self.path.stat().st_ino

    async def erase_remnants(self) -> None:
        steps = ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")
        with suppress(Unavailable):
            await in_thread(self._writers, self.connected, lambda c: run_each(c, steps))

    def _adopt(self) -> None:
        with self.connected() as connection:
            run_each(connection, ("PRAGMA journal_mode=WAL",))

    def _prepare(self) -> None:
        """SQLite would go on writing to a deleted file, or start an empty one in its place."""
        if self._inode is None:
            if not self._read_only:
                # If it cannot be made, SQLite says why.
                with suppress(OSError):
                    self.path.touch(OWNER_ONLY, exist_ok=False)
            elif not self.path.exists():
                could_be_made = os.access(self.path.parent, os.W_OK)
                raise (Missing if could_be_made else Unavailable)(f"there is no file {self.name}")
            return
        try:
            inode = self.path.stat().st_ino
        except FileNotFoundError:
            raise Unavailable("its file is gone") from None
        if inode != self._inode:
            self._instant.disconnect()
            self._inode = inode
            self._engine.dispose()

    async def verify(self) -> None:
        if await self.revision() is None:
            raise Unavailable(f"{self.name} is empty")
        ((verdict,),) = await self.rows(sa.text("PRAGMA integrity_check(1)"))
        if verdict != "ok":
            raise Damaged(" ".join(verdict.split()))
        if not self._is_writable():
            raise Unavailable("this user may not write to it, or to its folder")
        if shutil.disk_usage(self.path).free < LEAST_FREE_BYTES:
            raise Unavailable("its disk is full")

    def _failure(self, error: sa.exc.DBAPIError) -> Exception:
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF  # The upper bytes are detail.
        # A file that stops being a database while it is open has lost its first page.
        is_overwritten = code == sqlite3.SQLITE_NOTADB and self._inode
        if code == sqlite3.SQLITE_CORRUPT or is_overwritten or "malformed JSON" in str(error.orig):
            return Damaged(error.orig)
        return Locked() if code == sqlite3.SQLITE_BUSY else Unavailable(str(error.orig))
