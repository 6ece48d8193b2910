"""Taking back all of one person's changes: the preview, and what was done."""

from collections.abc import Sequence

from bot.leagues.rollback import Rollback
from bot.views.view import View
from bot.words import counted

MOST_LINES = 8
LONGEST_LINE = 200


def rollback_summary(plan: Rollback, name: str) -> str:
    return f"Took back {counted(len(plan.changes), 'change')} by {name}"


def rollback_preview(plan: Rollback, name: str, requests: int) -> View:
    notes = what_stays(plan)
    if requests:
        notes.append(f"It also rejects their {_requests(requests)}.")
    if plan.changes:
        notes.append("/undo brings the changes back.")
    return View(
        f"Take back {counted(len(plan.changes), 'change')} by {name}?",
        [_lines([change.summary for change in plan.changes])],
        notes,
    )


def cleared(name: str, requests: int) -> str:
    return f"Cleared {_requests(requests) if requests else 'the open questions'} of {name}."


def what_stays(plan: Rollback) -> list[str]:
    notes = []
    if later := [f"{change.summary} ({change.author_name})" for change in plan.built_on]:
        notes.append(f"What these later changes touch stays as it is:\n{_lines(later)}")
    if final := [change.summary for change in plan.final]:
        notes.append(f"These cannot be taken back this way, and stay:\n{_lines(final)}")
    if plan.elsewhere:
        changes = counted(plan.elsewhere, "change")
        notes.append(f"Other seasons hold {changes} of theirs. To take those back, add season:")
    return notes


def _requests(count: int) -> str:
    return counted(count, "waiting request")


def _lines(lines: Sequence[str]) -> str:
    shown = [line[:LONGEST_LINE] for line in lines[:MOST_LINES]]
    more = len(lines) - len(shown)
    return "\n".join([*shown, f"and {more:,} more"] if more else shown)
