"""The morning post: today's best games, and what came of yesterday's."""

from bot import words
from bot.leagues.forecasts.game_day import GameDay
from bot.leagues.picks import Pool
from bot.views.competitions.fixtures import weekday
from bot.views.game_day import day_notes, day_title, fixture_lines, result_lines, tally
from bot.views.picks import leaders_line
from bot.views.view import View, paragraphs

MOST_FIXTURES = 6
MOST_RESULTS = 5
MOST_UPSETS = 2


def morning_view(today: GameDay, yesterday: GameDay, pool: Pool) -> View:
    season = today.season
    # A game takes little more room than the line that would say it is left out.
    all_fit = len(today.fixtures) <= MOST_FIXTURES + 1
    fixtures = today.fixtures if all_fit else today.fixtures[:MOST_FIXTURES]
    # The greatest upsets, and then the leading teams' games.
    results = list(yesterday.results[:MOST_UPSETS])
    others = sorted(yesterday.results[MOST_UPSETS:], key=lambda each: -each.weight)
    results += others[: MOST_RESULTS - MOST_UPSETS]
    more = len(today.fixtures) - len(fixtures)
    looking_back = [f"Yesterday: {tally(yesterday, results_only=True)}"] if results else []
    return View(
        title=day_title(season, today.focus, weekday(today.date, today.date)),
        body=paragraphs(
            [tally(today) or "No games today."],
            *([lines] for lines in fixture_lines(today, fixtures, today.date)),
            [f"And {words.counted(more, 'more game')}." if more else ""],
            [*looking_back, *result_lines(yesterday, results)],
            [leaders_line(pool)],
        ),
        notes=day_notes(season, [*fixtures, *results]),
    )
