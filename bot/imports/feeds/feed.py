"""What every feed declares, and the plain rows that it makes of its publisher's records."""

import datetime as dt
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter, ValidationError

from bot.errors import Refusal
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.fetching import NotFound
from bot.imports.readers.cells.text import is_nothing, quoted, whole_number
from bot.imports.readers.columns import Columns
from bot.imports.readers.extract import Extract
from bot.imports.readers.lists.named_columns import read_list
from bot.imports.readers.rows import RowIssue

T = TypeVar("T")
Record = Mapping[str, str]

SIDES = ("home", "away")
EASTERN = "America/New_York"
FOR_FANS = {"min_games": 1, "reporting": "scorers"}
UNKNOWN_STATUS = "unknown_status"
"""A row's key for a status that its feed does not know. The game is then only a fixture."""


class Wanted(NamedTuple):
    folder: str
    """The address under which the publisher, or a mirror, keeps its files."""
    year: int
    today: dt.date


@dataclass(frozen=True)
class Feed:
    name: str
    title: str
    """Of a league that it sets up."""
    publisher: str
    """A key of Config.feed_folders."""
    credit: str
    settings: Mapping[str, Any]
    download: Callable[[Fetcher, Wanted], Awaitable[Extract]]
    announced: int
    """The first month in which the coming season's schedule may be out."""
    opens: int
    """The month by which it must be."""
    years: int = 1
    """2 for a season that is called 2026-27."""
    named_by_end: bool = False
    """The publisher calls that season 2027."""
    zone: str = EASTERN
    hours: int = 1
    """Between refreshes."""

    def latest_years(self, today: dt.date) -> list[int]:
        """The present season, or between two seasons the coming and the last one."""
        year = today.year + self.named_by_end - (today.month < self.announced)
        return [year, year - 1] if self.announced <= today.month < self.opens else [year]

    def season_name(self, year: int) -> str:
        first = year - self.named_by_end
        return f"{first}-{(first + 1) % 100:02}" if self.years == 2 else str(first)


def cc_by(publisher: str, changes: str = "Filtered") -> str:
    return (
        f"Data: {publisher}, under CC BY 4.0 (creativecommons.org/licenses/by/4.0). "
        f"{changes} and reformatted."
    )


def records(data: bytes, needed: Sequence[str], wanted: Sequence[str] = ()) -> list[Record]:
    """Whole numbers come as 248 in some seasons and as 248.0 in others."""
    found = read_list(data, dict.fromkeys((*needed, *wanted), ()), needed)
    return [
        {name: "" if is_nothing(cell) else whole_number(cell) for name, cell in cells.items()}
        for _, cells in found
    ]


def parsed(data: bytes, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(map(str, fault["loc"])) or "the file"
        raise Refusal(f"The feed's format has changed. In {place[:80]}: {fault['msg']}.") from None


def when(moment: str, zone: str, *, has_time: bool = True) -> str:
    """The date's cell, with the start on the zone's clock. A moment with no zone is on that."""
    try:
        start = dt.datetime.fromisoformat(moment)
    except ValueError:
        raise Refusal(f"The feed's format has changed. It has the date {quoted(moment)}.") from None
    clock = ZoneInfo(zone)
    start = start.astimezone(clock) if start.tzinfo else start.replace(tzinfo=clock)
    is_timed = has_time and ":" in moment
    return start.isoformat(timespec="minutes") if is_timed else start.date().isoformat()


def games_of(rows: Iterable[Record], notes: Sequence[str] = ()) -> Extract:
    """A row's keys are the roles of the plain format. An empty one keeps the others' numbers."""
    rows = list(rows)
    roles = dict.fromkeys(role for row in rows for role in row if role != UNKNOWN_STATUS)
    if not roles:
        raise NotFound("The feed has no games for that season.")
    cells: dict[str, Sequence[str]] = {role: [row.get(role, "") for row in rows] for role in roles}
    held = [
        RowIssue(number, "", f"{_named(row)} has the unknown status {quoted(row[UNKNOWN_STATUS])}")
        for number, row in enumerate(rows, 2)
        if UNKNOWN_STATUS in row
    ]
    return Extract([Columns("", 2, cells)], {}, notes=list(notes), held=held)


def _named(row: Record) -> str:
    return f"{quoted(row['away'])} at {quoted(row['home'])}"
