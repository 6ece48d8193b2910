"""Standings with their movement and their playoff lines."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bot.errors import Refusal
from bot.leagues.season import Season
from bot.leagues.settings import last_above
from bot.leagues.standings import Row, Standings, points_standings, standings, standings_if_any
from bot.leagues.tables.clinching import Settled, settled
from bot.leagues.tables.excerpts import WHOLE_SEASON, Excerpt
from storage.records import Team

WEEK = dt.timedelta(days=7)
NEIGHBOURS = 5


@dataclass(frozen=True)
class Rankings:
    season: Season
    division: str
    now: Standings
    before: Standings | None
    """What movement is measured from."""
    asof: dt.date | None = None
    excerpt: Excerpt = WHOLE_SEASON
    """What `season` is of."""
    settled: Settled = field(default_factory=dict)

    @property
    def named_lines(self) -> Mapping[str, int]:
        """They are the division's, and say nothing of a place in a conference's own table."""
        is_conference = self.now.points and self.now.points.conference
        return {} if is_conference else self.season.settings.lines_of(self.division)

    @property
    def drawn_lines(self) -> Mapping[str, int]:
        """Places are won in the league's own table, so lines on any other would mislead."""
        return self.named_lines if self.now.system.name == self.season.settings.system else {}

    async def with_settled(self) -> "Rankings":
        if not self.now.points or self.excerpt != WHOLE_SEASON:
            return self
        found = await settled(self.season, self.now.points, self.named_lines.values())
        return replace(self, settled=found)

    @property
    def conferences(self) -> list[str]:
        return sorted({row.team.conference for row in self.now.rows})

    @cached_property
    def follows_rating(self) -> bool:
        """Before wins link the teams, KRACH is mostly missing or out of order."""
        ratings = self.now.fit.rating[np.argsort(self.now.fit.merit)]
        known = ratings[np.isfinite(ratings)]
        return 2 * len(known) > len(ratings) and not (known[1:] < known[:-1] * (1 - 1e-6)).any()

    def rows(self, conference: str | None = None) -> Sequence[Row]:
        rows = self.now.rows
        return [row for row in rows if row.team.conference == conference] if conference else rows

    def movement(self, row: Row) -> int | None:
        """Places gained. None unless the team was ranked both then and now."""
        has_begun = self.before and len(self.before.games)
        old = self.before.rank_of(row.team) if self.before and has_begun else None
        return old - row.rank if old and row.rank else None

    def lines(self, rows: Sequence[Row]) -> Mapping[str, int]:
        """The lines that fall among these rows, each with the number of rows above it."""
        found, ranked = {}, int(np.count_nonzero(self.now.rank))
        for name, line in self.drawn_lines.items():
            last = last_above(line, ranked)
            above = sum(row.rank is not None and row.rank <= last for row in rows)
            if above and (above < len(rows) or rows[-1].rank == last):
                found[name] = above
        return found


async def weekly_rankings(
    season: Season,
    division: str,
    today: dt.date,
    system: str | None = None,
    model: str | None = None,
    asof: dt.date | None = None,
    excerpt: Excerpt = WHOLE_SEASON,
    conference: str | None = None,
) -> Rankings:
    """With movement over the week that ends on `asof`, or else today.

    With a conference, it is the points table of the games within it.
    """
    start = dt.date.fromordinal(max((asof or today).toordinal() - WEEK.days, 1))
    if conference:
        now, then = [await points_standings(season, division, d, conference) for d in (asof, start)]
        return await Rankings(season, division, now, then, asof).with_settled()
    now = await standings(season, division, system, model, asof)
    has_moved = season.cutoff(start) is not None
    before = await standings_if_any(season, division, system, model, start) if has_moved else now
    return await Rankings(season, division, now, before, asof, excerpt).with_settled()


def rows_around(team: Team, rows: Sequence[Row]) -> Sequence[Row]:
    place = next((at for at, row in enumerate(rows) if row.team.number == team.number), None)
    if place is None:
        raise Refusal(f"{team.name} is not in this table. /team {team.name} says more.")
    return rows[span_around(place)]


def span_around(place: int) -> slice:
    return slice(max(place - NEIGHBOURS, 0), place + NEIGHBOURS + 1)
