"""Takes from a file the columns that are needed, and drops the rest for good."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from bot.asking import Refusal
from bot.files.cells import key_of, quoted, read_column
from bot.files.columns import Columns
from bot.files.dates import Order
from bot.files.header import by_numbers, find_header, has_values
from bot.files.keywords import keyword_in
from bot.files.naming import check_scores, check_sides, no_teams, parse_columns, shown
from bot.files.placing import Named, Sheet
from bot.files.sections import from_headings
from bot.files.sides import partners, split_match, split_site
from bot.files.tables import Table, read_tables
from bot.words import listed

ROSTER_SHEETS = ("teams", "roster", "teamlist")

_REDUCED = b"rankbot columns\n"
_ROSTER = ("team", "division", "conference", "aliases", "retired")
_ABOUT_GAMES = ("date", "id", "team_score", "opponent", "result", "home", "away", "first", "winner")


@dataclass
class Extract:
    sheets: list[Columns]
    named: dict[str, str]
    """The columns that the user named this time, in the form in which a league remembers them."""
    order: Order | None = None
    """Of day and month, where the source is known: football-data.co.uk puts the day first."""
    notes: list[str] = field(default_factory=list)

    def reduced(self) -> bytes:
        """A file that `extract` reads back as this."""
        return _REDUCED + TypeAdapter(Extract).dump_json(self)


def extract(data: bytes, columns: str = "", remembered: Named | None = None) -> Extract:
    """`columns` is the option as typed; `remembered` is what earlier files' `named` held."""
    if data.startswith(_REDUCED):
        return _restored(data.removeprefix(_REDUCED))
    tables = read_tables(data)
    given = parse_columns(columns)
    found = [_sheet(table, given, remembered or {}) for table in tables]
    games, notes = _checked([sheet for sheet in found if sheet and sheet.has_sides])
    rosters = [sheet for sheet in found if sheet and _is_roster(sheet, beside_games=bool(games))]
    if not games and not rosters:
        raise no_teams(*max(zip(tables, found, strict=True), key=lambda pair: len(pair[0].rows)))
    if len(tables) > len(games) + len(rosters):
        notes.append(f"Read from {listed((s.table.name for s in (*games, *rosters)), 6)} only.")
    is_football_data = any({"ftr", "res"} & {*s.keys} and {"fthg", "hg"} & {*s.keys} for s in games)
    return Extract(
        [*map(_game_columns, games), *map(_roster_columns, rosters)],
        _to_remember(given, (games or rosters)[0]),
        Order.DAY_FIRST if is_football_data else None,
        notes,
    )


def _checked(sheets: Sequence[Sheet]) -> tuple[list[Sheet], list[str]]:
    """One sheet that cannot be read, such as a page of predictions, does not stop the others."""
    sound, refusals = [], {}
    for sheet in sheets:
        try:
            check_sides(sheet)
            check_scores(sheet)
            sound.append(sheet)
        except Refusal as refusal:
            refusals[sheet.table.name] = str(refusal)
    if refusals and not sound:
        raise Refusal(next(iter(refusals.values())))
    return sound, [f"{name} is left out. {cause}" for name, cause in list(refusals.items())[:1]]


def _restored(text: bytes) -> Extract:
    try:
        restored = TypeAdapter(Extract).validate_json(text)
    except ValidationError:
        restored = Extract([], {})
    lengths = [{len(cells) for cells in sheet.cells.values()} for sheet in restored.sheets]
    if not lengths or any(len(different) != 1 for different in lengths):
        raise Refusal("That file is damaged. Upload the original again.")
    return restored


def _sheet(table: Table, given: Named, remembered: Named) -> Sheet | None:
    """Columns are remembered by number only for files with no header and the same width."""
    sheet = find_header(table, {**_others(remembered, given), **given})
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
    return bare if bare.has_sides else sheet


def _others(remembered: Named, given: Named) -> Named:
    return {key: role for key, role in remembered.items() if role not in given.values()}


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
    if "team" not in sheet.places or not sheet.places.keys().isdisjoint(_ABOUT_GAMES):
        return False
    if beside_games:
        return key_of(sheet.table.name) in ROSTER_SHEETS
    return len(sheet.places.keys() & set(_ROSTER)) > 1 or sum(map(bool, sheet.keys)) == 1


def _roster_columns(sheet: Sheet) -> Columns:
    cells = {role: sheet.column(sheet.places[role]) for role in _ROSTER if role in sheet.places}
    return Columns(sheet.table.name, sheet.top + 1, cells)


def _each(change: Callable[[str], str], cells: Sequence[str]) -> list[str]:
    return list(map(str, read_column(change, cells)))


def _game_columns(sheet: Sheet) -> Columns:
    places = sorted(sheet.places.items(), key=lambda item: item[1])
    cells = {role: sheet.column(at) for role, at in places}
    matches = cells.pop("match", None)
    if not sheet.pair and cells.keys() >= {"team", "id", "team_score"}:
        cells |= _from_partners(cells)
        if matches:
            cells["venue"] = [(split_match(match) or "   ")[1] for match in matches]
    elif not sheet.pair and matches:
        cells |= _from_matches(matches)
    elif sheet.pair == ("team", "opponent"):
        cells |= _from_opponents(cells)
    cells |= from_headings(sheet)
    if "notes" in cells:
        cells["notes"] = _each(keyword_in, cells["notes"])
    parts = [cells.pop(part) for part in ("year", "month", "day") if part in cells]
    if len(parts) == 3 and "date" not in cells:
        cells["date"] = ["-".join(filter(None, date)) for date in zip(*parts, strict=True)]
    if "details" in sheet.keys and "date" in cells:
        # GameSheet's web table stamps the rink's own time as UTC.
        cells["date"] = _each(lambda cell: re.sub(r"(?<=\d)Z$", "", cell), cells["date"])
    columns = Columns(sheet.table.name, sheet.top + 1, cells)
    _blank_repeated_headers(columns, sheet)
    return columns


def _from_partners(cells: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """What a row does not say of the opponent is in the other row with the same id."""
    others = partners(cells["id"])
    theirs = {role.replace("team", "opponent"): column for role, column in cells.items()}
    return {
        role: ["" if at is None else column[at] for at in others]
        for role, column in theirs.items()
        if role not in cells
    }


def _from_opponents(cells: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    derived = _from_partners(cells) if "id" in cells else {}
    if "venue" not in cells and any(split_site(cell)[0] for cell in set(cells["opponent"])):
        derived["venue"] = _each(lambda cell: split_site(cell)[0], cells["opponent"])
        derived["opponent"] = _each(lambda cell: split_site(cell)[1], cells["opponent"])
    return derived


def _from_matches(matches: Sequence[str]) -> dict[str, Sequence[str]]:
    first, words, second = zip(
        *(split_match(cell) or (cell, "", "") for cell in matches), strict=True
    )
    return {"first": first, "venue": words, "second": second}


def _blank_repeated_headers(columns: Columns, sheet: Sheet) -> None:
    """Long tables and joined files repeat their header."""
    if not sheet.pair or not sheet.top:
        return
    header = sheet.table.rows[sheet.top - 1]
    left, right = (sheet.places[side] for side in sheet.pair)
    if max(left, right) < len(header) and header[left] in sheet.column(left):
        for at, names in enumerate(zip(sheet.column(left), sheet.column(right), strict=True)):
            if names == (header[left], header[right]):
                for cells in columns.cells.values():
                    if isinstance(cells, list):
                        cells[at] = ""
