"""A season as a workbook: its tables, games, knockouts, teams, corrections and settings."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import xlsxwriter

from bot.exports.plain_format import game_rows
from bot.imports.readers.cells.text import key_of
from bot.imports.readers.extract import ROSTER_SHEETS
from bot.leagues.competitions.knockouts import Running
from bot.leagues.competitions.register import competitions
from bot.leagues.overview import roster_entries
from bot.leagues.rule_books import as_typed
from bot.leagues.season import Season
from bot.leagues.settings import SETTABLE, last_above, shown_lines
from bot.leagues.standings import Row, Standings
from storage.league_records import Format

Rows = list[Sequence[object]]

_NAME_CHARACTERS = 27
"""Excel allows 31, of which a number in brackets may need four."""
_WIDEST = 90
_ROWS_MEASURED = 500
_OPTIONS = {
    "in_memory": True,
    "strings_to_formulas": False,
    "strings_to_urls": False,
    "default_date_format": "yyyy-mm-dd",
}


def workbook_bytes(season: Season, tables: Mapping[str, Standings], corrections: Rows) -> bytes:
    fixed = {
        "Games": game_rows(season),
        **({"Knockouts": matches} if len(matches := _knockouts(season)) > 1 else {}),
        "Teams": _teams(season),
        "Corrections": corrections,
        "Settings": _settings(season),
    }
    sheets: dict[str, Rows] = {}
    for division, standings in tables.items():
        sheets[_sheet_name(division, [*fixed, *ROSTER_SHEETS, "History", *sheets])] = _table(
            standings, season.settings.lines_of(division)
        )
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, _OPTIONS) as workbook:
        style = cache(lambda **looks: workbook.add_format(looks))
        for name, rows in (sheets | fixed).items():
            _write(workbook.add_worksheet(name), rows, style)
    return out.getvalue()


def _sheet_name(division: str, taken: Sequence[str]) -> str:
    name = re.sub(r"[\[\]:*?/\\]", "-", division)[:_NAME_CHARACTERS].strip("' ") or "Table"
    keys = set(map(key_of, taken))
    names = (name, *(f"{name}({count})" for count in range(2, len(taken) + 3)))
    return next(name for name in names if key_of(name) not in keys)[-31:]


def _write(sheet: Any, rows: Rows, style: Callable[..., Any]) -> None:
    # Whatever the options say, `write` takes text in braces for an array formula.
    sheet.add_write_handler(str, lambda _, *cell: sheet.write_string(*cell) if cell[2] else 0)
    for place, cells in enumerate(zip(*rows[:_ROWS_MEASURED], strict=True)):
        figures = [abs(cell) for cell in cells if isinstance(cell, float)]
        decimals = 1 if max(figures, default=0) >= 100 else 3
        longest = max(len(f"{c:.3f}" if isinstance(c, float) else str(c or "")) for c in cells)
        is_text = any(isinstance(cell, str) and cell for cell in cells[1:])
        looks = {"align": "left", "indent": 1} if is_text else {"align": "right"}
        shown = {"num_format": f"0.{'0' * decimals}"} if figures else {}
        sheet.set_column(place, place, min(longest + 4, _WIDEST), style(**looks, **shown))
        sheet.write(0, place, cells[0], style(bold=True, bottom=1, **looks))
    for number, row in enumerate(rows[1:], 1):
        sheet.write_row(number, 0, row)
    sheet.freeze_panes(1, 0)
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    sheet.set_header("&A")


def _table(standings: Standings, lines: Mapping[str, int]) -> Rows:
    """With lines, each team has the name of the narrowest one whose places it is in."""
    narrowest_first = sorted(lines, key=lambda name: abs(lines[name]))
    ranked = sum(row.rank is not None for row in standings.rows)

    def is_within(line: int, rank: int | None) -> bool:
        return rank is not None and (rank <= last_above(line, ranked)) == (line > 0)

    figures = ["rating", "wins", "losses", "ties"]
    if standings.points:
        figures = ["points", "played", "wins", "ties", "losses", "ot_losses", "decided_by"]
    header = ["rank", "team", *figures, *standings.fit.columns]
    heading = "above the line" if min(lines.values(), default=1) > 0 else "line"
    rows: Rows = [[*header, heading] if lines else header]
    for row in standings.rows:
        line = next((name for name in narrowest_first if is_within(lines[name], row.rank)), "")
        cells = [row.rank, row.team.name, *_figures(row, standings)]
        rows.append([*cells, line] if lines else cells)
    return rows


def _figures(row: Row, standings: Standings) -> list[object]:
    if not standings.points:
        return [row.rating, *row.record, *row.columns.values()]
    record = (row.played, row.wins, row.ties, row.losses, row.ot_losses)
    cells = [row.rating, *record, row.decided_by, *row.columns.values()]
    return [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in cells]


def _knockouts(season: Season) -> Rows:
    """With both sides in one column, so that no importer takes the draw for more games."""
    rows: Rows = [("knockout", "round", "seeds", "went through", "played as")]
    for competition in competitions(season, None, Format.KNOCKOUT):
        running = Running.of(season, competition)
        for state in running.progress.matches:
            if state.needed and any(state.teams):
                seeds = (
                    f"({running.seed(team)}) {running.team(team).name}" if team else "to be decided"
                    for team in state.teams
                )
                winner = running.team(state.winner).name if state.winner else ""
                games = " ".join(f"#{number}" for number in state.games)
                rows.append((competition.label, state.match.name, ", ".join(seeds), winner, games))
    return rows


def _teams(season: Season) -> Rows:
    rows: Rows = [("team", "division", "conference", "aliases", "retired", "champion")]
    for entry in roster_entries(season):
        team, aliases = entry.team, "".join(f"{name}; " for name in entry.aliases).strip()
        ticks = ("yes" * flag for flag in (team.retired, team.champion_in == season.number))
        rows.append((team.name, team.division, team.conference, aliases, *ticks))
    return rows


def _settings(season: Season) -> Rows:
    settings = season.settings
    has_points = settings.system == "points" or settings.points
    return [
        ("setting", "value"),
        ("league", season.league.name),
        ("season", season.name),
        *((name, settings.shown(name)) for name in SETTABLE),
        *((f"lines in {name}", shown_lines(own)) for name, own in settings.division_lines.items()),
        *(as_typed(settings.rule_book).items() if has_points else ()),
        *(
            (f"deducted from {season.team(each.team).name}", f"{each.points:g} {each.reason}")
            for each in season.league.deductions
            if each.season == season.number
        ),
        *(("credit", credit) for credit in season.league.credits),
    ]
