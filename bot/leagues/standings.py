"""A division's table under one system: who is listed, in which order, with what record."""

import asyncio
import datetime as dt
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bot.leagues.long_work import in_thread_unless
from bot.leagues.points_season import PointsSeason, points_season
from bot.leagues.season import Season, Teams
from rating.games import UNDATED, Flags, Floats, Games, Ints
from rating.system import Fit, System, Unsuitable, ranks
from rating.systems import SYSTEMS, check, own_table, rate
from rating.systems.elo import ELO, START
from rating.systems.points import POINTS, fit_of
from rating.systems.skill import SKILL
from rating.team_record import ratio
from rating.team_record import records as records_of
from storage.records import Team


class Record(NamedTuple):
    wins: int
    losses: int
    ties: int

    @classmethod
    def of(cls, outcomes: Floats) -> "Record":
        return cls(*(int(np.count_nonzero(outcomes == end)) for end in (1, 0, 0.5)))

    def text(self, form: str, ot_losses: int = 0) -> str:
        """In the order of a form such as "W-D-L", if there is one."""
        counts = {
            "W": self.wins,
            "L": self.losses,
            "T": self.ties,
            "D": self.ties,
            "OTL": ot_losses,
        }
        return "-".join(str(counts[part]) for part in form.split("-")) if form else str(self)

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}" + (f"-{self.ties}" if self.ties else "")


class Row(NamedTuple):
    team: Team
    rank: int | None
    """None while the team is provisional or idle."""
    rating: float | None
    wins: int
    losses: int
    ties: int
    columns: Mapping[str, float | None]
    idle_since: dt.date | None = None
    """The day of its last game, if that is too long ago for a rank."""
    mean_place: float | None = None
    """In a table that is mostly of finishing orders, where a loss says little."""
    ot_losses: int = 0
    """Apart from `losses`, in a table that gives points for them."""
    record_form: str = ""
    decided_by: str | None = None
    """The tiebreak step that gave it its place in a points table."""

    @property
    def record(self) -> Record:
        return Record(self.wins, self.losses, self.ties)

    @property
    def record_text(self) -> str:
        return self.record.text(self.record_form, self.ot_losses)

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.ties + self.ot_losses


@dataclass(frozen=True, eq=False)
class Standings:
    system: System
    teams: Teams
    games: Games
    """The rated games, with teams numbered as in the fit."""
    fit: Fit
    place: Ints
    """For each stored team's number, its index in the fit, or -1."""
    order: Ints
    """The stored numbers of the listed teams, best first, then the provisional, then the idle."""
    rank: Ints
    """By stored number: 0 for a team that is provisional, idle or not listed."""
    records: Ints
    """By stored number: wins, losses, ties and, if they are kept apart, overtime losses."""
    last_played: Ints
    """By stored number: the day of each team's last game, in a league whose teams can go idle."""
    idle: Flags
    through: dt.date | None
    """The date of the latest game counted."""
    record_form: str = ""
    """Such as "W-D-L". Empty for wins, losses and any ties."""
    points: PointsSeason | None = None
    """What a points table was made from."""

    @cached_property
    def rows(self) -> list[Row]:
        return self._rows(self.order)

    @cached_property
    def has_ties(self) -> bool:
        return bool(self.records[self.order, 2].any())

    @cached_property
    def mean_places(self) -> Floats | None:
        """By index in the fit, over the finishing orders. None unless most games are such."""
        sides = self.games.lineups
        if sides is None or 2 * np.count_nonzero(sides.count > 2) <= len(self.games):
            return None
        in_order = sides.count[sides.game[sides.side]] > 2
        member, place = sides.member[in_order], sides.place[sides.side[in_order]]
        total, count = (np.bincount(member, of, self.games.teams) for of in (place, None))
        return ratio(total.astype(float), count.astype(float))

    def row(self, team: Team) -> Row | None:
        return next(iter(self._rows(self.order[self.order == team.number])), None)

    def rows_of(self, teams: Iterable[Team]) -> list[Row]:
        """Of those that are listed, best first."""
        return self._rows(self.order[np.isin(self.order, [team.number for team in teams])])

    def ladder_rating(self, team: Team) -> float:
        """Someone with no game has the one that everyone starts from."""
        place = self.place[team.number] if team.number < len(self.place) else -1
        return float(self.fit.rating[place]) if place >= 0 else START

    def rank_of(self, team: Team) -> int | None:
        return int(self.rank[team.number]) or None if team.number < len(self.rank) else None

    def _rows(self, numbers: Ints) -> list[Row]:
        def figures(by_index: Floats | None) -> list[float | None]:
            if by_index is None:
                return [None] * len(numbers)
            # A team with nothing but forfeits has place -1, which picks the blank at the end.
            values = np.append(by_index, np.nan)[self.place[numbers]].tolist()
            return [value if math.isfinite(value) else None for value in values]

        ratings, mean_places = figures(self.fit.rating), figures(self.mean_places)
        columns = {key: figures(of) for key, of in self.fit.columns.items()}
        ranks_held, records = self.rank[numbers].tolist(), self.records[numbers].tolist()
        idle_since = np.where(self.idle, self.last_played, UNDATED)[numbers].tolist()
        steps = self.points.table.decided_by if self.points else None
        rows = []
        for at, number in enumerate(numbers.tolist()):
            wins, losses, ties, *ot_losses = records[at]
            row = Row(
                team=self.teams.stored[number],
                rank=ranks_held[at] or None,
                rating=ratings[at],
                wins=wins,
                losses=losses,
                ties=ties,
                columns={key: of[at] for key, of in columns.items()},
                idle_since=_date(idle_since[at]),
                mean_place=mean_places[at],
                ot_losses=sum(ot_losses),
                record_form=self.record_form,
                decided_by=steps[self.place[number]] if steps else None,
            )
            rows.append(row)
        return rows


