"""The NCAA Percentage Index, with the settings of Division I men's ice hockey."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from rating.games import Flags, Floats, Games, Ints, Stage
from rating.groups import unmet_notes
from rating.records import ratio
from rating.seasons import Seasons
from rating.solver import NotConverged
from rating.system import Column, Fit, Options, System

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
NEARLY = 0.05
SKIP_EVERY = 5
RUNAWAY = 200.0

NO_BONUS = "The quality bonus feeds on itself without end in these games, so it is left out."


def _win_weight(games: Games, outcome: Floats, site: Floats) -> Floats:
    regular = games.stage == Stage.REGULAR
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

    def points(self, value: Floats) -> Floats:
        """Each team's weighted total of its opponents' values."""
        return _totals(len(value), self.team, self.weight * value.take(self.opponent))

    def spare_wins(self, value: Floats, npi: Floats) -> Self:
        """Wins that would lower the mean, the worst first, as far as the minimum allows."""
        surplus = self.whole - MINIMUM_WINS
        bar = np.where(surplus > 0, npi, 0)
        poor = self.select(value.take(self.opponent) < bar.take(self.team))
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

    def spare_losses(self, value: Floats, npi: Floats) -> Self:
        """Losses that would raise the mean, but for a team's worst: the heaviest, if several."""
        good = self.select(value.take(self.opponent) > npi.take(self.team))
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


def _round(
    wins: _Results, losses: _Results, npi: Floats, bonus_rate: float
) -> tuple[Floats, Callable[[], Floats]]:
    """Each team's next NPI, and how to work out the part of it that is bonus."""
    bonus = bonus_rate * np.maximum(0, npi - BONUS_FROM)
    for_loss = OPPONENT_SHARE * npi
    for_win = WIN_POINTS + for_loss + bonus
    spare_wins, spare_losses = wins.spare_wins(for_win, npi), losses.spare_losses(for_loss, npi)
    counted = wins.whole - spare_wins.whole + losses.whole - spare_losses.whole
    points = wins.points(for_win) - spare_wins.points(for_win)
    points += losses.points(for_loss) - spare_losses.points(for_loss)
    return (
        ratio(points, counted, START),
        lambda: ratio(wins.points(bonus) - spare_wins.points(bonus), counted, 0),
    )


def _settle(wins: _Results, losses: _Results, wanted: Flags, bonus_rate: float) -> Floats:
    """A row for each of the seasons stacked: NaN unless it is wanted and settles."""
    shape = (len(wanted), len(wins.whole) // len(wanted))
    npi, move, settled = np.full(shape, START), np.zeros(shape), np.full(shape, np.nan)
    going, held = wanted.copy(), len(wanted)
    for rounds in range(MAX_ROUNDS):
        if (left := int(np.count_nonzero(going))) <= held * 2 / 3:
            if not left:
                break
            kept, held = going.repeat(shape[1]), left
            wins, losses = wins.select(kept[wins.team]), losses.select(kept[losses.team])
        after = _round(wins, losses, npi.ravel(), bonus_rate)[0].reshape(shape)
        last, move = move, after - npi
        size = np.abs(move).max(axis=1, initial=0)
        if np.count_nonzero(size < 1e-9) or np.count_nonzero(after > RUNAWAY):
            done, runaway = going & (size < 1e-9), (after > RUNAWAY).any(axis=1)
            settled[done], after[runaway] = after[done], START
            going &= ~(done | runaway)
        npi = after if rounds < PLAIN_ROUNDS else (npi + after) / 2
        if (rounds + 1) % SKIP_EVERY == 0 and rounds < PLAIN_ROUNDS and size.min() < NEARLY:
            # By now each move is a steady share of the last, so skip to the end of the series.
            share = ratio((move * last).sum(axis=1), (last * last).sum(axis=1), 0)
            share = np.clip(share, 0, 0.9) * (size < NEARLY)
            npi = npi + move * (share / (1 - share))[:, None]
    return settled


def _solve(wins: _Results, losses: _Results, seasons: int) -> tuple[Floats, Flags]:
    """Each team's NPI, and the seasons that settle only without the bonus."""
    npi = _settle(wins, losses, np.full(seasons, True), BONUS_RATE)
    unsettled = np.asarray(np.isnan(npi).any(axis=1))
    if unsettled.any():
        npi[unsettled] = _settle(wins, losses, unsettled, 0.0)[unsettled]
        if np.isnan(npi).any():
            raise NotConverged("the NPI did not settle")
    return npi.ravel(), unsettled


def merits(seasons: Seasons, options: Options) -> Floats:
    teams = seasons.games.teams
    return seasons.in_stacks(
        lambda stack: _solve(*_wins_and_losses(stack), stack.teams // teams)[0]
    )


def fit(games: Games, options: Options) -> Fit:
    wins, losses = _wins_and_losses(games)
    npi, [no_bonus] = _solve(wins, losses, seasons=1)
    bonus = _round(wins, losses, npi, 0.0 if no_bonus else BONUS_RATE)[1]
    notes = ((NO_BONUS,) if no_bonus else ()) + unmet_notes(games)
    # As published, these two columns cover every game, even those left out of the NPI.
    played = wins.whole + losses.whole
    columns = {
        "sos": ratio(wins.points(npi) + losses.points(npi), played),
        "qwb": bonus(),
        "weighted_win_pct": 100 * ratio(wins.whole, played),
    }
    return Fit(npi, npi, columns, notes)


NPI = System(
    name="npi",
    title="NCAA Percentage Index",
    fit=fit,
    merits=merits,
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
