"""The Pairwise: the comparisons by which the NCAA used to pick its hockey tournament."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.groups import unmet_notes
from rating.records import ratio
from rating.system import PAIRWISE_CRITERIA, Column, Fit, Options, System, Unsuitable
from rating.systems.rpi import rpi_with_parts

RECENT_GAMES = 16
LEVEL = 1e-9
"""Figures this close differ only by rounding."""

TITLES = {
    "rpi": "RPI",
    "common": "Common opponents",
    "considered": "Teams under consideration",
    "recent": f"Last {RECENT_GAMES} games",
    "head-to-head": "Head-to-head wins",
}


@dataclass(frozen=True, slots=True)
class Criterion:
    """One line of a comparison. Each pair is the first team's, then the second's."""

    key: str
    title: str
    values: tuple[float, float]
    """An RPI, a win percentage or a count of wins; NaN where there is no such game."""
    format: str
    points: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Comparison:
    criteria: tuple[Criterion, ...]
    points: tuple[int, int]
    winner: int | None
    """The team's number, or None if the points and the RPI are both level."""
    considered: tuple[bool, bool]
    """The comparison counts in the table only if both are under consideration."""


def _considered(rpi: Floats) -> Flags:
    return rpi >= 0.5 - LEVEL


def _recent_pct(games: Games) -> Floats:
    """The games of one day have no order, so a day that straddles the cut counts in proportion."""
    span = int(games.day.max(initial=0)) + 1
    team = np.concatenate([games.first, games.second])
    team_days, which, count = np.unique(
        team * span + np.tile(games.day, 2), return_inverse=True, return_counts=True
    )
    later = np.cumsum(games.per_team())[team_days // span] - np.cumsum(count)
    weight = np.clip((RECENT_GAMES - later) / count, 0, 1)[which].reshape(2, -1)
    wins = games.per_team(weight[0] * games.credit, weight[1] * (1 - games.credit))
    return ratio(wins, games.per_team(*weight))


def _criteria(
    games: Games, options: Options, rpi: Floats, teams: Ints
) -> Iterator[tuple[str, Floats, Floats]]:
    """For each criterion, the value and the points of each of `teams` (rows) against each."""
    if not set(options.criteria) <= set(PAIRWISE_CRITERIA):
        raise Unsuitable(f"The Pairwise criteria are {', '.join(PAIRWISE_CRITERIA)}.")

    def against(for_first: Floats, for_second: Floats) -> Floats:
        table = np.zeros((games.teams, games.teams))
        np.add.at(table, (games.first, games.second), for_first)
        np.add.at(table, (games.second, games.first), for_second)
        return table[teams]

    once = np.ones(len(games))
    won, played = against(games.credit, 1 - games.credit), against(once, once)
    met, considered = np.sign(played).T, _considered(rpi)
    values = {
        "rpi": rpi[teams, None],
        "common": ratio(won @ met, played @ met),
        "considered": ratio(won @ considered, played @ considered)[:, None],
        "recent": _recent_pct(games)[teams, None],
        "head-to-head": against(np.floor(games.outcome), np.floor(1 - games.outcome))[:, teams],
    }
    for key, value in values.items():
        if key in options.criteria:
            square = np.broadcast_to(value, (len(teams), len(teams)))
            better = (square > square.T + LEVEL).astype(float)
            yield key, square, square if key == "head-to-head" else better


def _wins(points: Floats, rpi: Floats) -> Flags:
    return np.where(points == points.T, rpi[:, None] > rpi + LEVEL, points > points.T)


def compare(games: Games, options: Options, first: int, second: int) -> Comparison:
    """One comparison, criterion by criterion."""
    rpi, pair = rpi_with_parts(games, options)[0], np.array([first, second])
    lines, total = [], np.zeros((2, 2))
    for key, value, points in _criteria(games, options, rpi, pair):
        shown = {"rpi": ".4f", "head-to-head": ".0f"}.get(key, ".3f")
        values = float(value[0, 1]), float(value[1, 0])
        lines.append(Criterion(key, TITLES[key], values, shown, _each_side(points)))
        total += points
    winners = pair[_wins(total, rpi[pair]).any(axis=1)].tolist()
    considered = _considered(rpi)
    return Comparison(
        criteria=tuple(lines),
        points=_each_side(total),
        winner=winners[0] if winners else None,
        considered=(bool(considered[first]), bool(considered[second])),
    )


def _each_side(points: Floats) -> tuple[int, int]:
    return int(points[0, 1]), int(points[1, 0])


def fit(games: Games, options: Options) -> Fit:
    rpi = rpi_with_parts(games, options)[0]
    teams = np.flatnonzero(_considered(rpi))
    total = np.zeros((len(teams), len(teams)))
    for _, _, points in _criteria(games, options, rpi, teams):
        total += points
    won = np.full(games.teams, np.nan)
    won[teams] = _wins(total, rpi[teams]).sum(axis=1)
    notes = unmet_notes(games)
    if len(teams) < games.teams:
        notes = ("Those with an RPI under .500 are not compared, and follow by RPI.", *notes)
    return Fit(np.nan_to_num(won) + rpi, won, {"rpi": rpi}, notes)


PAIRWISE = System(
    name="pairwise",
    title="Pairwise",
    fit=fit,
    rating=Column("rating", "PWR", ".0f"),
    columns=(Column("rpi", "RPI", ".4f"),),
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
