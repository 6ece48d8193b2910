"""When each game starts. A time that cannot be placed is asked about, or named."""

import datetime as dt
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from bot.imports.readers.cells.date_cells import Dates
from bot.imports.readers.cells.row_result import Result
from bot.imports.readers.cells.text import plain, quoted
from bot.imports.readers.columns import Columns
from bot.imports.readers.games.row_doubts import remembered
from bot.imports.readers.rows import FileContents, Hints
from bot.parsing.calendar_rules import hour_in
from bot.words import listed

_CLOCK = re.compile(
    r"(?<![\d:])(?P<hour>\d\d?)(:(?P<minute>\d\d)(:00(\.0+)?)?)? ?((?P<half>[ap])\.?m?\.?)?$"
)
_BY_A_PROGRAM = re.compile(r"\dt\d|:\d\d:")
"""An ISO date and time, or one with seconds."""
_MIDNIGHT = dt.time()
"""How programs write a time that is not known."""
_EVENINGS, _ALL_DAY, _MORNINGS = 12, 8, 1
"""The first of the twelve hours in which a league may play."""
_MORNING_STARTS = range(6, 12)
_LEAVE_OUT = "none"


def read_starts(
    columns: Columns, dates: Dates, results: Sequence[object], hints: Hints, contents: FileContents
) -> Sequence[dt.time | None]:
    """From the date's cell if that has a zone, or else from whichever cell has a time."""
    has_own_column = not dates.has_times and any(columns["time"])
    cells = columns["time" if has_own_column else "date"]
    texts = {cell: plain(cell) for cell in set(cells) if has_own_column or _may_have_time(cell)}
    starts: dict[str, dt.time | None] = {}
    bare: dict[str, dt.time] = {}
    has_24_hours = _has_24_hours(texts.values())
    for cell, text in texts.items():
        with suppress(ValueError, OverflowError):
            clock = _CLOCK.search(text)
            if moment := dates.moment(text):
                starts[cell] = moment.time() if dates.has_times or has_own_column else None
            elif clock and clock["half"]:
                hour = hour_in(clock["half"], int(clock["hour"]))
                starts[cell] = dt.time(hour, int(clock["minute"] or 0))
            elif clock and clock["minute"]:
                start = dt.time(int(clock["hour"]), int(clock["minute"]))
                if start == _MIDNIGHT:
                    starts[cell] = None
                else:
                    (starts if has_24_hours else bare)[cell] = start
    # Only of a game still to come is the time worth a question.
    rows = zip(cells, results, strict=True) if bare else ()
    if any(cell in bare and result == Result() for cell, result in rows):
        starts |= _asked(bare, hints, contents)
    left_out = [cell for cell in (texts if has_own_column else bare) if cell not in starts]
    if timed := sorted(cell for cell in left_out if any(map(str.isdigit, cell))):
        times = listed(map(quoted, timed), 3)
        contents.notes.append(f"Start times left out: {times}. Write them as 7:30pm or 19:30.")
    return list(map(starts.get, cells)) if starts else [None] * len(cells)


def _may_have_time(date: str) -> bool:
    return ":" in date or date.endswith(("m", "M"))


def _has_24_hours(texts: Collection[str]) -> bool:
    """A bare 7:30 may be in the evening. 19:30 or 07:30 settles it, but 10:30 does not."""
    clocks = filter(None, map(_CLOCK.search, texts))
    bare = [clock for clock in clocks if clock["minute"] and not clock["half"]]
    hours = {clock["hour"] for clock in bare}
    is_padded = all(len(hour) == 2 for hour in hours) and any(
        clock["hour"].startswith("0") or _BY_A_PROGRAM.search(clock.string) for clock in bare
    )
    return any(int(hour) > 12 for hour in hours) or is_padded or hours == {"12"}


def _asked(
    bare: Mapping[str, dt.time], hints: Hints, contents: FileContents
) -> Mapping[str, dt.time | None]:
    """The league keeps the answer for files with the same hours."""
    hours = sorted({start.hour for start in bare.values()})
    key = f"hours:{','.join(map(str, hours))}"
    shortest_day = min(_MORNING_STARTS, key=lambda first: max((h - first) % 12 for h in hours))
    choices: dict[str, str] = {}
    for first in (_EVENINGS, shortest_day, _ALL_DAY, _MORNINGS):
        starts = sorted(_from_hour(first, start) for start in bare.values())
        span = " to ".join(dict.fromkeys(map(_spoken, (starts[0], starts[-1]))))
        choices.setdefault(span, str(first))
    choices["Leave the times out"] = _LEAVE_OUT
    if hints.unattended and not any(agreed.startswith(f"{key}:") for agreed in hints.agreed):
        return {}
    prompt = f"Start times such as {quoted(min(bare))} have no am or pm. When are the games?"
    answer = remembered(key, prompt, choices, hints, contents)
    if answer == _LEAVE_OUT:
        return dict.fromkeys(bare)
    return {cell: _from_hour(int(answer), start) for cell, start in bare.items()}


def _from_hour(first: int, start: dt.time) -> dt.time:
    return start.replace(hour=first + (start.hour - first) % 12)


def _spoken(start: dt.time) -> str:
    return f"{start.hour % 12 or 12}:{start.minute:02} {'am' if start.hour < 12 else 'pm'}"
