from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, division_option
from bot.commands.saving import save
from bot.commands.teams.team_options import TeamName, stored_team
from bot.errors import Refusal
from bot.leagues.team_changes import merge_teams
from bot.views.describe import label, line
from bot.words import counted, listed
from storage.records import Game, State


@command(
    "teams merge",
    "Make one team of two that are the same",
    examples=["/teams merge Otters II into Otters"],
    details="The first team's games and names pass to the second. /undo separates them again.",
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
    season, change_set = context.season, context.change_set()
    team = stored_team(context, name, division)
    if season.game_names:
        division = division_option(season, team.division)
    kept = stored_team(context, into, division)
    if season.game_names and kept.division != team.division:
        raise Refusal(
            f"{kept.name} has not played that game. Use /teams rename, which holds in all."
        )
    if team.number == kept.number:
        raise Refusal(f"Both names mean {label(kept)} already.")
    seasons = await context.services.season_cache.every_season(context.league)
    repeats = _repeats(context, merge_teams(change_set, team, kept, seasons))
    for game in repeats:
        change_set.change_game(game._replace(state=State.VOID, disputed=False))
    notes = [
        f"{kept.name} takes over {counted(len(season.live_games(team)), 'game')} of this season."
    ]
    if repeats:
        notes.append(f"Voided as repeats: {listed(f'#{game.number}' for game in repeats)}.")
    return await save(context, change_set, f"Merged {label(team)} into {label(kept)}", *notes)


def _repeats(context: Context, pairs: list[tuple[Game, Game]]) -> list[Game]:
    """Asks of each pair that the merge makes alike whether it is one game."""
    repeats: list[Game] = []
    for place, (kept, struck) in enumerate(pairs):
        rest = [game for _, game in pairs[place:]]
        choices = {"Same game": "same", "Two games": "two"}
        if len(rest) > 1:
            choices |= {f"Same, for all {len(rest)}": "all", f"Two, for all {len(rest)}": "none"}
        both = "\n".join(line(context.season, game) for game in (kept, struck))
        prompt = f"After the merge these two are alike. Are they one game?\n{both}"
        answer = context.answers.choose(f"repeat:{kept.number}:{struck.number}", prompt, choices)
        if answer in ("all", "none"):
            return repeats + rest if answer == "all" else repeats
        if answer == "same":
            repeats.append(struck)
    return repeats
