"""A team's or a player's page: where it stands, why, and every game."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.leagues.forecasts.game_day import Odds
from bot.leagues.forecasts.team_outlook import team_outlook
from bot.leagues.forecasts.team_style import team_style
from bot.leagues.game_days import in_playing_order
from bot.leagues.season import Lineup
from bot.leagues.standings import Standings
from bot.leagues.tables.explanation import RankExplanation, explain_every_rank, explain_rank
from bot.leagues.tables.own_games import meeting_of
from bot.leagues.tables.points_working import points_working
from bot.leagues.tables.team_sheet import TeamProfile, TeamSheet, team_profile
from bot.pages.games import details_of, forecast_in_words, odds_of
from bot.pages.paths import NoSuchPage, number_in
from bot.pages.site import Link, Section, WebPage
from bot.views import meetings
from bot.views.cards import TeamCard, Trend
from bot.views.competitions.fixtures import weekday
from bot.views.explanation import rank_view
from bot.views.pictures.team import team_picture
from bot.views.view import View
from bot.views.working import place_view
from rating.system import Unsuitable
from storage.records import Game, Team

GAMES_A_PAGE = 200
QUESTIONS_AN_EXPORT = 16
"""Static files explain every team at once, so all share the work of so many /why."""

_GAME_NUMBER = re.compile(r"^#\d+ ")


class OwnGame(NamedTuple):
    date: str
    site: str
    opponents: Lineup
    opponent_rank: int | None
    partners: Lineup
    field: int
    """The number of sides, where there are more than two."""
    outcome: str
    """W, L or T. Empty for a fixture or a bye."""
    result: str
    chance: str
    details: Sequence[str]


class Passage(NamedTuple):
    heading: str
    lines: Sequence[str]


class Chart(NamedTuple):
    """In hundredths of its width and height, from the top left."""

    points: Sequence[tuple[float, float]]
    ticks: Sequence[tuple[float, str]]


def _chart(trend: Trend) -> Chart:
    from bot.views.pictures.drawing.axes import Axis

    ratings = [rating for _, rating in trend.points]
    ends = (0, 100) if trend.lower_is_better else (100, 0)
    axis = Axis.around(ratings, *ends, is_log=trend.is_ratio and min(ratings) > 0)
    return Chart(
        [(round(100 * along, 1), round(axis(rating), 1)) for along, rating in trend.points],
        [(round(height, 1), label) for height, label in axis.ticks()],
    )


def _passages(view: View) -> list[Passage]:
    """A game's number is for commands, which a visitor cannot type."""
    found = []
    for paragraph in (part for part in view.body if isinstance(part, str)):
        lines = [_GAME_NUMBER.sub("", line) for line in paragraph.splitlines()]
        is_headed = len(lines) > 1 and lines[0].endswith(":")
        found.append(Passage(lines[0][:-1], lines[1:]) if is_headed else Passage("", lines))
    return found


async def _card(section: Section, profile: TeamProfile, sheet: TeamSheet) -> TeamCard:
    cache = section.site.cache
    style, outlook = await team_style(profile, cache), await team_outlook(profile, cache)
    card = await team_picture(profile, sheet, style, outlook, section.today).card()
    assert isinstance(card, TeamCard)
    return card


async def _why(section: Section, sheet: TeamSheet) -> View | None:
    season, team = section.season, sheet.row.team
    if sheet.table.points:
        return place_view(await points_working(season, [team]), team)
    explanation = await _explanation(section, team)
    return rank_view(explanation, section.today) if explanation else None


async def _explanation(section: Section, team: Team) -> RankExplanation | None:
    site, season = section.site, section.season
    if site.url:
        with suppress(Refusal):
            return await explain_rank(season, team, run=site.run)
        return None
    effort = min(QUESTIONS_AN_EXPORT / len(season.roster.teams), 1)
    every = partial(explain_every_rank, season, team.division, effort=effort, run=site.run)
    return (await section.shared(every, "explanations")).get(team)


def _own_game(
    section: Section, team: Team, table: Standings | None, game: Game, odds: Odds | None
) -> OwnGame:
    meeting = meeting_of(section.season, table, team, game)
    at = next(n for n, side in enumerate(section.season.lineups(game)) if team in side)
    letter = "" if meeting.is_order else meeting.letter
    is_result = game.is_played and len(game.sides) > 1
    details, chance = details_of(game.flipped() if at and len(game.sides) == 2 else game), ""
    if odds:
        (chance, _), further = forecast_in_words(section.season, odds, is_turned=at == 1)
        details += further
    return OwnGame(
        date=weekday(game.date, section.today),
        site=meetings.site(meeting),
        opponents=() if meeting.is_order else meeting.opponents,
        opponent_rank=meeting.opponent_rank,
        partners=meeting.partners,
        field=len(game.sides) if meeting.is_order else 0,
        outcome=meeting.outcome.value if is_result else "",
        result=f"{letter} {meetings.score(meeting)}".strip() if is_result else "",
        chance=chance,
        details=details,
    )


async def team_page(section: Section, number: str, page: str = "1") -> WebPage:
    team, season = section.team(number), section.season
    section, sheet, card, why = section.of(team.division), None, None, None
    every = sorted(season.live_games(team), key=in_playing_order)
    results = [game for game in reversed(every) if not game.is_fixture]
    pages, shown = max(math.ceil(len(results) / GAMES_A_PAGE), 1), number_in(page)
    if shown > pages:
        raise NoSuchPage
    with suppress(Unsuitable):
        profile = await team_profile(season, team, section.today)
        if sheet := profile.sheet:
            card, why = await _card(section, profile, sheet), await _why(section, sheet)
    fixtures = [game for game in every if game.is_fixture][:GAMES_A_PAGE]
    chances = await odds_of(section, fixtures)

    def own(games: Sequence[Game]) -> list[OwnGame]:
        table = sheet.table if sheet else None
        return [_own_game(section, team, table, game, chances.get(game.number)) for game in games]

    values = {
        "team": team,
        "card": card,
        "chart": _chart(card.trend) if card and card.trend else None,
        "why": _passages(why) if why else [],
        "why_notes": why.notes if why else [],
        "fixtures": own(fixtures),
        "results": own(results[(shown - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE]),
        "pages": [
            Link(
                str(each),
                section.team_path(team, "team", *([each] if each > 1 else [])),
                each == shown,
            )
            for each in range(1, pages + 1)
        ],
    }
    summary = " ".join(_passages(why)[0].lines[:1]) if why else ""
    return WebPage(section, "team.html", team.name, values, summary=summary)
