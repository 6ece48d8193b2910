"""Copying one database into another, of either engine, while it is in use."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import Database
from storage.errors import Unavailable
from storage.ledger import BATCH_ROWS
from storage.schema import leagues, metadata


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Copy one moment of the source in one transaction, and count the rows of each table."""
    counts = dict.fromkeys(metadata.tables, 0)
    async with source.read() as reading, target.write() as writing:
        if await writing.scalar(sa.select(sa.func.count()).select_from(leagues)):
            raise Unavailable(f"{target.name} holds leagues already, and a copy overwrites nothing")
        for table in metadata.sorted_tables:
            rows = await reading.stream(table.select())
            async for batch in rows.mappings().partitions(BATCH_ROWS):
                await writing.execute(table.insert(), [dict(row) for row in batch])
                counts[table.name] += len(batch)
        if last := await _last_league(reading):
            await _set_last_league(writing, last)
    return counts


async def _last_league(connection: AsyncConnection) -> int | None:
    """The highest id ever given, which may be a deleted league's."""
    query = "SELECT seq FROM sqlite_sequence WHERE name = 'leagues'"
    if connection.dialect.name == "postgresql":
        query = "SELECT last_value FROM leagues_id_seq"
    last: int | None = await connection.scalar(sa.text(query))
    return last


async def _set_last_league(connection: AsyncConnection, last: int) -> None:
    statement = "SELECT setval('leagues_id_seq', :last)"
    if connection.dialect.name == "sqlite":
        await connection.execute(sa.text("DELETE FROM sqlite_sequence WHERE name = 'leagues'"))
        statement = "INSERT INTO sqlite_sequence VALUES ('leagues', :last)"
    await connection.execute(sa.text(statement), {"last": last})
