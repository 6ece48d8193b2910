"""The season's odds as a picture."""

from collections.abc import Sequence

from bot import words
from bot.leagues.forecasts.odds import SeasonOdds, TeamOdds
from bot.leagues.settings import places_of
from bot.leagues.standings import Standings, points_standings, standings
from bot.views.bids import chance_in
from bot.views.cards import TableCard, TableLine
from bot.views.listing import record_cell
from bot.views.naming import title_of, titled
from bot.views.pictures.framing import DESCRIBED_TEAMS, frame
from bot.views.points_table import figure
from bot.views.view import Picture
from storage.records import Team


def percents(odds: TeamOdds) -> list[str]:
    """For each line. Only a settled place is 0% or 100%."""
    return [
        {"in": "100%", "out": "0%", None: words.percent(chance)}[odds.settled.get(line)]
        for line, chance in odds.chances.items()
    ]


def bid_percents(odds: SeasonOdds, each: TeamOdds) -> list[str]:
    """One, in a league that leads to a tournament."""
    return [chance_in(odds.field, odds.field.of(each.team))] if odds.field else []


def odds_picture(
    odds: SeasonOdds, shown: Sequence[TeamOdds], notes: Sequence[str], focus: Team | None = None
) -> Picture:
    season, division = odds.season, odds.division

    places = list(map(_goal, odds.lines))
    goals = ["Bid", *places] if odds.field else places

    def line(each: TeamOdds, table: Standings | None) -> TableLine:
        row = table.row(each.team) if table else None
        so_far = record_cell(row, table) if table and row else ""
        if odds.points and row:
            so_far = figure(row.rating, season.settings.sport)
        chances = list(each.chances.values())
        if odds.field:
            candidate = odds.field.of(each.team)
            chances.insert(0, candidate.p_in if candidate else 0)
        return TableLine(
            rank=row.rank if row else None,
            name=each.team.name,
            cells=[so_far, f"{each.mean_rank:.1f}"],
            chances=chances,
            percents=[*bid_percents(odds, each), *percents(each)],
            is_marked=focus is not None and each.team.number == focus.number,
        )

    async def card() -> TableCard:
        table = None
        if odds.conference:
            table = await points_standings(season, division, conference=odds.conference)
        elif season.has_results(division):
            table = await standings(season, division)
        label = titled(title_of(season, division), odds.conference)
        legend = [f"{_goal(last)}: {name}." for name, last in odds.named_lines.items()]
        return TableCard(
            frame=frame(season, label, "Season odds", *legend, *notes),
            headings=["Pts" if odds.points else "Record", "Avg finish", *goals],
            rows=[line(each, table) for each in shown],
            lines={},
            needed=0,
            rank_heading="Now",
        )

    def in_words(each: TeamOdds) -> str:
        return f"{each.team.name} {' / '.join(bid_percents(odds, each) + percents(each))}"

    def describe() -> str:
        teams = words.listed(map(in_words, shown), DESCRIBED_TEAMS)
        finish = " / ".join(["with a bid", *places] if odds.field else places).lower()
        return f"Season odds in {title_of(season, division)}. Chances to finish {finish}: {teams}."

    return Picture("odds.png", describe, card, season.league.id)


def _goal(line: int) -> str:
    return "First" if line == 1 else places_of(line).capitalize()
