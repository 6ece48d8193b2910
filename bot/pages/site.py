"""What a league's site holds, and the part of it that one page is about."""

import asyncio
import datetime as dt
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from bot.leagues.competitions.register import competitions
from bot.leagues.draws import kept_draw
from bot.leagues.forecasts.campaigns import has_tournament
from bot.leagues.long_work import Runner
from bot.leagues.memo import Memo
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache
from bot.pages.chat_ids import without_chat_ids, without_mentions
from bot.pages.paths import NoSuchPage, PagePath, number_in, own_table, slugs
from bot.views.naming import division_name, title_of
from bot.views.pictures.painter import Painter
from storage.league_records import Format, League
from storage.records import Team

T = TypeVar("T")

SHARED_WORK = 256
POINTS_SPORTS = ("soccer", "hockey", "chess")
"""Their followers look for a points table, whatever the league ranks by."""


@dataclass(frozen=True)
class Site:
    league: League
    cache: SeasonCache
    painter: Painter
    today: dt.date
    seasons: Sequence[int]
    """Those that it shows, the latest first."""
    url: str | None = None
    """Of its front page. None for static files, which may be put anywhere and answer no form."""
    run: Runner = asyncio.to_thread
    memo: Memo = field(default_factory=lambda: Memo(SHARED_WORK))

    @cached_property
    def kinds_of_page(self) -> Callable[[Season, str], list[str]]:
        return lru_cache(SHARED_WORK)(kinds_of_page)

    async def section(self, path: PagePath, query: Mapping[str, str]) -> "Section":
        if path.season and path.season not in self.seasons[1:]:
            raise NoSuchPage
        season = await self.cache.season(self.league, path.season or self.seasons[0])
        season = await without_chat_ids(self.cache.on_day(season, self.today))
        named = {slug: name for name, slug in slugs(season.roster.divisions).items()}
        if path.division and path.division not in named:
            raise NoSuchPage
        return Section(self, season, named.get(path.division, ""), query)


def kinds_of_page(season: Season, division: str) -> list[str]:
    """Those that a division has a use for. Its own table comes first."""
    settings, has_results = season.settings, season.has_results(division)
    has_both = has_results and settings.sport in POINTS_SPORTS
    is_open = season.is_current and has_results
    has_playoffs = max(settings.lines_of(division).values(), default=0) > 1
    wanted = {
        own_table(season): True,
        **dict.fromkeys(("rankings", "standings") if has_both else (), True),
        "games": True,
        "odds": season.is_current and len(season.fixtures(division).numbers) > 0,
        "field": is_open and has_tournament(season, division),
        "bracket": bool(competitions(season, division, Format.KNOCKOUT))
        or kept_draw(season, division) is not None
        or (is_open and has_playoffs and settings.system != "points"),
        "matchup": is_open,
    }
    return [kind for kind, is_wanted in wanted.items() if is_wanted]


class Link(NamedTuple):
    label: str
    path: PagePath
    is_current: bool = False


@dataclass(frozen=True)
class Section:
    """One division in one season."""

    site: Site
    season: Season
    division: str
    query: Mapping[str, str] = field(default_factory=dict)

    @property
    def today(self) -> dt.date:
        return self.site.today

    @property
    def title(self) -> str:
        return without_mentions(title_of(self.season, self.division))

    @property
    def name(self) -> str:
        return division_name(self.season, self.division)

    @cached_property
    def divisions(self) -> Mapping[str, str]:
        """Each one's slug."""
        return slugs(self.season.roster.divisions)

    @cached_property
    def teams(self) -> list[Team]:
        """Those that take part, by name."""
        own = (t for t in self.season.roster.teams.values() if t.division == self.division)
        active = (t for t in own if t.merged_into is None and not self.has_retired(t))
        return sorted(active, key=lambda team: team.name.casefold())

    def has_retired(self, team: Team) -> bool:
        return team.retired_in is not None and team.retired_in <= self.season.number

    def of(self, division: str) -> "Section":
        return replace(self, division=division)

    async def shared(self, start: Callable[[], Awaitable[T]], *key: Hashable) -> T:
        """Work that many pages of an export need."""
        return await self.site.memo.get((*key, self.season.number, self.division), start)

    def team(self, number: str) -> Team:
        if number_in(number) not in self.season.roster.teams:
            raise NoSuchPage
        return self.season.team(int(number))

    def path(self, kind: str, *details: object, extension: str = "html") -> PagePath:
        division = self.divisions.get(self.division, "")
        return PagePath(kind, tuple(map(str, details)), extension, self._season_folder, division)

    def team_path(
        self, team: Team, kind: str = "team", *details: object, extension: str = "html"
    ) -> PagePath:
        """By number and outside its division's folder, so that it outlasts a new name or a move."""
        own = tuple(map(str, (team.number, *details)))
        return PagePath(kind, own, extension, self._season_folder)

    @property
    def front_page(self) -> PagePath:
        return PagePath("index", season=self._season_folder)

    @property
    def _season_folder(self) -> int | None:
        return None if self.season.number == self.site.seasons[0] else self.season.number

    @cached_property
    def has_results(self) -> bool:
        return self.season.has_results(self.division)

    @cached_property
    def kinds(self) -> Mapping[str, str]:
        """Each with its name."""
        return {kind: kind.title() for kind in self.site.kinds_of_page(self.season, self.division)}

    def tabs(self, current: str) -> list[Link]:
        return [Link(name, self.path(kind), kind == current) for kind, name in self.kinds.items()]

    def division_links(self, kind: str) -> list[Link]:
        """To the same kind of page, where every division has one."""
        kind = kind if kind == "games" else own_table(self.season)
        return [
            Link(division_name(self.season, name), self.of(name).path(kind), name == self.division)
            for name in self.divisions
        ]

    def season_links(self) -> list[Link]:
        return [
            Link(
                self.site.league.seasons[number - 1],
                PagePath("index", season=number if place else None),
                number == self.season.number,
            )
            for place, number in enumerate(self.site.seasons)
        ]


class WebPage(NamedTuple):
    """A template with what it shows."""

    section: Section
    template: str
    title: str
    values: Mapping[str, Any]
    tab: str = ""
    summary: str = ""
    """For the preview of a pasted link."""


class Document(NamedTuple):
    content: bytes
    media_type: str
    links: frozenset[PagePath] = frozenset()
    """To other documents of the site."""
