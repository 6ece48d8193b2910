"""The NCAA Percentage Index, with the settings of Division I men's ice hockey."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np

from rating.games import Flags, Floats, Games, Ints, StageCode
from rating.groups import unmet_notes
from rating.seasons import Seasons, side_by_side
from rating.solver import NotConverged
from rating.solver.hessian import DENSE_TEAMS
from rating.system import Column, Fit, Options, Refits, Refitter, System
from rating.team_record import ratio

START = 50.0
WIN_POINTS = 25.0
OPPONENT_SHARE = 0.75
BONUS_FROM = 51.0
BONUS_RATE = 0.5
MINIMUM_WINS = 12.0
SITE_WEIGHT = 0.2
MAX_ROUNDS = 1_000
PLAIN_ROUNDS = 150
"""Thin schedules can swing between two tables for ever. Half steps after this many end that."""
ROUNDS_BEFORE_NEWTON, NEWTON_STEPS = 3, 10
LOUDEST_ECHO = 15.0
"""What a point given to every team in each round may add up to for one: 4 without the bonus. Past
this the rounds may run away from the table that Newton's method would find."""
WELL_TRIED = 8.0
"""While a team that gives a bonus has fewer games, one more can make the rounds run away."""
NEARLY = 0.05
SKIP_EVERY = 5
RUNAWAY = 200.0
SETTLED, ROUGHLY_SETTLED = 1e-9, 5e-3
GUIDED_ROUNDS = 25
GUIDING_SEASONS = 20
LOOSE_SHARE = 0.2
"""A loose season ends with a move of this share of its first, which leaves a tenth as much."""
MOVES_AHEAD, STRIDE, MOMENTUM = 5, 1.3, 0.25
"""In a league too large to sum them all. Strides are stable while STRIDE is near 1 + MOMENTUM."""

NO_BONUS = "The quality bonus feeds on itself without end in these games, so it is left out."


def _win_weight(games: Games, outcome: Floats, site: Floats) -> Floats:
    regular = games.stage == StageCode.REGULAR
    by_site = 1 - SITE_WEIGHT * site * regular
    decided_late = games.overtime & regular & (outcome != 0.5)
    weight: Floats = np.where(decided_late, 0.4 * by_site + 0.2 * outcome, by_site * outcome)
    return weight


def _totals(teams: int, team: Ints, value: Floats) -> Floats:
    total = np.zeros(teams)
    if len(team):
        np.add.at(total, team, value)
    return total


@dataclass(frozen=True, slots=True)
class _Results:
    """Some wins, or some losses. A tie or an overtime game is among both."""

    team: Ints
    opponent: Ints
    weight: Floats
    whole: Floats
    """Each team's total weight."""

    @classmethod
    def of(cls, teams: int, team: Ints, opponent: Ints, weight: Floats) -> Self:
        return cls(team, opponent, weight, _totals(teams, team, weight))

    def select(self, which: Flags) -> Self:
        kept = which.nonzero()[0]
        return self.of(len(self.whole), self.team[kept], self.opponent[kept], self.weight[kept])

    def extended(self, more: "_Results") -> Self:
        return type(self)(
            team=np.append(self.team, more.team),
            opponent=np.append(self.opponent, more.opponent),
            weight=np.append(self.weight, more.weight),
            whole=self.whole + more.whole,
        )

    def faced(self, value: Floats) -> Floats:
        """Each one's opponent's value."""
        return value.take(self.opponent, mode="wrap")  # The mode with the cheapest check.

    def points(self, value: Floats) -> Floats:
        """Each team's weighted total of its opponents' values."""
        return self.total(self.faced(value))

    def total(self, worth: Floats) -> Floats:
        return _totals(len(self.whole), self.team, self.weight * worth)

    def spare_wins(self, value: Floats, worth: Floats, npi: Floats) -> Self:
        """Wins that would lower the mean, the worst first, as far as the minimum allows."""
        surplus = self.whole - MINIMUM_WINS
        bar = np.where(surplus > 0, npi, 0)
        poor = self.select(worth < bar.take(self.team, mode="wrap"))
        too_many = (poor.whole > surplus)[poor.team].nonzero()[0]
        if not len(too_many):
            return poor
        order = too_many[np.lexsort((value[poor.opponent[too_many]], poor.team[too_many]))]
        team, weight = poor.team[order], poor.weight[order]
        worse = weight.cumsum() - weight
        # Weights are hundredths, so rounding removes only the running total's error.
        room = (surplus[team] - worse + worse[team.searchsorted(team)]).round(6)
        poor.weight[order] = np.minimum(np.maximum(room, 0), weight)
        return self.of(len(npi), poor.team, poor.opponent, poor.weight)

    def spare_losses(self, worth: Floats, npi: Floats) -> Self:
        """Losses that would raise the mean, but for a team's worst: the heaviest, if several."""
        good = self.select(worth > npi.take(self.team, mode="wrap"))
        none_kept = (self.whole - good.whole < 1e-6)[good.team]
        if not np.count_nonzero(none_kept):
            return good
        faced = npi[good.opponent]
        lowest, heaviest = np.full(len(npi), np.inf), np.zeros(len(npi))
        np.minimum.at(lowest, good.team, faced)
        as_bad = none_kept & (faced <= lowest[good.team] + 1e-9)
        np.maximum.at(heaviest, good.team, as_bad * good.weight)
        kept = as_bad * ratio(heaviest, _totals(len(npi), good.team, as_bad * 1.0), 0)[good.team]
        return self.of(len(npi), good.team, good.opponent, good.weight - kept)


