from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, one_of, table_division
from bot.commands.saving import save
from bot.leagues.competitions import register
from bot.words import counted


@command(
    "schedule drop",
    "End a schedule or a knockout: its fixtures go, and its results stay",
    examples=["/schedule drop"],
    role=Role.SCORER,
    writes=True,
)
async def drop(
    context: Context,
    name: Annotated[str, Option("Which: Round robin, Swiss, or a knockout's name")] = "",
    *,
    division: Division = None,
    confirm: Annotated[bool, Option("yes drops it without asking")] = False,
) -> Reply:
    season, change_set = context.season, context.change_set()
    drawn = {c.name: c for c in register.competitions(season, table_division(context, division))}
    if not drawn and not name:
        return Reply(body=["Nothing has been drawn with /schedule this season."], private=True)
    competition = drawn[one_of(context, "schedule", name, drawn)]
    games = register.live_games_of(season, competition)
    fixtures = counted(sum(game.is_fixture for game in games), "fixture")
    if not confirm:
        prompt = f"Drop {competition.label} and its {fixtures}? Its results stay."
        context.answers.confirm(f"drop:{competition.first_game}", prompt, "Drop")
    register.drop(change_set, competition)
    return await save(context, change_set, f"Dropped {competition.label} and its {fixtures}")
