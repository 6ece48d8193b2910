"""Finds the columns that are not read, yet look as if they bear on some games' results."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.imports.readers.cells.keywords import (
    TELLING_WORDS,
    UNCLEAR_NOTE,
    Progress,
    flag_of,
    keyword_in,
    progress_of,
    special_ending,
)
from bot.imports.readers.cells.score_cells import has_pair, is_number
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.columns import UnreadColumn
from bot.imports.readers.sheets.column_detection import Sheet

_ENDING = re.compile(r"penalt|shootout|overtime|extratime|tiebreak|superover|(home|away)a?et$")
_FATE = re.compile(
    r"forfeit|walkover|cancel|abandon|postpon|void|disqualif|^dq|retire|awarded|annul|delet|default"
    r"|^(game|match|result|fixture|event)(status|state)|^status|islive|inprogress|unfinished|suspend"
    r"|^(count|times)$"
)
_HARMLESS = re.compile(
    r"min|(?<!vo)id$|url|link|date|prob|pct|odds|yard|weather|ticket|draw|^tied?$"
)


def unread_columns(sheet: Sheet) -> Iterator[UnreadColumn]:
    """Only the heading and the rows are kept, since the cells may name people."""
    notes = sheet.positions_of("notes")
    for at in () if sheet.layout.is_closed else (*notes, *sheet.unassigned()):
        if _HARMLESS.search(sheet.keys[at]):
            continue
        counts = Counter(sheet.column(at))
        if sheet.headings[at]:
            del counts[sheet.headings[at]]
        if at in notes:
            marks, if_level = {cell for cell in counts if keyword_in(cell) == UNCLEAR_NOTE}, False
        else:
            marks, if_level = _marks(sheet.keys[at], counts)
        if marks:
            rows = [place for place, cell in enumerate(sheet.column(at)) if cell in marks]
            name = quoted(sheet.headings[at]) if sheet.keys[at] else "with no heading"
            yield UnreadColumn(name, at + 1, rows, if_level)


def _marks(key: str, counts: Counter[str]) -> tuple[set[str], bool]:
    """The cells that may tell of a result, and whether they do so only of level games."""
    if TELLING_WORDS.search("\n".join(counts)):
        return {cell for cell in counts if TELLING_WORDS.search(cell)}, False
    if key in ("period", "quarter", "half", "inning") and counts["1"]:
        return set(counts), False  # No game ends in its first, so these rows are parts of games.
    is_sparse = 2 * (counts[""] + counts["NA"]) >= counts.total()
    if not (is_sparse or _ENDING.search(key) or _FATE.search(key)):
        return set(), False
    final = {c for c in counts if progress_of(c) is Progress.FINAL and not special_ending(c)}
    filled = {cell for cell in counts.keys() - final if flag_of(cell) is not False}
    are_ticks = all(map(flag_of, filled))
    if _FATE.search(key) and not are_ticks and len(filled) == len(counts) > 0:
        # With no cell empty, the commonest word stands for nothing out of the ordinary.
        filled.remove(counts.most_common(1)[0][0])
    if _FATE.search(key) or (_ENDING.search(key) and are_ticks and "penalt" not in key):
        return filled, False
    are_scores = all(is_number(cell) or has_pair(cell) for cell in filled)
    return filled if are_scores or _ENDING.search(key) else set(), True
