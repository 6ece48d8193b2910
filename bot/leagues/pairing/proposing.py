"""Fair sides, rounds on courts and next opponents, from the league's forecast."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from bot import limits
from bot.errors import Refusal
from bot.leagues.forecasts.fitted import forecast_of
from bot.leagues.pairing.formats import PairingFormat
from bot.leagues.pairing.slates import PlayerIndexes, ProposedGame, Slate, current_record
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache
from rating.games import UNDATED
from storage.records import Team

if TYPE_CHECKING:
    from rating.forecast.model import Forecast
    from rating.pairings.proposal import Proposal

ACTIVE_DAYS = 30
"""An opponent must have played within this many days of the league's latest game."""


async def first_slate(
    season: Season,
    cache: SeasonCache,
    players: Sequence[Team],
    format: PairingFormat,
    today: dt.date,
) -> Slate:
    """Rounds take account of the day's earlier games, unless the whole night is planned at once."""
    format.check(len(players))
    slate = Slate(season.number, players[0].division, tuple(players), format)
    if format.rotates(len(players)) and (format.rounds or 1) < len(players) - 1:
        slate = replace(slate, earlier=_games_on(season, slate, format, today))
    return await _planned(season, cache, slate, format, start=1)


async def next_slate(season: Season, cache: SeasonCache, slate: Slate) -> Slate:
    """The same players in their next rounds, or in the fairest sides that they have not played."""
    assert slate.format
    earlier = (*slate.earlier, *(game.sides for game in slate.games))[-limits.PAIRED_GAMES :]
    start = slate.games[-1].round + 1
    return await _planned(season, cache, replace(slate, earlier=earlier), slate.format, start)


async def opponents_slate(
    season: Season, cache: SeasonCache, player: Team, today: dt.date
) -> Slate:
    from rating.pairings.opponents import next_opponents

    division = player.division
    games = season.rated(division).games
    is_recent = games.day >= games.day.max(initial=UNDATED) - ACTIVE_DAYS
    recent = games.select(is_recent | (games.day == UNDATED)).per_team()
    others = [
        team.number
        for team in season.roster.teams.values()
        if team.division == division and team.number != player.number
        if not (team.retired or team.merged_into)
    ]
    if not others:
        raise Refusal("Nobody else has played here yet. List who is there: /pair ana, ben, cy, dee")
    forecast = await forecast_of(season, cache, [division])
    count = len(forecast.strength)
    # One more index, after the known players', stands for a newcomer.
    forecast = forecast.renumbered(np.append(np.arange(count), -1))
    active = [number for number in others if recent[number]] or others
    found = next_opponents(forecast, games, player.number or count, active, today=today.toordinal())
    players = (player, *(season.team(game.second[0]) for game in found))
    proposed = [ProposedGame(1, (0,), (at,), game.p_first) for at, game in enumerate(found, 1)]
    return Slate(season.number, division, players, None).with_games(season, proposed)


def _games_on(
    season: Season, slate: Slate, format: PairingFormat, day: dt.date
) -> tuple[tuple[PlayerIndexes, ...], ...]:
    indexes = {player.number: index for index, player in enumerate(slate.players)}
    columns, size = season.columns, format.size_for(len(slate.players))
    numbers = columns.numbers(columns.live & columns.played & (columns.day == day.toordinal()))
    games = (season.merged(season.games[number]) for number in numbers.tolist())
    return tuple(
        tuple(tuple(indexes[one] for one in side.members if one in indexes) for side in game.sides)
        for game in games
        if [len(side.members) for side in game.sides] == [size, size]
        if not indexes.keys().isdisjoint(game.members)
    )[-limits.PAIRED_GAMES :]


async def _planned(
    season: Season, cache: SeasonCache, slate: Slate, format: PairingFormat, start: int
) -> Slate:
    numbers = [
        current_record(season, player, slate.division).number or -1 for player in slate.players
    ]
    forecast = (await forecast_of(season, cache, [slate.division])).renumbered(np.array(numbers))
    plan = _on_courts if format.rotates(len(numbers)) else _two_sides

    def proposed() -> Slate:
        games = [
            _proposed_game(number, game)
            for number, in_round in enumerate(plan(forecast, slate, format), start)
            for game in in_round
        ]
        return slate.with_games(season, games)

    return await asyncio.to_thread(proposed)


def _proposed_game(number: int, game: "Proposal") -> ProposedGame:
    """Whoever was listed first is on its first side."""
    if game.second < game.first:
        return ProposedGame(number, game.second, game.first, 1 - game.p_first)
    return ProposedGame(number, game.first, game.second, game.p_first)


def _two_sides(
    forecast: "Forecast", slate: Slate, _format: PairingFormat
) -> list[Sequence["Proposal"]]:
    from rating.pairings.splits import fairest_splits

    played = [set(game) for game in slate.earlier]
    splits = fairest_splits(forecast, range(len(slate.players)), count=len(played) + 1)
    return [[min(splits, key=lambda game: played.count({game.first, game.second}))]]


def _on_courts(
    forecast: "Forecast", slate: Slate, format: PairingFormat
) -> list[Sequence["Proposal"]]:
    from rating.pairings.courts import plan_rounds

    count, rounds = len(slate.players), format.rounds or 1
    planned = plan_rounds(
        forecast,
        range(count),
        format.size_for(count),
        rounds,
        courts=format.courts,
        earlier=slate.earlier,
        # A first plan of several rounds shares its sit-outs afresh, whoever sat out earlier.
        sat_out={} if rounds > 1 and not slate.games else None,
    )
    return [each.games for each in planned]
