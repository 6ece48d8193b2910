"""Many records in and out, a column at a time, which is far quicker than a row at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from storage.records import records_of
from storage.schema import GameSides, Typed, columns

R = TypeVar("R")

SINGLY_COSTS = 50
"""How many times as long a record takes when it is made alone."""
BATCH_ROWS = 2_000
"""Small enough that one batch does not hold the GIL for long."""
_SIDES = TypeAdapter(tuple[tuple[tuple[int, ...], Any, Any], ...]).serializer


def insert(
    connection: sa.Connection, table: sa.Table, records: Sequence[Any], shared: dict[str, Any]
) -> None:
    for start in range(0, len(records), BATCH_ROWS):
        batch = records[start : start + BATCH_ROWS]
        values = dict(zip(batch[0]._fields, zip(*batch, strict=True), strict=True))
        values |= {name: (value,) * len(batch) for name, value in shared.items()}
        # sqlite3 is slow to bind a NULL, so empty columns stay out.
        filled = [c for c in table.c if not _is_empty(values[c.name])]
        cells = [_encoded(column, values[column.name], connection.dialect) for column in filled]
        names = tuple(column.name for column in filled)
        _insert_rows(connection, table, names, list(zip(*cells, strict=True)))


def _insert_rows(
    connection: sa.Connection, table: sa.Table, names: tuple[str, ...], rows: list[Sequence[Any]]
) -> None:
    """Values as the driver takes them, by the engine's quickest way in."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(_insertion(table, names, connection.dialect), rows)
    else:
        from storage.postgres import copy_rows

        copy_rows(connection.connection.driver_connection, table.name, names, rows)


@lru_cache(maxsize=128)
def _insertion(table: sa.Table, names: tuple[str, ...], dialect: sa.Dialect) -> str:
    return str(table.insert().compile(dialect=dialect, column_keys=list(names)))


class Cells(dict[str, list[Any]]):
    """By field, as JSON has them. A field's text is parsed when it is first asked for."""

    def __init__(self, texts: Mapping[str, str | None]) -> None:
        self._texts = texts

    def __missing__(self, field: str) -> list[Any]:
        return self.setdefault(field, from_json(self.text(field)))

    def text(self, field: str) -> bytes:
        return (self._texts[field] or "[]").encode()


class Loaded(Mapping[int, R]):
    """Numbered records as they were read, in columns.

    Making records takes longer than reading them, and most commands need few. So each is made when
    it is first asked for, until so many have been that it pays to make all at once.
    """

    def __init__(self, record: type[R], fields: Sequence[sa.Column[Any]], cells: Cells) -> None:
        self.cells = cells
        """Empty once every record is made."""
        self._record, self._fields = record, fields
        self._rows = {number: row for row, number in enumerate(cells["number"])}
        self._made: dict[int, R] = {}

    def __getitem__(self, number: int) -> R:
        cells = self.cells  # Another thread may be about to make them all.
        if number not in self._made:
            row = self._rows[number]
            if len(self._made) * SINGLY_COSTS < len(self._rows):
                (self._made[number],) = self._records(cells, slice(row, row + 1))
            else:
                self._made = dict(zip(self._rows, self._records(cells, slice(None)), strict=True))
                self.cells = Cells({})
        return self._made[number]

    def _records(self, cells: Cells, rows: slice) -> Iterator[R]:
        decoded = (_decoded(column, cells[column.name][rows]) for column in self._fields)
        return records_of(self._record, *decoded)

    def __contains__(self, number: object) -> bool:
        return number in self._rows

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def select(
    connection: sa.Connection, table: sa.Table, record: Any, *wanted: sa.ColumnElement[bool]
) -> Loaded[Any]:
    """Each column comes as one JSON array, in the same order."""
    fields = columns(table, record)
    texts = connection.execute(_arrays(table, record, connection.dialect).where(*wanted)).one()
    return Loaded(record, fields, Cells(dict(zip(record._fields, texts, strict=True))))


@lru_cache(maxsize=16)
def _arrays(table: sa.Table, record: Any, dialect: sa.Dialect) -> sa.Select[Any]:
    return sa.select(*(_as_array(column, dialect) for column in columns(table, record)))


def _is_empty(values: Sequence[Any]) -> bool:
    return values[0] is None and values.count(None) == len(values)


def _encoded(column: sa.Column[Any], values: Sequence[Any], dialect: sa.Dialect) -> Iterable[Any]:
    if isinstance(column.type, GameSides):  # Told their shape, named tuples are quick to write.
        return map(bytes.decode, map(_SIDES.to_json, values))
    if _is_json(column):
        return [None if value is None else to_json(value).decode() for value in values]
    return _each_once(column.type.dialect_impl(dialect).bind_processor(dialect), values)


def _as_array(column: sa.Column[Any], dialect: sa.Dialect) -> sa.ColumnElement[Any]:
    if dialect.name == "postgresql":
        return sa.cast(sa.func.json_agg(column), sa.Text)
    if _is_json(column):  # Its text is JSON already, and SQLite would read each before joining.
        joined = sa.func.group_concat(sa.func.ifnull(column, sa.text("'null'")), type_=sa.Text)
        return "[" + joined + "]"
    return sa.func.json_group_array(column)


def _decoded(column: sa.Column[Any], values: list[Any]) -> Iterable[Any]:
    if isinstance(column.type, Typed):
        return column.type.rebuilt(values)
    return _each_once(_reader(column), values)


@cache
def _reader(column: sa.Column[Any]) -> Callable[[Any], Any] | None:
    kind: Any = column.type.python_type
    return None if kind in (int, str) else TypeAdapter(kind | None).validate_python


def _is_json(column: sa.Column[Any]) -> bool:
    return isinstance(column.type, sa.JSON | Typed)


def _each_once(convert: Callable[[Any], Any] | None, values: Sequence[Any]) -> Iterable[Any]:
    if convert is None:
        return values
    return map({value: convert(value) for value in set(values)}.__getitem__, values)
