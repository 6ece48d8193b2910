"""What either result of a proposed game would do to its players."""

import datetime as dt

from bot.leagues.change_set import ChangeSet
from bot.leagues.pairing.slates import Slate, game_between
from bot.leagues.season import Season
from bot.leagues.tables.moves import Moves, rank_moves


async def moves_if_won(season: Season, slate: Slate, today: dt.date) -> list[Moves]:
    """Of a slate of one game: if its first side wins, and if the second does."""
    found = []
    for winner in (0, 1):
        change_set = ChangeSet(season)
        lineups = [
            tuple(map(change_set.team, side)) for side in slate.lineups(season, slate.games[0])
        ]
        change_set.add_game(game_between(lineups, winner)._replace(date=today))
        players = [player for lineup in lineups for player in lineup]
        found.append(await rank_moves(season, change_set.applied(), players))
    return found
