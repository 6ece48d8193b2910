"""The half of the NET estimate that rewards winning: Bradley-Terry, stopped before it converges.

The official tables agree with a fit that climbs the likelihood from equal strengths for a fixed
time. Stopping keeps unbeaten teams finite, and credits a strong conference less than any penalty
does. It has no optimum to find, so it takes the solver's gradient and not its Newton steps.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.seasons import Seasons, spread
from rating.solver import logistic
from rating.solver.hessian import Design, incidence
from rating.solver.left_out import blocks, precision_for
from rating.solver.merged_games import Meetings, blocks_of
from rating.team_record import ratio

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
"""Loose seasons take these multiples of a step, which add up to STEPS."""
TRIALS = 24
"""So many loose seasons take every step as well as a shortcut."""
STRAY, FARTHEST_STRAY = 0.03, 0.07
"""The most by which a shortcut's errors may vary, for a usual team and for any, as a share of how
much the ratings do."""

Method = Callable[[Floats], Floats]
"""From a column of leads for each season to a row of values for each."""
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


def team_values(seasons: Seasons, beside: float = 0.0) -> Floats:
    """A row for each season. `beside` is the `spread` of what will be added to them."""
    meetings = Meetings(seasons, home=True)
    leads = meetings.lead_by_team(lambda games: games.credit - 0.5)
    if not seasons.loose or len(seasons) < TRIALS:
        return _by_meetings(meetings, _EVERY_STEP)(leads)
    with np.errstate(all="ignore"):  # Strides may be too long for this schedule.
        return seasons.once("team value", lambda: _quickest(meetings, leads, beside))(leads)


def _quickest(meetings: Meetings, leads: Floats, beside: float) -> Method:
    """The first shortcut that comes near enough in a trial, corrected by what the trial shows."""
    every_step, tried = _by_meetings(meetings, _EVERY_STEP), leads[:, :TRIALS]
    exact = every_step(tried)
    for shortcut in (_by_stand_ins(meetings, leads), _by_meetings(meetings, STRIDES)):
        rough = shortcut(tried)
        gain = spread(exact) / (spread(rough) or 1)
        errors, scale = exact - gain * rough, spread(exact) + beside
        if spread(errors) <= STRAY * scale and errors.std(axis=0).max() <= FARTHEST_STRAY * scale:
            return partial(_corrected, shortcut, gain, errors.mean(axis=0))
    return every_step


def _corrected(method: Method, gain: float, shift: Floats, leads: Floats) -> Floats:
    return gain * method(leads) + shift


def _counts(meetings: Meetings) -> tuple[Floats, Floats]:
    """The games of each meeting, and those of each team and then of the home sides."""
    counts = meetings.total(lambda games: np.ones(len(games)))
    return counts, abs(meetings.design.T) @ counts


def _by_meetings(meetings: Meetings, strides: Sequence[float]) -> Method:
    by_pair = incidence(*_sides(meetings.games), 2 * meetings.games.teams, for_second=1)
    by_pair = by_pair.astype(meetings.design.dtype)
    by_side = by_pair.T.tocsr()
    counts, played = _counts(meetings)

    def expected_wins(count: Floats, odds: Floats) -> Floats:
        both = by_pair @ odds
        return np.asarray(odds * (by_side @ np.divide(count, both, out=both)))

    def values(leads: Floats) -> Floats:
        parts = meetings.blocks(played, leads, counts)
        return np.hstack(
            [_climb(of, lead, partial(expected_wins, n), strides) for of, lead, n in parts]
        ).T

    return values


def _by_stand_ins(meetings: Meetings, usual_leads: Floats) -> Method:
    """Strides against stand-ins, which are made by climbing the mean of these seasons."""
    counts, played = _counts(meetings)
    sides = _sides(meetings.games)
    stand_ins: list[Expectation] = []

    def noting(odds: Floats) -> Floats:
        stand_ins.append(_stand_in(*sides, counts[:, 0], odds[:, 0]))
        return stand_ins[-1](odds)

    def climbed(leads: Floats) -> Floats:
        in_turn = iter(stand_ins)
        return _climb(played, leads, lambda odds: next(in_turn)(odds), STRIDES)

    _climb(played, usual_leads.mean(axis=1, keepdims=True), noting, STRIDES)
    return lambda leads: (
        np.hstack([climbed(*block) for block in blocks_of(2 * len(leads), leads)]).T
    )


def _stand_in(one: Ints, other: Ints, count: Floats, usual: Floats) -> Expectation:
    """For odds near the `usual`: each side plays one opponent in place of all its own.

    That one gives it the same wins, and the same first and second derivatives of them.
    """
    from scipy.sparse import csr_array, eye_array

    side, opponent, count = np.append(one, other), np.append(other, one), np.tile(count, 2)
    sides, strength = len(usual), np.log(usual, dtype=float)
    chance = logistic(strength[side] - strength[opponent])
    slope = count * chance * (1 - chance)
    wins, slopes, bends = (
        np.bincount(side, of, sides).astype(float) for of in (count * chance, slope, slope * chance)
    )
    its_chance = ratio(bends, slopes, 0.5)
    its_games = slopes / (its_chance * (1 - its_chance))
    behind = csr_array((slope / slopes[side], (side, opponent)), (sides, sides)) - eye_array(sides)
    handicap = np.log((1 - its_chance) / its_chance) - behind @ strength
    behind = behind.astype(usual.dtype)
    handicap, its_games, sure_wins = (
        of.astype(usual.dtype)[:, None]
        for of in (handicap, its_games, wins - its_games * its_chance)
    )

    def expected_wins(odds: Floats) -> Floats:
        against: Floats = behind @ np.log(odds)
        against += handicap
        np.exp(against, out=against)
        against += 1
        np.divide(its_games, against, out=against)
        against += sure_wins
        return against

    return expected_wins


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
