"""From a path within a league's site to its bytes."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot import words
from bot.pages import brackets, calendars, files, forecasts, games, tables, teams
from bot.pages.chat_ids import without_mentions
from bot.pages.markup import PageLinks, heat_cells
from bot.pages.paths import NoSuchPage, PagePath, own_table
from bot.pages.site import Document, Site, WebPage

HTML = "text/html; charset=utf-8"

Builder = Callable[..., Awaitable[WebPage | Document]]

_TABLE_FORMS: Mapping[str, Builder] = {
    "html": tables.table_page,
    "json": tables.table_json,
    "csv": tables.table_csv,
    "png": tables.table_picture,
}
_OF_A_DIVISION: Mapping[tuple[str, str], Builder] = {
    **{
        (kind, extension): partial(build, kind)
        for kind in ("rankings", "standings")
        for extension, build in _TABLE_FORMS.items()
    },
    ("games", "html"): games.games_page,
    ("odds", "html"): forecasts.odds_page,
    ("field", "html"): forecasts.field_page,
    ("matchup", "html"): forecasts.matchup_page,
    ("bracket", "html"): brackets.bracket_page,
}
_OF_A_SEASON: Mapping[tuple[str, str], Builder] = {
    ("index", "html"): tables.front_page,
    ("team", "html"): teams.team_page,
    ("chances", "html"): forecasts.chances_page,
    ("calendar", "ics"): calendars.team_calendar,
    ("style", "css"): files.style_sheet,
    ("icon", "svg"): files.icon,
    ("barlow", "woff"): files.font,
}

SHARED_FILES = ("style.css", "icon.svg", *(f"barlow_{weight}.woff" for weight in files.FONTS))
"""The same in every league."""
FORM_FIELDS = {"rankings": ("q",), "standings": ("q",), "matchup": ("first", "second", "home")}
"""By kind of page: all that it reads from a query."""

_templates = Environment(
    loader=PackageLoader("bot.pages"),
    autoescape=True,
    finalize=lambda value: without_mentions(value) if type(value) is str else value,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {
    "percent": words.percent,
    "ltr": words.left_to_right,
    "heat_cells": heat_cells,
}
_templates.globals |= {"PagePath": PagePath, "counted": words.counted, "day": words.day}


async def document(site: Site, path: PagePath, query: Mapping[str, str] | None = None) -> Document:
    """Raises NoSuchPage."""
    form = path.kind, path.extension
    build = _OF_A_DIVISION.get(form) or (None if path.division else _OF_A_SEASON.get(form))
    if build is None:
        raise NoSuchPage
    section = await site.section(path, query or {})
    if form in _OF_A_DIVISION and not path.division and len(section.divisions) == 1:
        section = section.of(*section.divisions)
    if form in _OF_A_DIVISION and path.kind not in section.kinds:
        raise NoSuchPage
    try:
        inspect.signature(build).bind(section, *path.details)
    except TypeError:
        raise NoSuchPage from None
    built = await build(section, *path.details)
    return built if isinstance(built, Document) else await asyncio.to_thread(_rendered, built, path)


def _rendered(page: WebPage, path: PagePath) -> Document:
    section, links = page.section, PageLinks(page.section, path)
    table = page.tab if page.template == "table.html" else own_table(section.season)
    # A picture weighs as much as a hundred pages, so static files have only the front page's.
    has_preview = section.has_results and (section.site.url or path == PagePath("index"))
    text = _templates.get_template(page.template).render(
        page.values,
        page=page,
        section=section,
        site=section.site,
        href=links.href,
        team_link=links.team,
        lineup=links.lineup,
        chance_rows=links.chance_rows,
        preview=section.path(table, extension="png") if has_preview else None,
    )
    return Document(text.encode(errors="replace"), HTML, frozenset(links.targets))


def notice(title: str, text: str, front_page: str = "") -> bytes:
    """A page that tells nothing of any league."""
    template = _templates.get_template("notice.html")
    return template.render(title=title, text=text, front_page=front_page).encode(errors="replace")
