"""Files that list teams and not games, such as a bracket: cells looked up by column name."""

import csv
import io
from collections.abc import Collection, Iterable, Mapping

from bot.errors import Refusal
from bot.imports.readers.cells.text import key_of, quoted, tidy
from bot.imports.readers.formats.file_kinds import read_tables
from bot.imports.readers.formats.text_grid import HEADER_ROWS
from bot.imports.readers.sheets.header import first_filled_row
from bot.words import listed


def read_list(
    data: bytes, names: Mapping[str, Collection[str]], required: Collection[str]
) -> list[tuple[int, dict[str, str]]]:
    """The number and cells of each filled row under the first header with the required columns.

    `names` gives the other headings of each wanted column, the likeliest first. An absent column
    has empty cells.
    """
    wanted = {name: [_key(word) for word in (name, *others)] for name, others in names.items()}
    tables = read_tables(data)
    for table in tables:
        for top, header in enumerate(table.rows[:HEADER_ROWS]):
            keys = {_key(cell): at for at, cell in reversed([*enumerate(header)])}
            positions = {
                name: keys[key] for name in names for key in wanted[name][::-1] if key in keys
            }
            if not positions.keys() >= set(required):
                continue
            found = []
            for number, row in enumerate(table.rows[top + 1 :], top + 2):
                cells = {
                    name: tidy(row[positions[name]])
                    if positions.get(name, len(row)) < len(row)
                    else ""
                    for name in names
                }
                if any(cells.values()) and row != header:
                    found.append((number, cells))
            return found
    headings = listed(map(quoted, filter(None, first_filled_row(tables[0]))), 8)
    raise Refusal(
        f"That file needs a header row with the columns {', '.join(required)}. It has {headings}."
    )


def written_list(names: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    """A file from which `read_list` reads these rows."""
    text = io.StringIO()
    csv.writer(text).writerows([names, *rows])
    return text.getvalue().encode("utf-8-sig")


def _key(heading: str) -> str:
    """A sign such as # is not the same as no heading."""
    return key_of(heading) or heading.strip()
