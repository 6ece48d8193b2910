"""What the league's rules say of a file's results: some are held, and some only look odd."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from bot import limits
from bot.imports.matching.listings import MOST_COMPARED, Listing
from bot.imports.readers.cells.row_result import Result
from bot.imports.readers.rows import GameRow, RowIssue, TeamKey, members_by, numbered_sides
from bot.leagues.same_game import NEAR, has_scores, is_filed_result, results_agree, sides_key
from bot.parsing import Rules
from bot.parsing.outcomes import LIKELY_SCORES
from bot.words import day
from storage.records import Ending, Game, Winner

_OUTLIER = 10
"""So many times the usual winning score is more often a slip of the finger than a rout."""
_FEWEST_FOR_USUAL = 10
_SAMPLE = 200
_WEEK = range(8)


def _fault(result: Result, rules: Rules) -> str | None:
    if result.both_forfeit:
        return None
    if result.ending is Ending.FORFEIT:
        return "a forfeit needs a winner"
    if result.ending is Ending.SO and rules.shootouts_decide:
        return "a level shootout needs a winner"
    return None if rules.ties else "this league has no ties"


def allowed(rows: Sequence[GameRow], rules: Rules) -> tuple[list[GameRow], list[GameRow]]:
    """The rows that can be saved, and those that lack the winner which the league needs."""
    kept: list[GameRow] = []
    undecided: list[GameRow] = []
    tie = Winner.TIE
    for row in rows:
        is_undecided = row.result.winner is tie and _fault(row.result, rules)
        (undecided if is_undecided else kept).append(row)
    return kept, undecided


def unsettled(
    undecided: Sequence[GameRow],
    numbers: Mapping[TeamKey, int],
    unmatched: Sequence[Listing],
    rules: Rules,
) -> list[RowIssue]:
    """Few can edit a source's export, so a winner typed in chat settles such a row for good."""
    decided = Counter(
        old.meeting
        for old in unmatched
        if len(old.game.sides) == 2 and old.game.winner not in (None, Winner.TIE)
    )
    held = []
    for row, sides in zip(undecided, numbered_sides(undecided, members_by(numbers)), strict=True):
        meeting = row.date, sides_key(sides)
        if decided[meeting]:
            decided[meeting] -= 1
            continue
        fault = f"{_fault(row.result, rules)} ({_named(row)})"
        reason = f"{fault}; mend the row, or use /result with its date"
        held.append(RowIssue(row.number, row.sheet, reason))
    return held


def _named(row: GameRow) -> str:
    """For someone who has the reply before them, and not the file."""
    return f"{row.first.name} and {row.second.name}{f', {day(row.date)}' if row.date else ''}"


def taken_for(row: GameRow, stored: Game) -> RowIssue:
    when = f" of {day(stored.date)}" if stored.date else ""
    reason = (
        f"taken to be #{stored.number}{when}, which has the same result ({_named(row)}). "
        "If it is another game, add it with /result and its date"
    )
    return RowIssue(row.number, row.sheet, reason)


def emptied(row: GameRow, stored: Game) -> RowIssue:
    reason = f"it has no result now ({_named(row)}), but #{stored.number} counts until you /void it"
    return RowIssue(row.number, row.sheet, reason)


def oddities(rows: Sequence[GameRow], every_row: Sequence[GameRow], rules: Rules) -> list[RowIssue]:
    """About `rows`, which are saved all the same."""
    likely = LIKELY_SCORES.get(rules.sport) or _usual_scores(every_row)
    today = rules.today + dt.timedelta(days=1)
    low, high, found = likely.start, likely.stop, []
    for row in rows:
        result = row.result
        first, second = result.first_score, result.second_score
        if first is not None and not (low <= abs(first) < high and low <= abs(second or 0) < high):
            if result.ending is not Ending.FORFEIT:
                found.append(
                    RowIssue(row.number, row.sheet, f"{first}-{second} is an unlikely score")
                )
        elif result.winner and row.date and row.date > today:
            reason = f"it has a result, but is dated {day(row.date)}"
            found.append(RowIssue(row.number, row.sheet, reason))
    return found


def _usual_scores(rows: Sequence[GameRow]) -> range:
    sample = rows[:: len(rows) // _SAMPLE + 1]
    tops = sorted(
        int(max(abs(r.result.first_score or 0), abs(r.result.second_score or 0)))
        for r in sample
        if r.result.winner and not r.order
    )
    is_known = len(tops) >= _FEWEST_FOR_USUAL
    return range(_OUTLIER * max(tops[len(tops) // 2], 2) if is_known else limits.SCORE + 1)


def possible_repeats(
    new: Sequence[tuple[GameRow, Game]], unmatched: Sequence[Listing], other_weeks: Container[int]
) -> Iterator[RowIssue]:
    """Rows that are too unlike a stored result to be asked about, but may be it with a slip."""
    results = defaultdict(list)
    for listing in unmatched:
        if listing.is_played:
            results[listing.sides].append(listing.game)
    for row, game in new if results else ():
        for old in reversed(results.get(sides_key(game.sides), [])[-MOST_COMPARED:]):
            if game.is_played and _may_repeat(game, old, old.number in other_weeks):
                how = "played" if is_filed_result(old) else "typed"
                when = f"{how} on {day(old.date)}" if old.date else "undated"
                score = "the same" if results_agree(game, old) else "another"
                reason = (
                    f"if this is #{old.number}, {when}, with {score} result, it counts twice "
                    f"({_named(row)}). Then use /void {old.number}"
                )
                yield RowIssue(row.number, row.sheet, reason)
                break


def _may_repeat(new: Game, old: Game, is_of_other_week: bool) -> bool:
    later = (old.date - new.date).days if old.date and new.date else None
    if later in _WEEK and not is_filed_result(old):
        return True
    reach = NEAR.days if is_of_other_week else _WEEK[-1]
    return abs(later or 0) <= reach and has_scores(new) and results_agree(new, old)


def still_counted(
    called_off: Sequence[tuple[GameRow, Game]], unmatched: Sequence[Listing]
) -> Iterator[RowIssue]:
    """No import deletes a result, so a person has to."""
    played = {old.meeting: old.number for old in unmatched if old.is_played}
    for row, game in called_off:
        if number := played.get((game.date, sides_key(game.sides))):
            reason = f"it is cancelled, but its result counts until you /void {number}"
            yield RowIssue(row.number, row.sheet, reason)
