"""Finds dates and times in text, and works out what each one means."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from bot.errors import Answers, Refusal
from bot.leagues.reports import Rules
from bot.parsing import calendar_rules
from bot.parsing.tokens import excerpt, tidied
from bot.parsing.vocabulary import NUMBER_WORDS

_NEARBY = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "today": 0, "tonight": 0}
_NEARBY |= {"tomorrow": 1, "day after tomorrow": 2}
_COUNTS = {"a": 1} | {word: count for count, word in enumerate(NUMBER_WORDS, 1)}
_UNIT_DAYS = {"day": 1, "night": 1, "week": 7, "fortnight": 14}
_FIRST_WORDS = (*calendar_rules.MONTHS, *calendar_rules.WEEKDAYS, *_COUNTS, *_NEARBY)
_OPENERS = {word[:3] for word in (*_FIRST_WORDS, "this", "next", "the", "on", "in")}
"""The first letters of every word that can start a date."""
_WRONG_WAY = dt.timedelta(days=45)
"""A date without a year that is this near is taken for this year's, on either side of today."""

_MONTH = rf"(?P<month>{calendar_rules.MONTH_NAME})"
_WEEKDAY = rf"(?P<weekday>{calendar_rules.WEEKDAY_NAME})(?:['’]s)?"
_DAY = r"(?P<day>[0-2]?\d|3[01])(?:st|nd|rd|th)?"
_YEAR = r"(?:,?[ -](?P<year>(?:19|20)\d\d))?"
_PART = r"(?: (?:morning|afternoon|evening|night))?"
_SPAN = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}) (?P<unit>{'|'.join(_UNIT_DAYS)})s?"
_CALENDAR = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:T[\d:]+Z?)?",
    rf"{_MONTH}\.? ?(?:the )?{_DAY}{_YEAR}",
    rf"(?:the )?{_DAY}(?:\.? ?|-| of ){_MONTH}{_YEAR}",
    r"(?P<one>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark)(?P<year>\d{4})",
    r"(?P<one>\d\d?)(?P<mark>[/.])(?P<other>\d\d?)(?P=mark)(?P<year>\d\d)",
    r"(?P<one>\d\d?)/(?P<other>\d\d?)(?!/\d)",
    r"on (?P<one>\d\d?)[-.](?P<other>\d\d?)(?![-.]\d)",
    r"on the (?P<day>\d\d?)(?:st|nd|rd|th)",
)
_RELATIVE = (
    rf"(?:(?P<which>last|this past|this|next) )?{_WEEKDAY}{_PART}",
    rf"(?P<near>{'|'.join(_NEARBY)})(?:['’]s)?{_PART}",
    r"(?P<near>this (?:morning|afternoon|evening))",
    rf"{_SPAN} (?:(?P<ago>ago)|from now)",
    rf"{_SPAN} (?:(?P<ago>ago)|from) (?P<near>today|tonight|tomorrow|yesterday){_PART}",
    rf"{_SPAN} (?:from|(?<=week )on|(?<=weeks )on) (?:this )?{_WEEKDAY}{_PART}",
    rf"in {_SPAN}(?:['’]? time)?",
)
_HALF = r" ?[ap]\.?m"
_MARKED_TIME = rf"\d\d?(?::\d\d(?:{_HALF}|[ap])?|(?:\.\d\d)?{_HALF}|h\d\d)"
_ANY_TIME = rf"(?:{_MARKED_TIME}|\d\d?(?:\.\d\d)?)"
_ZONE = r"(?: [ecmp][sd]?t)?"
_STARTS = (
    rf"{_MARKED_TIME}(?: ?(?:-|to|until|till) ?{_MARKED_TIME})?{_ZONE}",
    rf"\d\d?(?:\.\d\d)?(?:-| to ){_MARKED_TIME}{_ZONE}",
    r"(?:at |12 )noon|(?-i:noon)|midday",
    r"at (?:1?\d|2[0-3])(?:\.[0-5]\d)?(?=$|[,;\n]| at | on )",
)
START = re.compile(rf"(?:{'|'.join(_STARTS)})(?![^\W_])", re.IGNORECASE)
"""When a fixture starts, in forms that a result could have for a score or a name."""
_WHOLE_TIME = re.compile(rf"noon|midday|{_ANY_TIME}\.?", re.IGNORECASE | re.ASCII)
_CLOCK = re.compile(r"(?i)(?P<hour>\d+)(?:[:.h](?P<minute>\d\d))? ?(?P<half>[ap](?=\.?m|\b))?")
_NOON = dt.time(12)
_HOURS = {"morning": range(1, 12), "afternoon": range(12, 19)}
_HOURS |= dict.fromkeys(("evening", "night"), range(16, 24))

DateMatch = re.Match[str]


@cache
def _patterns() -> list[re.Pattern[str]]:
    forms = [*(rf"(?:{_WEEKDAY}\.?,? )?{form}" for form in _CALENDAR), *_RELATIVE]
    return [re.compile(rf"{form}(?![^\W_])", re.IGNORECASE | re.ASCII) for form in forms]


def dates_at(text: str, start: int, key: str) -> Iterator[DateMatch]:
    """Every date that starts with the token `key`, found at `start`."""
    if key.isdigit() or key[:3] in _OPENERS:
        yield from filter(None, (pattern.match(text, start) for pattern in _patterns()))


def read_day(text: str, rules: Rules, answers: Answers, *, ahead: bool = False) -> dt.date:
    """The day that the whole text names. It may lie in the future."""
    text = tidied(text).strip(' \n."')
    for pattern in _patterns():
        if typed := pattern.fullmatch(text):
            return day_of(typed, rules, answers, ahead=ahead)
    raise Refusal(f"I cannot read {excerpt(text)} as a date. Type it like {rules.today}.")


