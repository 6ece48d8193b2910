"""A table as it is shown: its rows with their movement, its lines and its small print."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot import words
from bot.feeds import credits_of
from bot.leagues.season import Season
from bot.leagues.standings import Row, Standings, standings
from bot.table import Heading, Table
from rating.system import Column, Unsuitable

WEEK = dt.timedelta(days=7)


@dataclass(frozen=True)
class Listing:
    season: Season
    division: str
    now: Standings
    before: Standings | None
    """What movement is measured from."""

    @property
    def title(self) -> str:
        return title_of(self.season, self.division)

    def movement(self, row: Row) -> int | None:
        """Places gained. None unless the team was ranked both then and now."""
        old = self.before.rank_of(row.team) if self.before else None
        return old - row.rank if old and row.rank else None

    def lines(self, rows: Sequence[Row]) -> Mapping[int, str]:
        """The playoff lines that fall among these rows, by the number of rows above each."""
        found = {}
        for name, last in self.season.settings.lines_of(self.division).items():
            above = sum(row.rank is not None and row.rank <= last for row in rows)
            if above and (above < len(rows) or rows[-1].rank == last):
                found[above] = name
        return found

    def table(self, rows: Sequence[Row]) -> Table:
        system = self.now.system
        moves = [f"{move:+}" if (move := self.movement(row)) else "" for row in rows]
        columns = [
            (Heading("#"), [str(row.rank or "-") for row in rows]),
            (Heading("Team", is_name=True), [row.team.name for row in rows]),
            (
                Heading("W-L-T" if any(row.ties for row in rows) else "W-L", optional=any(moves)),
                [row.record for row in rows],
            ),
            (Heading(system.rating.heading), [cell(row.rating, system.rating) for row in rows]),
            *([(Heading("+/-"), moves)] if any(moves) else []),
            *(
                (
                    Heading(of.heading, optional=True),
                    [cell(row.columns[of.key], of) for row in rows],
                )
                for of in system.columns
            ),
        ]
        headings, cells = zip(*columns, strict=True)
        others = [row.team.name for row in self.now.rows]
        return Table(headings, list(zip(*cells, strict=True)), self.lines(rows), others)

    def notes(self, rows: Sequence[Row], today: dt.date) -> list[str]:
        through = (
            f", games through {words.day(self.now.through, today)}" if self.now.through else ""
        )
        notes = [f"{self.now.system.title}{through}.", *self.now.fit.notes]
        if any(row.rank is None for row in rows):
            needed = words.counted(max(self.season.settings.min_games, 1), "game")
            notes.append(f"A dash marks a provisional team: it takes {needed} to be ranked.")
        return [*notes, *credits_of(self.season.league)]

    def data(self, rows: Sequence[Row]) -> list[dict[str, Any]]:
        return [{**row.data(), "movement": self.movement(row)} for row in rows]


def title_of(season: Season, division: str) -> str:
    league = season.league
    parts = (league.name, season.name if len(league.seasons) > 1 else "", division)
    return " · ".join(filter(None, parts))


def cell(value: float | None, column: Column) -> str:
    return "" if value is None else format(value, column.format)


async def weekly_listing(
    season: Season,
    division: str,
    today: dt.date,
    system: str | None = None,
    model: str | None = None,
    asof: dt.date | None = None,
) -> Listing:
    """With movement over the week that ends on `asof`, or else today."""
    now = await standings(season, division, system, model, asof)
    start = dt.date.fromordinal(max((asof or today).toordinal() - WEEK.days, 1))
    try:
        before = await standings(season, division, system, model, start)
    except Unsuitable:
        before = None
    return Listing(season, division, now, before)
