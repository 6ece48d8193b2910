"""Reading the audit log."""

from typing import Any

import sqlalchemy as sa

from storage.database import Database
from storage.records import ROLLBACK, Change, Revision, Usage
from storage.schema import changes, columns, games, revisions

_CHANGES = sa.select(*columns(changes, Change))
_BY_EVENT = _CHANGES.filter_by(workspace=sa.bindparam("workspace"), event=sa.bindparam("event"))
_TEAMS_ADDED = sa.select(
    sa.func.sum(changes.c.teams_added).filter(changes.c.author == sa.bindparam("author")),
    sa.func.sum(changes.c.teams_added),
).where(
    changes.c.workspace == sa.bindparam("workspace"),
    changes.c.time > sa.bindparam("since"),
    sa.text("teams_added > 0"),  # Spelt as in its index, which is otherwise not used.
)


async def _first(database: Database, query: sa.Executable, **values: Any) -> Change | None:
    rows = await database.look_up(query, **values)
    return Change(*rows[0]) if rows else None


async def by_event(database: Database, workspace: str, event: str) -> Change | None:
    return await _first(database, _BY_EVENT, workspace=workspace, event=event)


async def by_number(database: Database, league: int, number: int) -> Change | None:
    return await _first(database, _CHANGES.filter_by(league=league, number=number))


async def latest_by(database: Database, league: int, author: str, count: int) -> list[Change]:
    """The author's changes that still stand, newest first. Of undos, only a rollback is one."""
    query = (
        _CHANGES.filter_by(league=league, author=author, undone=False)
        .where(changes.c.undoes.is_(None) | (changes.c.command == ROLLBACK))
        .order_by(changes.c.number.desc())
        .limit(count)
    )
    return [Change(*row) for row in await database.rows(query)]


async def standing_by(database: Database, league: int, author: str) -> list[Change]:
    """Oldest first, without those that they have undone, and without the undoing of those."""
    own = sa.select(changes.c.number).filter_by(league=league, author=author).correlate(None)
    query = _CHANGES.filter_by(league=league, author=author, undone=False).where(
        changes.c.undoes.is_(None) | changes.c.undoes.not_in(own)
    )
    return [Change(*row) for row in await database.rows(query.order_by(changes.c.number))]


async def authors(database: Database, league: int) -> list[tuple[str, str]]:
    """Each id with each name that it has gone by."""
    query = sa.select(changes.c.author, changes.c.author_name).filter_by(league=league).distinct()
    return [(row.author, row.author_name) for row in await database.rows(query)]


async def teams_added(database: Database, workspace: str, author: str, since: float) -> Usage:
    (row,) = await database.rows(_TEAMS_ADDED, workspace=workspace, author=author, since=int(since))
    return Usage(*(count or 0 for count in row))


async def games_added_by(
    database: Database, league: int, season: int, author: str
) -> dict[int, list[int]]:
    """Under the number of the change that added them."""
    own = sa.select(changes.c.number).filter_by(league=league, author=author)
    query = sa.select(games.c.added_in, games.c.number).filter_by(league=league, season=season)
    added: dict[int, list[int]] = {}
    for row in await database.rows(query.where(games.c.added_in.in_(own))):
        added.setdefault(row.added_in, []).append(row.number)
    return added


async def that_added(database: Database, league: int, game: int) -> Change | None:
    added_in = sa.select(games.c.added_in).filter_by(league=league, number=game)
    return await _first(
        database, _CHANGES.filter_by(league=league, number=added_in.scalar_subquery())
    )


async def games_added(database: Database, league: int, change: Change) -> list[int]:
    query = (
        sa.select(games.c.number)
        .filter_by(league=league, season=change.season, added_in=change.number)
        .where(games.c.changed_in >= change.number)
        .order_by(games.c.number)
    )
    return [row.number for row in await database.rows(query)]


async def revised(
    database: Database, league: int, *, since: int = 0, game: int | None = None
) -> list[tuple[Change, Revision]]:
    """What the changes from `since` on have altered, oldest first; or only what touched a game."""
    query = (
        _CHANGES.add_columns(*columns(revisions, Revision))
        .join(
            revisions,
            (revisions.c.league == changes.c.league) & (revisions.c.change == changes.c.number),
        )
        .where(revisions.c.league == league, revisions.c.change >= since)
        .order_by(revisions.c.change, revisions.c.number)
    )
    if game is not None:
        query = query.where(revisions.c.kind == "game", revisions.c.number == game)
    split = len(Change._fields)
    return [(Change(*row[:split]), Revision(*row[split:])) for row in await database.rows(query)]