def day_of(typed: DateMatch, rules: Rules, answers: Answers, *, ahead: bool) -> dt.date:
    """The day meant. What is left open is filled from the past, or from the future if `ahead`."""
    parts = {name: part.lower() for name, part in typed.groupdict().items() if part}
    if "day" not in parts and "one" not in parts:
        return rules.today + dt.timedelta(days=_days_away(parts, rules.today, ahead))
    days = list(dict.fromkeys(_calendar_days(parts, rules, ahead)))
    if not days:
        raise Refusal(f"There is no such date as {excerpt(typed[0])}. Type it like {rules.today}.")
    if "weekday" in parts:
        fitting = [
            day for day in days if day.weekday() == calendar_rules.weekday_number(parts["weekday"])
        ]
        if not fitting:
            raise Refusal(f"{excerpt(typed[0])} does not add up: that is {spoken(days[0])}.")
        days = [day for day in fitting if abs(day - rules.today) <= _WRONG_WAY] or fitting
    if len(days) == 1 or rules.date_order:
        return days[0]
    choices = {spoken(day): day.isoformat() for day in days}
    answer = answers.choose(f"date:{typed[0]}", f"Which day is {excerpt(typed[0])}?", choices)
    return dt.date.fromisoformat(answer)


def read_time(text: str, answers: Answers) -> dt.time:
    """The time that the whole text names."""
    if not _WHOLE_TIME.fullmatch(text := tidied(text).strip()):
        raise Refusal(f"I cannot read {excerpt(text)} as a time. Type it like 7:30pm or 19:30.")
    return time_of(text, answers)


def time_of(text: str, answers: Answers, day: str = "") -> dt.time:
    """The time in `at 7:30pm` or `19:30`, or the start of `7-9pm`.

    An early hour with no am or pm is asked about, unless `day` is one like `Friday evening`.
    """
    clocks = list(_CLOCK.finditer(text))
    if not clocks:
        return _NOON
    typed, last = clocks[0], clocks[-1]
    hour, minute, half = int(typed["hour"]), int(typed["minute"] or 0), typed["half"]
    if minute > 59 or any(int(each["hour"]) > (12 if each["half"] else 23) for each in clocks):
        raise Refusal(f"There is no such time as {excerpt(text)}. Type it like 7:30pm or 19:30.")
    if half:
        return dt.time(calendar_rules.hour_in(half, hour), minute)
    if hour > 12 or not hour:
        return dt.time(hour, minute)
    if last["half"]:
        end = calendar_rules.hour_in(last["half"], int(last["hour"]))
        return dt.time((end - (end - hour) % 12) % 24, minute)
    usual = (each for part, hours in _HOURS.items() if part in day.lower() for each in hours)
    if fitting := [each for each in usual if each % 12 == hour % 12]:
        return dt.time(fitting[0], minute)
    if len(typed["hour"]) == 2:
        return dt.time(hour, minute)
    choices = {f"{hour}:{minute:02} {each}m": each for each in "pa"}
    half = answers.choose(f"time:{hour}:{minute}", f"When is {excerpt(text)}?", choices)
    return dt.time(calendar_rules.hour_in(half, hour), minute)


def spoken(day: dt.date) -> str:
    return f"{day:%a} {day.day} {day:%B} {day.year}"


def _days_away(parts: dict[str, str], today: dt.date, ahead: bool) -> int:
    if "count" in parts:
        count = _COUNTS.get(parts["count"]) or int(parts["count"])
        span = count * _UNIT_DAYS[parts["unit"]] * (-1 if "ago" in parts else 1)
        return span + _days_to_named(parts, today, ahead=True)
    return _days_to_named(parts, today, ahead)


def _days_to_named(parts: dict[str, str], today: dt.date, ahead: bool) -> int:
    if "weekday" not in parts:
        return _NEARBY.get(parts.get("near", "today"), 0)
    until = (calendar_rules.weekday_number(parts["weekday"]) - today.weekday()) % 7
    if parts.get("which") == "next":
        return until or 7
    if parts.get("which") in ("last", "this past"):
        return until - 7
    return until if ahead or not until else until - 7


def _calendar_days(parts: dict[str, str], rules: Rules, ahead: bool) -> Iterator[dt.date]:
    """The real days that the numbers can be, the league's own order first."""
    today = rules.today
    if "one" in parts:
        usual = rules.date_order == "dmy"
        one, other = int(parts["one"]), int(parts["other"])
        orders = [
            calendar_rules.month_and_day(one, other, day_first=order)
            for order in (usual, not usual)
        ]
    elif month := parts.get("month"):
        number = int(month) if month.isdigit() else calendar_rules.month_number(month)
        orders = [(number, int(parts["day"]))]
    else:
        day = int(parts["day"])
        shift = (day < today.day) if ahead else -(day > today.day)
        orders = [((today.month - 1 + shift) % 12 + 1, day)]
    for number, day in orders:
        with suppress(ValueError):
            yield dt.date(_year(parts.get("year"), (number, day), today, ahead), number, day)


def _year(typed: str | None, day: calendar_rules.MonthAndDay, today: dt.date, ahead: bool) -> int:
    if typed is not None:
        return calendar_rules.full_year(typed)
    if ahead:
        return calendar_rules.year_on_or_after(day, today - _WRONG_WAY)
    return calendar_rules.year_on_or_before(day, today + _WRONG_WAY)
