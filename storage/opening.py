"""From the operator's setting to a database."""

import asyncio
import re
import time
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from storage.database import Database
from storage.errors import Locked, Unavailable
from storage.sqlite import SQLite

STARTING_SECONDS = 600
"""For another process to finish migrating."""


def database_at(location: str, *, read_only: bool = False) -> Database:
    """From a file's path or a URL. Nothing is opened yet."""
    if "://" not in location:
        return SQLite(Path(location).expanduser(), read_only)
    if re.match(r"postgres(ql)?(\+\w+)?://", location):
        from storage.postgres import PostgreSQL

        return PostgreSQL(location)
    with suppress(sa.exc.ArgumentError, ValueError):
        if (url := sa.make_url(location)).get_backend_name() == "sqlite":
            return SQLite(Path(url.database or ""), read_only)
    raise Unavailable("it takes a file's path, sqlite:///PATH or postgresql://USER@HOST/NAME")


async def open_database(location: str) -> Database:
    """Create the database or bring it up to date."""
    database, latest = database_at(location), time.monotonic() + STARTING_SECONDS
    try:
        while True:
            try:
                await asyncio.to_thread(database.bring_up_to_date)
                return database
            except Locked:
                if time.monotonic() > latest:
                    raise
            # SQLite does not itself wait for the lock that turns on its log.
            await asyncio.sleep(0.05)
    except BaseException:
        await database.close()
        raise
