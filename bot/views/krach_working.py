"""Expected against actual wins, and chains of wins, in words."""

from collections.abc import Sequence
from typing import Any

from bot import words
from bot.leagues.tables.krach_working import ChainLink, ExpectedWins, is_krach
from bot.views import describe
from bot.views.naming import titled
from bot.views.table import Heading, Table
from bot.views.view import View
from storage.records import Team

MOST_LINKS = 8
_VERBS = {1.0: "beat", 0.5: "tied", 0.0: "went to overtime with"}


def expected_wins_view(found: ExpectedWins, page: slice) -> View:
    system = found.table.system
    rows = [
        [
            str(found.table.rank_of(each.opponent) or "-"),
            each.opponent.name,
            str(each.games),
            f"{each.expected:.2f}",
            f"{each.actual:.2f}",
        ]
        for each in found.series[page]
    ]
    headings = [Heading("#"), Heading("Opponent", is_name=True), *map(Heading, ("G", "Exp", "Won"))]
    rule = "Every rating is set so that the two totals agree. " if is_krach(system) else ""
    return View(
        title=titled(found.team.name, "Expected wins"),
        body=[Table(headings, rows), expected_wins_line(found)],
        notes=[f"{system.title}. {rule}A tie counts as part of a win, as overtime may."],
        data={
            "team": describe.handle(found.team),
            **expected_wins_data(found),
            "rows": [
                each._asdict() | {"opponent": describe.handle(each.opponent)}
                for each in found.series
            ],
        },
    )


def expected_wins_line(found: ExpectedWins) -> str:
    games = words.counted(sum(each.games for each in found.series), "game")
    return f"Wins in {games}: {found.expected:.2f} expected, {found.actual:.2f} actual."


def expected_wins_data(found: ExpectedWins) -> dict[str, Any]:
    return {"expected_wins": found.expected, "actual_wins": found.actual}


def chain_line(start: Team, end: Team, links: Sequence[ChainLink]) -> str:
    if not links:
        return f"None leads from {start.name} to {end.name}."
    steps = [f"{_VERBS[link.outcome]} {link.opponent.name}" for link in links]
    if len(steps) > MOST_LINKS:
        steps[MOST_LINKS - 2 :] = [f"reached {end.name} in {len(steps) - MOST_LINKS + 2} more"]
    return f"{start.name} {', who '.join(steps)}."
