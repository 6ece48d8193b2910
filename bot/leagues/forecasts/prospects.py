"""Where a table would stand after each way in which one more game could end."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self

import numpy as np

from bot.leagues.change_set import ChangeSet
from bot.leagues.game_arrays import SITES
from bot.leagues.season import Season
from bot.leagues.standings import Standings, compute, gone_idle, ranks_among
from rating.games import Floats, Games, Ints, StageCode
from rating.seasons import Seasons
from rating.sides import Sides
from rating.system import Unsuitable
from rating.systems import own_table, rate_one_more
from rating.systems.elo import START
from storage.records import Game, Stage, State, Winner


class Prospect(NamedTuple):
    """A table's figures, by stored number."""

    rank: Ints
    """0 for a team that has none."""
    ladder_rating: Floats

    @classmethod
    def of(cls, table: Standings) -> Self:
        return cls(table.rank, _by_number(table, table.fit.rating))


def prospects(
    season: Season,
    division: str,
    table: Standings | None,
    endings: Sequence[Game],
    *,
    fixture: Game | None = None,
    asof: dt.date | None = None,
) -> list[Prospect | None]:
    """`table` is the division's own, and `endings` are one dated game with each of its results.

    `fixture` is the stored one that it stands for. None marks a table that cannot be made.
    """
    if table and _only_adds_to(table, endings[0]):
        with suppress(Unsuitable):
            return [*_from_table(season, table, endings, asof)]
    return [_from_scratch(season, division, each, fixture, asof) for each in endings]


def _from_scratch(
    season: Season, division: str, result: Game, fixture: Game | None, asof: dt.date | None
) -> Prospect | None:
    change_set = ChangeSet(season)
    change_set.add_game(result)
    if fixture:  # A head-to-head tiebreak would go on waiting for it.
        change_set.change_game(fixture._replace(state=State.VOID))
    system = own_table(season.settings.system)
    try:
        return Prospect.of(compute(change_set.applied(), division, system, None, asof))
    except Unsuitable:
        return None


def _only_adds_to(table: Standings, game: Game) -> bool:
    """The table would have the same teams and games as now, and then this one."""
    is_regular = game.stage is Stage.REGULAR and (table.games.stage == StageCode.REGULAR).any()
    return bool(not table.points and is_regular and table.place[game.members].min() >= 0)


def _from_table(
    season: Season, table: Standings, endings: Sequence[Game], asof: dt.date | None
) -> list[Prospect]:
    game, settings = endings[0], season.settings
    assert game.date
    played, last_played = table.records.sum(axis=1), table.last_played.copy()
    played[game.members] += 1
    last_played[game.members] = np.maximum(last_played[game.members], game.date.toordinal())
    ranked = np.zeros(len(played), bool)
    ranked[table.order] = True
    ranked &= (played >= settings.min_games) & (table.place >= 0)
    ranked &= ~gone_idle(last_played, settings.days_until_idle(table.system.name))

    options = season.options(asof=asof)
    seasons = _extended(table, endings, game.date)
    fits = (
        rate_one_more(table.system, seasons[n], options, table.fit) for n in range(len(endings))
    )
    return [
        Prospect(ranks_among(ranked, fit.merit[table.place]), _by_number(table, fit.rating))
        for fit in fits
    ]


def _extended(table: Standings, endings: Sequence[Game], day: dt.date) -> Seasons:
    """The table's games with each ending."""
    game, games = endings[0], table.games
    sides = [table.place[list(side.members)].tolist() for side in game.sides]
    site = SITES[game.home]
    if game.is_duel:
        added = Games.of(games.teams, sides[0], sides[1], site=site, day=day.toordinal())
    else:
        added = Games.of_sides(games.teams, Sides.of([sides]), site=site, day=day.toordinal())
    outcome = np.array([[each.winner is Winner.FIRST] for each in endings], float)
    first_score, second_score = np.array([each.scores for each in endings], float).T[..., None]
    results = {
        "outcome": outcome,
        "credit": outcome,
        "first_score": first_score,
        "second_score": second_score,
    }
    return Seasons(games.extended(added), results, varied=np.array([len(games)]))


def _by_number(table: Standings, rating: Floats) -> Floats:
    """Someone with no game has the rating that everyone starts from."""
    return np.append(rating, START)[table.place]
