"""Play out the remaining games many times, and rank each season by the league's own system."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from statistics import NormalDist

import numpy as np
from scipy.special import ndtri

from rating.forecast.covariance import membership
from rating.forecast.model import Forecast
from rating.forecast.scoring import draw_losing_goals
from rating.games import Flags, Floats, Games, Ints, StageCode
from rating.seasons import Groundwork, Seasons
from rating.system import Options, System, ranks
from rating.systems import rate, rate_seasons

SEASONS = 10_000
BATCH_GAMES, BATCH_DRAWS = 4_000_000, 1_200_000
"""The games that a batch may hold, and draw. They bound its memory, and the time between two
reports of progress."""
SMALL_LEAGUE = 50
SELDOM_LEVEL = 0.03
"""A share of the teams."""
LEVEL = 1e-7
"""Merits closer than this are equal, and their teams share the places that they cover."""


@dataclass(frozen=True)
class SimulationSetup:
    """A season so far, and what is left of it."""

    played: Games
    remaining: Games
    """Only who meets whom, where, when and at what stage is read."""
    forecast: Forecast
    system: System
    options: Options
    listed: Flags
    """The teams that will have a rank at the end."""
    overtime_win: float = 1.0
    """The credit for winning a regular-season game in overtime."""

    @cached_property
    def _groundwork(self) -> Groundwork:
        return Groundwork(self.played.extended(self.remaining))

    @property
    def final_options(self) -> Options:
        guests = tuple(np.flatnonzero(~self.listed).tolist())
        return replace(
            self.options, ledger=replace(self.options.ledger, fixtures=(), guests=guests)
        )

    def batch_size(self, most: int) -> int:
        """How many seasons to play at a time."""
        held, drawn = (
            max(1, int(games.per_team().sum()) // 2, self.played.teams)
            for games in (self._groundwork.games, self.remaining)
        )
        return max(1, min(most, BATCH_GAMES // held, BATCH_DRAWS // drawn))

    def seasons(self, drawn: Mapping[str, Floats]) -> Seasons:
        """Whole ones, from `draw_results`."""
        results, games = dict(drawn), self._groundwork.games
        if (places := results.pop("place", None)) is not None:
            places = np.hstack([np.tile(self.played.sides.place, (len(places), 1)), places])
        varied = np.arange(len(self.played), len(games))
        seasons = Seasons(games, results, places, varied, rough=True, groundwork=self._groundwork)
        seldom_level = seasons.once("seldom level", lambda: self._is_seldom_level(seasons[0]))
        return replace(seasons, seldom_level=seldom_level)

    def _is_seldom_level(self, season: Games) -> bool:
        """Teams often end level in small leagues and in round robins."""
        if season.teams <= SMALL_LEAGUE:
            return False
        rank = ranks(rate(self.system, season, self.final_options).merit[self.listed])
        return len(np.unique(rank)) >= (1 - SELDOM_LEVEL) * len(rank)


@dataclass(frozen=True, slots=True)
class Outlook:
    """Totals over the seasons played so far."""

    lines: tuple[int, ...]
    seasons: int
    above: Floats
    """Shape (lines, teams): the seasons that ended at or above each line."""
    places: Floats
    """The sum of each team's final places."""
    results: Floats = field(repr=False)
    """Shape (2, remaining): the seasons in which each game went to its first and second side."""
    above_after: Floats = field(repr=False)
    """Those of `results` in which the team in focus ended at or above the last line."""

    @property
    def chances(self) -> Floats:
        return self.above / self.seasons

    @property
    def mean_place(self) -> Floats:
        return self.places / self.seasons

    def stakes(self) -> list[tuple[int, float, float]]:
        """The games that matter to the team in focus, the most first, with its chance after a win
        by each side. A swing that sampling noise could explain is left out.
        """
        after = self.above_after / np.maximum(self.results, 1)
        smoothed = (self.above_after + 2) / (self.results + 4)
        noise = np.sqrt(np.sum(smoothed * (1 - smoothed) / np.maximum(self.results, 1), axis=0))
        swing = np.abs(after[0] - after[1])
        # The more games there are, the further luck takes one of them.
        deviations = max(3.5, -NormalDist().inv_cdf(0.002 / max(len(swing), 1)))
        clear = (swing > np.maximum(deviations * noise, 0.01)) & (self.results.min(axis=0) >= 20)
        order = np.argsort(-swing, kind="stable")
        return [(int(n), float(after[0, n]), float(after[1, n])) for n in order if clear[n]]


