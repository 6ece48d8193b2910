"""Takes from a file the columns that are needed, and drops the rest for good."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from pydantic import TypeAdapter, ValidationError

from bot.errors import Refusal
from bot.imports.layouts.named import EXPORT, DateRule
from bot.imports.readers.cells.dates import Order
from bot.imports.readers.cells.text import key_of, quoted
from bot.imports.readers.columns import Columns
from bot.imports.readers.formats.grid import Grid
from bot.imports.readers.formats.opening import read_tables
from bot.imports.readers.headings import SIDES
from bot.imports.readers.rows import Remark
from bot.imports.readers.sheets.column_detection import Sheet
from bot.imports.readers.sheets.column_option import (
    check_one_table,
    check_scores,
    check_sides,
    no_teams,
    parse_columns,
    shown,
    unread_dates,
)
from bot.imports.readers.sheets.cross_table import GRID_NOTE, CrossTable, find_cross_table
from bot.imports.readers.sheets.headed_table import Named
from bot.imports.readers.sheets.header import by_numbers, find_header, has_values, later_headers
from bot.imports.readers.sheets.implied_columns import game_columns
from bot.imports.readers.sheets.order_columns import order_columns
from bot.words import listed

ROSTER_SHEETS = ("teams", "roster", "teamlist")

_MOST_TABLES = 50
_REDUCED = b"rankbot columns\n"
_ROSTER = ("team", "division", "conference", "aliases", "retired", "champion")
_ABOUT_GAMES = {*SIDES, "date", "id", "place", "team_score", "result"} - {"team"}


@dataclass
class Extract:
    sheets: list[Columns]
    named: dict[str, str]
    """The columns that the user named this time, in the form in which a league remembers them."""
    order: Order | None = None
    """Of day and month, where the source is known: football-data.co.uk puts the day first."""
    notes: list[str] = field(default_factory=list)
    is_partial: bool = False
    held: list[Remark] = field(default_factory=list)
    """What a feed could not make out."""
    is_totals: bool = False

    def reduced(self) -> bytes:
        """A file that `extract` reads back as this."""
        return _REDUCED + TypeAdapter(Extract).dump_json(self)


def extract(data: bytes, columns: str = "", remembered: Named | None = None) -> Extract:
    """`columns` is the option as typed; `remembered` is what earlier files' `named` held."""
    if data.startswith(_REDUCED):
        return _restored(data.removeprefix(_REDUCED))
    tables = read_tables(data)
    given = parse_columns(columns)
    grids = [None if given else find_cross_table(table) for table in tables]
    found = [
        None if grid else _sheet(table, given, remembered or {})
        for table, grid in zip(tables, grids, strict=True)
    ]
    orders = {sheet: lines for sheet in found if sheet and (lines := order_columns(sheet))}
    # An export has games of two sides between its finishing orders.
    others = [s for s in found if s and (s not in orders or s.layout is EXPORT)]
    games, notes = _checked([sheet for sheet in others if sheet.has_sides], bool(orders))
    if any(grids) and not (games or orders):  # Beside a list of games, a grid only sums them up.
        return _from_grids([*filter(None, grids)], len(tables))
    rosters = [sheet for sheet in others if _is_roster(sheet, beside_games=bool(games or orders))]
    taken = list(dict.fromkeys([*games, *orders, *rosters]))
    if not taken:
        raise no_teams(*max(zip(tables, found, strict=True), key=lambda pair: len(pair[0].rows)))
    if len(tables) > len(taken):
        notes.append(f"Read from {listed((s.table.name for s in taken), 6)} only.")
    for layout in {sheet.layout.name: sheet.layout for sheet in games}.values():
        notes += [f"Read as {layout.name}. {layout.note}".strip()] if layout.name else []
    notes += unread_dates(games[0]) if games else []
    listed_games = sum(len(sheet.body) for sheet in games)
    total = max((sheet.table.total for sheet in games), default=0)
    if total > listed_games:
        notes.append(
            f"This is one page: {listed_games:,} of the source's {total:,} games. Import the other "
            "pages too."
        )
    is_day_first = any(sheet.layout.dates is DateRule.DAY_FIRST for sheet in games)
    return Extract(
        sheets=[
            *(game_columns(s, orders[s]["player"] if s in orders else ()) for s in games),
            *orders.values(),
            *map(_roster_columns, rosters),
        ],
        named=_to_remember(given, taken[0]),
        order=Order.DAY_FIRST if is_day_first else None,
        notes=notes,
        is_partial=total > listed_games,
    )


