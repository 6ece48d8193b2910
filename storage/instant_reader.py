"""Reads an SQLite file on the event loop, for what takes less time than a trip to a thread."""

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from storage.database import engine_for

_COMMITS = sa.text("PRAGMA data_version")


class InstantReader:
    """It never waits for a lock. Where it would have to, or it fails, it answers None."""

    def __init__(self, path: Path) -> None:
        self._engine = engine_for(
            sa.URL.create("sqlite", database=path.as_uri(), query={"uri": "true", "mode": "ro"}),
            poolclass=sa.NullPool,
            connect_args={"timeout": 0, "isolation_level": None, "check_same_thread": False},
        )
        self._connection: sa.Connection | None = None
        self._is_closed = False
        self._disconnections = 0
        """One connection's count of commits means nothing beside another's."""
        self._lock = threading.RLock()

    def rows(self, query: sa.Executable, values: Mapping[str, Any]) -> list[Any] | None:
        with self._lock:
            if self._is_closed:
                return None
            try:
                self._connection = self._connection or self._engine.connect()
                return list(self._connection.execute(query, values).all())
            except sa.exc.DBAPIError:
                return None

    def stamp(self) -> tuple[int, int] | None:
        with self._lock:
            rows = self.rows(_COMMITS, {})
            return (self._disconnections, rows[0][0]) if rows else None

    def close(self) -> None:
        """For good. A reader that outlasts the writer leaves commits in the log beside the file."""
        self._is_closed = True
        self.disconnect()

    def disconnect(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection, self._disconnections = None, self._disconnections + 1
