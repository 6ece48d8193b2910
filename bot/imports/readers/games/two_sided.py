"""From a sheet's columns to its games. A row is a game, or held, or noted as holding none."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

from bot.imports.layouts.named import EXPORT
from bot.imports.readers.cells.date_cells import Dates, lacks_year, with_years
from bot.imports.readers.cells.row_result import Result
from bot.imports.readers.cells.team_cells import is_bye, name_reader, read_label
from bot.imports.readers.cells.text import (
    Unreadable,
    is_nothing,
    key_of,
    read_column,
    tidy,
    whole_number,
)
from bot.imports.readers.columns import Columns
from bot.imports.readers.games import row_doubts
from bot.imports.readers.games.details import (
    read_boxes,
    read_homes,
    read_rounds,
    read_stages,
    read_venues,
    unknown_stages,
)
from bot.imports.readers.games.result_columns import read_results
from bot.imports.readers.games.start_times import read_starts
from bot.imports.readers.rows import (
    FileContents,
    GameRow,
    Hints,
    Placing,
    RowIssue,
    TeamKey,
    TeamRow,
    each_of,
)
from bot.words import day, listed
from storage.records import HALF_POINT, NO_SCORES, Ending, Home, Winner, records_of

_ID_CHARACTERS = 100
_SCHEDULE_AHEAD = dt.timedelta(days=180)
_YEAR = re.compile(r"(19|20)\d\d")


def read_games(
    columns: Columns, dates: Dates, hints: Hints, contents: FileContents
) -> list[GameRow]:
    """With the sides in the file's order."""
    columns = row_doubts.with_statuses_settled(columns, hints, contents)
    results = read_results(columns)
    row_doubts.hold_for_unread_columns(columns, results, hints, contents)
    sides = read_sides(columns)
    if columns.layout != EXPORT.name:
        row_doubts.settle_names(columns, sides, hints, contents)
    details = read_details(columns, dates, results, hints, contents)
    _clear_games_to_come(results, details["date"], hints.today)
    row_doubts.settle_goalless(columns, results, hints, contents)
    checked: dict[str, Sequence[Any]] = {
        "first": sides[0],
        "second": sides[1],
        "date": details["date"],
        "result": results,
        "home": read_homes(columns),
        "stage": details["stage"],
    }
    fields = {
        **details,
        **checked,
        "number": range(columns.top, columns.top + len(columns)),
        "box": read_boxes(columns),
        "order": [()] * len(columns),
    }
    rows = list(records_of(GameRow, *(fields[name] for name in GameRow._fields)))
    if odd := _odd_rows(checked):
        byes = {at: bye for at in odd if (bye := _as_bye(rows[at], columns))}
        _account_for([rows[at] for at in sorted(odd - byes.keys())], columns, contents)
        rows = [byes.get(at, row) for at, row in enumerate(rows) if at in byes or at not in odd]
    contents.teams += _conferences(columns, sides)
    if unknown := unknown_stages(columns):
        contents.notes.append(f"Taken as regular-season games: {listed(unknown, 5)}.")
    if "date" in columns and not all(each_of(rows, "date")):
        undated = (str(row.number) for row in rows if not row.date)
        contents.notes.append(f"No date in row {listed(undated, 5)}.")
    return rows


def read_sides(columns: Columns) -> list[list[TeamKey | Unreadable | None]]:
    names = set().union(*(columns[side] for side in columns.sides))
    read_name = name_reader(names, are_exact=columns.layout == EXPORT.name)

    @cache
    def read(team: str, division: str = "") -> TeamKey | None:
        name = read_name(team)
        if name == "":
            raise Unreadable("a team is missing")
        return None if name is None else TeamKey(name, read_label(division))

    sides = []
    for side in columns.sides:
        divisions = columns[f"{side}_division" if f"{side}_division" in columns else "division"]
        if f"{side}_division" in columns and "division" in columns:
            divisions = [
                own or both for own, both in zip(divisions, columns["division"], strict=True)
            ]
        if any(divisions):
            both = zip(columns[side], divisions, strict=True)
            sides.append(read_column(lambda cells: read(*cells), both))
        else:
            sides.append(read_column(read, columns[side]))
    return sides


def read_details(
    columns: Columns,
    dates: Dates,
    results: Sequence[object],
    hints: Hints,
    contents: FileContents,
) -> dict[str, Sequence[Any]]:
    """The fields of GameRow that games of every shape have."""
    return {
        "sheet": [columns.sheet] * len(columns),
        "date": _days(columns, dates, results, hints.today, contents),
        "stage": read_stages(columns),
        "id": read_column(_id, columns["id"]),
        "start": read_starts(columns, dates, results, hints, contents),
        "venue": read_venues(columns),
        "round": read_rounds(columns),
    }


def _id(cell: str) -> str | None:
    if not cell.isdecimal():
        cell = "" if is_nothing(cell) else whole_number(tidy(cell))
    return cell[:_ID_CHARACTERS] or None


def _odd_rows(checked: dict[str, Sequence[Any]]) -> set[int]:
    """Those that have an unreadable cell or lack a side."""
    odd: set[int] = set()
    for name, column in checked.items():
        unwanted = {Unreadable, type(None)} if name in ("first", "second") else {Unreadable}
        if not unwanted.isdisjoint(map(type, column)):
            odd.update(at for at, value in enumerate(column) if type(value) in unwanted)
    return odd


