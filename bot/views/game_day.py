"""A day's games: two lines for a fixture, and one for a result."""

import datetime as dt
from collections.abc import Sequence
from typing import Any
from zoneinfo import ZoneInfo

from bot import words
from bot.leagues.forecasts.game_day import Billing, Focus, GameDay
from bot.leagues.season import Season
from bot.views import describe
from bot.views.competitions.fixtures import weekday
from bot.views.naming import FIRST_LEAGUE, titled
from bot.views.score_lines import Scoreboard, is_three_way
from bot.views.view import View, headed, paragraphs
from storage.records import Game, Home, Stage

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_EVENTS = {Stage.NCAA_PLAYIN: "NCAA play-in", Stage.NCAA: "NCAA", Stage.NIT: "NIT"}


def day_view(
    day: GameDay, visible: Sequence[Billing], today: dt.date, next_day: dt.date | None
) -> View:
    season = day.season
    fixtures = [each for each in visible if each.game.is_fixture]
    results = result_lines(day, [each for each in visible if each.game.is_played])
    body = [
        tally(day) or _nothing_on(day, today, next_day),
        *fixture_lines(day, fixtures, today),
        *paragraphs(headed("Results", results) if day.fixtures else results),
    ]
    return View(
        title=day_title(season, day.focus, weekday(day.date, today)),
        body=body,
        notes=day_notes(season, visible),
        data={
            "day": day.date.isoformat(),
            "games": lambda: [_data(season, each) for each in day.games],
        },
    )


def day_label(date: dt.date, today: dt.date) -> str:
    return _NEAR_DAYS.get((date - today).days, "").title() or weekday(date, today)


def day_title(season: Season, focus: Focus, subject: str) -> str:
    league = season.league.name
    whose = focus.team.name if focus.team else titled(focus.division, focus.conference)
    return titled(league if league != FIRST_LEAGUE else "", whose, subject)


def tally(day: GameDay, *, results_only: bool = False) -> str:
    """Empty on a day without games."""
    fixtures = () if results_only else day.fixtures
    postponed = sum(each.game.postponed for each in fixtures)
    to_play, upsets = len(fixtures) - postponed, sum(each.is_upset for each in day.results)
    parts = [
        to_play and words.counted(to_play, "game") + (", the best first" if to_play > 1 else ""),
        day.results and words.counted(len(day.results), "result"),
        upsets and words.counted(upsets, "upset"),
        postponed and f"{postponed} postponed",
    ]
    return " · ".join(str(part) for part in parts if part)


def _nothing_on(day: GameDay, today: dt.date, next_day: dt.date | None) -> str:
    when = _NEAR_DAYS.get((day.date - today).days, "that day")
    if next_day:
        return f"No games {when}. The next are on {weekday(next_day, today)}."
    hint = " Fixtures with a day come from /fixture, /schedule, /import or /league follow."
    if day.season.league.followed or day.focus != Focus():
        hint = " No more are scheduled yet."
    return f"No games {when}." + (hint if day.date >= today else "")


def day_notes(season: Season, shown: Sequence[Billing]) -> list[str]:
    notes = fixture_notes(season, shown)
    if any(each.game.is_played for each in shown):
        notes.append("A result has the ranks and odds of the day before.")
    return [*filter(None, [" ".join(notes)]), *season.league.credits]


def fixture_notes(season: Season, shown: Sequence[Billing]) -> list[str]:
    """How to read the times and the chances, where they are shown."""
    fixtures = [each for each in shown if each.game.is_fixture and not each.game.postponed]
    zone, games = ZoneInfo(season.settings.timezone), (each.game for each in fixtures)
    starts = [dt.datetime.combine(g.date, g.start, zone) for g in games if g.date and g.start]
    notes = [f"Times are {start:%Z}." for start in starts[:1]]
    if any(is_three_way(season, each.odds) for each in fixtures):
        notes.append("Chances are win / draw / loss for the first side.")
    return notes


def fixture_lines(day: GameDay, shown: Sequence[Billing], today: dt.date) -> list[str]:
    board = Scoreboard(day.season, (each.game for each in shown))

    def details(billing: Billing) -> str:
        game = billing.game
        return titled(
            f"{game.start:%H:%M}" if game.start else "",
            board.forecast(billing),
            _occasion(game),
            _division(day, game),
            "no result yet" if day.date < today else "",
        )

    return paragraphs(
        *([board.pairing(b), "Postponed" if b.game.postponed else details(b)] for b in shown)
    )


def _occasion(game: Game) -> str:
    if game.stage is not Stage.REGULAR:
        return _EVENTS.get(game.stage, game.stage.value)
    return "neutral site" if game.home is Home.NEUTRAL else ""


def result_lines(day: GameDay, shown: Sequence[Billing]) -> list[str]:
    board = Scoreboard(day.season, (each.game for each in shown))

    def line(billing: Billing) -> str:
        game, text = billing.game, titled(board.pairing(billing), _division(day, billing.game))
        if billing.is_upset and billing.odds and game.winner:
            return f"{text} · {words.percent(billing.odds.of(game.winner))} upset"
        return text

    return list(map(line, shown))


def _division(day: GameDay, game: Game) -> str:
    """Where the list has several, and the names do not say."""
    division, *others = {team.division for team in day.season.teams_in(game)}
    is_mixed = day.focus.division is None and len(day.season.roster.divisions) > 1
    return division if is_mixed and not others else ""


def _data(season: Season, billing: Billing) -> dict[str, Any]:
    odds = billing.odds
    first_expected, second_expected = (odds and odds.scores) or (None, None)
    return {
        **describe.game_data(season, billing.game),
        "ranks": billing.ranks,
        "p_first": odds and odds.first,
        "p_tie": odds and odds.tie,
        "p_second": odds and odds.second,
        "first_expected": first_expected,
        "second_expected": second_expected,
        "upset": billing.is_upset,
    }
