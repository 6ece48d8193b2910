"""What a platform has granted the bot in each workspace that installed it."""

from typing import Any

import sqlalchemy as sa

from storage.database import Database
from storage.schema import installations


async def save(database: Database, key: str, details: dict[str, Any]) -> None:
    async with database.write() as connection:
        await connection.execute(installations.delete().filter_by(key=key))
        await connection.execute(installations.insert().values(key=key, details=details))


async def find(database: Database, key: str) -> dict[str, Any] | None:
    rows = await database.rows(sa.select(installations.c.details).filter_by(key=key))
    return dict(rows[0].details) if rows else None


async def remove(database: Database, key: str) -> None:
    async with database.write() as connection:
        await connection.execute(installations.delete().filter_by(key=key))
