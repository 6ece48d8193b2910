from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role, require, role_of
from bot.commands.choosing import division_to_fill
from bot.errors import Refusal
from bot.names import fold
from bot.words import either
from storage import leagues
from storage.league_records import League
from storage.records import EVERY_CHANNEL, Binding


@command(
    "league use",
    "Choose this channel's league and division",
    examples=["/league use division:12U", "/league use division:all", "/league use default:yes"],
    details="A channel sees only its own league, or else the workspace's default one.",
    writes=True,
    needs_league=False,
)
async def use(
    context: Context,
    name: Annotated[str | None, Option("A league of which you are an admin")] = None,
    *,
    division: Annotated[
        str | None, Option("This channel's division, or all", suggest="division")
    ] = None,
    default: Annotated[
        bool | None, Option("Use it in every channel that has no league (workspace admins)")
    ] = None,
) -> Reply:
    request = context.request
    require(context.role, Role.ADMIN, "change this channel's league")
    if not name and context.league.id and (division or default is not None):
        name = context.league.name
    league = await _league(context, name)
    season = await context.services.season_cache.season(league)
    change_set = context.change_set(season)
    lines = []
    if default is not None and not request.sender.is_admin:
        raise Refusal("Only an admin of the whole workspace can name its default league.")
    if default is None or division:
        is_all = division is None or fold(division) == "all"
        within = None if is_all else division_to_fill(context, division, season)
        change_set.bindings.append(Binding(request.channel, within))
        lines.append(f"This channel now uses {league.name}" + (f", {within}" if within else ""))
    if default:
        change_set.bindings.append(Binding(EVERY_CHANNEL))
        lines.append(f"Every channel with no league of its own now uses {league.name}")
    elif default is not None:
        change_set.released_channels.append(EVERY_CHANNEL)
        lines.append(f"{league.name} is now seen only in its own channels")
    await context.commit(change_set, ". ".join(lines))
    return Reply(body=[f"{line}." for line in lines])


async def _league(context: Context, name: str | None) -> League:
    """Leagues that the sender does not run are neither offered nor admitted to exist."""
    request = context.request
    existing = await leagues.in_workspace(context.services.database, request.workspace)
    own = [each for each in existing if role_of(request.sender, each) is Role.ADMIN]
    for league in own:
        if name and fold(league.name) == fold(name):
            return league
    offer = f"Use {either(each.name for each in own)}." if own else "/league new NAME starts one."
    raise Refusal(
        f'You run no league called "{name}". {offer}' if name else f"Which league? {offer}"
    )
