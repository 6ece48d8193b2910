from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.new_league import unsaved_league
from bot.chat.reply import Reply
from bot.chat.request import Call
from bot.chat.rights import Role, require
from bot.commands.league import game
from bot.commands.league.unique_name import free_name
from bot.leagues.season import Season
from bot.leagues.settings import PRESETS, preset_values
from bot.leagues.several_games import is_ladder
from bot.views.league import rules_in_words


@command(
    "league new",
    "Start a league in this channel",
    examples=["/league new Ladder", "/league new Hockey preset:college-hockey"],
    details="A preset only fills in settings, which /league set can change. Where the channel has "
    "a ladder with games, I first offer to add another game to that.",
    writes=True,
    needs_league=False,
)
async def new(
    context: Context,
    name: Annotated[str, Option("A name for the league")],
    preset: Annotated[str, Option("The rules to start from", tuple(PRESETS))] = "general",
    *,
    confirm: Annotated[bool, Option("Take the place of a ladder without asking")] = False,
) -> Reply:
    former, could_share = context.league, _could_share(context, preset)
    another = " (anyone can add a game to it with /league game)" if could_share else ""
    require(context.role, Role.ADMIN, f"replace this channel's league{another}")
    name = await free_name(context, name)
    if could_share and not confirm:
        prompt = (
            f"This channel has {former.name}. {name} can be another game in it, with its own table "
            f"and the same players. A new league would take the place of {former.name} here."
        )
        choices = {"Add as another game": "game", "Start a new league": "league"}
        if context.answers.choose("new", prompt, choices) == "game":
            context.call = Call(
                "league game", {"name": name}
            )  # Unlike /league new, it can be undone.
            return await game.add_and_name(context, name)
    league = unsaved_league(context.request, context.services.config.timezone, name)
    change_set = context.change_set(Season(league, 1))
    change_set.settings |= preset_values(preset)
    season = await context.commit(change_set, f"Started {league.name}")
    notes = [
        "Record a game with /result or a file of them with /import. /league set changes rules."
    ]
    if season.settings.system == "points":
        draw = "swiss" if season.settings.sport == "chess" else "round-robin start:Saturday"
        notes = [
            f"For fixtures, /teams add the names with commas, then /schedule {draw}",
            "Or /import a file, or just type a /result. /league points changes the rules.",
        ]
    if former.id:
        notes.append(f"{former.name} is kept: /league use {former.name} brings it back.")
    return Reply(
        f"Started {league.name} in this channel", [rules_in_words(season.settings)], notes=notes
    )


def _could_share(context: Context, preset: str) -> bool:
    """Whether the channel has a ladder in use, and the new league no sport with other rules."""
    is_own = context.binding is not None and context.binding.channel == context.request.channel
    is_used = context.league.last_game > 0
    return is_own and is_used and is_ladder(context.season) and "sport" not in PRESETS[preset]
