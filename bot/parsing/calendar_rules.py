"""What a written date leaves open, settled the same way for typed text and for files."""

import datetime as dt

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTH_NAME = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
WEEKDAY_NAME = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_EARLIEST_SHORT_YEAR = 1969
"""As in POSIX, two digits stand for the hundred years that start here."""

MonthAndDay = tuple[int, int]


def month_number(name: str) -> int:
    """January is 1."""
    return MONTHS.index(name[:3].lower()) + 1


def weekday_number(name: str) -> int:
    """Monday is 0, as in `date.weekday`."""
    return WEEKDAYS.index(name[:3].lower())


def hour_in(half: str, hour: int) -> int:
    """On the 24-hour clock. `half` is the a of am or the p of pm."""
    return hour % 12 + 12 * (half.lower() == "p")


def full_year(digits: str) -> int:
    if len(digits) > 2:
        return int(digits)
    return _EARLIEST_SHORT_YEAR + (int(digits) - _EARLIEST_SHORT_YEAR) % 100


def month_and_day(first: int, second: int, *, day_first: bool) -> MonthAndDay:
    return (second, first) if day_first else (first, second)


def possible_orders(first: int, second: int) -> set[bool]:
    """The values of `day_first` under which two numbers can be a month and a day."""
    return {
        day_first
        for day_first in (False, True)
        if min(first, second) > 0 and month_and_day(first, second, day_first=day_first)[0] <= 12
    }


def year_on_or_before(day: MonthAndDay, latest: dt.date) -> int:
    """The year of a date that has none, where it looks back."""
    return latest.year - (day > (latest.month, latest.day))


def year_on_or_after(day: MonthAndDay, earliest: dt.date) -> int:
    """The year of a date that has none, where it looks ahead."""
    return earliest.year + (day < (earliest.month, earliest.day))
