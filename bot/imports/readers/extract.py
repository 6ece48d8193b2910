"""Takes from a file the columns that are needed, and drops the rest for good."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from pydantic import TypeAdapter, ValidationError

from bot.errors import Refusal
from bot.imports.layouts.named import EXPORT, DateRule
from bot.imports.readers.cells.date_cells import DateOrder
from bot.imports.readers.cells.text import key_of
from bot.imports.readers.columns import Columns
from bot.imports.readers.formats.file_kinds import read_tables
from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.headings import SIDES
from bot.imports.readers.rows import RowIssue
from bot.imports.readers.sheets.column_detection import Sheet
from bot.imports.readers.sheets.column_option import named_sheet, parse_columns, to_remember
from bot.imports.readers.sheets.cross_table import GRID_NOTE, CrossTable, find_cross_table
from bot.imports.readers.sheets.headed_table import NamedColumns
from bot.imports.readers.sheets.header import later_headers
from bot.imports.readers.sheets.implied_columns import game_columns
from bot.imports.readers.sheets.order_columns import order_columns
from bot.imports.readers.sheets.refusals import (
    check_one_table,
    check_scores,
    check_sides,
    no_teams,
    unread_dates,
)
from bot.words import listed

ROSTER_SHEETS = ("teams", "roster", "teamlist")

_MOST_TABLES = 50
_NAMED_SHEETS = 6
_REDUCED_MARK = b"rankbot columns\n"
_ROSTER = ("team", "division", "conference", "aliases", "retired", "champion")
_ABOUT_GAMES = {*SIDES, "date", "id", "place", "team_score", "result"} - {"team"}


@dataclass
class Extract:
    sheets: list[Columns]
    named: dict[str, str]
    """The columns that the user named this time, in the form in which a league remembers them."""
    order: DateOrder | None = None
    """Of day and month, where the source is known: football-data.co.uk puts the day first."""
    notes: list[str] = field(default_factory=list)
    is_partial: bool = False
    held: list[RowIssue] = field(default_factory=list)
    """What a feed could not make out."""
    is_totals: bool = False

    def reduced(self) -> bytes:
        """A file that `extract` reads back as this."""
        return _REDUCED_MARK + TypeAdapter(Extract).dump_json(self)


def extract(data: bytes, columns: str = "", remembered: NamedColumns | None = None) -> Extract:
    """`columns` is the option as typed; `remembered` is what earlier files' `named` held."""
    if data.startswith(_REDUCED_MARK):
        return _restored(data.removeprefix(_REDUCED_MARK))
    tables = read_tables(data)
    given = parse_columns(columns)
    cross_tables = [None if given else find_cross_table(table) for table in tables]
    found = [
        None if crossed else named_sheet(table, given, remembered or {})
        for table, crossed in zip(tables, cross_tables, strict=True)
    ]
    orders = {sheet: lines for sheet in found if sheet and (lines := order_columns(sheet))}
    # An export has games of two sides between its finishing orders.
    others = [s for s in found if s and (s not in orders or s.layout is EXPORT)]
    games, notes = _readable([sheet for sheet in others if sheet.has_sides], bool(orders))
    if any(cross_tables) and not (
        games or orders
    ):  # Beside a list of games, a grid only sums them up.
        return _from_cross_tables([*filter(None, cross_tables)], tables)
    rosters = [sheet for sheet in others if _is_roster(sheet, beside_games=bool(games or orders))]
    taken = list(dict.fromkeys([*games, *orders, *rosters]))
    if not taken:
        raise no_teams(*max(zip(tables, found, strict=True), key=lambda pair: len(pair[0].rows)))
    notes += _read_from([sheet.table for sheet in taken], tables)
    for layout in {sheet.layout.name: sheet.layout for sheet in games}.values():
        notes += [f"Read as {layout.name}. {layout.note}".strip()] if layout.name else []
    notes += unread_dates(games[0]) if games else []
    paging = _one_page(games)
    is_day_first = any(sheet.layout.dates is DateRule.DAY_FIRST for sheet in games)
    return Extract(
        sheets=[
            *(game_columns(s, orders[s]["player"] if s in orders else ()) for s in games),
            *orders.values(),
            *map(_roster_columns, rosters),
        ],
        named=to_remember(given, taken[0]),
        order=DateOrder.DAY_FIRST if is_day_first else None,
        notes=notes + paging,
        is_partial=bool(paging),
    )


def _from_cross_tables(found: Sequence[CrossTable], tables: Sequence[Grid]) -> Extract:
    notes = [GRID_NOTE, *_read_from([each.table for each in found], tables)]
    return Extract([each.games() for each in found], named={}, notes=notes, is_totals=True)


def _read_from(taken: Sequence[Grid], tables: Sequence[Grid]) -> list[str]:
    names = listed((table.name for table in taken), _NAMED_SHEETS)
    return [f"Read from {names} only."] if len(tables) > len(taken) else []


def _one_page(sheets: Sequence[Sheet]) -> list[str]:
    """A note, where the file says that its source has more games."""
    here = sum(len(sheet.body) for sheet in sheets)
    total = max((sheet.table.total for sheet in sheets), default=0)
    note = (
        f"This is one page: {here:,} of the source's {total:,} games. Import the other pages too."
    )
    return [note] if total > here else []


def _readable(sheets: Sequence[Sheet], has_others: bool) -> tuple[list[Sheet], list[str]]:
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
        notes.append(
            f"{listed(refusals, _NAMED_SHEETS)} {verb} left out. {next(iter(refusals.values()))}"
        )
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
    is_out_of_range = any(
        not 0 <= at < len(sheet)
        for sheet in restored.sheets
        if sheet.cells
        for column in sheet.unread
        for at in column.rows
    )
    if not lengths or is_out_of_range or any(len(different) != 1 for different in lengths):
        raise Refusal("That file is damaged. Upload the original again.")
    return restored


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