def compute(
    season: Season, division: str, system: System, model: str | None, asof: dt.date | None
) -> Standings:
    """Raises Unsuitable if the system lacks what it needs."""
    if system is POINTS:
        points = points_season(season, division, asof)
        check(system, points.played, season.options(model))
        return _points_table(season, points)
    recorded = season.in_table(division, season.recorded(division, asof)).games
    has_forfeits = season.columns.forfeited.any()
    rated = season.in_table(division, season.rated(division, asof)) if has_forfeits else None
    games, fitted = (rated.games if rated else recorded).compact()
    fit = rate(system, games, season.options(model, asof))
    place = np.full(recorded.teams, -1)
    place[fitted] = np.arange(len(fitted))
    merit = np.append(fit.merit, fit.merit.min(initial=0) - 1)[place]

    records = records_of(recorded)
    played = records.sum(axis=1)
    listed = (
        season.teams.in_division(division) & ~season.teams.retired_by(season.number) & (played > 0)
    )
    days = season.settings.days_until_idle(system.name)
    last_played = _last_played(recorded, days)
    idle = gone_idle(last_played, days)
    ranked = listed & (played >= season.settings.min_games) & (place >= 0) & ~idle
    rank = ranks_among(ranked, merit)
    order = np.lexsort((season.teams.alphabetical, ranks(merit), ~ranked, idle))
    return Standings(
        system=system,
        teams=season.teams,
        games=games,
        fit=fit,
        place=place,
        order=order[listed[order]],
        rank=rank,
        records=records,
        last_played=last_played,
        idle=idle,
        through=_date(int(recorded.day.max(initial=UNDATED))),
        record_form=season.settings.record_form,
    )


def _points_table(season: Season, points: PointsSeason) -> Standings:
    """Everyone on the roster has a place, with or without a game."""
    table, numbers, teams = points.table, points.numbers, len(season.teams.canonical_ids)
    place, rank = np.full(teams, -1), np.zeros(teams, np.intp)
    place[numbers], rank[numbers] = np.arange(len(numbers)), table.rank * points.listed
    ties, has_overtime = table.total("ties"), points.rules.after_regulation[1] != points.rules.loss
    late = table.total("ot-losses") * has_overtime
    records = np.zeros((teams, 4), np.intp)
    records[numbers] = np.column_stack(
        [table.total("wins"), table.total("losses") - late, ties, late]
    )
    form = season.settings.record_form or ("W-L-T" if ties.any() else "W-L")
    order, fit = np.lexsort((season.teams.alphabetical, rank)), fit_of(table)
    return Standings(
        system=POINTS,
        teams=season.teams,
        games=points.played,
        fit=replace(fit, columns={**fit.columns, "deducted": table.deducted}, notes=points.notes),
        place=place,
        order=order[rank[order] > 0],
        rank=rank,
        records=records,
        last_played=np.full(teams, UNDATED),
        idle=np.zeros(teams, bool),
        through=_date(int(points.played.day.max(initial=UNDATED))),
        record_form=f"{form}-OTL" if has_overtime else form,
        points=points,
    )


