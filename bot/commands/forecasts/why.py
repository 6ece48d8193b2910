import re
from dataclasses import replace
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.commands import choosing
from bot.commands.choosing import ConferenceTable, Division, SystemName
from bot.commands.forecasts.matchup import one_pairing
from bot.commands.paging import Page, PageNumber
from bot.errors import Refusal
from bot.leagues.season import Season
from bot.leagues.standings import standings
from bot.leagues.tables.explanation import explain_order, explain_rank
from bot.leagues.tables.krach_working import published_expected_wins
from bot.leagues.tables.points_working import points_working
from bot.names import find_team
from bot.views.explanation import order_view, rank_view
from bot.views.krach_working import expected_wins_view
from bot.views.view import View
from bot.views.working import parting_view, place_view
from storage.records import Team

_BETWEEN = re.compile(r"\s(vs?\.?|versus|against|at|@)\s", re.IGNORECASE)


@command(
    "why",
    "Explain a team's rank, or the order of two teams",
    examples=["/why Otters", "/why Otters vs Herons"],
    details="For one team: the games that lift and sink it, and why it moved without playing. "
    "For two: what separates them, and a result whose reversal would flip the order. "
    "Under KRACH: expected against actual wins, and the chains of wins between two teams. "
    "In a points table: how the points add up, and each tiebreak step.",
)
async def why(
    context: Context,
    teams: Annotated[str, Option("A team, or two: A vs B", suggest="team")],
    *,
    division: Division = None,
    system: SystemName = None,
    conference: ConferenceTable = None,
    expected: Annotated[bool, Option("Expected and actual wins against each opponent")] = False,
    page: PageNumber = None,
) -> Reply:
    season, conference = context.season, choosing.named_conference(context, conference)
    is_by_points = conference or (system or season.settings.system) == "points"
    scope = context.scope(choosing.named_division(context, division))
    if scope.roster.exact(teams) or not _BETWEEN.search(teams):
        team = find_team(teams, scope)
        own = {
            "teams": team.member or team.name,
            "division": choosing.division_option(season, team.division),
        }
        if expected:
            wins = await published_expected_wins(season, team, system)
            pages = Page(len(wins.series), page or 1)
            return pages.added_to(Reply.of(expected_wins_view(wins, pages.span)), context, **own)
        if is_by_points:
            return Reply.of(place_view(await points_working(season, [team], conference), team))
        rank = await explain_rank(context.season, team, system, run=context.long_work)
        each = button("Expected wins", "why", **own, system=system, expected="yes")
        view = await _with_caveats(rank_view(rank, context.today), season, team, system)
        return Reply.of(view, buttons=[each] if rank.wins else [])
    if expected:
        raise Refusal("Expected wins are one team's: /why Otters expected:yes")
    named = (await one_pairing(context, teams, division)).teams
    if len(named) != 2:
        raise Refusal(
            f"The table orders them one by one, so name two: /why {named[0].name} vs "
            f"{named[-1].name}. /matchup gives the chances of line-ups."
        )
    first, second = named
    if is_by_points:
        working = await points_working(season, named, conference)
        return Reply.of(parting_view(working, first, second, context.today))
    order = await explain_order(season, first, second, system, run=context.long_work)
    return Reply.of(await _with_caveats(order_view(order, context.today), season, first, system))


async def _with_caveats(view: View, season: Season, team: Team, system: str | None) -> View:
    """A record counts every game, so say when the system that is explained does not."""
    fit = (await standings(season, team.division, system)).fit
    return replace(view, notes=[*view.notes, *fit.notes]) if fit.left_out else view
