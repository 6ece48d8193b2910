"""A season as a workbook: each division's table, the games, teams, corrections and settings."""

import datetime as dt
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from zoneinfo import ZoneInfo

import xlsxwriter

from bot.exporting.games import game_rows
from bot.feeds import credits_of
from bot.files.cells import key_of
from bot.files.extract import ROSTER_SHEETS
from bot.leagues.season import Season
from bot.leagues.settings import SETTABLE, shown_lines
from bot.leagues.standings import Standings
from storage.records import Change, Revision

Rows = list[Sequence[object]]

_NAME_CHARACTERS = 27
"""Excel allows 31, of which a number in brackets may need four."""
_WIDEST = 45
_ROWS_MEASURED = 500
_OPTIONS = {
    "in_memory": True,
    "strings_to_formulas": False,
    "strings_to_urls": False,
    "default_date_format": "yyyy-mm-dd",
}


def workbook_bytes(
    season: Season, tables: Mapping[str, Standings], revised: Sequence[tuple[Change, Revision]]
) -> bytes:
    fixed = {
        "Games": game_rows(season),
        "Teams": _teams(season),
        "Corrections": _corrections(season, revised),
        "Settings": _settings(season),
    }
    sheets: dict[str, Rows] = {}
    for division, standings in tables.items():
        sheets[_sheet_name(division, [*fixed, *ROSTER_SHEETS, "History", *sheets])] = _table(
            standings
        )
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, _OPTIONS) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, rows in (sheets | fixed).items():
            _write(workbook.add_worksheet(name), rows, bold)
    return out.getvalue()


def _sheet_name(division: str, taken: Sequence[str]) -> str:
    name = re.sub(r"[\[\]:*?/\\]", "-", division)[:_NAME_CHARACTERS].strip("' ") or "Table"
    keys = set(map(key_of, taken))
    names = (name, *(f"{name}({count})" for count in range(2, len(taken) + 3)))
    return next(name for name in names if key_of(name) not in keys)[-31:]


def _write(sheet: Any, rows: Rows, bold: Any) -> None:
    # Whatever the options say, `write` takes text in braces for an array formula.
    sheet.add_write_handler(str, lambda _, *cell: sheet.write_string(*cell) if cell[2] else 0)
    for number, row in enumerate(rows):
        sheet.write_row(number, 0, row, None if number else bold)
    for place, cells in enumerate(zip(*rows[:_ROWS_MEASURED], strict=True)):
        longest = max(len(f"{c:.4f}" if isinstance(c, float) else str(c or "")) for c in cells)
        sheet.set_column(place, place, min(longest + 2, _WIDEST))
    sheet.freeze_panes(1, 0)


def _table(standings: Standings) -> Rows:
    header = ["rank", "team", "rating", "wins", "losses", "ties", *standings.fit.columns]
    return [
        header,
        *(
            [
                row.rank,
                row.team.name,
                row.rating,
                row.wins,
                row.losses,
                row.ties,
                *row.columns.values(),
            ]
            for row in standings.rows
        ),
    ]


def _teams(season: Season) -> Rows:
    teams = [team for team in season.roster.teams.values() if team.merged_into is None]
    names = {team.number: list(team.aliases) for team in teams}
    for team in season.roster.teams.values():
        if team.merged_into is not None:
            names[season.team(team.number).number] += [team.name, *team.aliases]
    return [
        ("team", "division", "conference", "aliases", "retired"),
        *(
            (
                t.name,
                t.division,
                t.conference,
                "".join(f"{name}; " for name in names[t.number]).strip(),
                "yes" * t.retired,
            )
            for t in sorted(teams, key=lambda team: (team.division, team.name.casefold()))
        ),
    ]


def _corrections(season: Season, revised: Sequence[tuple[Change, Revision]]) -> Rows:
    zone = ZoneInfo(season.settings.timezone)
    rows: Rows = [("changed at", "changed by", "command", "game no.", "between", "before", "after")]
    for change, revision in revised:
        game = season.games.get(revision.number) if revision.kind == "game" else None
        before, after = (", ".join(_values(season, v)) for v in (revision.before, revision.after))
        if game and before != after:
            time = f"{dt.datetime.fromtimestamp(change.time, zone):%Y-%m-%d %H:%M}"
            teams = " and ".join(team.name for team in season.sides(game))
            rows.append(
                (time, change.author_name, change.command, game.number, teams, before, after)
            )
    return rows


def _values(season: Season, values: Mapping[str, Any]) -> Iterator[str]:
    for name, value in values.items():
        if name not in ("source_row", "source_id", "corrected", "reporter"):
            shown = season.team(value).name if name in ("first", "second") else value
            yield f"{name.replace('_', ' ')}: {'none' if shown is None else shown}"


def _settings(season: Season) -> Rows:
    settings = season.settings
    return [
        ("setting", "value"),
        ("league", season.league.name),
        ("season", season.name),
        *((name, settings.shown(name)) for name in SETTABLE),
        *((f"lines in {name}", shown_lines(own)) for name, own in settings.division_lines.items()),
        *(("credit", credit) for credit in credits_of(season.league)),
    ]
