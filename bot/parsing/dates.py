"""Finds dates in text, and works out which day each one means."""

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
    rf"{_SPAN} (?:(?P<ago>ago)|from (?:now|today))",
    rf"in {_SPAN}(?:['’]? time)?",
)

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
    if text.strip().casefold() in ("noon", "midday"):
        return dt.time(12)
    if not re.fullmatch(r"(?ia)\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\.?)?", text := tidied(text).strip()):
        raise Refusal(f"I cannot read {excerpt(text)} as a time. Type it like 7:30pm or 19:30.")
    return time_of(text, answers)


def time_of(text: str, answers: Answers) -> dt.time:
    """The time in `at 7:30pm` or `19:30`. An early hour with no am or pm is asked about."""
    typed = re.search(r"(?i)(?P<hour>\d+)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap](?=\.?m))?", text)
    assert typed, "the lexicon has found a time in it"
    hour, minute, half = int(typed["hour"]), int(typed["minute"] or 0), typed["half"]
    if minute > 59 or hour > (12 if half else 23):
        raise Refusal(f"There is no such time as {excerpt(text)}. Type it like 7:30pm or 19:30.")
    if not half and len(typed["hour"]) == 1 and hour:
        choices = {f"{hour}:{minute:02} {each}m": each for each in "pa"}
        half = answers.choose(f"time:{hour}:{minute}", f"When is {excerpt(text)}?", choices)
    return dt.time(hour % 12 + 12 * (half.lower() == "p") if half else hour, minute)


def spoken(day: dt.date) -> str:
    return f"{day:%a} {day.day} {day:%B} {day.year}"


def _days_away(parts: dict[str, str], today: dt.date, ahead: bool) -> int:
    if "near" in parts:
        return _NEARBY.get(parts["near"], 0)
    if "count" in parts:
        count = _COUNTS.get(parts["count"]) or int(parts["count"])
        return count * _UNIT_DAYS[parts["unit"]] * (-1 if "ago" in parts else 1)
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
