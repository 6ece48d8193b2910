"""What the commands that draw a schedule share: the calendar's options, the preview, saving."""

import datetime as dt
import hashlib
import re
from dataclasses import replace
from typing import Annotated, Any

from bot.chat.command import Option
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.commands.choosing import named_division
from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.names import checked_name, find_team, fold
from bot.parsing import read_day, read_time
from bot.views.view import View
from storage.records import Team

LONGEST_GAP = 366
MOST_YEARS = 20
MOST_SKIPPED = 400
MOST_CHOICES = 48
"""Of start times, and of venues."""

Start = Annotated[str | None, Option("The day of the first round: 2026-04-04, or Saturday")]
Every = Annotated[int | None, Option("Days from one round to the next: 7. 0 is all in one day")]
Skip = Annotated[str | None, Option("Days without games: Apr 18, Dec 20 to Jan 3")]
Times = Annotated[str | None, Option("Start times: 9am, 10:30am")]
Venues = Annotated[str | None, Option("Fields, rinks or courts: North Field, South Field")]
Confirm = Annotated[bool, Option("yes saves it without a preview")]

_BETWEEN_DAYS = re.compile(r"[;\n]|,(?! ?\d{4}\b(?![-/.]))| and ")
_THROUGH = re.compile(r" (?:to|through|until|[-–]) |\.\.")


def items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]


def named_teams(context: Context, text: str, division: str) -> list[Team]:
    scope = context.scope(named_division(context, division or None))
    teams = [find_team(name, scope) for name in items(text)]
    for place, team in enumerate(teams):
        if team in teams[:place]:
            raise Refusal(f"{team.name} is in that list twice. Name each once.")
    return teams


def coming_day(context: Context, text: str) -> dt.date:
    day = read_day(text, context.rules, context.answers, ahead=True)
    if abs(day.year - context.today.year) > MOST_YEARS:
        raise Refusal(f"{day} is over {MOST_YEARS} years away. Type it like {context.today}.")
    return day


def calendar_choices(
    context: Context,
    *,
    start: str | None,
    every: int | None,
    skip: str | None,
    times: str | None,
    venues: str | None,
) -> dict[str, Any]:
    """The fields of a Calendar that were given. "none" empties a list."""
    choices: dict[str, Any] = {}
    if start:
        choices["start"] = coming_day(context, start)
    if every is not None:
        if every > LONGEST_GAP:
            raise Refusal(f"every: is in days, up to {LONGEST_GAP}. Weekly is every:7")
        choices["every"] = every
    for name, text, read in (
        ("skip", skip, _days),
        ("times", times, _times),
        ("venues", venues, _venues),
    ):
        if text:
            choices[name] = () if fold(text) == "none" else read(context, text)
    if max(len(choices.get(name, ())) for name in ("times", "venues")) > MOST_CHOICES:
        raise Refusal(f"Give up to {MOST_CHOICES} start times, and as many venues.")
    return choices


def _days(context: Context, text: str) -> tuple[dt.date, ...]:
    days: set[dt.date] = set()
    for span in filter(str.strip, _BETWEEN_DAYS.split(text)):
        ends = [coming_day(context, end) for end in _THROUGH.split(span, maxsplit=1)]
        length = (ends[-1] - ends[0]).days + 1
        if not 0 < length <= MOST_SKIPPED - len(days):
            raise Refusal(
                f"skip: takes up to {MOST_SKIPPED} days, and a span starts with its earlier day: "
                'skip:"Apr 18, Dec 20 to Jan 3"'
            )
        days.update(ends[0] + dt.timedelta(days=offset) for offset in range(length))
    return tuple(sorted(days))


def _times(context: Context, text: str) -> tuple[dt.time, ...]:
    """In a list that ends at 10:30 and rises all the way, 9:00 can only be in the morning."""
    typed = items(text)
    for at in reversed(range(len(typed) - 1)):
        is_before_noon = re.fullmatch(r"(?i)(?:0\d|1[0-2])(?:[:.]\d\d)?|.*am", typed[at + 1])
        if is_before_noon and re.fullmatch(r"[7-9](?:[:.]\d\d)?", typed[at]):
            typed[at] = f"0{typed[at]}"
    return tuple(sorted({read_time(each, context.answers) for each in typed}))


def _venues(context: Context, text: str) -> tuple[str, ...]:
    return tuple({fold(name): name for name in map(checked_name, items(text))}.values())


async def preview_or_save(
    context: Context, change_set: ChangeSet, view: View, *, confirm: bool
) -> Reply:
    """If the draw has changed by the time that Save is pressed, it is previewed again."""
    if change_set.is_empty:
        return Reply.of(
            view, notes=["That is how it stands, so nothing has changed."], private=True
        )
    if not confirm:
        drawn = [game._replace(number=0) for game in change_set.games], view.text()
        key = hashlib.sha256(re.sub(r"#\d+", "", repr(drawn)).encode()).hexdigest()[:16]
        preview = Reply.of(view, title=f"Preview of {view.title}")
        context.answers.confirm(
            f"save:{key}", replace(preview, notes=[*view.notes, "Nothing is saved yet."]), "Save"
        )
    await context.commit(change_set, f"Scheduled {view.title}")
    context.consequences = ()  # The view has them already.
    return Reply.of(view, title=f"Scheduled {view.title}", buttons=[context.undo_button()])
