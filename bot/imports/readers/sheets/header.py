"""Finds a sheet's header, which can stand under titles and take two rows."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bot.imports.readers.cells.date_cells import looks_like_date
from bot.imports.readers.cells.score_cells import has_pair, is_number
from bot.imports.readers.cells.text import is_nothing
from bot.imports.readers.formats.text_grid import HEADER_ROWS, Grid
from bot.imports.readers.headings import ANY_SCORE, usual_role
from bot.imports.readers.sheets.column_detection import Sheet
from bot.imports.readers.sheets.headed_table import NamedColumns, heading_key
from bot.imports.readers.sheets.player_headings import (
    colours_of,
    is_seat,
    place_headed,
    without_colours,
)

_WIDEST = 500
_FULL = 0.6
_STANDINGS = frozenset(["pos", "rank", "gp", "w", "l", "t", "d", "wins", "losses", "ties"])


def _width(table: Grid) -> int:
    return min(max(map(len, table.rows)), _WIDEST)


def _padded(row: Sequence[str], width: int) -> list[str]:
    return [*row[:width], *[""] * (width - len(row))]


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Two header rows as one: Home above Team and Score."""
    headings, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above.strip() or group
        both = f"{group} {below}"
        headings.append(both if below and usual_role(heading_key(both)) else below or above)
    return headings


def _known(headings: Sequence[str], named: NamedColumns) -> int:
    keys = list(map(heading_key, headings))
    words = without_colours(keys, colours_of(keys))
    return sum(
        key in named
        or key in ANY_SCORE
        or bool(usual_role(word) or place_headed(key) or is_seat(word))
        for key, word in zip(keys, words, strict=True)
        if key
    )


def has_values(row: Sequence[str]) -> bool:
    return any(is_number(cell) or has_pair(cell) or looks_like_date(cell) for cell in row)


def find_header(table: Grid, named: NamedColumns) -> Sheet | None:
    """The sheet under its first header that names two sides, or else under its likeliest one."""
    width = _width(table)
    rows = [_padded(row, width) for row in table.rows[: HEADER_ROWS + 1]]
    likeliest = None
    for top, (row, below) in enumerate(zip_longest(rows, rows[1:], fillvalue=()), 1):
        known = _known(row, named)
        # A game of Team 1 and Team 2 is no header.
        is_game = any(map(looks_like_date, row)) and any(map(is_number, row))
        if not known or is_game or (has_values(row[1:]) and known < 2):
            continue
        sheet = Sheet(table, top, row, named)
        if _known(below, named) > 1 and not has_values(below):
            joined = Sheet(table, top + 1, _joined(row, below), named)
            if joined.has_sides and len(joined.positions) > len(sheet.positions):
                sheet = joined
        if sheet.has_sides and _known(sheet.headings, named) > ("match" not in sheet.positions):
            return sheet
        if likeliest is None or known > _known(likeliest.headings, named):
            likeliest = sheet
        if known > 2:
            break
    return likeliest


def later_headers(sheet: Sheet) -> Iterator[tuple[int, Sheet]]:
    """Each row after a gap that heads a table in other words: its number, and that table's top."""
    if not sheet.pair or all(sheet.column(sheet.positions[sheet.pair[1]])):
        return
    seen, width = {tuple(sheet.keys)}, len(sheet.keys)
    for at, (above, row) in enumerate(zip(sheet.body, sheet.body[1:], strict=False), 1):
        if len(above) - above.count("") > 1 or not any(row) or has_values(row):
            continue
        keys = tuple(map(heading_key, headings := _padded(row, width)))
        # A fixture can be "Team 1, vs, Team 2".
        words = [key for key in keys if key not in ("vs", "versus")]
        if keys not in seen and _known(words, {}) + len(_STANDINGS.intersection(words)) > 2:
            seen.add(keys)
            top = Grid(sheet.table.name, sheet.body[at : at + HEADER_ROWS])
            yield sheet.top + at + 1, Sheet(top, 1, headings, sheet.named)


def by_numbers(table: Grid, named: NamedColumns) -> Sheet:
    """For columns named by number, under a header of unknown words or under none."""
    width = _width(table)
    first = first_filled_row(table)
    top = table.rows.index(first) + 1
    if not has_values(first[:width]) and any(
        has_values(row[:width]) for row in table.rows[top : top + 5]
    ):
        return Sheet(table, top, _padded(first, width), named)
    return Sheet(table, 0, [""] * width, named)


def first_filled_row(table: Grid) -> Sequence[str]:
    """The first row near the top that is no title: a header, or a game."""
    rows = [row[:_WIDEST] for row in table.rows[:HEADER_ROWS]]
    sizes = [sum(not is_nothing(cell) for cell in row) for row in rows]
    return next(
        row for row, size in zip(table.rows, sizes, strict=False) if size >= _FULL * max(sizes)
    )
