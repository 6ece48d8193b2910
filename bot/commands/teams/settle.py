from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.chat.syntax import unquoted
from bot.commands.choosing import ConferenceTable, Division, named_conference
from bot.commands.saving import save
from bot.commands.teams.team_options import stored_team
from bot.errors import Refusal
from bot.leagues.rulings import level_with, settle_tie
from bot.leagues.standings import points_standings


@command(
    "teams settle",
    "Order teams that every tiebreak leaves level, as after a coin toss",
    examples=["/teams settle Otters, Herons"],
    details="The order holds whenever nothing else separates them this season.",
    role=Role.ADMIN,
    writes=True,
)
async def settle(
    context: Context,
    teams: Annotated[str, Option("The level teams, best first, with commas between them")],
    *,
    division: Division = None,
    conference: ConferenceTable = None,
) -> Reply:
    names = filter(None, map(unquoted, teams.split(";" if ";" in teams else ",")))
    order = [stored_team(context, name, division) for name in names]
    if len(order) < 2 or len({team.number for team in order}) < len(order):
        raise Refusal("Name each level team once, the best first: /teams settle Otters, Herons")
    table = await points_standings(
        context.season, order[0].division, conference=named_conference(context, conference)
    )
    group, change_set = level_with(table, order[0]), context.change_set()
    if apart := next((team for team in order if team not in group), None):
        pair = f"{order[0].name} and {apart.name}"
        return Reply(body=[f"{pair} are not level, so there is nothing to settle."], private=True)
    settle_tie(change_set, group, order)
    return await save(context, change_set, f"Settled: {', then '.join(t.name for t in order)}")
