from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.request import TERMINAL
from bot.chat.rights import Role
from bot.commands.saving import save
from bot.errors import Refusal
from bot.names import fold, mention_of

ROLES = tuple(role.name.lower() for role in Role)


@command(
    "league role",
    "Make someone a scorer or an admin of the league, or a member again",
    examples=["/league role @ana scorer"],
    details="Scorers record, approve, correct and import games. Admins also run the league and "
    "its roster. The workspace's admins are always admins. On Discord a server role works too.",
    role=Role.ADMIN,
    writes=True,
)
async def role(
    context: Context,
    user: Annotated[str, Option("A mention of the person")],
    role: Annotated[str, Option("The role to give", ROLES)],
) -> Reply:
    mention, name = _person(context, user)
    change_set = context.change_set()
    change_set.roles.pop(mention, None)
    if role != "member":
        change_set.roles[mention] = {"role": role, "name": name}
    text = f"{name} is now {'an' if role == 'admin' else 'a'} {role} of {context.league.name}"
    return await save(context, change_set, text)


def _person(context: Context, typed: str) -> tuple[str, str]:
    if found := mention_of(typed):
        mention, label = found
        if mention.startswith("<@&") and context.request.platform == "slack":
            raise Refusal("Slack does not tell me who is in a group. Give each person the role.")
        return mention, context.request.names.get(mention) or label or mention
    name = typed.removeprefix("@")
    # Someone who has left the workspace cannot be mentioned any more.
    holders = [
        key for key, held in context.league.roles.items() if fold(held["name"]) == fold(name)
    ]
    if len(holders) == 1:
        return holders[0], context.league.roles[holders[0]]["name"]
    if context.request.platform == TERMINAL:
        return f"<@{name}>", name
    raise Refusal("Pick the person from the list that @ opens, as in: /league role @ana scorer")