def _wins_and_losses(games: Games) -> tuple[_Results, _Results]:
    winner = np.concatenate([games.first, games.second])
    loser = np.concatenate([games.second, games.first])
    weight = np.concatenate(
        [
            _win_weight(games, games.outcome, games.site),
            _win_weight(games, 1 - games.outcome, -games.site),
        ]
    )
    wins = _Results.of(games.teams, winner, loser, weight).select(weight > 0)
    return wins, _Results.of(games.teams, wins.opponent, wins.team, wins.weight)


class _Round:
    """One pass of the formula, from each team's NPI so far."""

    def __init__(self, wins: _Results, losses: _Results, npi: Floats, bonus_rate: float) -> None:
        self.wins, self.losses, self.bonus_rate = wins, losses, bonus_rate
        self.bonus = bonus_rate * np.maximum(0, npi - BONUS_FROM)
        for_loss = OPPONENT_SHARE * npi
        for_win = WIN_POINTS + for_loss + self.bonus
        win_worth, loss_worth = wins.faced(for_win), losses.faced(for_loss)
        self.spare_wins = wins.spare_wins(for_win, win_worth, npi)
        self.spare_losses = losses.spare_losses(loss_worth, npi)
        self.counted = wins.whole - self.spare_wins.whole + losses.whole - self.spare_losses.whole
        points = wins.total(win_worth) - self.spare_wins.points(for_win)
        points += losses.total(loss_worth) - self.spare_losses.points(for_loss)
        self.npi = ratio(points, self.counted, START)

    def mean_bonus(self) -> Floats:
        points = self.wins.points(self.bonus) - self.spare_wins.points(self.bonus)
        return ratio(points, self.counted, 0)

    def slopes(self) -> tuple[Floats, Ints, Ints]:
        """How a team's next NPI moves with an opponent's last, in entries that add up."""
        for_win = OPPONENT_SHARE + self.bonus_rate * (self.bonus > 0)
        parts = self.wins, self.spare_wins, self.losses, self.spare_losses
        slopes = (
            self.wins.weight * for_win.take(self.wins.opponent),
            -self.spare_wins.weight * for_win.take(self.spare_wins.opponent),
            self.losses.weight * OPPONENT_SHARE,
            self.spare_losses.weight * -OPPONENT_SHARE,
        )
        team = np.concatenate([each.team for each in parts])
        opponent = np.concatenate([each.opponent for each in parts])
        return ratio(np.concatenate(slopes), self.counted.take(team), 0), team, opponent


class _Guide:
    """What seasons that have settled tell of others like them."""

    def __init__(self) -> None:
        self.seasons = 0
        self.start: Any = 0.0
        self.slopes: Any = 0

    def learn(self, wins: _Results, losses: _Results, npi: Floats) -> None:
        """From a stack, with a row of NPIs for each of its seasons."""
        from scipy.sparse import csr_array

        before, teams = self.seasons, npi.shape[1]
        slope, team, opponent = _Round(wins, losses, npi.ravel(), BONUS_RATE).slopes()
        slopes = csr_array((slope, (team % teams, opponent % teams)), (teams, teams))
        self.seasons += len(npi)
        self.start = (before * self.start + npi.sum(axis=0)) / self.seasons
        self.slopes = (before * self.slopes + slopes) / self.seasons
        self.inverse = np.linalg.inv(np.eye(teams) - self.slopes) if teams <= DENSE_TEAMS else None

    def leap(self, move: Floats) -> Floats:
        """From one round's moves to the sum of all the moves to come, as in Newton's method."""
        if self.inverse is not None:
            return np.asarray(move @ self.inverse.T)
        total = pace = STRIDE * move.T
        for _ in range(MOVES_AHEAD):
            pace = STRIDE * (move.T + self.slopes @ total - total) + MOMENTUM * pace
            total = total + pace
        return total.T

    def settle(self, wins: _Results, losses: _Results, count: int, of: Seasons) -> Floats:
        """A row for each of the `count` seasons stacked: NaN if it is not like enough."""
        npi, going = np.tile(self.start, (count, 1)), np.full(count, True)
        held, within = count, np.full(count, ROUGHLY_SETTLED if of.rough else SETTLED)
        loose = of.loose and _is_well_tried(of.games, self.start)
        for rounds in range(GUIDED_ROUNDS):
            after = _Round(wins, losses, npi.ravel(), BONUS_RATE).npi.reshape(npi.shape)
            move = self.leap((after - npi)[going])
            npi[going] = np.clip(npi[going] + move, 0, RUNAWAY)
            size = np.abs(move).max(axis=1)
            if loose and not rounds:
                within = np.maximum(within, LOOSE_SHARE * size)
            going[going] = size >= within[going]
            if not (left := int(np.count_nonzero(going))):
                break
            if left <= held / 2:
                (wins, losses), held = _only(going, wins, losses), left
        npi[going] = np.nan
        return npi


