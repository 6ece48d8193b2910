"""What the league's rules say of a file's results: some are held, and some only look odd."""

import datetime as dt
from collections.abc import Sequence

from bot.files.rows import Remark, Result, Row
from bot.reading import Rules
from bot.reading.outcomes import LIKELY_SCORES
from bot.words import day
from storage.records import Ending, Winner

_OUTLIER = 10
"""So many times the usual winning score is more often a slip of the finger than a rout."""
_FEWEST_FOR_USUAL = 10


def _fault(result: Result, rules: Rules) -> str | None:
    if result.ending is Ending.FORFEIT:
        return "a forfeit needs a winner; add a winner column"
    if result.ending is Ending.SO and rules.shootouts_decide:
        return "a level shootout needs a winner; add the deciding goal, or a winner column"
    return None if rules.ties else "this league has no ties"


def allowed(rows: Sequence[Row], rules: Rules, held: list[Remark]) -> list[Row]:
    kept = []
    tie = Winner.TIE
    for row in rows:
        if row.result.winner is tie and (fault := _fault(row.result, rules)):
            held.append(Remark(row.number, row.sheet, fault))
        else:
            kept.append(row)
    return kept


def doubts(rows: Sequence[Row], every_row: Sequence[Row], rules: Rules) -> list[Remark]:
    """About `rows`, which are saved all the same."""
    likely = LIKELY_SCORES.get(rules.sport) or _usual_scores(every_row)
    today = rules.today + dt.timedelta(days=1)
    found = []
    for number, sheet, _, _, date, (winner, first, second, ending, _, _), _, _, _, _ in rows:
        if first is not None and (first not in likely or second not in likely):
            if ending is not Ending.FORFEIT:
                found.append(Remark(number, sheet, f"{first}-{second} is an unlikely score"))
        elif winner and date and date > today:
            found.append(Remark(number, sheet, f"it has a result, but is dated {day(date)}"))
    return found


def _usual_scores(rows: Sequence[Row]) -> range:
    sample = rows[:: len(rows) // 200 + 1]
    tops = sorted(
        max(r.result.first_score or 0, r.result.second_score or 0)
        for r in sample
        if r.result.winner
    )
    is_known = len(tops) >= _FEWEST_FOR_USUAL
    return range(_OUTLIER * max(tops[len(tops) // 2], 2) if is_known else 10**6)
