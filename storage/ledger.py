"""The one way in which a league changes: a transaction that holds its own audit entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import sqlalchemy as sa

from storage import jobs, schema
from storage.bulk import BATCH_ROWS, insert
from storage.database import Database
from storage.errors import Stale, Withdrawn
from storage.league_records import League
from storage.records import Binding, Change, Game, Job, Revision, Team


@dataclass(frozen=True)
class LedgerEntry:
    league: League
    """As it is to be, with `version` one past the stored one."""
    change: Change
    new_teams: Sequence[Team] = ()
    new_games: Sequence[Game] = ()
    changed_teams: Sequence[Team] = ()
    changed_games: Sequence[Game] = ()
    revisions: Sequence[Revision] = ()
    bindings: Sequence[Binding] = ()
    released_channels: Sequence[str] = ()
    jobs: Sequence[Job] = ()
    undone: Sequence[int] = ()
    """The changes that it takes back."""
    redone: Sequence[int] = ()
    """The changes that it lets stand again."""


_ADVANCE = schema.leagues.update().where(
    schema.leagues.c.id == sa.bindparam("league"),
    schema.leagues.c.version == sa.bindparam("expected"),
)


async def commit(
    database: Database, entry: LedgerEntry, *, prompt: str = "", rebinds: bool = True
) -> League:
    """Store all of the entry or, raising Stale or Withdrawn, none of it.

    It uses up `prompt`, the token of the question that led to it, so that an approval and a
    rejection cannot both succeed. Unless it `rebinds`, its channels must still be free.
    """

    def store(connection: sa.Connection) -> League:
        league = _save_league(connection, entry.league)
        if prompt:
            used = connection.execute(schema.prompts.delete().filter_by(token=prompt))
            if not used.rowcount:
                raise Withdrawn
        change = entry.change.number
        row = {"league": league.id}
        changed = {**row, "changed_in": change}
        audit = {**row, "workspace": league.workspace}
        insert(connection, schema.changes, [entry.change], audit)
        insert(connection, schema.teams, entry.new_teams, changed)
        insert(connection, schema.games, entry.new_games, {**changed, "added_in": change})
        insert(connection, schema.revisions, entry.revisions, {**row, "change": change})
        _update(connection, schema.teams, entry.changed_teams, league)
        _update(connection, schema.games, entry.changed_games, league)
        for binding in entry.bindings:
            _bind(connection, league, binding, rebinds)
        for channel in entry.released_channels:
            connection.execute(schema.bindings.delete().filter_by(**row, channel=channel))
        for job in entry.jobs:
            jobs.put(connection, job._replace(league=league.id))
        if entry.undone:
            undone = schema.changes.update().filter_by(**row, number=sa.bindparam("which"))
            marks = [{"which": number, "undone": True} for number in entry.undone]
            marks += [{"which": number, "undone": False} for number in entry.redone]
            connection.execute(undone, marks)
        return league

    return await database.write(store)


def _save_league(connection: sa.Connection, league: League) -> League:
    values = league._asdict()
    del values["id"]
    if not league.id:
        added = connection.execute(schema.leagues.insert().returning(schema.leagues.c.id), values)
        return league._replace(id=added.scalar_one())
    expected = {"league": league.id, "expected": league.version - 1}
    if not connection.execute(_ADVANCE, values | expected).rowcount:
        raise Stale
    return league


def _in_batches(
    connection: sa.Connection, statement: sa.Executable, rows: Iterable[dict[str, Any]]
) -> None:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_ROWS)):
        connection.execute(statement, batch)


def _update(
    connection: sa.Connection, table: sa.Table, records: Sequence[Team | Game], league: League
) -> None:
    if records:
        statement = table.update().filter_by(league=league.id, number=sa.bindparam("which"))
        rows = (
            record._asdict() | {"which": record.number, "changed_in": league.version}
            for record in records
        )
        _in_batches(connection, statement, rows)


def _bind(connection: sa.Connection, league: League, binding: Binding, rebinds: bool) -> None:
    place = {"workspace": league.workspace, "channel": binding.channel}
    if rebinds:
        connection.execute(schema.bindings.delete().filter_by(**place))
    connection.execute(
        schema.bindings.insert().values(**place, league=league.id, division=binding.division)
    )
