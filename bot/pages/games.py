"""Fixtures and results, by day."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot import words
from bot.leagues.forecasts.game_day import Odds, billed
from bot.leagues.game_days import day_runs, latest_and_next
from bot.leagues.season import Lineup, Season
from bot.pages.paths import NoSuchPage, number_in
from bot.pages.site import Link, Section, WebPage
from bot.views import describe
from bot.views.chances import score_figures, split
from bot.views.competitions.fixtures import weekday
from storage.records import Ending, Game, Home, Stage

NEAREST_GAMES = 20


class ShownSide(NamedTuple):
    members: Lineup
    place: int | None
    score: str
    chance: str
    has_won: bool
    is_home: bool


class ShownGame(NamedTuple):
    sides: Sequence[ShownSide]
    details: Sequence[str]


class ShownDay(NamedTuple):
    heading: str
    games: Sequence[ShownGame]


class NearGames(NamedTuple):
    latest: Sequence[ShownDay]
    coming: Sequence[ShownDay]


def details_of(game: Game) -> list[str]:
    """What there is to say besides the sides, the score and the day."""
    endings = {Ending.OT: "overtime", Ending.SO: "shootout", Ending.FORFEIT: "forfeit"}
    details = [
        "bye" if len(game.sides) == 1 else endings.get(game.ending),
        game.sets and ", ".join("{}-{}".format(*points) for points in game.sets),
        *describe.when_and_where(game),
        game.stage is not Stage.REGULAR and (game.competition or game.stage.value),
        game.stage is Stage.REGULAR and game.round and f"round {game.round}",
        game.home is Home.NEUTRAL and "neutral site",
    ]
    return [text for text in details if text]


async def odds_of(section: Section, games: Sequence[Game]) -> dict[int, Odds]:
    """By number, for the fixtures of a season that is under way."""
    season = section.season
    is_open = season.is_current and section.has_results
    fixtures = [season.merged(game) for game in games if game.is_fixture and is_open]
    billings = await billed(season, section.site.cache, fixtures)
    return {each.game.number: each.odds for each in billings if each.odds}


def forecast_in_words(
    season: Season, odds: Odds, *, is_turned: bool
) -> tuple[list[str], list[str]]:
    """Each side's chance, and further details. `is_turned` puts the second side first."""
    order, shares = -1 if is_turned else 1, split(("", ""), odds.first, odds.tie, odds.second)
    details = [
        shares.tie and f"{'draw' if season.settings.home_first else 'tie'} {shares.tie}",
        odds.scores and "projected " + " to ".join(score_figures(*odds.scores)[::order]),
    ]
    return [shares.first.percent, shares.second.percent][::order], [
        text for text in details if text
    ]


def _shown(season: Season, game: Game, odds: Odds | None) -> ShownGame:
    """The home side is first or last, as its sport has it."""
    is_turned = game.home is (Home.SECOND if season.settings.home_first else Home.FIRST)
    game, chances = game.flipped() if is_turned else game, [""] * len(game.sides)
    details: list[str] = []
    if odds:
        chances, details = forecast_in_words(season, odds, is_turned=is_turned)
    host = {Home.FIRST: 0, Home.SECOND: 1}.get(game.home)
    winners = sum(side.place == 1 for side in game.sides)
    sides = [
        ShownSide(
            members=lineup,
            place=side.place if len(game.sides) > 2 else None,
            score="" if side.score is None or len(game.sides) == 1 else f"{side.score:g}",
            chance=chances[at],
            has_won=side.place == 1 and winners == 1 and game.is_contested,
            is_home=at == host,
        )
        for at, (side, lineup) in enumerate(zip(game.sides, season.lineups(game), strict=True))
    ]
    details[:0] = details_of(game)
    if len(sides) == 2 and winners == 2 and not sides[0].score:
        details.insert(0, "level")
    return ShownGame(sorted(sides, key=lambda side: side.place or 0), details)


async def _by_day(section: Section, games: Sequence[Game]) -> list[ShownDay]:
    season, today = section.season, section.today
    chances = await odds_of(section, games)

    def heading(date: dt.date | None) -> str:
        return "Today" if date == today and section.site.url else weekday(date, today) or "No date"

    def days() -> list[ShownDay]:
        return [
            ShownDay(heading(date), [_shown(season, g, chances.get(g.number)) for g in run])
            for date, run in groupby(games, lambda game: game.date)
        ]

    return await asyncio.to_thread(days)


async def around_today(section: Section, most: int) -> NearGames:
    async def found() -> NearGames:
        latest, coming = latest_and_next(section.season, section.division, section.today, most)
        return NearGames(await _by_day(section, latest), await _by_day(section, coming))

    return await section.shared(found, "near games", most)


async def games_page(section: Section, page: str = "") -> WebPage:
    find_runs = partial(asyncio.to_thread, day_runs, section.season, section.division)
    runs = await section.shared(find_runs, "day runs")
    number = number_in(page) if page else 0
    if number > len(runs):
        raise NoSuchPage

    def span(run: Sequence[Game]) -> str:
        ends = (run[0].date, run[-1].date)
        days = (words.day(end, section.today) if end else "No date" for end in ends)
        return " – ".join(dict.fromkeys(days))

    values = {
        "periods": [
            Link("Latest and next", section.path("games"), not number),
            *(Link(span(r), section.path("games", n), n == number) for n, r in enumerate(runs, 1)),
        ],
        "days": await _by_day(section, runs[number - 1]) if number else None,
        "games": None if number else await around_today(section, NEAREST_GAMES),
    }
    return WebPage(section, "games.html", "Games", values, "games")
