"""What is worth a remark in a ladder's new result: an upset, and streaks."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from bot.leagues.game_numbers import sides_of
from bot.leagues.season import Season
from bot.leagues.standings import Standings
from bot.leagues.tables.own_games import Meeting, WinLossTie, latest_meetings
from rating.systems.elo import LOG_ODDS_A_POINT
from storage.records import Ending, Game, Team

UPSET_POINTS = 80
SHORTEST_STREAK = 3


class WinningRun(NamedTuple):
    team: Team
    wins: int


class Highlights(NamedTuple):
    upset: float | None = None
    """By how many points the winners were rated behind the rest."""
    extended: Sequence[WinningRun] = ()
    ended: Sequence[WinningRun] = ()


def highlights(season: Season, game: Game, was: Standings | None, now: Standings) -> Highlights:
    extended, ended = [], []
    for team in season.teams_in(game):
        meetings = latest_meetings(season, now, team)
        latest = next(meetings, None)
        # A result that is entered late may have been followed by others.
        if latest and latest.game.number == game.number:
            if latest.outcome is WinLossTie.WIN:
                extended.append(WinningRun(team, 1 + _wins_in_a_row(meetings)))
            else:
                ended.append(WinningRun(team, _wins_in_a_row(meetings)))
    return Highlights(
        upset=_upset(season, game, was) if was else None,
        extended=[run for run in extended if run.wins >= SHORTEST_STREAK],
        ended=[run for run in ended if run.wins >= SHORTEST_STREAK],
    )


def _wins_in_a_row(meetings: Iterable[Meeting]) -> int:
    return sum(1 for _ in takewhile(lambda meeting: meeting.outcome is WinLossTie.WIN, meetings))


def _upset(season: Season, game: Game, was: Standings) -> float | None:
    """None where anyone was still too new for a rating to go by."""
    teams, strength_of = season.teams_in(game), was.fit.side_strength
    sides = sides_of([season.merged(game)])
    won = sides.place == 1
    if not strength_of or won.all() or game.ending is Ending.FORFEIT:
        return None
    if not all(map(was.rank_of, teams)):
        return None
    strength = strength_of(sides.renumbered(was.place)) / LOG_ODDS_A_POINT
    gap = float(np.mean(strength[~won]) - np.mean(strength[won]))
    return gap if gap >= UPSET_POINTS else None
