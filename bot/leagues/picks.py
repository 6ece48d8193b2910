"""Pick'em: when a game locks, which game a pick is for, and how the picks have fared.

Scores are never stored. They follow from the games as they are now, so a correction rescores.
"""

import asyncio
import datetime as dt
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from sys import intern
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

from bot.leagues.forecasts.game_day import ONE_DAY, Billing, Focus, billed, games_between
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache
from rating.games import Floats
from storage import picks as stored_picks
from storage.database import Database
from storage.records import Ending, Game, Pick, Winner

WEEK = dt.timedelta(days=7)
"""A game that is put off by this much is no longer the one that was picked."""
FULL_CARD = 20
"""The games on a card. Further days join one only while they all fit."""

DRAW = 0
"""In place of a team's number."""
_OTHER_SIDE = {Winner.FIRST: Winner.SECOND, Winner.SECOND: Winner.FIRST, Winner.TIE: Winner.TIE}

PicksByGame = Mapping[int, Mapping[str, Pick]]
"""By game and member, each with the sides in the order that its game has now."""


class Days(NamedTuple):
    first: dt.date
    last: dt.date


def lock_time(season: Season, game: Game) -> float:
    """Its start, in seconds since the epoch. With no time, it might start as its day does."""
    return _moment(season, game.date or dt.date.min + WEEK, game.start)


def _moment(season: Season, date: dt.date, time: dt.time | None) -> float:
    zone = ZoneInfo(season.settings.timezone)
    return dt.datetime.combine(date, time or dt.time(), zone).timestamp()


def is_open(season: Season, game: Game, now: float) -> bool:
    return _is_pickable(game) and now < lock_time(season, game)


def _is_pickable(game: Game) -> bool:
    return game.is_fixture and game.is_duel and not game.postponed


def side_picked(season: Season, game: Game, team: int) -> Winner | None:
    """The choice that a team's number or DRAW stands for, if the game still offers it."""
    number = season.team(team).number if team in season.teams.stored else team
    return next((each for each in choices(season, game) if team_picked(game, each) == number), None)


def team_picked(game: Game, choice: Winner) -> int:
    """A button holds this, so that it stays true if an edit swaps the sides."""
    return {Winner.FIRST: game.first, Winner.SECOND: game.second, Winner.TIE: DRAW}[choice]


def choices(season: Season, game: Game) -> list[Winner]:
    """In the order in which the game is written. A draw is one only where draws are common."""
    settings, sides = season.settings, [Winner.FIRST, Winner.SECOND]
    if settings.names_second_first(game):
        sides.reverse()
    if settings.home_first and settings.ties == "allowed" and not game.slot:
        sides.insert(1, Winner.TIE)
    return sides


async def open_games(
    season: Season, cache: SeasonCache, focus: Focus, now: dt.datetime, days: Days | None
) -> list[Billing]:
    """Day by day, the best first. Without `days`, the next day's and what else fits a card."""
    if days:
        return await _still_open(season, cache, focus, now, days)
    date = next_open_day(season, focus, now.date() - ONE_DAY)
    while date:
        if card := await _still_open(season, cache, focus, now, _days_of_card(season, focus, date)):
            return card
        date = next_open_day(season, focus, date)
    return []


def best_games(games: Sequence[Billing], picked: Container[int]) -> list[Billing]:
    """The best that fill a card, and any others that the member has picked, in the same order."""
    best = {each.game.number for each in nlargest(FULL_CARD, games, lambda each: each.interest)}
    return [each for each in games if each.game.number in best or each.game.number in picked]


def _fixture_days(season: Season, focus: Focus) -> Floats:
    return season.columns.day[focus.games(season) & season.columns.to_play]


def next_open_day(season: Season, focus: Focus, after: dt.date | None) -> dt.date | None:
    days = _fixture_days(season, focus)
    later = days[days > (after or dt.date.max).toordinal()]
    return dt.date.fromordinal(int(later.min())) if len(later) else None


