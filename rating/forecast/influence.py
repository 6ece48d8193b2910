"""What a rank rests on: refit the table with a result left out, or reversed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.seasons import Seasons
from rating.solver.left_out import MOST_TEAMS, precision_for
from rating.system import Fit, Options, Refitter, System, Unsuitable, ranks
from rating.systems import rate, rate_seasons

REFIT_GAMES = 500_000
"""Bounds the games in all the refits of one question. The likeliest candidates go first."""
MOST_REFITS = 150
FEWEST_REFITS = 6
NOTHING = 1e-7
LEVEL = 1e-9
"""How far apart, in proportion, the merits of teams that share a rank may be."""
REFIT_ERROR = 2e-5
"""How far apart a `refitter` may put level teams, in single precision."""
TOO_CLOSE = 0.005
"""A rough gap between two teams under this share of the table's spread is refitted."""
REFITS_A_BATCH = 400

Positions = tuple[int, ...]
"""Of some games, ascending."""
Causes = Mapping[int, Positions]
"""The games to leave out, by the game or the opponent that they stand for."""


@dataclass(frozen=True)
class Standing:
    """A fitted table, and how to fit it again."""

    games: Games
    system: System
    options: Options
    fit: Fit
    listed: Flags
    effort: float = 1
    """The share of one question's refits that it may take."""
    _refitted: dict[Positions, Fit | None] = field(default_factory=dict, init=False, compare=False)

    @property
    def refits(self) -> int:
        affordable = self.effort * REFIT_GAMES // max(1, len(self.games))
        return int(np.clip(affordable, FEWEST_REFITS, MOST_REFITS))

    def rank(self, fit: Fit, team: int) -> int:
        own = float(fit.merit[team])
        is_above = fit.merit > own + LEVEL * max(1, abs(own))
        return 1 + int(np.count_nonzero(is_above & self.listed))

    def rank_without(self, gone: Positions, refit: Fit, team: int) -> int:
        """From a fresh fit, if the refit has another team too close to tell from this one."""
        own = float(refit.merit[team])
        gap = (refit.merit[self.listed] - own) / max(1, abs(own))
        if self._is_refitted_roughly and ((gap > LEVEL) & (gap < REFIT_ERROR)).any():
            refit = self._afresh(np.isin(np.arange(len(self.games)), gone)) or refit
        return self.rank(refit, team)

    def without(self, wanted: Sequence[Positions]) -> list[Fit | None]:
        """None where the games left out were the only ones that the system can use.

        Each table is kept, and many are quicker to find together than one after another.
        """
        unknown = [gone for gone in dict.fromkeys(wanted) if gone not in self._refitted]
        for start in range(0, len(unknown), REFITS_A_BATCH):
            batch = unknown[start : start + REFITS_A_BATCH]
            gone = np.zeros((len(batch), len(self.games)), bool)
            for row, positions in zip(gone, batch, strict=True):
                row.put(positions, True)
            self._refitted.update(zip(batch, self._fits(gone), strict=True))
        return [self._refitted[each] for each in wanted]

    @cached_property
    def _refitter(self) -> Refitter | None:
        games, system = self.games, self.system
        rates_all = np.isin(games.shape, list(system.shapes)).all()
        if system.refitter is None or not rates_all or games.teams > MOST_TEAMS:
            return None
        return system.refitter(games, self.options)

    @cached_property
    def _is_refitted_roughly(self) -> bool:
        sides = self.games.lineups  # Where there are any, the solver has a row for each.
        rows = len(self.games) if sides is None else len(sides.size)
        return self._refitter is not None and precision_for(rows) is np.float32

    def _fits(self, gone: Flags) -> Iterable[Fit | None]:
        if self._refitter is None:
            return map(self._afresh, gone)
        with np.errstate(invalid="ignore"):
            refits = self._refitter(gone)
        return (
            self._afresh(its_games) if np.isnan(merit).any() else Fit(merit, rating)
            for its_games, merit, rating in zip(gone, refits.merit, refits.rating, strict=True)
        )

    def _afresh(self, gone: Flags) -> Fit | None:
        try:
            fit = rate(self.system, self.games.select(~gone), self.options)
        except Unsuitable:
            return None
        return Fit(fit.merit, fit.rating)


@dataclass(frozen=True, slots=True)
class Effect:
    """What some games do for a team: the table with them, less the table without."""

    cause: int
    merit: float
    rating: float
    """NaN if the team has no rating in one of the two tables."""
    rank_without: int