def _is_well_tried(games: Games, npi: Floats) -> bool:
    return bool((games.per_team()[npi > BONUS_FROM] >= WELL_TRIED).all())


def _only(seasons: Flags, wins: _Results, losses: _Results) -> tuple[_Results, _Results]:
    kept = seasons.repeat(len(wins.whole) // len(seasons))
    return wins.select(kept[wins.team]), losses.select(kept[losses.team])


def _by_newton(wins: _Results, losses: _Results, npi: Floats, bonus_rate: float) -> Floats | None:
    """One season's NPIs, or None if only the rounds themselves can tell where they lead.

    While the same games count, a round is linear, so each step goes to where such rounds would end.
    """
    teams = len(npi)
    if not 0 < teams <= DENSE_TEAMS:
        return None
    for _ in range(NEWTON_STEPS):
        after = _Round(wins, losses, npi, bonus_rate)
        if np.abs(move := after.npi - npi).max() < SETTLED:
            return after.npi
        slope, team, opponent = after.slopes()
        slopes = np.bincount(team * teams + opponent, slope, teams * teams).reshape(teams, teams)
        try:
            solved = np.linalg.solve(np.eye(teams) - slopes, np.array([move, np.ones(teams)]).T)
        except np.linalg.LinAlgError:
            break
        step, echo = solved.T
        npi = npi + step
        if not 0 < echo.min() <= echo.max() <= LOUDEST_ECHO or npi.max() > RUNAWAY:
            break
    return None


def _settle(wins: _Results, losses: _Results, wanted: Flags, bonus_rate: float) -> Floats:
    """A row for each of the seasons stacked: NaN unless it is wanted and settles."""
    shape = (len(wanted), len(wins.whole) // len(wanted))
    npi, move, settled = np.full(shape, START), np.zeros(shape), np.full(shape, np.nan)
    going, held = wanted.copy(), len(wanted)
    for rounds in range(MAX_ROUNDS):
        if (left := int(np.count_nonzero(going))) <= held * 2 / 3:
            if not left:
                break
            (wins, losses), held = _only(going, wins, losses), left
        is_due = rounds == ROUNDS_BEFORE_NEWTON and len(npi) == 1
        if is_due and (found := _by_newton(wins, losses, npi[0], bonus_rate)) is not None:
            return found[None]
        after = _Round(wins, losses, npi.ravel(), bonus_rate).npi.reshape(shape)
        last, move = move, after - npi
        size = np.abs(move).max(axis=1, initial=0)
        if np.count_nonzero(size < SETTLED) or np.count_nonzero(after > RUNAWAY):
            done, runaway = going & (size < SETTLED), (after > RUNAWAY).any(axis=1)
            settled[done], after[runaway] = after[done], START
            going &= ~(done | runaway)
        npi = after if rounds < PLAIN_ROUNDS else (npi + after) / 2
        if (rounds + 1) % SKIP_EVERY == 0 and rounds < PLAIN_ROUNDS and size.min() < NEARLY:
            # By now each move is a steady share of the last, so skip to the end of the series.
            share = ratio((move * last).sum(axis=1), (last * last).sum(axis=1), 0)
            share = np.clip(share, 0, 0.9) * (size < NEARLY)
            npi = npi + move * (share / (1 - share))[:, None]
    return settled


def _solve(wins: _Results, losses: _Results, wanted: Flags) -> tuple[Floats, Flags]:
    """A row of NPIs for each wanted season, and the seasons that settle only without the bonus."""
    npi = _settle(wins, losses, wanted, BONUS_RATE)
    unsettled = wanted & np.isnan(npi).any(axis=1)
    if unsettled.any():
        npi[unsettled] = _settle(wins, losses, unsettled, 0.0)[unsettled]
        if np.isnan(npi[wanted]).any():
            raise NotConverged("the NPI did not settle")
    return npi[wanted], unsettled


def _stacks(seasons: Seasons, size: int) -> Iterator[tuple[_Results, _Results, int]]:
    """The wins and losses of each stack of seasons, and how many it holds."""

    def so_far(count: int) -> tuple[_Results, _Results]:
        return _wins_and_losses(side_by_side(seasons.settled, count))

    in_full_stack = seasons.once(("npi so far", size), partial(so_far, size))
    results = {name: of for name, of in seasons.results.items() if not name.endswith("score")}
    games = seasons.games.select(seasons.is_varied)
    for stack in replace(seasons, games=games, results=results, varied=None).stacks(size):
        count = stack.teams // seasons.games.teams
        wins, losses = in_full_stack if count == size else so_far(count)
        more_wins, more_losses = _wins_and_losses(stack)
        yield wins.extended(more_wins), losses.extended(more_losses), count


def merits(seasons: Seasons, options: Options) -> Floats:
    """The first seasons guide the rest."""
    guide, rows = seasons.once("npi guide", _Guide), list[Floats]()
    stacks: Iterator[tuple[_Results, _Results, int]] = _stacks(seasons, seasons.stack_size)
    if not guide.seasons:
        first, rest = seasons.only(slice(1)), seasons.only(slice(1, None))
        stacks = chain(_stacks(first, 1), _stacks(rest, rest.stack_size))
    for wins, losses, count in stacks:
        npi = np.full((count, seasons.games.teams), np.nan)
        if guide.seasons:
            npi = guide.settle(wins, losses, count, seasons)
        no_bonus = strays = np.asarray(np.isnan(npi).any(axis=1))
        if strays.any():
            npi[strays], no_bonus = _solve(wins, losses, strays)
        if guide.seasons < GUIDING_SEASONS and not no_bonus.any():
            guide.learn(wins, losses, npi)
        rows.append(npi)
    return np.vstack(rows).astype(seasons.precision)


def fit(games: Games, options: Options) -> Fit:
    wins, losses = _wins_and_losses(games)
    [npi], [no_bonus] = _solve(wins, losses, np.array([True]))
    bonus = _Round(wins, losses, npi, 0.0 if no_bonus else BONUS_RATE).mean_bonus()
    notes = ((NO_BONUS,) if no_bonus else ()) + unmet_notes(games)
    # As published, these two columns cover every game, even those left out of the NPI.
    played = wins.whole + losses.whole
    columns = {
        "sos": ratio(wins.points(npi) + losses.points(npi), played),
        "qwb": bonus,
        "weighted_win_pct": 100 * ratio(wins.whole, played),
    }
    return Fit(npi, npi, columns, notes)


def refitter(games: Games, options: Options) -> Refitter:
    def without(gone: Flags) -> Refits:
        """The whole season comes first, to guide the others."""
        seasons = Seasons.leaving_out(games, np.vstack([np.zeros(len(games), bool), gone]))
        npi = merits(seasons, options)[1:]
        return Refits(npi, npi)

    return without


def one_more(games: Games, options: Options, before: Fit) -> Fit:
    npi = None
    if NO_BONUS not in before.notes and _is_well_tried(games, before.rating):
        npi = _by_newton(*_wins_and_losses(games), before.rating, BONUS_RATE)
    return fit(games, options) if npi is None else Fit.of_order(npi)


NPI = System(
    name="npi",
    title="NCAA Percentage Index",
    fit=fit,
    merits=merits,
    refitter=refitter,
    one_more=one_more,
    leaves_out=True,
    rating=Column("rating", "NPI", ".3f"),
    columns=(
        Column("sos", "SOS", ".2f"),
        Column("qwb", "QWB", ".3f"),
        Column("weighted_win_pct", "wWin%", ".1f"),
    ),
    sports=("hockey",),
    rewards="Wins over strong teams, away from home and in regulation. Once a team has 12 wins, "
    "beating a weak one no longer drags it down.",
    pick_when="You follow the race for the NCAA hockey tournament.",
    formula="Against an opponent whose NPI is o, a win is worth 25 + 0.75·o, plus a quality bonus "
    "(QWB) of half of whatever o exceeds 51 by, and a loss 0.75·o. NPI is the weighted mean, "
    "repeated from 50 until it settles. With m = 0.8 at home, 1.2 away and 1 otherwise, a game "
    "weighs as a win m if won in regulation, 0.4m + 0.2 if won in overtime, 0.5m if tied and 0.4m "
    "if lost in overtime, and as a loss whatever it weighs as a win for the opponent. Postseason "
    "games ignore site and overtime. Losses that would raise the mean are left out, except the "
    "worst; wins that would lower it count only up to 12 weighted wins. Early in a season the "
    "bonus can grow without end; the table then leaves it out and says so.",
    source="The NCAA, which has selected its hockey tournament by it since 2025-26.",
)
