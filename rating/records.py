"""Figures of a team's record and schedule that several systems show."""

import numpy as np

from rating.games import Floats, Games
from rating.solver import logistic
from rating.system import Column, Unsuitable

WIN_PCT = Column("win_pct", "Win%", ".3f")


def ratio(top: Floats, bottom: Floats, empty: float = np.nan) -> Floats:
    """top ÷ bottom, or `empty` where there is nothing to divide by."""
    quotient = np.full(np.shape(top), empty, float)
    np.divide(top, bottom, out=quotient, where=bottom > 0)
    return quotient


def wins_and_losses(games: Games) -> tuple[Floats, Floats]:
    """Under the league's rules, in which a tie or an overtime game is part of each."""
    won, lost = games.credit, 1 - games.credit
    return games.per_team(won, lost), games.per_team(lost, won)


def opponents_mean(games: Games, value: Floats, empty: float = np.nan) -> Floats:
    """The mean, over each team's games, of its opponent's value."""
    return ratio(games.per_team(value[games.second], value[games.first]), games.per_team(), empty)


def schedule_strength(games: Games, strength: Floats, rating: Floats) -> Floats:
    """The mean of opponents' Bradley-Terry ratings, each game weighted by 1 / (Kᵢ + Kⱼ)."""
    chance = logistic(strength[games.first] - strength[games.second])
    return rating * ratio(games.per_team(1 - chance, chance), games.per_team(chance, 1 - chance))


def with_scores(games: Games, system: str) -> tuple[Games, tuple[str, ...]]:
    """The games that have a score, and a note on any that do not."""
    missing = games.unscored
    count = np.count_nonzero(missing)
    if not count:
        return games, ()
    if count == len(games):
        raise Unsuitable(f"The {system} system needs scores, and no game here has one.")
    note = "1 game has no score and is" if count == 1 else f"{count:,} games have no score and are"
    return games.select(~missing), (f"{note} left out.",)


def unrated_last(games: Games, merit: Floats, rating: Floats) -> tuple[Floats, Floats]:
    """Merits and ratings in which a team that is in none of the games comes last, unrated."""
    played = games.per_team() > 0
    return np.where(played, merit, merit.min(initial=0) - 1), np.where(played, rating, np.nan)
