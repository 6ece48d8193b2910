"""The front page, and the tables: as pages that sort and filter, as data and as a picture."""

import asyncio
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from bot.exports.safe_csv import csv_bytes
from bot.leagues.standings import Row
from bot.leagues.tables.own_games import latest_meetings
from bot.leagues.tables.rankings import Rankings, weekly_rankings
from bot.names import fold
from bot.pages.chat_ids import without_mentions
from bot.pages.games import around_today
from bot.pages.paths import NoSuchPage, PagePath, own_table, slugs
from bot.pages.site import Document, Link, Section, WebPage
from bot.views import listing, meetings
from bot.views.cards import TableCard, TableLine
from bot.views.pictures.rankings import rankings_picture
from bot.views.rankings import rankings_view, standings_view
from bot.views.table import TABLE_ROWS, with_arrows
from rating.system import Unsuitable
from storage.records import Team

RATINGS_BESIDE_POINTS = "skill"
GAMES_BESIDE_TABLE = 6
LEADERS = 5
PREVIEW_ROWS = 10
PHONE_CHARACTERS = 20
"""Of figures, beside a rank and a name, with one for each gap."""
NAME = "name"

_NUMBER = re.compile(r"-?\d*\.?\d+")


class ShownColumn(NamedTuple):
    heading: str
    is_lead: bool = False
    fits_phone: bool = True
    sort: PagePath | None = None
    order: str = ""
    """Ascending or descending, if the rows follow it."""


class ShownRow(NamedTuple):
    team: Team
    line: TableLine
    form: Sequence[tuple[str, str]] = ()
    """Each game's outcome, and its letter or place."""


class SortOrder(NamedTuple):
    by: str
    """A column's slug, or empty for the table's own order."""
    is_reversed: bool = False

    @property
    def details(self) -> list[str]:
        return [f"{'rev' if self.is_reversed else 'by'}-{self.by}"] if self.by else []


async def _rankings(section: Section, kind: str) -> Rankings | None:
    """None while there is no table."""
    season, system = section.season, None
    if kind != own_table(season):
        system = "points" if kind == "standings" else RATINGS_BESIDE_POINTS
    if section.has_results or (kind == "standings" and section.teams):
        with suppress(Unsuitable):
            found = await weekly_rankings(season, section.division, section.today, system)
            return found if found.rows() else None
    return None


async def _card(section: Section, rankings: Rankings, rows: Sequence[Row]) -> TableCard:
    picture = rankings_picture(rankings, rows, section.title, section.today)
    assert picture
    card = await picture.card()
    assert isinstance(card, TableCard)
    return card


def _lead(card: TableCard) -> int:
    return card.needed - 1 if card.lead is None else card.lead


async def front_page(section: Section) -> WebPage:
    if len(section.divisions) < 2:
        only = section.of(next(iter(section.divisions), ""))
        return await table_page(own_table(section.season), only)
    leaders = []
    for part in map(section.of, section.divisions):
        rankings = await _rankings(part, own_table(section.season))
        rows = rankings.rows()[:LEADERS] if rankings else []
        card = await _card(part, rankings, rows) if rankings else None
        leaders.append(
            {
                "section": part,
                "path": part.path(own_table(section.season)),
                "heading": card and card.headings[_lead(card)],
                "rows": [
                    (row, line.cells[_lead(card)])
                    for row, line in zip(rows, card.rows, strict=True)
                ]
                if card
                else [],
            }
        )
    summary = ", ".join(link.label for link in section.division_links(""))
    first = section.of(next(iter(section.divisions)))
    return WebPage(
        first, "divisions.html", section.season.league.name, {"leaders": leaders}, "", summary
    )


async def table_page(kind: str, section: Section, *details: str) -> WebPage:
    rankings = await section.shared(partial(_rankings, section, kind), "rankings", kind)
    title, games = section.kinds[kind], await around_today(section, GAMES_BESIDE_TABLE)
    if rankings is None:
        if details:
            raise NoSuchPage
        return WebPage(section, "no_table.html", title, {"games": games}, kind)
    conferences = {s: name for name, s in slugs(filter(None, rankings.conferences)).items()}
    conference, order = _choices(details)
    if conference and conference not in conferences:
        raise NoSuchPage
    sought = fold(section.query.get("q", ""))
    listed = partial(_listed, section, rankings, conferences.get(conference), sought)
    card, shown = await section.shared(listed, "rows", kind, conference, sought)

    def path(within: str, by: SortOrder) -> PagePath:
        return section.path(kind, *([f"in-{within}"] if within else []), *by.details)

    def column(heading: str, slug: str) -> ShownColumn:
        is_chosen = order.by == slug
        is_rising = (slug == NAME) != order.is_reversed
        return ShownColumn(
            heading,
            sort=path(conference, SortOrder(slug, is_chosen and not order.is_reversed)),
            order=("ascending" if is_rising else "descending") if is_chosen else "",
        )

    keys, on_phone = list(slugs(card.headings).values()), _on_phone(rankings, card)
    if order.by not in ("", NAME, *keys):
        raise NoSuchPage
    if order.by in keys:
        on_phone.add(keys.index(order.by))
    has_lines = not (order.by or sought)
    values = {
        "card": card,
        "rows": _sorted(shown, order, keys),
        "lines": with_arrows(card.lines) if has_lines else {},
        "rank": ShownColumn(
            "#", sort=path(conference, SortOrder("")), order="" if order.by else "ascending"
        ),
        "name": column(section.season.noun.title(), NAME),
        "columns": [
            column(heading, key)._replace(is_lead=at == _lead(card), fits_phone=at in on_phone)
            for at, (heading, key) in enumerate(zip(card.headings, keys, strict=True))
        ],
        "conferences": [
            Link(name, path(slug, order), slug == conference)
            for slug, name in {"": "All conferences", **conferences}.items()
        ],
        "search": path(conference, order) if len(rankings.now.order) > TABLE_ROWS else None,
        "games": games,
        "rewards": "" if rankings.now.points else rankings.now.system.rewards,
    }
    leaders = (row for row in shown[:LEADERS] if row.line.rank)
    summary = " · ".join(f"{row.line.rank}. {row.team.name}" for row in leaders)
    return WebPage(section, "table.html", title, values, kind, summary)


