"""The Pairwise: the comparisons by which the NCAA used to pick its hockey tournament."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from rating.arrays import totals
from rating.games import Flags, Floats, Games, Ints
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.system import PAIRWISE_CRITERIA, Column, Fit, Options, System, Unsuitable, ranks
from rating.systems.rpi import merits as rpi_merits
from rating.systems.rpi import rpi_with_parts
from rating.team_record import ratio

RECENT_GAMES = 16
LEVEL = 1e-9
"""Figures this close differ only by rounding."""
BLOCK_CELLS = 200_000
"""Seasons are compared in blocks that fit the cache."""

Criteria = tuple[str, ...]

RPI_COLUMN = Column("rpi", "RPI", ".4f")

TITLES = {
    "common": "Common opponents",
    "considered": "Contenders",
    "recent": f"Last {RECENT_GAMES}",
    "head-to-head": "H2H wins",
}


@dataclass(frozen=True, slots=True)
class Criterion:
    """One line of a comparison. Each pair is the first team's, then the second's."""

    key: str
    title: str
    values: tuple[float, float]
    """NaN where there is no such game. A rating is infinite for a record with no loss."""
    format: str
    points: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Comparison:
    criteria: tuple[Criterion, ...]
    points: tuple[int, int]
    winner: int | None
    """The team's number, or None if the points and the tiebreak are both level."""
    considered: tuple[bool, bool]
    """The comparison counts in the table only if both are under consideration."""
    tiebreak: str
    par: str


class Records(NamedTuple):
    """Each entry gives one record's wins and games against one opponent."""

    record: Ints
    opponent_figure: Floats
    won: Floats
    played: Floats
    total: int
    """How many records there are."""
    level: float
    """Values this close, in proportion, will count as equal."""


@dataclass(frozen=True, slots=True)
class Yardstick:
    """What the comparisons measure teams and their records by."""

    column: Column
    figure: Callable[[Games, Options], tuple[Floats, tuple[str, ...]]]
    """Each team's, for the first criterion, and the notes on it."""
    figures: Callable[[Seasons, Options], Floats]
    """A row for each season."""
    share: Callable[[Floats], Floats]
    """Puts figures between 0 and 1. Teams at ½ or more are under consideration."""
    of_records: Callable[[Records], Floats]
    """NaN for one with no game."""
    record_format: str
    par: str
    """What it takes to be under consideration."""
    rough_level: float = LEVEL
    """How far apart, in proportion, equal figures may be in rough seasons."""


def _win_percentages(of: Records) -> Floats:
    won, played = (np.bincount(of.record, each, of.total) for each in (of.won, of.played))
    return ratio(np.asarray(won, float), np.asarray(played, float))


by_rpi = Yardstick(
    column=RPI_COLUMN,
    figure=lambda games, options: (rpi_with_parts(games, options)[0], unmet_notes(games)),
    figures=rpi_merits,
    share=np.asarray,
    of_records=_win_percentages,
    record_format=".3f",
    par="an RPI of .500",
)


