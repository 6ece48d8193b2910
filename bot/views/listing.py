"""The parts of a table as it is shown: its headings, cells, small print and data."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from bot import words
from bot.leagues.season import Season
from bot.leagues.standings import Row, Standings
from bot.leagues.tables.rankings import Rankings
from bot.views import points_table
from bot.views.cards import BELOW
from bot.views.describe import handle
from bot.views.naming import is_casual, system_name, title_of, titled
from bot.views.table import Heading, Table
from rating.system import Column, System
from rating.systems.points import POINTS

MEAN_PLACE = Column("mean_place", "Avg", ".1f")


def title(rankings: Rankings) -> str:
    return title_of(rankings.season, rankings.division, rankings.excerpt)


def other_system(rankings: Rankings) -> str:
    """The system's title, unless it is the league's own, so that no other table passes for that."""
    system = rankings.now.system
    return "" if system.name == rankings.season.settings.system else system.title


def columns_of(season: Season, system: System) -> Sequence[Column]:
    if system is POINTS:
        return points_table.figure_columns(season.settings)
    return () if is_casual(season, system) else system.columns


def _figures(rankings: Rankings) -> list[Column]:
    """The system's columns, led by the one that the order follows."""
    system = rankings.now.system
    figures = [system.rating, *columns_of(rankings.season, system)]
    if rankings.now.mean_places is not None:
        figures.insert(1, MEAN_PLACE)
    if not rankings.follows_rating:
        figures.sort(key=lambda column: column.key != "rrwp")
    return figures


def headings(rankings: Rankings) -> list[str]:
    figures = (column.heading for column in _figures(rankings))
    record = rankings.now.record_form or ("W-L-T" if rankings.now.has_ties else "W-L")
    return [record if rankings.now.mean_places is None else "Won", *figures]


def cells(rankings: Rankings, row: Row) -> list[str]:
    """The record, then the figures."""
    values = {
        **row.columns,
        rankings.now.system.rating.key: row.rating,
        MEAN_PLACE.key: row.mean_place,
    }
    figures = (cell(values[column.key], column) for column in _figures(rankings))
    return [record_cell(row, rankings.now), *figures]


def record_cell(row: Row, standings: Standings) -> str:
    """For a column, where 18-6 beside 18-4-1 would be misread."""
    if standings.mean_places is not None:
        return f"{row.wins}/{row.played}"
    form = row.record_form or ("W-L-T" if standings.has_ties else "")
    return row.record.text(form, row.ot_losses)


def record_in_words(row: Row) -> str:
    if row.mean_place is None:
        return row.record_text
    return f"{words.counted(row.wins, 'win')} in {row.played}"


def unranked_state(row: Row) -> str:
    return "idle" if row.idle_since else "provisional"


def cell(value: float | None, column: Column) -> str:
    """Never -0.0."""
    return "" if value is None else format(value, re.sub(r"^\+?", r"\g<0>z", column.format))


def lines_among(rankings: Rankings, rows: Sequence[Row]) -> dict[int, str]:
    """The playoff lines, and one above the idle."""
    active = sum(row.idle_since is None for row in rows)
    lines: dict[int, str] = {}
    for name, above in rankings.lines(rows).items():
        is_from_foot = rankings.drawn_lines[name] < 0
        if is_from_foot and rows[above - 1].team == rankings.rows()[-1].team:
            continue  # Level teams have left nobody below it.
        lines[above] = titled(lines.get(above), name + BELOW if is_from_foot else name)
    if 0 < active < len(rows):
        lines.setdefault(active, f"Idle{BELOW}")
    return lines


def table(rankings: Rankings, rows: Sequence[Row]) -> Table:
    lines = lines_among(rankings, rows)
    if rankings.now.points and rows:
        return points_table.table(rankings, rows, lines)
    has_moves = any(map(rankings.movement, rows))

    def line(row: Row) -> list[str]:
        record, lead, *further = cells(rankings, row)
        move = rankings.movement(row)
        movement = [f"{move:+}" if move else ""] if has_moves else []
        return [str(row.rank or "-"), row.team.name, record, lead, *movement, *further]

    record, lead, *further = headings(rankings)
    return Table(
        headings=[
            Heading("#"),
            Heading(rankings.season.noun.title(), is_name=True),
            Heading(record, wanted=has_moves),
            Heading(lead),
            *([Heading("±")] if has_moves else []),
            *(Heading(heading, optional=True) for heading in further),
        ],
        rows=list(map(line, rows)),
        lines=lines,
        other_names=[row.team.name for row in rankings.rows()],
    )


def basis(rankings: Rankings, today: dt.date) -> str:
    """The system, and how recent the games are."""
    now = rankings.now
    through = f", games through {words.day(now.through, today)}" if now.through else ""
    return f"{system_name(rankings.season, now.system)}{through}."


def notes(rankings: Rankings, rows: Sequence[Row], today: dt.date) -> list[str]:
    season = rankings.season
    lines = list(rankings.now.fit.notes)
    if rankings.now.through or not rankings.now.points:  # Else it is the one word "Points".
        lines.insert(0, basis(rankings, today))
    if rankings.now.points:
        lines += points_table.notes(rankings, rankings.now.points, rows)
    if any(row.rank is None and not row.idle_since for row in rows):
        needed = words.counted(max(season.settings.min_games, 1), "game")
        lines.append(f"A dash marks a provisional {season.noun}: it takes {needed} to be ranked.")
    if any(row.idle_since for row in rows):
        days = words.counted(season.settings.days_until_idle(rankings.now.system.name), "day")
        lines.append(
            f"Idle {season.noun}s have had no game for {days}. One game brings their rank back."
        )
    return [*lines, *season.league.credits]


def data(rankings: Rankings, rows: Sequence[Row]) -> list[dict[str, Any]]:
    def settled(row: Row) -> dict[str, Any]:
        return {"settled": points_table.settled_data(rankings, row)} if rankings.now.points else {}

    return [{**row_data(row), "movement": rankings.movement(row), **settled(row)} for row in rows]


def row_data(row: Row) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "team": handle(row.team),
        "rating": row.rating,
        "wins": row.wins,
        "losses": row.losses + row.ot_losses,
        "ties": row.ties,
        **row.columns,
        **(points_table.row_data(row) if "deducted" in row.columns else {}),
        "name": row.team.name,
        "conference": row.team.conference,
        **({"idle_since": row.idle_since.isoformat()} if row.idle_since else {}),
        **({} if row.mean_place is None else {MEAN_PLACE.key: row.mean_place}),
    }