def own_games(standing: Standing, team: int) -> Causes:
    """Each of a team's games or, if those are too many, the likeliest to matter."""
    games = standing.games
    own = np.flatnonzero(games.involving(team))
    if len(own) > standing.refits:
        # A win over the strongest lifts most, and a loss to the weakest sinks most.
        sides = games.select(own).sides
        ours = sides.side[sides.member == team]
        ahead, level = sides.ahead_and_level()
        rank = sides.mean(ranks(standing.fit.merit) / games.teams)
        rivals = np.bincount(sides.game, rank)[sides.game] - rank
        sinking = (ahead + (level - 1) / 2 + rivals) / (sides.count[sides.game] - 1)
        own = own[sides.game[ours[np.argsort(-sinking[ours], kind="stable")]]]
        own = np.append(own[: standing.refits // 2], own[-(standing.refits // 2) :])
    return {game: (game,) for game in own.tolist()}


def opponents_games(standing: Standing, team: int, recent: Flags) -> Causes:
    """Each past opponent's `recent` games, none of which the team played in."""
    games, positions = standing.games, np.flatnonzero(recent)
    if not len(positions):
        return {}
    sides, later = (
        games.select(np.flatnonzero(games.involving(team))).sides,
        games.select(positions),
    )
    met = sides.member[~np.isin(sides.side, sides.side[sides.member == team])]
    weight = np.bincount(met, minlength=games.teams) * later.per_team()
    busiest = np.argsort(-weight, kind="stable")[: min(standing.refits, np.count_nonzero(weight))]
    return {each: tuple(positions[later.involving(each)].tolist()) for each in busiest.tolist()}


def effects(standing: Standing, team: int, causes: Causes) -> list[Effect]:
    """From the most lifting to the most sinking."""
    found = []
    for cause, without in zip(causes, standing.without(list(causes.values())), strict=True):
        if without is not None:
            merit = float(standing.fit.merit[team] - without.merit[team])
            rating = float(standing.fit.rating[team] - without.rating[team])
            merit *= abs(merit) > NOTHING
            rank = standing.rank_without(causes[cause], without, team)
            found.append(Effect(cause, merit, rating, rank))
    return sorted(found, key=lambda effect: -round(effect.merit / NOTHING))


@dataclass(frozen=True, slots=True)
class Flips:
    games: list[int]
    """Reversing any one puts the lower team above. The two teams' closest games come first."""
    tried: int
    exhaustive: bool


def flips(standing: Standing, upper: int, lower: int) -> Flips:
    """The single results whose reversal would put `lower` above `upper`.

    A finishing order has no one reverse, and is not tried.
    """
    games = standing.games
    sides = games.sides

    def won(team: int) -> Floats:
        """1 for each game that the team won, -1 for each that it lost, and otherwise 0."""
        side = sides.side[sides.member == team]
        game, result = sides.game[side], np.zeros(len(games))
        result[game] = (2 * games.outcome[game] - 1) * np.where(side == sides.start[game], 1, -1)
        return result

    by_upper, by_lower = won(upper), won(lower)
    theirs = (by_upper > 0) * 1 + (by_lower < 0) + 0.5 * ((by_lower > 0) | (by_upper < 0))
    closeness = np.nan_to_num(np.abs(games.margin), nan=np.inf) * np.where(games.overtime, 0.5, 1)
    order = np.lexsort((-np.arange(len(games)), closeness, -theirs))
    order = order[((games.outcome != 0.5) & (sides.count == 2))[order]]
    tried = order[: standing.refits * (1 if standing.system.merits is None else 2)]
    if not len(tried):
        return Flips([], 0, exhaustive=True)
    tried_in_order = np.sort(tried)
    flipped = _lead_of(lower, upper, _reversing(games, tried_in_order), standing) > NOTHING
    found = tried[np.isin(tried, tried_in_order[flipped])]
    return Flips(found.tolist(), len(tried), len(tried) == len(order))


def _lead_of(team: int, other: int, seasons: Seasons, standing: Standing) -> Floats:
    """In each season, and exact enough to tell who is ahead."""
    system, options = standing.system, standing.options
    merits = rate_seasons(system, replace(seasons, rough=system.leaves_out), options)
    lead = np.asarray(merits[:, team] - merits[:, other], float)
    close = np.abs(lead) <= TOO_CLOSE * merits.std(axis=1)
    if system.leaves_out and close.any():
        merits = rate_seasons(system, seasons.only(close), options)
        lead[close] = merits[:, team] - merits[:, other]
    return lead


def _reversing(games: Games, which: Ints) -> Seasons:
    """One season for each of these games, in which it alone went the other way."""
    own, alone = games.select(which), np.eye(len(which), dtype=bool)
    results = {
        "outcome": np.where(alone, 1 - own.outcome, own.outcome),
        "credit": np.where(alone, 1 - own.credit, own.credit),
        "first_score": np.where(alone, own.second_score, own.first_score),
        "second_score": np.where(alone, own.first_score, own.second_score),
    }
    return Seasons(games, results, varied=which)
