from typing import Annotated

from bot.command import Option, command
from bot.commands.league.naming import free_name
from bot.commands.league.show import rules_in_words
from bot.context import Context
from bot.leagues.season import Season
from bot.leagues.settings import PRESETS, preset_values
from bot.leagues.starting import unsaved_league
from bot.reply import Reply
from bot.rights import Role, require


@command(
    "league new",
    "Start a league in this channel",
    examples=["/league new Ladder", "/league new Hockey preset:college-hockey"],
    details="A preset only fills in settings, which /league set can change.",
    writes=True,
    needs_league=False,
)
async def new(
    context: Context,
    name: Annotated[str, Option("A name for the league")],
    preset: Annotated[str, Option("The rules to start from", tuple(PRESETS))] = "general",
) -> Reply:
    former = context.league
    require(context.role, Role.ADMIN, "replace this channel's league")
    name = await free_name(context, name)
    league = unsaved_league(context.request, context.services.config.timezone, name)
    draft = context.draft(Season(league, 1))
    draft.settings |= preset_values(preset)
    season = await context.commit(draft, f"Started {league.name}")
    notes = [
        "Record a game with /result or a file of them with /import. /league set changes rules."
    ]
    if former.id:
        notes.append(f"{former.name} is kept: /league use {former.name} brings it back.")
    return Reply(
        f"Started {league.name} in this channel", [rules_in_words(season.settings)], notes=notes
    )
