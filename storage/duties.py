"""The schedule of recurring work."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.database import Database
from storage.records import Duty, League
from storage.schema import columns, duties, leagues

_DUTIES = sa.select(*columns(duties, Duty))


def _identity(duty: Duty) -> dict[str, Any]:
    return {"league": duty.league, "kind": duty.kind, "key": duty.key}


async def of_league(database: Database, league: int) -> list[Duty]:
    return [Duty(*row) for row in await database.rows(_DUTIES.filter_by(league=league))]


async def due(database: Database, now: float) -> list[tuple[Duty, League]]:
    query = (
        _DUTIES.add_columns(*columns(leagues, League))
        .join(leagues)
        .where(duties.c.due <= now)
        .where(duties.c.seen_version.is_(None) | (duties.c.seen_version < leagues.c.version))
        .order_by(duties.c.due)
    )
    split = len(Duty._fields)
    return [(Duty(*row[:split]), League(*row[split:])) for row in await database.rows(query)]


async def assign(database: Database, duty: Duty) -> None:
    async with database.write() as connection:
        await put(connection, duty)


async def put(connection: AsyncConnection, duty: Duty) -> None:
    """Add a duty, in place of any that has the same kind and key."""
    await connection.execute(duties.delete().filter_by(**_identity(duty)))
    await connection.execute(duties.insert(), duty._asdict())


async def swap(database: Database, old: Duty, new: Duty | None) -> bool:
    """Replace or remove a duty, unless someone else has moved it first."""
    statement = duties.delete() if new is None else duties.update().values(new._asdict())
    async with database.write() as connection:
        result = await connection.execute(statement.filter_by(**_identity(old), due=old.due))
    return bool(result.rowcount)


async def cancel(database: Database, duty: Duty) -> None:
    async with database.write() as connection:
        await connection.execute(duties.delete().filter_by(**_identity(duty)))