def _as_bye(row: GameRow, columns: Columns) -> GameRow | None:
    """A win to nil over nobody. In chess, 0-1 is a bye without points, and ½-½ one with half.

    A mark such as ? may also stand for a real opponent, so it takes a score of 1-0 at most.
    """
    at, names = row.number - columns.top, [columns[side] for side in columns.pair]
    is_marked = key_of(columns["ending"][at]) == "bye"
    if not isinstance(row.result, Result) or columns.pair[0] == "team":
        return None
    turned = not isinstance(row.first, TeamKey)
    team, rival = (row.second, names[0][at]) if turned else (row.first, names[1][at])
    result = row.result.flipped() if turned else row.result
    own, other = (score or 0 for score in result.scores)
    is_nobody = is_bye(rival.strip()) or (is_marked and not rival.strip())
    is_won = result.winner is Winner.FIRST and not other and (own <= 1 or bool(key_of(rival)))
    is_lost = result.winner is Winner.SECOND and not own and other <= 1
    is_half = own == HALF_POINT or (result.winner is Winner.TIE and result.scores == NO_SCORES)
    are_read = not any(isinstance(value, Unreadable) for value in (row.date, row.stage))
    if not (
        isinstance(team, TeamKey) and is_nobody and are_read and (is_won or is_lost or is_half)
    ):
        return None
    score = HALF_POINT if is_half else None if is_won else 0
    bare, alone = Result(result.winner), (Placing(team, 1, score),)
    return row._replace(first=team, second=team, result=bare, home=Home.UNSTATED, order=alone)


def _account_for(rows: Sequence[GameRow], columns: Columns, contents: FileContents) -> None:
    """Holds what may be a game. Headings, totals, free weeks and open fixtures are only noted."""
    passed = []
    for row in rows:
        at = row.number - columns.top
        filled = [cells[at] for cells in columns.cells.values() if cells[at].strip()]
        if not filled:
            continue
        names = [name for side in columns.pair if (name := columns[side][at].strip())]
        is_played = not isinstance(row.result, Result) or row.result.winner is not None
        is_open = None in (row.first, row.second)
        is_total = len(names) < 2 and any(key_of(c).endswith(("total", "totals")) for c in filled)
        if is_total or len(filled) == 1 or ((is_open or not names) and not is_played):
            passed.append(str(row.number))
            continue
        faults = (str(value) for value in row if isinstance(value, Unreadable))
        if is_open and any(map(is_bye, names)):
            reason = "one side is a bye, and its result is not 1-0, ½-½ or 0-1"
        else:
            reason = next(faults, "it has a result, but one side is still to be decided")
        contents.held.append(RowIssue(row.number, row.sheet, reason))
    if passed:
        where = f" of {columns.sheet}" if columns.sheet else ""
        noun = "rows" if passed[1:] else "row"
        contents.notes.append(f"No game in {noun} {listed(passed, 5)}{where}.")


def _clear_games_to_come(
    results: row_doubts.Results, days: Sequence[object], today: dt.date
) -> None:
    """Schedules fill them with 0-0."""
    later = {date for date in set(days) if isinstance(date, dt.date) and date > today}
    for at, (result, date) in enumerate(zip(results, days, strict=True)) if later else ():
        if date not in later or not isinstance(result, Result):
            continue
        if result.winner and not any(result.scores) and result.ending is not Ending.FORFEIT:
            results[at] = Result()


def _days(
    columns: Columns,
    dates: Dates,
    results: Sequence[object],
    today: dt.date,
    contents: FileContents,
) -> list[dt.date | Unreadable | None]:
    """A missing year follows from the row's season, or else is of the latest season that fits."""
    days: list[Any] = dates.read(columns["date"])
    if not any(map(lacks_year, set(days))):
        return days
    is_played = any(isinstance(result, Result) and result.winner for result in results)
    labels = columns["year" if "year" in columns else "season"]
    years = [int(match[0]) if (match := _YEAR.search(c or columns.sheet)) else 0 for c in labels]
    seasons = defaultdict(set)
    for year, date in zip(years, days, strict=True):
        if lacks_year(date):
            seasons[year].add(date)
    dated: dict[tuple[int, dt.date], dt.date] = {}
    latest = today if is_played else today + _SCHEDULE_AHEAD
    for year, bare in seasons.items():
        # Several years in a Year column are the calendar's, so no date runs on into the next.
        for run in [{date} for date in bare] if "year" in columns and len(seasons) > 1 else [bare]:
            found = with_years(run, min(dt.date(year, 12, 31), latest) if year else latest)
            dated |= {(year, date): full for date, full in found.items()}
    first, last = min(dated.values()), max(dated.values())
    contents.notes.append(f"The dates have no year. I took them as {day(first)} to {day(last)}.")
    return [dated.get((year, date), date) for year, date in zip(years, days, strict=True)]


def _conferences(columns: Columns, sides: Sequence[Sequence[object]]) -> list[TeamRow]:
    entries = {}
    for role, teams in zip(columns.pair, sides, strict=True):
        if f"{role}_conference" in columns:
            labels = read_column(read_label, columns[f"{role}_conference"])
            for number, team, label in zip(count(columns.top), teams, labels):
                if isinstance(team, TeamKey) and isinstance(label, str) and not is_nothing(label):
                    entries[team] = number, label
    return [
        TeamRow(number, columns.sheet, team, label, listed=False)
        for team, (number, label) in entries.items()
    ]
