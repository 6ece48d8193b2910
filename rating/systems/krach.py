"""KRACH: plain Bradley-Terry, as College Hockey News publishes it."""

from dataclasses import replace
from functools import cache, partial
from operator import attrgetter

import numpy as np

from rating.expected_record import par_strength, round_robin_wins
from rating.games import Flags, Floats, Games, Ints
from rating.groups import Chains, linked_groups, unmet_notes
from rating.seasons import Seasons
from rating.solver import (
    LeftOut,
    Objective,
    Prior,
    Solution,
    bradley_terry,
    bradley_terry_many,
    minimise_many,
)
from rating.solver.losses import Logistic
from rating.system import Column, Fit, Options, Refits, Refitter, System
from rating.team_record import WIN_PCT, ratio, schedule_strength, wins_and_losses

PAR = 100.0
LARGEST_LOG_RATING = 600.0
"""A long enough chain of lopsided results would overflow a float."""

PUBLISHED = Prior()
PROVISIONAL = Prior(dummy=1.0)
"""A win and a loss each against one average side, which links everyone."""

UNLINKED = (
    "The groups are not linked by wins yet, so the order is by RRWP: the expected share of wins "
    "against all."
)


def fit_groups(games: Games, prior: Prior) -> tuple[Fit, Solution]:
    """The table, from fitting each linked group alone. A dummy opponent makes them one."""
    group = np.zeros(games.teams, np.intp) if prior.dummy else linked_groups(games, games.credit)
    linked = not group.any()
    within = games if linked else games.select(group[games.first] == group[games.second])
    solution = bradley_terry(within, within.credit, prior)
    strength = solution.strength - par_strength(solution.strength, group)
    size = np.bincount(group)[group]
    rating = np.where(size > 1, _rating(strength), np.nan)

    chains = Chains.of(games, group)
    expected = _wins_against_all(strength, chains)
    rrwp = ratio(expected, np.full(games.teams, games.teams - 1.0), empty=0.5)
    wins, losses = wins_and_losses(games)
    columns = {
        "rrwp": rrwp,
        "sos": schedule_strength(within, strength, rating),
        "win_pct": ratio(wins, wins + losses),
        "win_ratio": ratio(wins, losses),
    }
    notes = () if linked else (UNLINKED, *unmet_notes(games))
    return Fit(rrwp, rating, columns, notes, chance=partial(_chance, solution, chains)), solution


def _rating(above_par: Floats) -> Floats:
    return PAR * np.exp(np.minimum(above_par, LARGEST_LOG_RATING))


def _wins_against_all(strength: Floats, chains: Chains) -> Floats:
    others = len(strength) - np.bincount(chains.group)[chains.group]
    return round_robin_wins(strength, chains.group) + (others + chains.lead) / 2


def _chance(solution: Solution, chains: Chains, first: Ints, second: Ints, site: Floats) -> Floats:
    together = chains.group[first] == chains.group[second]
    return np.where(together, solution.chance(first, second, site), chains.chance(first, second))


def fit(games: Games, options: Options) -> Fit:
    return fit_groups(games, PUBLISHED)[0]


def _groups(seasons: Seasons) -> Ints:
    """A row of linked groups for each season. What their shared results link counts as one team."""
    shared = replace(seasons, counted=None)[0].select(seasons.shared)
    core = linked_groups(shared, shared.credit)
    if not core.any():
        return np.zeros((len(seasons), len(core)), np.intp)
    across = seasons.select(core[seasons.games.first] != core[seasons.games.second])
    first, second = core[across.games.first], core[across.games.second]
    cores = replace(across.games, teams=int(core.max()) + 1, first=first, second=second)
    group = replace(across, games=cores).in_stacks(
        lambda stack: linked_groups(stack, stack.credit).astype(float)
    )
    return group.astype(np.intp)[:, core]


def are_linked(seasons: Seasons) -> Flags:
    group = _groups(seasons)
    return np.asarray((group == group[:, :1]).all(axis=1))


def _unlinked_merits(seasons: Seasons, prior: Prior) -> Floats:
    group = _groups(seasons)

    def is_within(games: Games) -> Floats:
        return np.equal(group[:, games.first], group[:, games.second]).astype(seasons.precision)

    found = minimise_many(seasons, Logistic, attrgetter("credit"), prior, is_within)
    wins: Floats = np.empty(group.shape, seasons.precision)
    across = seasons.select(np.asarray(~is_within(seasons.games).all(axis=0)))
    for season, strength in enumerate(found[:, : seasons.games.teams]):
        own = np.unique(group[season], return_inverse=True)[1]
        wins[season] = _wins_against_all(strength, Chains.of(across[season], own))
    return wins


def merits(seasons: Seasons, options: Options, prior: Prior = PUBLISHED) -> Floats:
    """Where wins link everyone, strength orders the teams as RRWP does."""
    methods = (partial(each, prior=prior) for each in (bradley_terry_many, _unlinked_merits))
    return seasons.either(are_linked(seasons), *methods)


def refitter(games: Games, options: Options, prior: Prior = PUBLISHED) -> Refitter:
    """For the games without which wins still link everyone."""
    left_out = cache(lambda: LeftOut(Objective.of(games, Logistic(games.credit), prior)))

    def without(gone: Flags) -> Refits:
        refits = Refits(*np.full((2, len(gone), games.teams), np.nan))
        if not len(linked := np.flatnonzero(are_linked(Seasons.leaving_out(games, gone)))):
            return refits
        strengths = left_out().strengths(gone[linked])
        found = linked[~np.isnan(strengths[:, 0])]
        # Each refit is a group of its own, so that all are rated at once.
        strength = strengths[~np.isnan(strengths)]
        group, shape = np.arange(len(found)).repeat(games.teams), (len(found), games.teams)
        refits.merit[found] = round_robin_wins(strength, group).reshape(shape) / (games.teams - 1)
        refits.rating[found] = _rating(strength - par_strength(strength, group)).reshape(shape)
        return refits

    return without


KRACH = System(
    name="krach",
    title="KRACH",
    fit=fit,
    merits=merits,
    refitter=refitter,
    rating=Column("rating", "KRACH", ".1f"),
    columns=(
        Column("rrwp", "RRWP", ".4f"),
        Column("sos", "SOS", ".1f"),
        WIN_PCT,
        Column("win_ratio", "W/L", ".3f"),
    ),
    is_ratio=True,
    rewards="Winning, weighed by who it was against. Scores and sites play no part, and a win "
    "never lowers a rating.",
    pick_when="You follow college hockey, or have a season long enough that everyone has both won "
    "and lost. Until wins link everyone, a league's own table is provisional, for up to 20 "
    "games a team: each team is given a win and a loss against an average side. Naming the system, "
    "as in `/rankings system:krach`, always gives the published method.",
    formula="A beats B with chance K(A) / (K(A) + K(B)). The ratings K are those at which every "
    "team's expected wins equal its actual wins, a tie being half a win. A team rated 100 would "
    "win half its games against the whole league. RRWP is the mean chance against every other "
    "team, and rating = win ratio × SOS. Groups that chains of wins do not link both ways are "
    "fitted apart, so ratings compare only within one; between them the chance is 1 or 0 along a "
    "chain, and ½ without one.",
    source="Zermelo (1929) and Bradley and Terry (1952), applied to college hockey by Ken Butler; "
    "laid out as College Hockey News publishes it.",
)
