from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division
from bot.commands.saving import save
from bot.commands.teams.team_options import TeamName, own_records
from bot.views.describe import label


@command(
    "teams retire",
    "Take a team or player off the table; their games still count",
    examples=["/teams retire Badgers", "/teams retire Badgers back:yes"],
    role=Role.ADMIN,
    writes=True,
)
async def retire(
    context: Context,
    name: TeamName,
    *,
    back: Annotated[bool, Option("List them again")] = False,
    division: Division = None,
) -> Reply:
    records, change_set = own_records(context, name, division), context.change_set()
    who = label(records[0]) if len(records) == 1 else records[0].name
    if all(team.retired != back for team in records):
        return Reply(body=[f"{who} is {'not' if back else 'already'} retired."], private=True)
    for team in records:
        change_set.change_team(team._replace(retired_in=None if back else context.season.number))
    if back:
        return await save(context, change_set, f"{who} is back in the table")
    return await save(context, change_set, f"Retired {who}", "Their games still count.")
