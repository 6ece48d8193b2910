"""Home-made sheets give a date or an age group once, as a heading over the games that share it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from bot.imports.readers.cells.date_cells import looks_like_date
from bot.imports.readers.cells.team_cells import names_a_division
from bot.imports.readers.sheets.column_detection import Sheet


def from_headings(sheet: Sheet) -> dict[str, Sequence[str]]:
    """The date and division columns, filled in under any such headings."""
    if not sheet.pair or all(all(sheet.column(sheet.positions[side])) for side in sheet.pair):
        return {}
    # The first section's heading often stands above the header.
    above = sheet.table.rows[max(sheet.top - 2, 0)] if sheet.top > 1 else ()
    headings = [_only_cell(row) for row in (above, *sheet.body)]
    filled: dict[str, Sequence[str]] = {}
    for role, test in (("date", looks_like_date), ("division", names_a_division)):
        if any(map(test, filter(None, headings[1:]))):
            own = [*map(sheet.column, sheet.positions_of(role)), [""] * len(sheet.body)][0]
            latest = _carried(heading if heading and test(heading) else "" for heading in headings)
            rows = zip(sheet.body, headings[1:], own, latest, strict=False)
            filled[role] = [
                cell.strip() or above if any(row) and not heading else ""
                for row, heading, cell, above in rows
            ]
    return filled


def _only_cell(row: Sequence[str]) -> str:
    cells = [cell for cell in row if cell.strip()]
    return cells[0] if len(cells) == 1 else ""


def _carried(cells: Iterable[str]) -> Iterable[str]:
    return accumulate(cells, lambda above, cell: cell or above)


def carried_down(keys: Sequence[Sequence[str]], players: Sequence[str]) -> list[Sequence[str]]:
    """A game's number and date may stand only on its first player's row."""
    lines = zip(*keys, strict=True)
    filled: Iterable[Sequence[str]] = accumulate(
        lines, lambda above, line: line if any(line) else above
    )
    blank = ("",) * len(keys)
    kept = [line if name else blank for line, name in zip(filled, players, strict=True)]
    return [*zip(*kept, strict=True)]


def with_dates_carried(dates: Sequence[str], teams: Sequence[str]) -> Sequence[str]:
    """Where each day's date stands only on its first game, it holds for the games below."""
    if all(dates):
        return dates
    cells = [date.strip() for date, team in zip(dates, teams, strict=True) if team]
    given = [cell for cell in cells if cell]
    gaps = sum(1 for cell, below in pairwise(cells) if cell and not below)
    if gaps < 2 or not cells[0] or 2 * gaps <= len(given) or len(set(given)) < len(given):
        return dates
    carried = _carried(map(str.strip, dates))
    return [date if team else "" for date, team in zip(carried, teams, strict=True)]