def _choices(details: Sequence[str]) -> tuple[str, SortOrder]:
    """The conference's slug, and the order."""
    found = re.fullmatch(
        r"(?:_in-([^_]+))?(?:_(by|rev)-([^_]+))?", "".join(f"_{d}" for d in details)
    )
    if found is None:
        raise NoSuchPage
    return found[1] or "", SortOrder(found[3] or "", found[2] == "rev")


async def _listed(
    section: Section, rankings: Rankings, conference: str | None, sought: str
) -> tuple[TableCard, list[ShownRow]]:
    rows = [row for row in rankings.rows(conference) if sought in fold(row.team.name)]
    card = await _card(section, rankings, rows or rankings.rows()[:1])
    return card, await asyncio.to_thread(_shown_rows, section, rankings, rows, card)


def _shown_rows(
    section: Section, rankings: Rankings, rows: Sequence[Row], card: TableCard
) -> list[ShownRow]:
    def form(team: Team) -> list[tuple[str, str]]:
        every = latest_meetings(section.season, rankings.now, team)
        latest = list(islice(every, meetings.FORM_GAMES))[::-1]
        return list(zip((m.outcome.value for m in latest), meetings.form(latest), strict=True))

    return [
        ShownRow(row.team, line, form(row.team)) for row, line in zip(rows, card.rows, strict=False)
    ]


def _on_phone(rankings: Rankings, card: TableCard) -> set[int]:
    """The columns that chat keeps on a phone, and then as many as there is room for."""
    headings = listing.table(rankings, rankings.rows()[:1]).headings
    needed = {heading.text for heading in headings if not heading.optional}
    if rankings.now.record_form in needed:
        needed.update(rankings.now.record_form.split("-"))
    kept = {_lead(card), *(at for at, text in enumerate(card.headings) if text in needed)}
    widths = [
        1 + max(len(heading), *(len(row.cells[at]) for row in card.rows))
        for at, heading in enumerate(card.headings)
    ]
    for at in range(len(widths)):
        if sum(widths[each] for each in {*kept, at}) > PHONE_CHARACTERS:
            break
        kept.add(at)
    return kept


def _sorted(rows: list[ShownRow], order: SortOrder, keys: Sequence[str]) -> list[ShownRow]:
    """The highest figure first. A record goes by its wins, and an empty cell comes last."""
    if order.by in ("", NAME):
        by_name = sorted(rows, key=lambda row: row.team.name.casefold(), reverse=order.is_reversed)
        return by_name if order.by else rows

    def key(row: ShownRow) -> tuple[bool, float]:
        cell = row.line.cells[keys.index(order.by)].replace("½", ".5").replace(",", "")
        number = _NUMBER.search(cell)
        return not number, float(number[0] if number else 0) * (1 if order.is_reversed else -1)

    return sorted(rows, key=key)


async def _data(kind: str, section: Section) -> list[dict[str, Any]]:
    """The rows of chat's `data`, with names in place of members' ids."""
    rankings = await _rankings(section, kind)
    if rankings is None:
        return []
    view = standings_view if kind == "standings" else rankings_view
    rows = view(rankings, rankings.rows()[:1], section.today).data["rows"]()
    named = (row | {"team": row["name"]} for row in rows)
    return [
        {key: without_mentions(cell) if type(cell) is str else cell for key, cell in row.items()}
        for row in named
    ]


async def table_json(kind: str, section: Section) -> Document:
    league = section.season.league
    table = {
        "league": without_mentions(league.name),
        "season": without_mentions(section.season.name),
        "division": without_mentions(section.division),
        "rows": await _data(kind, section),
        "credits": league.credits,
    }
    return Document(json.dumps(table, allow_nan=False).encode(), "application/json")


async def table_csv(kind: str, section: Section) -> Document:
    rows = await _data(kind, section)
    keys = dict.fromkeys(["rank", "team", *(key for row in rows for key in row)])
    columns = [key for key in keys if key not in ("name", "settled")]
    content = csv_bytes([columns, *([_plain(row.get(key)) for key in columns] for row in rows)])
    return Document(content, "text/csv; charset=utf-8")


def _plain(value: Any) -> Any:
    """A club's site prints a cell as it is, and nobody has 6.0 points."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


async def table_picture(kind: str, section: Section) -> Document:
    rankings = await _rankings(section, kind)
    rows = rankings.rows()[:PREVIEW_ROWS] if rankings else []
    picture = rankings and rankings_picture(rankings, rows, section.title, section.today)
    drawn = picture and await section.site.painter.draw(picture)
    if not drawn:
        raise NoSuchPage
    return Document(drawn.content, "image/png")