def _days_of_card(season: Season, focus: Focus, first: dt.date) -> Days:
    days = _fixture_days(season, focus) - first.toordinal()
    counts = np.bincount(days[(days >= 0) & (days < WEEK.days)].astype(int))
    fitting = int(np.count_nonzero(counts.cumsum() <= FULL_CARD))
    return Days(first, first + ONE_DAY * max(fitting - 1, 0))


async def _still_open(
    season: Season, cache: SeasonCache, focus: Focus, now: dt.datetime, days: Days
) -> list[Billing]:
    async def work() -> list[tuple[float, Billing]]:
        games = [game for game in games_between(season, *days, focus) if _is_pickable(game)]
        found = await billed(season, cache, games)
        found.sort(key=lambda each: (each.game.date, -each.interest))
        return [(lock_time(season, each.game), each) for each in found]

    card, moment = await season.memo.get(("card", days, focus), work), now.timestamp()
    return [billing for lock, billing in card if moment < lock]


def new_pick(
    season: Season, billing: Billing, choice: Winner, *, member: str, name: str, time: float
) -> Pick:
    """Rankbot's own pick is stored with it, so that it too is made before the game."""
    game, odds = billing.game, billing.odds
    assert game.date and odds, "only an open game can be picked"
    return Pick(
        member=member,
        game=game.number,
        season=season.number,
        first=game.first,
        second=game.second,
        date=game.date,
        start=game.start,
        choice=choice,
        forecast=max(choices(season, game), key=odds.of),
        name=name,
        time=time,
    )


async def own_picks(
    database: Database, season: Season, member: str, today: dt.date
) -> dict[int, Winner]:
    """For the games that are still to come."""
    made = await stored_picks.of_member(database, season.league.id, member, today - WEEK)
    return {game: of[member].choice for game, of in by_game(season, made).items()}


def by_game(season: Season, made: Iterable[Pick]) -> PicksByGame:
    """The picks that still stand. Of a member's several for one game, that is the latest."""
    found: dict[int, dict[str, Pick]] = defaultdict(dict)
    known: dict[Hashable, tuple[Game | None, bool]] = {}  # A crowd picks the same few games.
    for pick in sorted(made, key=lambda pick: pick.time):
        if pick.season != season.number:
            continue
        key = pick.game, pick.first, pick.second, pick.date
        if key not in known:
            game = _game_of(season, pick)
            known[key] = game, bool(game and season.team(game.first) != season.team(pick.first))
        game, is_swapped = known[key]
        if game and not _was_late(season, pick, game):
            found[game.number][pick.member] = _swapped(pick) if is_swapped else pick
    return found


def _swapped(pick: Pick) -> Pick:
    return pick._replace(choice=_OTHER_SIDE[pick.choice], forecast=_OTHER_SIDE[pick.forecast])


def _game_of(season: Season, pick: Pick) -> Game | None:
    game = season.live_game(pick.game)
    if game is None or not _has_teams_of(season, game, pick):
        game = _replacement(season, pick)
    if game is None or game.postponed or (game.date or pick.date) - pick.date >= WEEK:
        return None
    return game


def _has_teams_of(season: Season, game: Game, pick: Pick) -> bool:
    teams = {season.team(pick.first).number, season.team(pick.second).number}
    return game.is_duel and set(season.merged(game).members) == teams


def _replacement(season: Season, pick: Pick) -> Game | None:
    """The game that a new import or a merge has put in the place of the picked one."""
    meetings = season.live_games(season.team(pick.first), season.team(pick.second))
    same = [
        game for game in meetings if game.date == pick.date and _has_teams_of(season, game, pick)
    ]
    dropped = season.games.get(pick.game)
    if len(same) > 1 and dropped:
        same = [game for game in same if game.start == dropped.start]
    if len(same) != 1 or (dropped and _is_double_header(dropped, same[0])):
        return None
    return same[0]


def _is_double_header(dropped: Game, other: Game) -> bool:
    """They are the two games of a double-header, and not one game entered twice."""
    has_own_times = dropped.start and other.start and dropped.start != other.start
    return bool(has_own_times) and set(dropped.members) == set(other.members)


def _was_late(season: Season, pick: Pick, game: Game) -> bool:
    """The game turns out to have begun before the pick was made."""
    if game.date is None or (game.date, game.start) == (pick.date, pick.start):
        return False
    latest = (game.date, game.start) if game.start else (game.date + ONE_DAY, None)
    return pick.time >= _moment(season, *latest)


