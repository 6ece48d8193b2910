"""The half of the NET estimate that rewards winning: Bradley-Terry, stopped before it converges.

The official tables agree with a fit that climbs the likelihood from equal strengths for a fixed
time. Stopping keeps unbeaten teams finite, and credits a strong conference less than any penalty
does. It has no optimum to find, so it takes the solver's gradient and not its Newton steps.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.seasons import Seasons
from rating.solver.hessian import DIRECT_TEAMS, Design, incidence
from rating.solver.left_out import blocks, precision_for
from rating.solver.merged_games import Meetings

EFFORT = 54.5
"""All the steps together, times the mean number of games a team: benchmarks/calibrate_net.py."""

STEPS = 40
BUSIEST = 1.5
HOME_STEP = 0.95
"""A team with over BUSIEST times the mean number of games takes shorter steps, and the home term
takes this share of its own Newton step. EFFORT / STEPS · BUSIEST / 2 + HOME_STEP is below 2, so
every step raises the likelihood, whatever the schedule."""

HOME_PENALTY = 0.25
"""Keeps the home term in bounds while the home side has won every game."""

_EVERY_STEP = (1.0,) * STEPS
STRIDES = (2, 3, 4, 4, 5, 4, 5, 4, 5, 4)
"""Rough seasons of a large league take these multiples of a step, which add up to STEPS. They
then add what that costs the first season, which is nearly what it costs each."""
STRAY = 0.02
"""If the second season's root-mean-square error is then larger, all take every step."""

Expectation = Callable[[Floats], Floats]
"""From each side's odds to its expected wins. A team at home is a side of its own."""


def team_value(games: Games, effort: float = EFFORT) -> Floats:
    """Each team's log-strength, from who won and where."""
    design, sides = Design(games, home=True), 2 * games.teams
    one, other = _sides(games)
    pairs, counts = np.unique(one * sides + other, return_counts=True)
    (one, other), meetings = np.divmod(pairs, sides), counts.astype(float)

    def expected_wins(odds: Floats) -> Floats:
        share = meetings / (odds.take(one) + odds.take(other))
        return odds * (np.bincount(one, share, sides) + np.bincount(other, share, sides))

    lead = design.gradient(games.credit - 0.5)
    return _climb(design.diagonal(1.0), lead, expected_wins, effort=effort)


def team_values(seasons: Seasons) -> Floats:
    """A row for each season."""
    meetings = Meetings(seasons, home=True)
    by_pair = incidence(*_sides(meetings.games), 2 * seasons.games.teams, for_second=1)
    by_pair = by_pair.astype(seasons.precision)
    by_side = by_pair.T.tocsr()
    counts = meetings.total(lambda games: np.ones(len(games)))
    played = abs(meetings.design.T) @ counts
    leads = meetings.lead_by_team(lambda games: games.credit - 0.5)

    def expected_wins(count: Floats, odds: Floats) -> Floats:
        both = by_pair @ odds
        return np.asarray(odds * (by_side @ np.divide(count, both, out=both)))

    def climb_all(strides: Sequence[float]) -> Floats:
        parts = meetings.blocks(played, leads, counts)
        found = [_climb(of, lead, partial(expected_wins, n), strides) for of, lead, n in parts]
        return np.hstack(found).T

    if seasons.rough and seasons.games.teams > DIRECT_TEAMS and len(seasons) > 2:
        with np.errstate(all="ignore"):  # Strides may be too long for this schedule.
            values = climb_all(STRIDES)
            first, second = (team_value(seasons[n]) - values[n] for n in (0, 1))
            if np.std(second - first) <= STRAY:
                return np.asarray(values + first, values.dtype)
    return climb_all(_EVERY_STEP)


def team_values_without(games: Games) -> Callable[[Flags], Floats]:
    """From rows of games to leave out, to a row of values for each."""
    precision = precision_for(len(games))
    design, (one, other) = Design(games, home=True), _sides(games)
    by_side = incidence(one, other, 2 * games.teams, for_second=1).astype(precision).T.tocsr()
    by_game, surplus = design.matrix(), games.credit - 0.5
    played, lead = design.diagonal(1.0)[:, None], design.gradient(surplus)[:, None]

    def without(gone: Flags) -> Floats:
        choice, game = np.divmod(np.flatnonzero(gone), len(games))
        # Arrays of this size are slower to allocate at each step than to fill.
        ours: Floats = np.empty((len(games), len(gone)), precision)
        theirs = np.empty_like(ours)

        def expected_wins(odds: Floats) -> Floats:
            odds.take(one, axis=0, out=ours, mode="wrap")
            odds.take(other, axis=0, out=theirs, mode="wrap")
            share = np.divide(1, np.add(ours, theirs, out=ours), out=ours)
            share[game, choice] = 0
            return np.asarray(odds * (by_side @ share))

        lost, chosen = by_game[game].T, np.eye(len(gone))[choice]
        played_left = (played - abs(lost) @ chosen).astype(precision)
        lead_left = (lead - lost @ (chosen * surplus[game, None])).astype(precision)
        return _climb(played_left, lead_left, expected_wins)

    return lambda gone: np.hstack([without(some) for some in blocks(gone)], dtype=float).T


def _sides(games: Games) -> tuple[Ints, Ints]:
    one = games.first + games.teams * (games.site > 0)
    return one, games.second + games.teams * (games.site < 0)


def _climb(
    played: Floats,
    lead: Floats,
    expected_wins: Expectation,
    strides: Sequence[float] = _EVERY_STEP,
    effort: float = EFFORT,
) -> Floats:
    """From the games and the wins above half of each team, and then of the home sides."""
    teams = len(lead) - 1
    active = np.maximum((played[:-1] > 0).sum(axis=0, dtype=played.dtype), 1)
    usual = np.maximum(played[:-1].sum(axis=0) / active, 1)
    step = effort / STEPS / np.maximum(usual, played[:-1] / BUSIEST)
    home_step = HOME_STEP / (played[-1] / 4 + HOME_PENALTY)
    wins, strength = lead + played / 2, np.zeros_like(lead[:-1])
    home = home_step * lead[-1]  # It settles long before the teams do.
    for stride in strides:
        odds = np.exp(strength)
        expected = expected_wins(np.concatenate([odds, odds * np.exp(home)]))
        away, at_home = expected[:teams], expected[teams:]
        strength += stride * step * (wins[:-1] - away - at_home)
        home += home_step * (wins[-1] - at_home.sum(axis=0) - HOME_PENALTY * home)
    return strength
