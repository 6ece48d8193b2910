from typing import Annotated

from bot.command import Option, command
from bot.commands.choosing import Division
from bot.commands.teams.naming import TeamName, saved, stored_team
from bot.context import Context
from bot.describe import label
from bot.reply import Reply
from bot.rights import Role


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
    team, draft = stored_team(context, name, division), context.draft()
    if team.retired != back:
        return Reply(
            body=[f"{label(team)} is {'not' if back else 'already'} retired."], private=True
        )
    draft.change_team(team._replace(retired_in=None if back else context.season.number))
    if back:
        return await saved(context, draft, f"{label(team)} is back in the table")
    return await saved(context, draft, f"Retired {label(team)}", "Their games still count.")
