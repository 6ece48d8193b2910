"""Whom a team or a line-up has played with and against, in games of any shape."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.leagues.standings import Record
from rating.arrays import runs
from rating.games import Flags, Floats, Games, Ints


class Encounters(NamedTuple):
    """One entry for each other member of each game, in order of play."""

    game: Ints
    """Its position among the games."""
    side: Ints
    member: Ints
    outcome: Floats
    """Against an opponent: 1 for finishing ahead of it. With a partner: 1 for a win together."""
    is_partner: Flags

    teams: int

    def against(self, teams: Flags) -> Record:
        """A side that has several of the teams counts once."""
        met = np.flatnonzero(~self.is_partner & teams[self.member])
        return Record.of(self.outcome[met[runs(self.side[met])[0]]])

    def facing(self, lineup: Sequence[int]) -> Ints:
        """One entry for each opposing side that had all of these in it."""
        met = np.flatnonzero(~self.is_partner & _flags(lineup, self.teams)[self.member])
        once, count = runs(self.side[met])
        entries: Ints = met[once[count == len(lineup)]]
        return entries

    @property
    def has_faced(self) -> Flags:
        return _flags(self.member[~self.is_partner], self.teams)


def _flags(numbers: Sequence[int] | Ints, teams: int) -> Flags:
    flags = np.zeros(teams, bool)
    flags[numbers] = True
    return flags


def encounters(games: Games, lineup: Sequence[int]) -> Encounters:
    """From the games in which all of the line-up were on one side."""
    if games.lineups is None and len(lineup) == 1:
        return _duels(games, lineup[0])
    chosen = np.flatnonzero(games.involving(lineup[0]))
    chosen = chosen[np.argsort(games.day[chosen], kind="stable")]
    sides = games.select(chosen).sides
    is_own = _flags(lineup, games.teams)[sides.member]
    together = np.bincount(sides.side[is_own], minlength=len(sides.size)) == len(lineup)
    own_side = np.full(len(chosen), -1)
    own_side[sides.game[together]] = np.flatnonzero(together)
    others = ~is_own & (own_side[sides.game[sides.side]] >= 0)
    side = sides.side[others]
    own = own_side[sides.game[side]]
    ahead, level = sides.ahead_and_level()
    result = np.where(ahead > 0, 0.0, np.where(level > 1, 0.5, 1.0))
    return Encounters(
        game=chosen[sides.game[side]],
        side=side,
        member=sides.member[others],
        outcome=np.where(side == own, result[own], sides.outcome(own, side)),
        is_partner=side == own,
        teams=games.teams,
    )


def _duels(games: Games, team: int) -> Encounters:
    """The same where all games are one against one, in a fifth of the time."""
    chosen = np.flatnonzero((games.first == team) | (games.second == team))
    chosen = chosen[games.day[chosen].argsort(kind="stable")]
    first, second, outcome = games.first[chosen], games.second[chosen], games.outcome[chosen]
    return Encounters(
        game=chosen,
        side=chosen,
        member=first + second - team,
        outcome=np.where(first == team, outcome, 1 - outcome),
        is_partner=np.zeros(len(chosen), bool),
        teams=games.teams,
    )
