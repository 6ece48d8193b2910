"""Run as a child process: a workbook on standard input, its sheets as JSON on standard output.

A workbook of a few kilobytes can make the reader allocate without bound (one cell in the far
corner does), which aborts the process. So it gets a process of its own, with capped memory.
"""

import datetime as dt
import io
import json
import sys

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MEMORY_BYTES = 512 * 1024 * 1024
TEXT_CHARACTERS = 64 * 1024 * 1024
"""One long string, stored once, can fill every cell."""
BROKEN, LOCKED, TOO_LARGE = 3, 4, 5


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, dt.date | dt.time):
        return cell.isoformat()
    # An error cell such as #REF! has a value, and must not pass for an empty one.
    return str(getattr(cell, "value", cell))


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[_text(cell) for cell in row] for row in cells]
    # A date or division merged down several rows holds for each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return rows


def main(cell_limit: int) -> int:
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        cap = MEMORY_BYTES if hard == resource.RLIM_INFINITY else min(hard, MEMORY_BYTES)
        resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    has_merged_cells = b"opendocument" not in data[:200]
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=has_merged_cells)
            last_row, last_column = sheet.end or (0, 0)
            cell_limit -= (last_row + 1) * (last_column + 1)
            if cell_limit < 0:
                return TOO_LARGE
            sheets[about.name] = _rows(sheet)
        text = json.dumps(sheets, separators=(",", ":"))
    except PasswordError:
        return LOCKED
    except CalamineError as error:
        return TOO_LARGE if "limit exceeded" in str(error) else BROKEN
    except MemoryError:
        return TOO_LARGE
    if len(text) > TEXT_CHARACTERS:
        return TOO_LARGE
    sys.stdout.write(text)
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
