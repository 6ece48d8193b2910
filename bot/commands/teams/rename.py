from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division
from bot.commands.saving import save
from bot.commands.teams.team_options import TeamName, own_records
from bot.errors import Refusal
from bot.leagues.team_changes import rename_team
from bot.names import checked_name, mention_of


@command(
    "teams rename",
    "Rename a team; its old name goes on working",
    examples=["/teams rename Herons to Grey Herons"],
    role=Role.ADMIN,
    writes=True,
    joiner="to",
)
async def rename(
    context: Context,
    name: TeamName,
    to: Annotated[str, Option("The new name")],
    *,
    division: Division = None,
) -> Reply:
    records, change_set = own_records(context, name, division), context.change_set()
    if mention_of(to):
        raise Refusal("To let a person or role stand for a team, use /teams alias NAME as @them")
    new = checked_name(to)
    for team in records:
        rename_team(change_set, team, new)
    return await save(context, change_set, f"Renamed {records[0].name} to {new}")