def _recent_weights(games: Games) -> Floats:
    """For each side. One day's games have no order, so a day at the cut counts in proportion."""
    span = int(games.day.max(initial=0)) + 1
    team = np.concatenate([games.first, games.second])
    team_days, which, count = np.unique(
        team * span + np.tile(games.day, 2), return_inverse=True, return_counts=True
    )
    later = np.cumsum(games.per_team())[team_days // span] - np.cumsum(count)
    return np.asarray(np.clip((RECENT_GAMES - later) / count, 0, 1)[which])


class _Results(NamedTuple):
    """By series, with a row for each season."""

    won: Floats
    won_lately: Floats
    outright: Floats
    """The wins of the record, whatever credit the league's rules give them."""

    def plus(self, more: "_Results") -> "_Results":
        return _Results(*map(np.add, self, more))


class _Series:
    """A schedule by series: all of one team's games against one opponent."""

    def __init__(self, games: Games) -> None:
        sides = np.append(games.first, games.second), np.append(games.second, games.first)
        cells, series = np.unique(sides[0] * games.teams + sides[1], return_inverse=True)
        self.team, self.opponent = np.divmod(cells, games.teams)
        self.between = np.full((games.teams, games.teams), -1)
        self.between[self.team, self.opponent] = np.arange(len(cells))
        self._met, recent = self.between >= 0, _recent_weights(games)
        self.played, self.played_lately = (
            np.bincount(series, of, len(cells)).astype(float) for of in (None, recent)
        )
        self._series, self._recent = series.reshape(2, -1), recent.reshape(2, -1)

    def shared_opponents(self, one: Ints, other: Ints) -> tuple[Ints, Ints]:
        """For each opponent that a pair of teams shares: the pair's place, and that team."""
        shared = self._met.take(one, axis=0)
        shared &= self._met.take(other, axis=0)
        return _where(shared)

    def results(self, games: Games, which: Flags | slice) -> _Results:
        """From those of the schedule's games that `which` picks."""
        credit, outcome = (
            np.hstack([of, 1 - of])
            for of in np.broadcast_arrays(*np.atleast_2d(games.credit, games.outcome))
        )
        series, recent = self._series[:, which].ravel(), self._recent[:, which].ravel()

        def total(by_side: Floats) -> Floats:
            return np.ascontiguousarray(totals(series, np.asarray(by_side, float), len(self.team)))

        return _Results(total(credit), total(credit * recent), total(np.floor(outcome)))


def _where(flags: Flags) -> tuple[Ints, Ints]:
    """As `np.nonzero` of a table, in a third of the time."""
    cell = np.flatnonzero(flags)
    row = cell // flags.shape[1]
    return row, cell - row * flags.shape[1]


class _Cases:
    """The comparisons among some teams. Arrays have a row for each season."""

    def __init__(
        self,
        series: _Series,
        results: _Results,
        yardstick: Yardstick,
        figure: Floats,
        criteria: Criteria,
        level: float = LEVEL,
    ) -> None:
        if not set(criteria) <= set(PAIRWISE_CRITERIA):
            raise Unsuitable(f"The Pairwise criteria are {', '.join(PAIRWISE_CRITERIA)}.")
        self.series, self.results, self.criteria = series, results, criteria
        self.yardstick, self.figure = yardstick, figure
        self.share = yardstick.share(figure)
        self.level, self.considered = level, self.share >= 0.5 - level

    def own_values(self, wanted: Flags) -> Iterator[tuple[str, Floats]]:
        """The criteria on which each wanted team has one value, whoever it is compared with."""
        series, (seasons, teams) = self.series, wanted.shape
        own = wanted[:, series.team]

        def of_records(counted: Flags, won: Floats, played: Floats) -> Floats:
            season, each = _where(own & counted)
            entries = self._entries(season, each, won, played)
            records = Records(
                season * teams + series.team[each], *entries, seasons * teams, self.level
            )
            return self.yardstick.of_records(records).reshape(wanted.shape)

        if "rpi" in self.criteria:
            yield "rpi", self.figure
        if "considered" in self.criteria:
            counted = self.considered[:, series.opponent]
            yield "considered", of_records(counted, self.results.won, series.played)
        if "recent" in self.criteria:
            lately = series.played_lately
            yield "recent", of_records(lately > 0, self.results.won_lately, lately)

    def common_values(self, season: Ints, one: Ints, other: Ints) -> Floats:
        """Shape (2, pairs): each one's against the opponents that the two share."""
        series = self.series
        pair, opponent = series.shared_opponents(one, other)
        teams = len(series.between)
        each = series.between.take(np.array([one[pair], other[pair]]) * teams + opponent).ravel()
        entries = self._entries(np.tile(season[pair], 2), each, self.results.won, series.played)
        records = Records(np.append(pair, pair + len(one)), *entries, 2 * len(one), self.level)
        return self.yardstick.of_records(records).reshape(2, -1)

    def _entries(
        self, season: Ints, each: Ints, won: Floats, played: Floats
    ) -> tuple[Floats, Floats, Floats]:
        opponent = season * self.figure.shape[1] + self.series.opponent.take(each)
        return self.figure.take(opponent), won.take(season * won.shape[1] + each), played.take(each)

    def comparisons_won(self) -> Floats:
        """NaN for a team that is not under consideration."""
        size = int(self.considered.sum(axis=1).max(initial=0))
        teams = np.argsort(~self.considered, axis=1, kind="stable")[:, :size]
        is_in = np.take_along_axis(self.considered, teams, axis=1)

        def ahead(value: Floats) -> Any:
            own = np.take_along_axis(value, teams, axis=1)
            return self.is_better(own[:, :, None], own[:, None])

        # A point counts 2, and the tiebreak 1.
        most = 2 * int(len(PAIRWISE_CRITERIA) + self.series.played.max(initial=0))
        points = np.zeros((len(teams), size, size), np.min_scalar_type(-most - 1))
        for _, value in self.own_values(self.considered):
            points += ahead(value)
        if "head-to-head" in self.criteria:
            series, place = self.series, np.cumsum(self.considered, axis=1) - 1
            both = self.considered[:, series.team] & self.considered[:, series.opponent]
            season, each = _where(both)
            one, other = place[season, series.team[each]], place[season, series.opponent[each]]
            points[season, one, other] += self.results.outright[season, each].astype(points.dtype)
        points = 2 * points + ahead(self.share)
        lead = (points - points.transpose(0, 2, 1)) * is_in[:, None]
        if "common" in self.criteria:  # The dearest criterion, so only where one point matters.
            close = (np.abs(lead) <= 2) & np.tri(size, k=-1, dtype=bool) & is_in[:, :, None]
            season, one, other = np.unravel_index(np.flatnonzero(close), close.shape)
            ours, theirs = self.common_values(season, teams[season, one], teams[season, other])
            gain = 2 * self.is_better(ours, theirs) - 2 * self.is_better(theirs, ours)
            lead[season, one, other] += gain
            lead[season, other, one] -= gain
        won = np.full(self.figure.shape, np.nan)
        won[self.considered] = np.count_nonzero(lead > 0, axis=2)[is_in]
        return won

    def is_better(self, value: Floats, than: Floats) -> Flags:
        return value > than * (1 + self.level) + LEVEL


def _one_season(
    games: Games, options: Options, yardstick: Yardstick
) -> tuple[_Cases, tuple[str, ...]]:
    figure, notes = yardstick.figure(games, options)
    series = _Series(games)
    results = series.results(games, slice(None))
    return _Cases(series, results, yardstick, figure[None], options.criteria), notes


def compare(
    games: Games, options: Options, first: int, second: int, yardstick: Yardstick = by_rpi
) -> Comparison:
    """One comparison, criterion by criterion."""
    cases, pair = _one_season(games, options, yardstick)[0], np.array([first, second])
    wanted = np.isin(np.arange(games.teams), pair)[None]
    values = {key: value[0, pair] for key, value in cases.own_values(wanted)}
    values["common"] = cases.common_values(np.zeros(1, np.intp), pair[:1], pair[1:])[:, 0]
    values["head-to-head"] = np.append(cases.results.outright, 0)[
        cases.series.between[pair, pair[::-1]]
    ]
    titles = {"rpi": yardstick.column.heading, **TITLES}
    formats = {"rpi": yardstick.column.format, "head-to-head": ".0f"}
    lines, total = [], np.zeros(2, int)
    for key in (key for key in PAIRWISE_CRITERIA if key in options.criteria):
        value, shown = values[key], formats.get(key, yardstick.record_format)
        points = (value if key == "head-to-head" else cases.is_better(value, value[::-1])).astype(
            int
        )
        lines.append(Criterion(key, titles[key], _both(value), shown, _both(points)))
        total += points
    share = cases.share[0, pair]
    with_tiebreak = 2 * total + cases.is_better(share, share[::-1])
    return Comparison(
        criteria=tuple(lines),
        points=_both(total),
        winner=int(pair[with_tiebreak.argmax()]) if np.ptp(with_tiebreak) else None,
        considered=_both(cases.considered[0, pair]),
        tiebreak=yardstick.column.heading,
        par=yardstick.par,
    )


def _both(values: Any) -> tuple[Any, Any]:
    return values[0].item(), values[1].item()


def fit(games: Games, options: Options, yardstick: Yardstick = by_rpi) -> Fit:
    cases, notes = _one_season(games, options, yardstick)
    won, column = cases.comparisons_won()[0], yardstick.column
    if not cases.considered.all():
        short = f"Those without {yardstick.par} are not compared, and follow by {column.heading}."
        notes = (short, *notes)
    return Fit(np.nan_to_num(won) + cases.share[0], won, {column.key: cases.figure[0]}, notes)


def merits(seasons: Seasons, options: Options, yardstick: Yardstick = by_rpi) -> Floats:
    figure, varied = yardstick.figures(seasons, options), seasons.is_varied
    series = seasons.once("series", lambda: _Series(seasons.games))
    so_far = series.results(seasons.settled, ~varied)
    size = max(1, BLOCK_CELLS // max(1, seasons.games.teams**2 // 4, 2 * len(seasons.games)))
    level, won = yardstick.rough_level if seasons.rough else LEVEL, []
    for some in (slice(start, start + size) for start in range(0, len(seasons), size)):
        later = replace(seasons.unsettled, **seasons.only(some).results)
        cases = _Cases(
            series,
            so_far.plus(series.results(later, varied)),
            yardstick,
            figure[some],
            options.criteria,
            level,
        )
        won.append(cases.comparisons_won())
    return np.nan_to_num(np.vstack(won)) - ranks(figure, level) / (seasons.games.teams + 1)


PAIRWISE = System(
    name="pairwise",
    title="Pairwise",
    fit=fit,
    merits=merits,
    rating=Column("rating", "PWR", ".0f"),
    columns=(RPI_COLUMN,),
    settings=("criteria", "rpi_weights"),
    sports=("hockey",),
    max_teams=1_000,
    rewards="Having a better case than each rival, taken one rival at a time.",
    pick_when="You want college hockey's former selection table, or an order that can be argued "
    "point by point.",
    formula="Teams with an RPI of .500 or more are under consideration, and every two of them are "
    "compared. One point each goes to the better RPI (`rpi`) and the better win percentage against "
    "common opponents (`common`), against teams under consideration (`considered`) and in the last "
    "16 games (`recent`), and one to every head-to-head win (`head-to-head`). RPI settles a level "
    "comparison. The rating is the number of comparisons won, and RPI breaks ties. Games of one "
    "day, or with no date, share their places among the last 16.",
    source="The NCAA's ice hockey selection criteria before 2025-26.",
)
