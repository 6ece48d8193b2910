"""A division's rankings, as they are asked for and as a live board."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot import words
from bot.leagues.season import Season
from bot.leagues.standings import Row
from bot.leagues.tables.excerpts import Excerpt
from bot.leagues.tables.rankings import Rankings
from bot.views import listing
from bot.views.naming import FIRST_LEAGUE, title_of, titled
from bot.views.pictures.rankings import efficiency_picture, rankings_picture
from bot.views.table import TABLE_ROWS
from bot.views.view import View
from storage.records import Team

CHARTED_TEAMS = 2 * TABLE_ROWS


def rankings_view(
    rankings: Rankings,
    visible: Sequence[Row],
    today: dt.date,
    *,
    conference: str | None = None,
    centre: Team | None = None,
    chart: bool = False,
) -> View:
    title = titled(listing.title(rankings), conference)
    charted = visible if centre or not chart else _charted_rows(rankings.rows(conference), visible)
    generic = "Standings" if rankings.now.points else "Rankings"
    return View(
        title=titled(generic if title == FIRST_LEAGUE else title, listing.other_system(rankings)),
        body=[listing.table(rankings, visible)],
        notes=listing.notes(rankings, visible, today),
        picture=efficiency_picture(rankings, charted, title, today)
        if chart
        else rankings_picture(rankings, visible, title, today, centre),
        data={
            "rows": lambda: listing.data(rankings, rankings.rows(conference)),
            "system": rankings.now.system.name,
            "division": rankings.division,
            **rankings.now.fit.figures,
        },
    )


def _charted_rows(rows: Sequence[Row], page: Sequence[Row]) -> Sequence[Row]:
    """The top 50, or the later 50 that hold this page."""
    start = rows.index(page[0]) // CHARTED_TEAMS * CHARTED_TEAMS if page else 0
    return rows[start : start + CHARTED_TEAMS]


def standings_view(rankings: Rankings, visible: Sequence[Row], today: dt.date) -> View:
    """Its data has the printed table's columns, where losses leave out those in overtime."""
    points = rankings.now.points
    view = rankings_view(rankings, visible, today, conference=points.conference if points else None)

    def rows() -> list[dict[str, Any]]:
        every = listing.data(rankings, rankings.rows())
        return [row | {"losses": row["losses"] - row["ot_losses"]} for row in every]

    return replace(view, data={**view.data, "rows": rows})


def no_games_view(season: Season, division: str, asof: dt.date | None, excerpt: Excerpt) -> View:
    if excerpt.month or excerpt.discipline:
        period = f"in {excerpt.month:%B %Y}" if excerpt.month else "yet"
        period = f"up to {words.day(asof)}" if asof and not excerpt.month else period
        return View(body=[f"No {excerpt.discipline or 'games'} {period}."], data={"rows": []})
    when = f"up to {words.day(asof)}" if asof else "yet"
    text = f"No games {when}{' this season' if season.number > 1 else ''}."
    if season.league.followed and not season.has_results(division):
        text += " /today shows what is coming."
    elif not season.has_results(division):
        text += " Record one with /result Otters 4, Herons 2"
    return View(body=[text], data={"rows": []})


def board_view(rankings: Rankings, today: dt.date) -> View:
    every = rankings.rows()
    rows = every[:TABLE_ROWS]
    notes = [*listing.notes(rankings, rows, today), *first_rows_note(rankings.season, every)]
    title = titled(listing.title(rankings), listing.other_system(rankings))
    return View(title, [listing.table(rankings, rows)], notes)


def first_rows_note(season: Season, rows: Sequence[Row]) -> list[str]:
    is_cut = len(rows) > TABLE_ROWS
    return [f"The first {TABLE_ROWS} of {len(rows):,} {season.noun}s."] if is_cut else []


def empty_board_view(season: Season, division: str) -> View:
    waiting = "No games yet. The table appears here with the first result."
    return View(title_of(season, division), [waiting])
