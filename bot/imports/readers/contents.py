"""From a file's columns to its games and teams, asking about what the file leaves open."""

import re
from collections.abc import Sequence
from itertools import chain

from bot import limits
from bot.errors import Answers, Refusal
from bot.imports.layouts.named import EXPORT
from bot.imports.readers.cells.date_cells import DateOrder, Dates
from bot.imports.readers.cells.team_cells import LINEUP_MARK, names_a_division
from bot.imports.readers.cells.text import key_of, quoted, tidy
from bot.imports.readers.columns import Columns
from bot.imports.readers.extract import Extract
from bot.imports.readers.games.group_divisions import with_groups
from bot.imports.readers.games.lineups import with_lineups
from bot.imports.readers.games.mirrors import merge_mirrors
from bot.imports.readers.games.orders import read_orders
from bot.imports.readers.games.repeats import (
    drop_doubled,
    drop_repeated_ids,
    drop_repeats_across_sheets,
)
from bot.imports.readers.games.row_doubts import with_partners_settled
from bot.imports.readers.games.two_sided import read_games
from bot.imports.readers.lists.roster_file import read_roster
from bot.imports.readers.rows import FileContents, GameRow, Hints
from bot.words import counted, listed
from storage.records import Home

ALL_SEASONS, LATEST_SEASON = "all", "latest"

_SEASON = re.compile(r"(19|20)\d\d(\D?\d\d(\d\d)?)?")
_PART_OF_A_SEASON = re.compile(
    r"(sheet|week|wk|round|day|table|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|games|results"
    r"|scores|schedule|fixtures|regular|playoff|post|all|master|spring|summer|fall|autumn|winter)"
)
_SEASON_BUTTONS = 4
_NAMED_REPEATS = 3


def read(found: Extract, hints: Hints) -> FileContents:
    """Every row with a game in it ends up in `rows`, `repeats` or `held`."""
    contents = FileContents(notes=list(found.notes), is_partial=found.is_partial)
    contents.held += found.held
    contents.is_totals = found.is_totals
    exports = [sheet for sheet in found.sheets if sheet.layout == EXPORT.name]
    contents.has_exact_names = any("home_id" in sheet for sheet in exports)
    sheets = _one_season([sheet for sheet in found.sheets if sheet.has_games], hints, contents)
    sheets = [with_partners_settled(sheet, hints, contents) for sheet in sheets]
    sheets = [with_lineups(sheet, hints, contents) for sheet in sheets]
    sheets = [with_groups(sheet, hints, contents) for sheet in sheets]
    _check_size(sheets)
    sheets = _split_by_sheet(sheets, hints)
    order = hints.order or found.order
    cells = chain.from_iterable(sheet["date"] for sheet in sheets)
    dates = Dates(cells, hints.zone, lambda example: order or _ask_order(example, hints.answers))
    rows: list[GameRow] = []
    logs: list[GameRow] = []
    for sheet in sheets:
        if sheet.has_orders:
            rows += read_orders(_in_division(sheet, hints.division), dates, hints, contents)
            continue
        games = read_games(_in_division(sheet, hints.division), dates, hints, contents)
        if sheet.pair[0] == "team":
            logs += games
        else:
            games = games if sheet.layout == EXPORT.name else drop_doubled(games, contents)
            rows += games if sheet.pair[0] == "home" else _home_first(games)
    rows += _home_first(merge_mirrors(logs, hints, contents))
    for sheet in found.sheets:
        if not sheet.has_games:
            read_roster(_in_division(sheet, hints.division), contents, is_export=bool(exports))
    if len(sheets) > 1:
        rows = drop_repeats_across_sheets(rows, contents)
    if len({sheet.sheet for sheet in sheets}) == 1 < len(sheets):
        rows.sort(key=lambda row: row.number)
    contents.rows = drop_repeated_ids(rows, contents)
    if not (contents.rows or contents.teams or contents.held):
        raise Refusal("That file has a header, but no games or teams under it.")
    if contents.repeats:
        contents.notes.append(_sum_of_rows(contents))
    return contents


def _home_first(rows: list[GameRow]) -> list[GameRow]:
    return [row.flipped() if row.home is Home.SECOND else row for row in rows]


def _sum_of_rows(contents: FileContents) -> str:
    games, repeats, held = len(contents.rows), contents.repeats, len(contents.held)
    named = [
        f"row {repeat.row}{f' of {repeat.sheet}' if repeat.sheet else ''} is {repeat.reason} again"
        for repeat in repeats[:_NAMED_REPEATS]
    ]
    parts = [
        counted(games, "game"),
        *([f"{held:,} held"] if held else []),
        counted(len(repeats), "repeat"),
    ]
    more = ", and so on" if len(repeats) > _NAMED_REPEATS else ""
    return (
        f"The {games + len(repeats) + held:,} rows are {listed(parts)}: {', '.join(named)}{more}."
    )