def simulate(
    setup: SimulationSetup,
    lines: tuple[int, ...],
    focus: int = 0,
    seasons: int = SEASONS,
    seed: int = 0,
) -> Iterator[Outlook]:
    """The outlook after each batch, so that the caller can show progress or stop early.

    A negative line counts from the foot, and a team is `above` it if it ends in those places.
    """
    line = np.reshape(lines, (-1, 1, 1))
    cut = np.where(line < 0, line + setup.listed.sum(), line)
    random = np.random.default_rng(seed)
    teams, left = setup.played.teams, len(setup.remaining)
    most = setup.batch_size(50 if setup.system.merits is None else 1_000)
    none = np.zeros((2, left))
    total = Outlook(lines, 0, np.zeros((len(lines), teams)), np.zeros(teams), none, none)
    while total.seasons < seasons:
        count = min(most, seasons - total.seasons)
        drawn = draw_results(setup, count, random)
        merits = rate_seasons(setup.system, setup.seasons(drawn), setup.final_options)
        better, level = _standing(merits, setup.listed)
        above = np.abs((line < 0) - np.clip((cut - better) / level, 0, 1)) * setup.listed
        won = np.stack([drawn["outcome"] == 1, drawn["outcome"] == 0])
        total = replace(
            total,
            seasons=total.seasons + count,
            above=total.above + above.sum(axis=1),
            places=total.places + np.sum(better + (level + 1) / 2, axis=0),
            results=total.results + won.sum(axis=1),
            above_after=total.above_after + above[-1, :, focus] @ won,
        )
        yield total


def draw_results(
    setup: SimulationSetup, count: int, random: np.random.Generator
) -> dict[str, Floats]:
    """Arrays of shape (count, remaining). Each season has its own draw of the true strengths.

    With line-ups or finishing orders to play, "place" has an entry for each of their sides.
    """
    forecast, games = setup.forecast, setup.remaining
    error = forecast.covariance.draw(count, random)
    results: dict[str, Floats] = {}
    if (sides := games.lineups) is None:
        edge = forecast.edge(games.first, games.second, games.site)
        added = forecast.added(games.first, games.second)
        # In single precision and a game to a row, which is how the systems add them up.
        by_team = np.ascontiguousarray(error.T, np.float32)
        by_game = _normal((len(games), count), random)
        by_game *= np.sqrt(forecast.luck_variance(edge), dtype=np.float32).reshape(-1, 1)
        by_game += edge.astype(np.float32)[:, None]
        by_game += by_team[games.first]
        by_game -= by_team[games.second]
        performance = by_game.T
    else:
        strength, one, other = (
            forecast.side_strengths(sides, games.site),
            sides.start,
            sides.start + 1,
        )
        edge, added = strength[one] - strength[other], forecast.added(one, other, sides)
        shown = strength + error @ membership(sides, games.teams).T
        shown += random.normal(0, np.sqrt(0.5), shown.shape)
        performance, results["place"] = shown[:, one] - shown[:, other], -shown
    regular = games.stage == StageCode.REGULAR
    size = np.abs(performance)
    lead = size - (forecast.tie_bands(added) * regular).astype(size.dtype)
    side = np.sign(performance) * (lead > 0)
    overtime = np.zeros_like(lead, bool)
    decided = setup.played.overtime[setup.played.outcome != 0.5]
    if decided.any() and side.any():
        # The narrowest wins come in overtime, as large a share of them as so far.
        leads = lead.ravel("K")
        overtime = lead < np.quantile(leads[leads > 0], decided.sum() / (len(decided) + 2))
    results["outcome"] = results["credit"] = (1 + side) / 2
    if setup.overtime_win != 1:
        results["credit"] = 0.5 + side * (0.5 + (overtime & regular) * (setup.overtime_win - 1))
    if shootouts := np.count_nonzero(setup.played.shootout):
        share = shootouts / (np.count_nonzero(setup.played.overtime) + 1)
        results["shootout"] = overtime & (random.random(lead.shape) < share)
    if means := forecast.means(added, edge):
        margin = np.rint(size * float(forecast.margin_scale))
        margin = np.maximum(margin * ~overtime, 1) * (lead > 0)
        won, lost = _draw_scores(forecast, means, margin, overtime, random)
        to_first = (won - lost) * (side > 0)  # Far quicker than choosing, which guesses wrongly.
        results["first_score"], results["second_score"] = lost + to_first, won - to_first
    return results | {"overtime": overtime}


def _draw_scores(
    forecast: Forecast,
    means: tuple[Floats, Floats],
    margin: Floats,
    overtime: Flags,
    random: np.random.Generator,
) -> tuple[Floats, Floats]:
    """The winner's and the loser's, given each side's expected score and the margins drawn."""
    scoring, pace, (first, second) = forecast.scoring, forecast.pace, means
    assert scoring is not None and pace is not None
    if scoring.goals:
        lost = draw_losing_goals(np.sqrt(first * second), margin - overtime, random)
        return lost + margin, lost
    luck = _normal(margin.T.shape, random).T * float(pace.deviation)
    return scoring.scores((first + second).astype(margin.dtype) + luck, margin)


def _normal(shape: tuple[int, ...], random: np.random.Generator) -> Floats:
    """From a table, in a fifth of the time of a true draw."""
    return _normal_quantiles().take(
        random.integers(2**16, size=shape, dtype=np.uint16), mode="wrap"
    )


@cache
def _normal_quantiles() -> Floats:
    return np.asarray(ndtri((np.arange(2**16) + 0.5) / 2**16), np.float32)


def _standing(merits: Floats, listed: Flags) -> tuple[Ints, Ints]:
    """For each season and team, how many listed teams are above it, and how many level with it."""
    better = ranks(np.ascontiguousarray(np.where(listed, merits, merits.min() - 1)), LEVEL) - 1
    place = better + len(listed) * np.arange(len(merits))[:, None]
    return better, np.bincount(place.ravel())[place]
