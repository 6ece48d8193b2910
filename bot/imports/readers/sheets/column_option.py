"""The `columns:` option, by which a user names columns, and how a league remembers it."""

import re

from bot.errors import Refusal
from bot.imports.readers.cells.text import key_of, quoted
from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.headings import roles
from bot.imports.readers.sheets.column_detection import Sheet
from bot.imports.readers.sheets.headed_table import IGNORED, NamedColumns, heading_key
from bot.imports.readers.sheets.header import by_numbers, find_header, has_values
from bot.imports.readers.sheets.refusals import column_list

_EXAMPLE = 'columns:"date=1, home=2, home_score=3, away=4, away_score=5"'


def parse_columns(text: str) -> dict[str, str]:
    """From `home=Gastgeber, away=4` to the roles of the heading "gastgeber" and of "#4"."""
    if not text:
        return {}
    known = {key_of(role): role for role in (*roles(), "side", IGNORED)}
    known |= {"player": "team", "game": "id"}
    named = {}
    for part in filter(str.strip, re.split(r"[,;]|\s(?=\w+=)", text)):
        role, _, column = map(str.strip, part.partition("="))
        if key_of(role) not in known and key_of(column) in known:
            role, column = column, role
        if key_of(role) not in known or not heading_key(column):
            raise Refusal(
                f"I cannot read {quoted(part)} in columns:. Before each = put date, home, away, "
                "home_score, away_score, first, second, winner, loser, score, ending, neutral, "
                f"stage, division, id or ignore, as in {_EXAMPLE}"
            )
        key = f"#{int(column[:6])}" if column.isdecimal() else heading_key(column)
        named[key] = known[key_of(role)]
    return named


def named_sheet(table: Grid, given: NamedColumns, remembered: NamedColumns) -> Sheet | None:
    """Columns are remembered by number only for files with no header and the same width."""
    others = {key: role for key, role in remembered.items() if role not in given.values()}
    sheet = find_header(table, {**others, **given})
    has_numbers = any(key.startswith("#") for key in given)
    # With columns named by number, any game that has the words Final and OT could pass for one.
    if sheet and sheet.has_sides and not (has_numbers and has_values(sheet.headings)):
        return sheet
    if not has_numbers:
        width = f"/{max(map(len, table.rows))}"
        given = {
            key.removesuffix(width): role for key, role in remembered.items() if key.endswith(width)
        }
    bare = by_numbers(table, given)
    return bare if bare.has_sides or (not sheet and bare.top) else sheet


def to_remember(given: NamedColumns, sheet: Sheet) -> dict[str, str]:
    named = {}
    for column, role in given.items():
        at = int(column[1:]) - 1 if column.startswith("#") else None
        if column not in sheet.keys and (at is None or not 0 <= at < len(sheet.keys)):
            lacking = quoted(column.lstrip("#"))
            raise Refusal(f"That file has no column {lacking}. It has {column_list(sheet.table)}.")
        if at is None:
            named[column] = role
        elif sheet.top == 0:
            named[f"{column}/{max(map(len, sheet.table.rows))}"] = role
        elif sheet.keys[at] and sheet.keys.count(sheet.keys[at]) == 1:
            named[sheet.keys[at]] = role
    return named