def _date(day: int) -> dt.date | None:
    return None if day == UNDATED else dt.date.fromordinal(day)


def ranks_among(ranked: Flags, merit: Floats) -> Ints:
    rank = np.zeros(len(ranked), np.intp)
    rank[ranked] = ranks(merit[ranked])
    return rank


def idle_teams(games: Games, days: int) -> Flags:
    """Those with no game in the league's last `days`. With 0 there are none."""
    return gone_idle(_last_played(games, days), days)


def _last_played(games: Games, days_until_idle: int) -> Ints:
    last = np.full(games.teams, UNDATED)
    if not days_until_idle:
        return last
    if (sides := games.lineups) is None:
        np.maximum.at(last, np.append(games.first, games.second), np.tile(games.day, 2))
    else:
        np.maximum.at(last, sides.member, games.day.repeat(sides.count).repeat(sides.size))
    return last


def gone_idle(last_played: Ints, days: int) -> Flags:
    """The days count back from the latest game, so a pause of the whole league unranks nobody."""
    return np.asarray(
        (last_played != UNDATED) & (last_played < last_played.max() - days) & (days > 0)
    )


async def standings(
    season: Season,
    division: str,
    system: str | None = None,
    model: str | None = None,
    asof: dt.date | None = None,
) -> Standings:
    """The cached table, by default under the league's own system."""
    chosen = SYSTEMS[system] if system else own_table(season.settings.system)
    if asof and season.today and asof >= season.today:
        asof = season.cutoff(asof)
    return await season.memo.get(
        ("standings", division, chosen.name, chosen is SYSTEMS[chosen.name], model, asof),
        lambda: in_thread_unless(season.is_small, compute, season, division, chosen, model, asof),
    )


async def points_standings(
    season: Season, division: str, asof: dt.date | None = None, conference: str | None = None
) -> Standings:
    """In any league. A conference's table counts only the games within it."""
    if not conference:
        return await standings(season, division, POINTS.name, asof=asof)

    def work() -> Standings:
        return _points_table(season, points_season(season, division, asof, conference))

    key = ("conference", division, conference, asof)
    return await season.memo.get(key, lambda: asyncio.to_thread(work))


async def standings_if_any(
    season: Season,
    division: str,
    system: str | None = None,
    model: str | None = None,
    asof: dt.date | None = None,
) -> Standings | None:
    """For a table that a reply can do without: None if the system lacks what it needs."""
    try:
        return await standings(season, division, system, model, asof)
    except Unsuitable:
        return None


async def every_division(season: Season) -> dict[str, Standings | Unsuitable]:
    """Each division's table, or why it has none."""
    tables: dict[str, Standings | Unsuitable] = {}
    for division in season.roster.divisions:
        try:
            tables[division] = await standings(season, division)
        except Unsuitable as reason:
            tables[division] = reason
    return tables


def games_to_rank(season: Season, row: Row) -> int:
    """How many more games a provisional or idle team needs. 0 for a ranked one."""
    return 0 if row.rank else max(season.settings.min_games - row.played, 1)


def is_ladder(system: System) -> bool:
    """It rates people in games of any shape, in points that they know from Elo."""
    return system is SKILL or system is ELO


def suited_systems(season: Season) -> list[System]:
    """The league's own, those made for its sport, and those for any."""
    settings = season.settings
    return [
        system
        for system in SYSTEMS.values()
        if not system.sports or settings.sport in system.sports or system.name == settings.system
    ]