def outcome_of(season: Season, game: Game) -> Winner | None:
    """None if it counts for nobody: a fixture, a forfeit, or a tie that could not be picked."""
    is_tie = game.ending is Ending.SO and season.settings.shootout == "tie"
    winner = Winner.TIE if is_tie and game.is_played else game.winner
    return winner if game.ending is not Ending.FORFEIT and winner in choices(season, game) else None


class LockedPicks(NamedTuple):
    picks: Mapping[str, Winner]
    """By member."""
    forecast: Winner
    """Rankbot's, as of the last pick that anyone made."""

    @classmethod
    def of(cls, made: Mapping[str, Pick]) -> "LockedPicks":
        latest = max(made.values(), key=lambda pick: pick.time)
        return cls({intern(member): pick.choice for member, pick in made.items()}, latest.forecast)


class Picker(NamedTuple):
    member: str
    name: str
    rank: int
    right: int
    wrong: int
    lead: int
    """Right picks more than Rankbot has in the same games."""


@dataclass(frozen=True)
class Pool:
    season: Season
    focus: Focus
    days: Days | None
    locked: Mapping[int, LockedPicks]
    """Nothing here tells of a game that can still be picked."""
    names: Mapping[str, str]
    pickers: Sequence[Picker]
    """By right picks, and then by fewest wrong."""
    games: int
    """Those that are scored."""
    rankbot_right: int


async def pool_of(
    database: Database, season: Season, now: dt.datetime, focus: Focus, days: Days | None = None
) -> Pool:
    """It has only locked games, so it is cached until the league changes or a game starts."""

    async def work() -> Pool:
        made = await stored_picks.of_season(database, season.league.id, season.number)
        return await asyncio.to_thread(_scored, season, made, moment, focus, days)

    moment, today = now.timestamp(), now.date()
    begun = sum(lock_time(season, g) <= moment for g in games_between(season, today, today, focus))
    return await season.memo.get(("pool", focus, days, today, begun), work)


def _scored(
    season: Season, made: Sequence[Pick], now: float, focus: Focus, days: Days | None
) -> Pool:
    which, day = focus.games(season), season.columns.day
    if days:
        which = which & (day >= days.first.toordinal()) & (day <= days.last.toordinal())
    wanted = set(season.columns.numbers(which).tolist())
    locked = {
        number: LockedPicks.of(picks)
        for number, picks in by_game(season, made).items()
        if number in wanted and _is_locked(season, season.games[number], now)
    }
    scored = [
        (each, outcome)
        for number, each in locked.items()
        if (outcome := outcome_of(season, season.games[number]))
    ]
    names = {pick.member: pick.name for pick in sorted(made, key=lambda pick: pick.time)}
    return Pool(
        season=season,
        focus=focus,
        days=days,
        locked=locked,
        names=names,
        pickers=_ranked(scored, names),
        games=len(scored),
        rankbot_right=sum(each.forecast is outcome for each, outcome in scored),
    )


def _is_locked(season: Season, game: Game, now: float) -> bool:
    return game.is_played or (game.date is not None and now >= lock_time(season, game))


def _ranked(scored: Iterable[tuple[LockedPicks, Winner]], names: Mapping[str, str]) -> list[Picker]:
    right, wrong, rankbot = Counter[str](), Counter[str](), Counter[str]()
    for (picks, forecast), outcome in scored:
        right.update(member for member, pick in picks.items() if pick is outcome)
        wrong.update(member for member, pick in picks.items() if pick is not outcome)
        rankbot.update(picks.keys() if forecast is outcome else ())
    records = {member: (-right[member], wrong[member]) for member in right | wrong}
    best_first = sorted(records.values())
    pickers = [
        Picker(
            member=member,
            name=names[member],
            rank=bisect_left(best_first, record) + 1,
            right=right[member],
            wrong=wrong[member],
            lead=right[member] - rankbot[member],
        )
        for member, record in records.items()
    ]
    return sorted(pickers, key=lambda picker: (picker.rank, picker.name.casefold()))
