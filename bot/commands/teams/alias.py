from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division
from bot.commands.saving import save
from bot.commands.teams.team_options import TeamName, own_records
from bot.errors import Refusal
from bot.leagues.team_changes import add_alias, remove_alias
from bot.names import checked_name, mention_of


@command(
    "teams alias",
    "Give a team another name to be typed or imported by",
    examples=["/teams alias Otters as OTT"],
    details="With a mention as the alias, that person or role stands for the team.",
    role=Role.ADMIN,
    writes=True,
    joiner="as",
)
async def alias(
    context: Context,
    name: TeamName,
    alias: Annotated[str, Option("The other name, or a mention")],
    *,
    remove: Annotated[bool, Option("Take the alias away")] = False,
    division: Division = None,
) -> Reply:
    records, change_set = own_records(context, name, division), context.change_set()
    key, shown = mention_of(alias) or (checked_name(alias), "")
    shown = context.request.names.get(key) or shown or key
    for team in records:
        (remove_alias if remove else add_alias)(change_set, team, key)
    who = records[0].name
    if remove and not change_set.size:
        raise Refusal(f'"{shown}" is not an alias of {who}. /teams list shows them.')
    return await save(
        context, change_set, f'"{shown}" {"no longer" if remove else "now"} means {who}'
    )
