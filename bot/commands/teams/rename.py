from typing import Annotated

from bot.asking import Refusal
from bot.command import Option, command
from bot.commands.choosing import Division
from bot.commands.teams.naming import TeamName, require_free, saved, stored_team
from bot.context import Context
from bot.names import checked_name, fold, mention_of
from bot.reply import Reply
from bot.rights import Role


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
    team, draft = stored_team(context, name, division), context.draft()
    if mention_of(to):
        raise Refusal("To let a person or role stand for a team, use /teams alias NAME as @them")
    new = checked_name(to)
    require_free(context, new, team)
    # A member's id becomes an alias, so that their display name no longer replaces this one.
    former = dict.fromkeys(filter(None, (*team.aliases, team.name, team.member)))
    aliases = tuple(each for each in former if fold(each) != fold(new))
    draft.change_team(team._replace(name=new, aliases=aliases, member=None, kept=True))
    return await saved(context, draft, f"Renamed {team.name} to {new}")
