"""Keeps recently used seasons in memory, and brings them up to the stored version."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.asking import Refusal
from bot.leagues.season import Season
from storage import leagues
from storage.database import Database
from storage.records import League

# In games. The overhead stands for a season's roster and cached fits.
CAPACITY = 300_000
OVERHEAD = 100


def _weight(season: Season) -> int:
    return min(CAPACITY, OVERHEAD + len(season.games) + 4 * len(season.teams.stored))


def _stamp(league: League) -> tuple[object, ...]:
    return league.workspace, league.version, league.last_game


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seasons: LRUCache[tuple[int, int], Season] = LRUCache(CAPACITY, _weight)
        self._loading: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def season(self, league: League, number: int | None = None) -> Season:
        """A season, by default the current one, at the league's version or a later one."""
        key = (league.id, number or len(league.seasons))
        if not league.id:
            return Season(league, key[1])
        async with self._loading.setdefault(key, asyncio.Lock()):
            empty = Season(league._replace(version=0), key[1])
            held = self._seasons.get(key) or empty
            if _stamp(held.league) == _stamp(league):
                return held
            delta = await self._changed_since(held)
            if _stamp(delta.league) == _stamp(held.league):
                return held
            if delta.league.version <= held.league.version:
                # The database has been put back to a backup.
                self._seasons.pop(key, None)
                held = empty
                delta = await self._changed_since(held)
            season = await asyncio.to_thread(held.after, *delta)
            self.keep(season)
            return season

    async def _changed_since(self, held: Season) -> leagues.Delta:
        league = held.league
        delta = await leagues.changed_since(self._database, league.id, held.number, league.version)
        if delta is None:
            raise Refusal("This league has just been deleted. /league new starts another.")
        return delta

    def keep(self, season: Season) -> None:
        if not self.has_newer(season):
            self._seasons[season.league.id, season.number] = season

    def has_newer(self, season: Season) -> bool:
        held = self._seasons.get((season.league.id, season.number))
        return held is not None and held.league.version > season.league.version
