from typing import Annotated

from bot.asking import Refusal
from bot.command import Option, command
from bot.commands.choosing import Division
from bot.commands.teams.naming import TeamName, saved, stored_team
from bot.context import Context
from bot.describe import label
from bot.reply import Reply
from bot.rights import Role
from bot.words import counted, listed
from storage import leagues


@command(
    "teams merge",
    "Make one team of two that are the same",
    examples=["/teams merge Otters II into Otters"],
    details="The first team's games and names pass to the second. /undo parts them again.",
    role=Role.ADMIN,
    writes=True,
    joiner="into",
)
async def merge(
    context: Context,
    name: TeamName,
    into: Annotated[str, Option("The team that remains", suggest="team")],
    *,
    division: Division = None,
) -> Reply:
    season, draft = context.season, context.draft()
    team, heir = stored_team(context, name, division), stored_team(context, into, division)
    if team.number == heir.number:
        raise Refusal(f"Both names mean {label(heir)} already.")
    pair = (team.number, heir.number)
    family = [number for number in season.teams.stored if season.team(number).number in pair]
    if met := await leagues.games_among(context.services.database, context.league.id, family):
        raise Refusal(
            f"{team.name} and {heir.name} meet in {listed(f'#{number}' for number in met)}, and a "
            "team cannot play itself. /edit or /void that first."
        )
    draft.change_team(team._replace(merged_into=heir.number))
    draft.change_team(heir._replace(kept=True))
    moved = counted(len(season.live_games(team)), "game")
    summary = f"Merged {label(team)} into {label(heir)}"
    return await saved(context, draft, summary, f"{heir.name} takes over {moved} of this season.")
