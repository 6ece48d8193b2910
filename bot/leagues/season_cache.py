"""Keeps recently used seasons in memory, and brings them up to the stored version."""

import asyncio
import datetime as dt
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.errors import Refusal
from bot.leagues.long_work import in_thread_unless
from bot.leagues.memo import Key, Memo
from bot.leagues.season import FEW_ROWS, Season
from storage import leagues
from storage.database import Database
from storage.league_records import League

T = TypeVar("T")
CAPACITY_BYTES = 64_000_000
HISTORIES = 256
WARM_STARTS = 32


def _weight(season: Season) -> int:
    """About its bytes, as tracemalloc has them. The largest leave room for others all the same."""
    games, teams = season.size, len(season.teams.stored)
    shaped = season.columns.shaped.sides
    lineups = 50 * len(shaped.member) + 170 * (len(shaped.size) - 2 * len(shaped.count))
    computed = (len(season.memo) + 2) * (4_000 + 100 * games + 300 * teams)
    return min(CAPACITY_BYTES // 2, 20_000 + 700 * games + lineups + 1_500 * teams + computed)


def _stamp(league: League) -> tuple[object, ...]:
    return league.workspace, league.version, league.last_game


def _release(season: Season) -> None:
    """Cached replies refer to their season, and such a cycle would wait long for a collection.

    Tables do not, and the change that has replaced the season still measures its moves by them.
    """
    season.memo.keep_only("standings")


class _Seasons(LRUCache[tuple[int, int], Season]):
    def popitem(self) -> tuple[tuple[int, int], Season]:
        key, season = super().popitem()
        _release(season)
        return key, season


class SeasonCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seasons = _Seasons(CAPACITY_BYTES, _weight)
        self._loading: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._histories = Memo(HISTORIES)
        self._warm_starts: LRUCache[Key, dict[Any, Any]] = LRUCache(WARM_STARTS)

    async def season(self, league: League, number: int | None = None) -> Season:
        """A season, by default the current one, at the league's version or a later one."""
        season = await self._loaded(league, number or len(league.seasons))
        while not number and season.number != len(season.league.seasons):
            # That later version has begun a season, or has undone one.
            season = await self._loaded(season.league, len(season.league.seasons))
        return season

    async def outline(self, league: League) -> Season:
        """The current season with every team and no game, which is quick at any size."""
        teams = await leagues.teams_of(self._database, league.id) if league.id else []
        listed = [team._replace(kept=True) for team in teams]
        return Season(league, len(league.seasons)).after(league, listed, [])

    async def every_season(self, league: League) -> list[Season]:
        return [await self._loaded(league, at + 1) for at in range(len(league.seasons))]

    async def from_history(self, season: Season, key: Key, start: Callable[[], Awaitable[T]]) -> T:
        """Work on the games of the seasons before this one, kept until any of them changes.

        The key holds whatever else it depends on.
        """
        league = season.league
        changes = await leagues.latest_changes(self._database, league.id, season.number - 1)
        return await self._histories.get((*key, league.id, changes), start)

    def warm_start(self, season: Season, key: Key) -> dict[Any, Any]:
        """Where a fit leaves work for its next run. It must check that the work still holds."""
        return self._warm_starts.setdefault((*key, season.league.id, season.number), {})

    async def _loaded(self, league: League, number: int) -> Season:
        key = (league.id, number)
        if not league.id:
            return Season(league, number)
        async with self._loading.setdefault(key, asyncio.Lock()):
            empty = Season(league._replace(version=0), number)
            held = self._seasons.get(key) or empty
            if _stamp(held.league) == _stamp(league):
                self.keep(held)  # Weighs it again, with what has been computed since.
                return held
            delta = await self._changed_since(held)
            if _stamp(delta.league) == _stamp(held.league):
                return held
            if delta.league.version <= held.league.version:
                # The database has been put back to a backup, so nothing held can be trusted.
                self._seasons.clear()
                self._histories = Memo(HISTORIES)
                held = empty
                delta = await self._changed_since(held)
            is_small = len(delta.games) + len(delta.teams) <= FEW_ROWS
            season = await in_thread_unless(is_small, held.caught_up, delta)
            self.keep(season)
            return season

    async def _changed_since(self, held: Season) -> leagues.Delta:
        league = held.league
        delta = await leagues.changed_since(self._database, league.id, held.number, league.version)
        if delta is None:
            raise Refusal("This league has just been deleted. /league new starts another.")
        return delta

    def on_day(self, season: Season, today: dt.date) -> Season:
        """Games fade by the calendar, so what was computed on another day no longer holds."""
        if season.today == today or not season.is_current:
            return season
        seen = season.seen_on(today)
        if self._seasons.get((season.league.id, season.number)) is season:
            self.keep(seen)
        return seen

    def keep(self, season: Season) -> None:
        if self.has_newer(season):
            return
        key = (season.league.id, season.number)
        if (held := self._seasons.pop(key, season)) is not season:
            _release(held)
        self._seasons[key] = season

    def has_newer(self, season: Season) -> bool:
        held = self._seasons.get((season.league.id, season.number))
        return held is not None and held.league.version > season.league.version
