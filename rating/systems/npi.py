"""The NCAA Percentage Index, with the settings of Division I men's ice hockey."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rating.games import Floats, Games, Ints, Stage
from rating.groups import unmet_notes
from rating.records import ratio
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
RUNAWAY = 200.0

NO_BONUS = "The quality bonus feeds on itself without end in these games, so it is left out."


def _win_weight(games: Games, outcome: Floats, site: Floats) -> Floats:
    regular = games.stage == Stage.REGULAR
    by_site = 1 - SITE_WEIGHT * site * regular
    decided_late = games.overtime & regular & (outcome != 0.5)
    weight: Floats = np.where(decided_late, 0.4 * by_site + 0.2 * outcome, by_site * outcome)
    return weight


@dataclass(frozen=True, slots=True)
class _Results:
    """Every team's wins, or every team's losses. A tie or an overtime game is among both."""

    teams: int
    team: Ints
    opponent: Ints
    weight: Floats

    @classmethod
    def of(cls, games: Games, for_first: Floats, for_second: Floats) -> Self:
        weight = np.concatenate([for_first, for_second])
        team = np.concatenate([games.first, games.second])
        opponent = np.concatenate([games.second, games.first])
        kept = np.flatnonzero(weight)
        kept = kept[np.argsort(team[kept], kind="stable")]
        return cls(games.teams, team[kept], opponent[kept], weight[kept])

    def total(self, value: Floats) -> Floats:
        return np.asarray(np.bincount(self.team, value, self.teams), float)

    def needed(self, ranking: Ints) -> Floats:
        """How much of each win it takes, best first, to reach the minimum."""
        place = np.argsort(ranking)
        order = np.argsort(self.team * self.teams + place[self.opponent], kind="stable")
        weight, whole = self.weight[order], self.total(self.weight)
        better = np.cumsum(weight) - weight - (np.cumsum(whole) - whole)[self.team]
        needed = np.empty_like(weight)
        # Weights are hundredths, so rounding removes only the running total's error.
        needed[order] = np.clip(MINIMUM_WINS - better.round(6), 0, weight)
        return needed

    def worst(self, npi: Floats) -> Floats:
        """The weight of each team's worst loss, the heaviest if several are as bad; else 0."""
        faced = npi[self.opponent]
        lowest, heaviest = np.full(self.teams, np.inf), np.zeros(self.teams)
        np.minimum.at(lowest, self.team, faced)
        as_bad = faced <= lowest[self.team] + 1e-9
        np.maximum.at(heaviest, self.team, as_bad * self.weight)
        return np.where(as_bad, ratio(heaviest, self.total(as_bad * 1.0))[self.team], 0.0)


def _round(
    wins: _Results, losses: _Results, needed: Floats, npi: Floats, bonus_rate: float
) -> tuple[Floats, Floats]:
    """Each team's next NPI, and the part of it that is bonus."""
    bonus = bonus_rate * np.maximum(0, npi - BONUS_FROM)
    win_value = (WIN_POINTS + OPPONENT_SHARE * npi + bonus).take(wins.opponent)
    loss_value = (OPPONENT_SHARE * npi).take(losses.opponent)
    won = np.where(win_value >= npi.take(wins.team), wins.weight, needed)
    lost = losses.weight * (loss_value <= npi.take(losses.team))
    if not lost.all() and (none_kept := (losses.total(lost) == 0)[losses.team]).any():
        lost = np.where(none_kept, losses.worst(npi), lost)
    counted = wins.total(won) + losses.total(lost)
    points = wins.total(won * win_value) + losses.total(lost * loss_value)
    return ratio(points, counted, START), ratio(wins.total(won * bonus[wins.opponent]), counted, 0)


def _settle(wins: _Results, losses: _Results, bonus_rate: float) -> tuple[Floats, Floats]:
    npi, ranking = np.full(wins.teams, START), np.arange(wins.teams)
    needed = wins.needed(ranking)
    move = np.zeros(wins.teams)
    for rounds in range(MAX_ROUNDS):
        if (np.diff(npi[ranking]) > 0).any():
            ranking = np.argsort(-npi)
            needed = wins.needed(ranking)
        after, bonus = _round(wins, losses, needed, npi, bonus_rate)
        last, move = move, after - npi
        size = np.abs(move).max(initial=0)
        if size < 1e-9:
            return after, bonus
        if after.max() > RUNAWAY:
            break
        npi = after if rounds < PLAIN_ROUNDS else (npi + after) / 2
        if size < NEARLY and rounds % 5 == 4 and rounds < PLAIN_ROUNDS:
            # By now each move is a steady share of the last, so skip to the end of the series.
            share = min(max(move.dot(last) / last.dot(last), 0.0), 0.9)
            npi = npi + move * share / (1 - share)
    raise NotConverged("the NPI did not settle")


def fit(games: Games, options: Options) -> Fit:
    first = _win_weight(games, games.outcome, games.site)
    second = _win_weight(games, 1 - games.outcome, -games.site)
    wins, losses = _Results.of(games, first, second), _Results.of(games, second, first)
    notes = unmet_notes(games)
    try:
        npi, bonus = _settle(wins, losses, BONUS_RATE)
    except NotConverged:
        npi, bonus = _settle(wins, losses, 0.0)
        notes = (NO_BONUS, *notes)
    # As published, these two columns cover every game, even those left out of the NPI.
    weight = first + second
    played = games.per_team(weight, weight)
    faced = games.per_team(weight * npi[games.second], weight * npi[games.first])
    columns = {
        "sos": ratio(faced, played),
        "qwb": bonus,
        "weighted_win_pct": 100 * ratio(games.per_team(first, second), played),
    }
    return Fit(npi, npi, columns, notes)


NPI = System(
    name="npi",
    title="NCAA Percentage Index",
    fit=fit,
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
