from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.commands.record.which_game import with_new_games
from bot.errors import Field, Form, Question, Refusal
from bot.leagues.several_games import add_game, is_ladder, name_main_game
from bot.names import checked_name
from bot.parsing.game_names import game_called, prefix_of
from bot.views.naming import division_name
from bot.words import listed

COMMON_GAMES = ("ping pong", "foosball", "pool", "chess", "darts")


@command(
    "league game",
    "Add another game to a ladder, with its own table and the same players",
    examples=["/league game"],
    details='A result with a new name before it, as in "foosball: ana beat ben", offers this.',
    writes=True,
)
async def game(
    context: Context,
    name: Annotated[str | None, Option("The new game: foosball")] = None,
    *,
    main: Annotated[str | None, Option("A name for the games that have none so far")] = None,
    ask: Annotated[bool, Option("Ask for the main game's name", hidden=True)] = False,
) -> Reply:
    season = context.season
    if not (name or main or ask):
        games = listed(division_name(season, each) for each in season.game_names) or "one game"
        return Reply(body=[f"This league has {games}. /league game NAME adds one."], private=True)
    if not is_ladder(season):
        raise Refusal("That is for a ladder. In this league, division: on a result starts a table.")
    if (main or ask) and "" not in season.roster.divisions:
        raise Refusal("Every game here has a name already.")
    return await add_and_name(context, name, _asked_name(context) if ask else main)


async def add_and_name(context: Context, name: str | None, main: str | None = None) -> Reply:
    change_set, summaries = context.change_set(), []
    taken = list(context.season.game_names)
    if main:
        main = _free_name(context, main, taken)
        taken.append(main)
        name_main_game(change_set, main)
        summaries.append(f"Named the main game {main}")
    if name:
        name = _free_name(context, name, taken)
        add_game(change_set, name)
        summaries.append(f"Added the game {name}")
    summary = ". ".join(summaries)
    context.await_approval(summary)
    season = await context.commit(change_set, summary)
    reply = Reply(summary, buttons=[context.undo_button()])
    return with_new_games(reply, season, list(filter(None, [name, main])))


def _free_name(context: Context, typed: str, taken: list[str]) -> str:
    name = checked_name(typed)
    if game_called(name, taken) or context.season.roster.exact(name):
        raise Refusal(f'A game or a player is called "{name}" already. Pick another name.')
    if prefix_of(f"{name}: result") != (name, "result"):
        raise Refusal("A game's name stands before a result, so keep it short and to words.")
    return name


def _asked_name(context: Context) -> str:
    if filled := context.answers.filled("typed"):
        return filled["name"]
    if chosen := context.answers.given.get("main"):
        return chosen
    choices = {
        name: name for name in COMMON_GAMES if not game_called(name, context.season.game_names)
    }
    form = Form("typed", "Name the main game", [Field("name", "Its name", required=True)])
    raise Question("What were the games so far?", "main", choices, form=form)