def _check_size(sheets: Sequence[Columns]) -> None:
    """Before the slow part. The commit holds the season as a whole to the same limits."""
    games = 0
    for sheet in sheets:
        last = sheet[sheet.sides[-1]]
        rows = len(last) - last.count("")
        games += (
            len(set(sheet["game"])) if sheet.has_orders else rows // (1 + ("opponent" in sheet))
        )
        cells = set[str]().union(*(sheet[side] for side in sheet.sides))
        teams = len({name for cell in cells for name in cell.split(LINEUP_MARK)} - {""})
        divisions = {cell for role in sheet.cells if "division" in role for cell in sheet[role]}
        if teams > limits.TEAMS_A_DIVISION * max(len(divisions), 1):
            raise Refusal(
                f"That file has {teams:,} teams, and the limit is "
                f"{limits.TEAMS_A_DIVISION:,} a division."
            )
    if games > limits.GAMES_A_SEASON:
        raise Refusal(
            f"That file has {games:,} games, and the limit is {limits.GAMES_A_SEASON:,} a season."
        )


def _ask_order(example: str, answers: Answers) -> DateOrder:
    prompt = (
        f"Does the date {quoted(example)} give the day or the month first? "
        "You can also add dates:day-first or dates:month-first."
    )
    choices = {"Day first": DateOrder.DAY_FIRST, "Month first": DateOrder.MONTH_FIRST}
    return DateOrder(answers.choose("dates", prompt, choices))


def _in_division(sheet: Columns, division: str) -> Columns:
    if not division:
        return sheet
    divisions = [cell if cell.strip() else division for cell in sheet["division"]]
    filled = [any(row) for row in zip(*sheet.cells.values(), strict=True)]
    cells = [cell if is_filled else "" for cell, is_filled in zip(divisions, filled, strict=True)]
    return sheet.with_cells(division=cells)


def _seasons_of(sheet: Columns) -> Sequence[str]:
    if "season" in sheet:
        return sheet["season"]
    return [sheet.sheet] * len(sheet) if _SEASON.fullmatch(sheet.sheet) else ()


def _one_season(sheets: list[Columns], hints: Hints, contents: FileContents) -> list[Columns]:
    written = set[str]().union(*map(_seasons_of, sheets))
    seasons = sorted({tidy(cell) for cell in written if _SEASON.search(cell)}, reverse=True)
    if len(seasons) < 2 or hints.season == ALL_SEASONS:
        return sheets
    chosen = seasons[0] if hints.season == LATEST_SEASON else hints.season
    if chosen is None:
        prompt = (
            f"That file spans {len(seasons)} seasons, {seasons[-1]} to {seasons[0]}. Which one "
            f"goes into this season's table? You can also add season:{seasons[0]} or season:all."
        )
        choices = {season[:40]: season for season in seasons[:_SEASON_BUTTONS]}
        chosen = hints.answers.choose("season", prompt, choices | {"All": ALL_SEASONS})
    if chosen == ALL_SEASONS:
        return sheets
    if key_of(chosen) not in map(key_of, seasons):
        raise Refusal(f"That file has no season {quoted(chosen)}, only {listed(seasons)}.")
    contents.notes.append(f"Only season {chosen} is taken, of {len(seasons)} in the file.")
    others = {cell for cell in written if _SEASON.search(cell) and key_of(cell) != key_of(chosen)}
    return [sheet.without([cell in others for cell in _seasons_of(sheet)]) for sheet in sheets]


def _split_by_sheet(sheets: list[Columns], hints: Hints) -> list[Columns]:
    """Sheets called 12U and 14U are divisions. Sheets called October and November are not."""
    names = [s.sheet for s in sheets if "division" not in s and "home_division" not in s]
    names = list(dict.fromkeys(names))
    known = {key_of(division) for division in hints.divisions if division}
    if hints.division or not names:
        return sheets
    if not all(
        key_of(name) in known or (len(names) > 1 and names_a_division(name)) for name in names
    ):
        is_part = [_PART_OF_A_SEASON.match(key_of(name)) or name[:1].isdigit() for name in names]
        if len(names) == 1 or sum(map(bool, is_part)) >= len(names) - 1:
            return sheets
        prompt = f"The sheets {listed(map(quoted, names), 6)} all hold games. Are they divisions?"
        choices = {"A division each": "yes", "One table": "no"}
        if hints.answers.choose("sheets", prompt, choices) == "no":
            return sheets
    return [_in_division(s, s.sheet) if s.sheet in names else s for s in sheets]