def _from_grids(grids: Sequence[CrossTable], tables: int) -> Extract:
    only = f"Read from {listed((grid.table.name for grid in grids), 6)} only."
    notes = [GRID_NOTE, only] if tables > len(grids) else [GRID_NOTE]
    return Extract([grid.games() for grid in grids], named={}, notes=notes, is_totals=True)


def _checked(sheets: Sequence[Sheet], has_others: bool) -> tuple[list[Sheet], list[str]]:
    """One sheet that cannot be read, such as a page of predictions, does not stop the others."""
    sound, refusals = [], {}
    notes: list[str] = []
    for whole in sheets:
        try:
            sheet = _first_table(whole, notes)
            check_one_table(sheet)
            check_sides(sheet)
            check_scores(sheet)
            sound.append(sheet)
        except Refusal as refusal:
            refusals[whole.table.name] = str(refusal)
    if refusals and not (sound or has_others):
        raise Refusal(next(iter(refusals.values())))
    if refusals:
        verb = "is" if len(refusals) == 1 else "are"
        notes.append(f"{listed(refusals, 6)} {verb} left out. {next(iter(refusals.values()))}")
    return sound, notes


def _first_table(sheet: Sheet, notes: list[str]) -> Sheet:
    """Without the standings that some sheets have under their games."""
    name, rows = sheet.table.name, sheet.table.rows
    end = None
    for number, later in islice(later_headers(sheet), _MOST_TABLES):
        if not later.has_sides:
            end = end or number
        elif end or any(sheet.positions.get(role) != at for role, at in later.positions.items()):
            raise Refusal(
                f"Row {number} starts another table of games, which does not go on from the one "
                "above. Put it on a sheet or in a file of its own."
            )
    if end is None:
        return sheet
    notes.append(f"The table from row {end}{f' of {name}' if name else ''} has no games.")
    return Sheet(Grid(name, rows[: end - 1]), sheet.top, sheet.headings, sheet.named)


def _restored(text: bytes) -> Extract:
    try:
        restored = TypeAdapter(Extract).validate_json(text)
    except ValidationError:
        restored = Extract([], {})
    lengths = [{len(cells) for cells in sheet.cells.values()} for sheet in restored.sheets]
    is_astray = any(
        not 0 <= at < len(sheet)
        for sheet in restored.sheets
        if sheet.cells
        for column in sheet.unread
        for at in column.rows
    )
    if not lengths or is_astray or any(len(different) != 1 for different in lengths):
        raise Refusal("That file is damaged. Upload the original again.")
    return restored


def _sheet(table: Grid, given: Named, remembered: Named) -> Sheet | None:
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


def _to_remember(given: Named, sheet: Sheet) -> dict[str, str]:
    named = {}
    for column, role in given.items():
        at = int(column[1:]) - 1 if column.startswith("#") else None
        if column not in sheet.keys and (at is None or not 0 <= at < len(sheet.keys)):
            lacking = quoted(column.lstrip("#"))
            raise Refusal(f"That file has no column {lacking}. It has {shown(sheet.table)}.")
        if at is None:
            named[column] = role
        elif sheet.top == 0:
            named[f"{column}/{max(map(len, sheet.table.rows))}"] = role
        elif sheet.keys[at] and sheet.keys.count(sheet.keys[at]) == 1:
            named[sheet.keys[at]] = role
    return named


def _is_roster(sheet: Sheet, *, beside_games: bool) -> bool:
    """Beside games, a sheet of teams is mostly the standings, so a roster has to be called one."""
    if "team" not in sheet.positions or not sheet.positions.keys().isdisjoint(_ABOUT_GAMES):
        return False
    if beside_games:
        return key_of(sheet.table.name) in ROSTER_SHEETS
    return len(sheet.positions.keys() & set(_ROSTER)) > 1 or sum(map(bool, sheet.keys)) == 1


def _roster_columns(sheet: Sheet) -> Columns:
    cells = {
        role: sheet.column(sheet.positions[role]) for role in _ROSTER if role in sheet.positions
    }
    return Columns(sheet.table.name, sheet.top + 1, cells)
