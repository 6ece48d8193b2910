"""A season's odds: as a table, or for one team with the games that matter to it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from bot import words
from bot.leagues.forecasts.odds import SeasonOdds, TeamOdds
from bot.leagues.settings import places_of
from bot.views import describe
from bot.views.forecasts.field import bid_lines, field_view
from bot.views.forecasts.key_games import key_game_data, sampling_notes, what_matters
from bot.views.naming import system_name, titled
from bot.views.pictures.odds import bid_percents, odds_picture, percents
from bot.views.points_table import figure, points_in_words
from bot.views.table import Heading, Table
from bot.views.view import View, paragraphs
from storage.records import Team

USUAL_CUT = 16
WIDE_FIELD = 8
NO_FIXTURES = (
    "No games are left to play, so there is nothing to simulate. Add some with /fixture, "
    "or /import a file with rows that have no score. For a knockout, try /bracket."
)


def nothing_left_view(odds: SeasonOdds | None, today: dt.date, team: Team | None) -> View:
    """Bids can still be open when no fixture is."""
    if odds and odds.field:
        return replace(field_view(odds.field, today, team), data=_data(odds))
    return View(body=[NO_FIXTURES], data=_data(odds) if odds else {"rows": []})


def odds_view(odds: SeasonOdds, page: slice, *, suggest_top: bool = False) -> View:
    notes = _notes(odds)
    return View(
        title=titled("Odds", odds.season.league.name, odds.division, odds.conference),
        body=[_table(odds, page)],
        notes=[*notes, *(_top_hint(odds) if suggest_top else []), *_whole_hint(odds)],
        picture=odds_picture(odds, odds.teams[page], notes),
        data=_data(odds),
    )


def team_odds_view(
    odds: SeasonOdds, team: Team, today: dt.date, *, suggest_top: bool = False
) -> View:
    notes, standing, goal = _notes(odds), odds.of(team), _goal(odds, odds.key_line)
    chances = [
        f"{_capitalized(_goal(odds, line))}: {percent}{_need(odds, standing, line)}"
        for line, percent in zip(standing.chances, percents(standing), strict=True)
    ]
    is_settled, games = standing.settled.get(odds.key_line), odds.key_games
    if odds.field:
        chances = [*bid_lines(odds.field, team), *chances]
        if suggest_top:
            goal, games = "a bid", odds.field.key_games(team)
    return View(
        title=titled("Odds", team.name, odds.division, odds.conference),
        body=paragraphs(
            [*chances, f"Average finish: {standing.mean_rank:.1f}"],
            [] if games or is_settled else [f"No single game changes much for {goal}."],
        )
        + what_matters(odds.season, games, team, goal, today),
        notes=[*notes, *(_top_hint(odds) if suggest_top else []), *_whole_hint(odds)],
        picture=odds_picture(odds, odds.around(team), notes, team),
        data={
            **_data(odds),
            "games": [key_game_data(odds.season, key, "p_top") for key in odds.key_games],
            "key_line": odds.key_line,
            "needs": {
                name: asdict(odds.needs[line])
                for name, line in {"first": 1, **odds.named_lines}.items()
                if line in odds.needs
            },
        },
    )


def _need(odds: SeasonOdds, standing: TeamOdds, line: int) -> str:
    """To finish above the line, which for one from the foot means clear of it."""
    verdict, need = standing.settled.get(line), odds.needs.get(line)
    if verdict:
        fates = {"in": "Clinched", "out": "Out of reach"}
        return f". {(fates if line > 0 else {'in': 'Certain', 'out': 'Safe'})[verdict]}."
    if need is None:
        return ""
    sport, aim = odds.season.settings.sport, "sure" if line > 0 else "safe"
    if need.points:
        haul, left = points_in_words(need.points, sport), figure(need.available, sport)
        return f". Needs {haul} of the {left} left to be {aim}."
    if not need.needs_help:
        return ""
    cause = "even winning every game" if need.available else "with no game left, it"
    return f". Needs help: {cause} {'would not make it' if need.available else 'is not yet'} {aim}."


def _table(odds: SeasonOdds, page: slice) -> Table:
    kept = (1, odds.target, *(line for line in odds.lines[-1:] if line < 0))
    lines = [
        Heading(
            "1st" if line == 1 else places_of(line).replace("bottom", "bot").capitalize(),
            optional=line not in kept,
        )
        for line in odds.lines
    ]
    name = Heading(odds.season.noun.title(), is_name=True)
    bid = [Heading("Bid")] if odds.field else []
    return Table(
        headings=[name, *bid, *lines, Heading("Avg", optional=True)],
        rows=[
            [each.team.name, *bid_percents(odds, each), *percents(each), f"{each.mean_rank:.1f}"]
            for each in odds.teams[page]
        ],
        other_names=[each.team.name for each in odds.teams],
    )


def _goal(odds: SeasonOdds, line: int) -> str:
    name = next((name for name, last in odds.named_lines.items() if last == line), None)
    place = "first" if line == 1 else places_of(line)
    return f"{name} ({place})" if name else place


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:]


def _notes(odds: SeasonOdds) -> list[str]:
    left, seasons = words.counted(odds.games_left, "remaining game"), odds.seasons.done
    system = system_name(odds.season, odds.system)
    notes = [f"{left} simulated {seasons:,} times, ranked by {system}."]
    notes += sampling_notes(odds.seasons)
    if short := [team.name for team in odds.short_of_games]:
        notes.append(f"Too few games to be ranked: {words.listed(short, 5)}.")
    if odds.field:
        size = len(odds.field.chosen)
        notes.append(f"A bid is a place in the field of {size}, automatic or at-large: see /field.")
    if odds.conference:
        notes.append(f"Only games within {odds.conference} count.")
    if odds.points and odds.points.declared_whole is False:
        notes.append("More games are to be drawn, so these are not the final places.")
    if overdue := odds.overdue:
        notes.append(
            f"{words.counted(len(overdue), 'fixture is', 'fixtures are')} overdue, since "
            f"{words.day(overdue[0], odds.season.today)}, and taken as still to play."
        )
    if any(any(each.settled.values()) for each in odds.teams):
        notes.append("100% and 0% are settled: no results can change them.")
    return notes


def _whole_hint(odds: SeasonOdds) -> list[str]:
    points = odds.points
    if not points or points.is_whole or points.declared_whole is not None:
        return []
    return ["If no game is missing, /league schedule whole has settled places marked."]


def _top_hint(odds: SeasonOdds) -> list[str]:
    field = len(odds.teams)
    if odds.named_lines or odds.field or field < WIDE_FIELD:
        return []
    return [f"Add top:{min(field // 4, USUAL_CUT)} for the chance of finishing at least that high."]


def _data(odds: SeasonOdds) -> dict[str, Any]:
    named_lines, never = odds.named_lines, dict.fromkeys(odds.lines, 0.0)

    bids = {each.team.number: each for each in odds.field.candidates} if odds.field else {}

    def row(team: Team, chances: Mapping[int, float], mean_rank: float | None) -> dict[str, Any]:
        own = bids.get(team.number)
        return {
            "team": describe.handle(team),
            **({"p_in": own.p_in, "p_automatic": own.p_automatic} if own else {}),
            "p_top": chances[odds.target],
            "p_first": chances[1],
            "p_lines": {name: chances[line] for name, line in named_lines.items()},
            "mean_rank": mean_rank,
        }

    def settled(each: TeamOdds) -> dict[str, Any]:
        verdicts = {
            name: each.settled.get(line) for name, line in {"first": 1, **named_lines}.items()
        }
        return {"settled": verdicts} if odds.points else {}

    ranked = [row(each.team, each.chances, each.mean_rank) | settled(each) for each in odds.teams]
    unranked = [row(team, never, None) for team in odds.short_of_games]
    return {"rows": ranked + unranked, "top": odds.target, "seasons": odds.seasons.done}
