"""Dates, with the order of day and month settled once for a whole column."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import pairwise

from bot.imports.readers.cells.text import Unreadable, is_nothing, plain, quoted, read_column
from bot.parsing import calendar_rules

_ISO = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?:\.0)?$")
_NUMERIC = re.compile(r"(\d\d?) ?[-/.] ?(\d\d?)(?: ?[-/.] ?(\d{4}|\d\d)|\.)?(?![\d/.:-])")
_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")
_UNIX = re.compile(r"(1\d{9})(\d{3}|\.\d+)?")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[t ](\d\d:\d\d)[\d:.]* ?(z|utc|[+-]\d\d(:?\d\d)?)")
_WEEKDAY = re.compile(rf"^\(?({'|'.join(calendar_rules.WEEKDAYS)})[a-z]*[.,)]* ?")
_CLOCK_FIRST = re.compile(r"^\d\d? ?: ?\d\d( ?[ap]m)?[ ,-]+(?=.*[a-z]{3})")
_CLOCK_AND_ASIDES = re.compile(r"(\bat )?\b\d\d?(:\d\d| ?[ap]m\b).*|\(.*")
_MONTH = re.compile("|".join(calendar_rules.MONTHS))
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
_YEARS = range(1850, 2200)
_NO_YEAR = 4
"""A leap year that stands in until the column's years are worked out."""


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def looks_like_date(cell: str) -> bool:
    text = _WEEKDAY.sub("", plain(cell))
    numeric = _NUMERIC.match(text)
    named = _MONTH.search(text) and re.fullmatch(
        r"(\d\d?\w{0,2}\W+[a-z]+|[a-z]+\W+\d\d?)\b.*", text
    )
    return bool((numeric and numeric[3]) or named or (_ISO.match(text) and not text.isdigit()))


class Dates:
    """Reads the date columns of one file. `ask` is given a date that could be read both ways."""

    def __init__(
        self, cells: Iterable[str], zone: dt.tzinfo, ask: Callable[[str], DateOrder]
    ) -> None:
        self.zone = zone
        texts = [_WEEKDAY.sub("", plain(cell)) for cell in dict.fromkeys(cells)]
        numeric = [
            match for text in texts if not _ISO.match(text) if (match := _NUMERIC.match(text))
        ]
        self.year_first = _has_short_year_first(numeric)
        self.order = DateOrder.MONTH_FIRST if self.year_first else _order(numeric, ask)
        # Midnight on every row is a plain date that a program has stamped as UTC.
        self.has_times = any((at := _MOMENT.fullmatch(text)) and at[1] != "00:00" for text in texts)

    def read(self, cells: Sequence[str]) -> list[dt.date | Unreadable | None]:
        return read_column(self._date, cells)

    def moment(self, text: str) -> dt.datetime | None:
        if not (match := _MOMENT.fullmatch(text)):
            return None
        moment = dt.datetime.fromisoformat(text[:16].upper() + match[2].replace("utc", "z").upper())
        local = moment.astimezone(self.zone)
        # A league that has set no zone is on UTC, and then the file's own clock is nearer.
        return moment if local.tzname() == "UTC" else local

    def _date(self, cell: str) -> dt.date | None:
        if is_nothing(cell):
            return None
        with suppress(ValueError, OverflowError):
            date = self._parse(_WEEKDAY.sub("", _CLOCK_FIRST.sub("", plain(cell))))
            if date.year in _YEARS or date.year == _NO_YEAR:
                return date
        raise Unreadable(f"cannot read the date {quoted(cell)}; write it as 2026-03-09")

    def _parse(self, text: str) -> dt.date:
        if moment := self.has_times and self.moment(text):
            return moment.date()
        if match := _ISO.match(text):
            return dt.date(*(int(part) for part in match.groups() if part))
        if _SERIAL.fullmatch(text):
            return _SPREADSHEET_EPOCH + dt.timedelta(days=int(float(text)))
        if match := _UNIX.fullmatch(text):
            return dt.datetime.fromtimestamp(int(match[1]), self.zone).date()
        if match := _NUMERIC.match(text):
            first, second, year = match.groups()
            if self.year_first and year:
                first, second, year = second, year, first
            day_first = self.order is DateOrder.DAY_FIRST
            month, day = calendar_rules.month_and_day(int(first), int(second), day_first=day_first)
            return dt.date(calendar_rules.full_year(year) if year else _NO_YEAR, month, day)
        return _with_month_name(_CLOCK_AND_ASIDES.sub("", text))


def _with_month_name(text: str) -> dt.date:
    from dateutil import parser

    numbers = re.findall(r"\d+", text)
    if not _MONTH.search(text) or all(len(number) > 2 for number in numbers):
        raise ValueError(text)
    default = dt.datetime(_NO_YEAR, 1, 1, tzinfo=dt.UTC)
    return parser.parse(text, default=default, ignoretz=True).date()


def _has_short_year_first(dates: Sequence[re.Match[str]]) -> bool:
    """24-10-04 to 24-10-27 are days of one month, and not the 24th of October in many years."""
    if not dates or any(len(date[3] or "") != 2 or len(date[1]) != 2 for date in dates):
        return False
    return len({date[1] for date in dates}) <= 2 < len({date[3] for date in dates})


def _order(dates: Sequence[re.Match[str]], ask: Callable[[str], DateOrder]) -> DateOrder:
    orders = [calendar_rules.possible_orders(int(date[1]), int(date[2])) for date in dates]
    day_first, month_first = {True} in orders, {False} in orders
    if day_first != month_first:
        return DateOrder.DAY_FIRST if day_first else DateOrder.MONTH_FIRST
    for date, possible in zip(dates, orders, strict=True):
        if len(possible) == 2 and int(date[1]) != int(date[2]):
            return ask(date[0])
    return ask(dates[0][0]) if day_first else DateOrder.MONTH_FIRST


def lacks_year(date: object) -> bool:
    return isinstance(date, dt.date) and date.year == _NO_YEAR


def with_years(dates: Iterable[dt.date], latest_start: dt.date) -> dict[dt.date, dt.date]:
    """Years for dates that have none. The season starts after the longest break in the calendar."""
    days = sorted(set(dates))
    breaks = [((later - day).days % 366, later) for day, later in pairwise([days[-1], *days])]
    start = max(breaks)[1]
    year = calendar_rules.year_on_or_before((start.month, start.day), latest_start)
    return {
        day: dt.date(year + (day < start), day.month, 1) + dt.timedelta(days=day.day - 1)
        for day in days
    }
