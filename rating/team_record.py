"""Figures of a team's record and schedule that several systems show."""

import numpy as np

from rating.games import Flags, Floats, Games, Ints
from rating.seasons import Seasons
from rating.sides import Shape
from rating.solver import find_root, logistic
from rating.system import Column, Unsuitable

WIN_PCT = Column("win_pct", "Win%", ".3f")
_WIDEST_ODDS = 30.0
"""No record's wins and losses are further apart, as a logarithm."""


def ratio(top: Floats, bottom: Floats, empty: float = np.nan) -> Floats:
    """top ÷ bottom, or `empty` where there is nothing to divide by."""
    quotient = np.full(np.shape(top), empty, float)
    np.divide(top, bottom, out=quotient, where=bottom > 0)
    return quotient


def wins_and_losses(games: Games) -> tuple[Floats, Floats]:
    """Under the league's rules, in which a tie or an overtime game is part of each."""
    won, lost = games.credit, 1 - games.credit
    return games.per_team(won, lost), games.per_team(lost, won)


def records(games: Games) -> Ints:
    """Each team's wins, losses and ties. In a finishing order, a shared first place is a tie."""
    if (sides := games.lineups) is not None and (sides.count == 2).all():
        first = np.select([games.outcome == 1, games.outcome == 0], [0, 1], 2)
        column = np.column_stack([first, np.where(first == 2, 2, 1 - first)]).ravel()
        cells = 3 * sides.member + column.take(sides.side)
        return np.bincount(cells, minlength=3 * games.teams).reshape(-1, 3)
    won, lost, tied = (np.equal(games.outcome, value).astype(float) for value in (1, 0, 0.5))
    counts = games.per_team(won, lost), games.per_team(lost, won), games.per_team(tied, tied)
    total = np.column_stack(counts).astype(np.intp)
    if games.lineups is not None and (orders := games.shape == Shape.ORDER).any():
        sides = games.lineups.select(np.flatnonzero(orders))
        ahead, level = sides.ahead_and_level()
        column = np.select([ahead > 0, level > 1], [1, 2], 0)
        np.add.at(total, (sides.member, column[sides.side]), 1)
    return total


def opponents_mean(games: Games, value: Floats, empty: float = np.nan) -> Floats:
    """The mean, over each team's games, of its opponent's value, or its opponents' mean."""
    if (sides := games.lineups) is not None:
        own = sides.mean(value)
        others = (np.bincount(sides.game, own)[sides.game] - own) / (sides.count[sides.game] - 1)
        total = np.asarray(np.bincount(sides.member, others[sides.side], games.teams), float)
        return ratio(total, games.per_team(), empty)
    return ratio(games.per_team(value[games.second], value[games.first]), games.per_team(), empty)


def schedule_strength(games: Games, strength: Floats, rating: Floats) -> Floats:
    """The mean of opponents' Bradley-Terry ratings, each game weighted by 1 / (Kᵢ + Kⱼ)."""
    chance = logistic(strength[games.first] - strength[games.second])
    return rating * ratio(games.per_team(1 - chance, chance), games.per_team(chance, 1 - chance))


def performance(
    record: Ints, opponent: Floats, won: Floats, played: Floats, count: int, within: float
) -> Floats:
    """For each of `count` records, the rating that would expect exactly its wins.

    Each entry gives its record's wins and games against one opponent, of that rating. The result
    is infinite for a record with no loss, 0 for one with no win, and NaN for one with no game.
    """
    wins, losses = (np.bincount(record, of, count) for of in (won, played - won))
    is_mixed = (wins > 0) & (losses > 0)
    total = np.where(is_mixed, wins + losses, np.inf)

    def excess_wins(strength: Floats) -> tuple[Floats, Floats]:
        chance = np.exp(strength).take(record)
        chance /= chance + opponent
        expected = played * chance
        due, squares = (np.bincount(record, of, count) for of in (expected, expected * chance))
        return (due - wins) / total, (due - squares) / total

    log_opponent = np.log(opponent)
    reach = np.abs(log_opponent).max(initial=0) + _WIDEST_ODDS
    odds = np.where(is_mixed, wins, 1) / np.where(is_mixed, losses, 1)
    start = np.log(odds) + np.bincount(record, played * log_opponent, count) / total
    root = find_root(excess_wins, start, -reach, reach, within)
    return np.select([is_mixed, wins > 0, losses > 0], [np.exp(root), np.inf, 0], np.nan)


def with_scores(games: Games, system: str) -> tuple[Games, tuple[str, ...]]:
    """The games that have a score, and a note on any that do not."""
    missing = games.unscored
    count = np.count_nonzero(missing)
    if not count:
        return games, ()
    if count == len(games):
        raise _no_scores(system)
    note = "1 game has no score and is" if count == 1 else f"{count:,} games have no score and are"
    return games.select(~missing), (f"{note} left out.",)


def scored_seasons(seasons: Seasons, system: str) -> Seasons:
    """Without the games that lack a score in any season."""
    missing = seasons.unscored
    if missing.any() and missing.all():
        raise _no_scores(system)
    return seasons.select(~missing)


def _no_scores(system: str) -> Unsuitable:
    return Unsuitable(f"The {system} system needs scores, and no game here has one.")


def unrated_last(games: Games, merit: Floats, rating: Floats) -> tuple[Floats, Floats]:
    """Merits and ratings in which a team that is in none of the games comes last, unrated."""
    played = games.per_team() > 0
    return np.where(played, merit, merit.min(initial=0) - 1), np.where(played, rating, np.nan)


def idles_a_team(games: Games, gone: Flags) -> Flags:
    """For each row of games to leave out, whether some team then has none."""
    played = games.per_team()
    return np.array([(games.select(row.nonzero()[0]).per_team() == played).any() for row in gone])
