"""From the bytes of a CSV, TSV, workbook or JSON file to tables of text."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from itertools import islice

import chardet

from bot import limits
from bot.environment import worker_environment
from bot.errors import Refusal
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.formats import archives, workbook_worker
from bot.imports.readers.formats.json_games import json_grid
from bot.imports.readers.formats.text_grid import Grid

MOST_ROWS = 2 * limits.GAMES_A_SEASON + 1_000
"""Some files give each game a row for either side."""
MOST_CELLS = 6_000_000
WORKBOOK_SECONDS = 30

_KINDS = "I read CSV, TSV, JSON and Excel workbooks, also in a zip or gzip."
_BROKEN = "That workbook is damaged or is no workbook. Save it again as .xlsx or CSV."
_TOO_LARGE = (
    f"That file is past the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells "
    f"({limits.GAMES_A_SEASON:,} games a season). Delete what is not needed, or split it."
)
_WORKBOOKS = archives.ZIP, b"\xd0\xcf\x11\xe0"
_SEPARATORS = ",;\t|"
_TWO_CELLS = re.compile(f"[{_SEPARATORS}]")
_THREE_CELLS = re.compile(f"([{_SEPARATORS}]).*\\1")


def read_tables(data: bytes) -> list[Grid]:
    """Every visible sheet of a file, whose kind is told by its content and not by its name."""
    files = archives.unpacked(data)
    tables: list[Grid] = []
    for name, content in files.items():
        try:
            found = _workbook(content) if content.startswith(_WORKBOOKS) else _text(content)
        except Refusal as refusal:
            raise Refusal(f"{quoted(name)}: {refusal}" if name else str(refusal)) from None
        if len(files) > 1:
            found = [table._replace(name=f"{name} {table.name}".strip()) for table in found]
        tables += found
        if (
            any(len(table.rows) > MOST_ROWS for table in found)
            or sum(map(_cells, tables)) > MOST_CELLS
        ):
            raise Refusal(_TOO_LARGE)
    tables = [table for table in tables if any(map(any, table.rows))]
    if not tables:
        raise Refusal("That file is empty.")
    return tables


def _cells(table: Grid) -> int:
    """Short rows count as long as the longest, since that is how columns are read."""
    return len(table.rows) * max(map(len, table.rows), default=0)


def _text(data: bytes) -> list[Grid]:
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)
    if found["encoding"] is None:
        kind = "a picture" if "image" in str(found["mime_type"]) else "not a table"
        raise Refusal(f"That file is {kind}, whatever its name says. {_KINDS}")
    text = data.decode(found["encoding"], errors="replace")
    if re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{])', text):
        if text.count("{") + text.count("[") > 2 * MOST_ROWS:
            raise Refusal(_TOO_LARGE)
        return [json_grid(text, MOST_CELLS)]
    if re.match(r"\s*<(!doctype|html|\?xml|table|head)", text, re.IGNORECASE):
        raise Refusal(f"That file is a web page or XML, not a table. {_KINDS}")
    return [Grid("", _separated(text))]


def _sniffed(lines: Sequence[str]) -> str | None:
    """None for rows of different lengths, as when fixtures stop short of the scores."""
    try:
        return csv.Sniffer().sniff("\n".join(lines), _SEPARATORS).delimiter
    except csv.Error:
        return None


def _separated(text: str) -> list[tuple[str, ...]]:
    # Titles and blank lines would make the separator look inconsistent.
    top = text[:8_000].splitlines()
    sample = [*filter(_THREE_CELLS.search, top)] or [*filter(_TWO_CELLS.search, top)]
    separator = _sniffed(sample[:10]) or _sniffed(sample[:1]) or ","
    text = text.rstrip(separator + " \r\n")
    if text.count(separator) > MOST_CELLS:
        raise Refusal(_TOO_LARGE)
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows = []
    # Cells repeat, and one copy of each keeps a large file within the processor's cache.
    shared = dict[str, str]().setdefault
    try:
        for row in islice(reader, MOST_ROWS + 1):
            rows.append(tuple(map(shared, row, row)))
    except csv.Error:
        raise Refusal(
            f"Row {len(rows) + 1} has a quotation mark that is not closed at the end of its cell, "
            "or a cell of enormous length. Mend it, or save the file again from a spreadsheet."
        ) from None
    return rows


def _workbook(data: bytes) -> list[Grid]:
    if data.startswith(archives.ZIP):
        archives.check_workbook(data)
    command = [sys.executable, "-P", workbook_worker.__file__, str(MOST_CELLS)]
    try:
        child = subprocess.run(
            command,
            input=data,
            capture_output=True,
            timeout=WORKBOOK_SECONDS,
            env=worker_environment(),
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"That workbook took over {WORKBOOK_SECONDS} seconds to open. Save the games as CSV."
        ) from None
    if child.returncode == workbook_worker.LOCKED:
        raise Refusal("That workbook has a password. Save a copy without one.")
    if child.returncode == workbook_worker.TOO_LARGE or b"memory allocation" in child.stderr:
        raise Refusal(_TOO_LARGE)
    if child.returncode:
        raise Refusal(_BROKEN)
    return [Grid(*sheet) for sheet in json.loads(child.stdout).items()]
