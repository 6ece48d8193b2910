"""The game that new results go to, in a ladder that has several or is given its second."""

from dataclasses import replace

from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.commands import choosing
from bot.imports.readers.cells.team_cells import AGE_GROUP
from bot.leagues.change_set import ChangeSet
from bot.leagues.season import Season
from bot.leagues.several_games import add_game, is_ladder, with_everyone
from bot.names import Scope, checked_name
from bot.parsing import game_names


def scope_to_fill(context: Context, text: str, typed: str | None) -> tuple[Scope, str]:
    """The scope for a new entry's names, and the text without any game or division before it."""
    season, division = context.season, choosing.division_to_fill(context, typed)
    prefix = game_names.prefix_of(text)
    if not is_ladder(season):
        if typed is None and prefix and _is_age_group(prefix, season):
            division, text = choosing.division_to_fill(context, prefix.name), prefix.rest
        return context.scope(division), text
    named, rest = game_and_rest(season, text)
    if named is not None:
        division, text = named, rest
    elif prefix and game_names.may_be_game(prefix, season.roster):
        name = checked_name(prefix.name)
        if not game_names.is_usual_game(name):
            return replace(scope_of_game(context, division), game=name), prefix.rest
        if not season.roster.teams:  # Otherwise the reader, which knows the word, asks.
            division, text = division or name, prefix.rest
    if division is None and season.game_names:
        division = _default_game(context, text)
    return scope_of_game(context, division), text


def _is_age_group(prefix: game_names.Prefix, season: Season) -> bool:
    """As in "12U: Otters 5, Herons 3", and not a team before its score."""
    is_team = season.roster.exact(prefix.name) or prefix.rest[0].isdigit()
    return bool(AGE_GROUP.fullmatch(prefix.name)) and not is_team


def _default_game(context: Context, text: str) -> str | None:
    """The game of a text with no prefix. The reader still prefers one that is named later in it."""
    season = context.season
    games = season.game_names
    if "" in games or len(games) == 1:
        return games[0]
    if named := game_names.games_named(text, games, season.roster):
        return named[0]
    return None if game_names.names_usual_game(text) else choosing.ask_which_game(context, season)


def game_and_rest(season: Season, text: str) -> tuple[str | None, str]:
    """The game that a text starts with, and the rest of the text."""
    name, rest = game_names.prefix_of(text) or (text, "")
    game = None if season.roster.exact(name) else game_names.game_called(name, season.game_names)
    return game, text if game is None else rest


def scope_of_game(context: Context, division: str | None) -> Scope:
    """A scope that also knows those who have so far played only the league's other games."""
    season, scope = context.season, context.scope(division)
    games = [*season.game_names, *game_names.newly_started(context.answers)]
    if division and _is_game(context, division):
        games.append(division)
    if not games:
        return scope
    return replace(scope, roster=with_everyone(season, list(dict.fromkeys(games))))


def _is_game(context: Context, division: str) -> bool:
    """Whether a division that is new is a game."""
    season = context.season
    is_usual = is_ladder(season) and game_names.is_usual_game(division)
    is_started = division in game_names.newly_started(context.answers)
    return bool(season.game_names) or is_usual or is_started


def start_games(context: Context, change_set: ChangeSet) -> list[str]:
    """Note in the league each game that the change is the first of."""
    known = {"", *context.season.game_names, *context.season.roster.divisions}
    new = dict.fromkeys(team.division for team in change_set.teams if team.division not in known)
    started = [name for name in new if _is_game(context, name)]
    for name in started:
        add_game(change_set, name)
    return started


def with_new_games(reply: Reply, season: Season, started: list[str]) -> Reply:
    if not started:
        return reply
    name = started[0]
    notes = [f'{name} has its own table: /rankings {name}. Begin its results with "{name}:".']
    buttons = list(reply.buttons)
    if "" in season.game_names:
        notes.append("A result that names no game goes to the main one, as before.")
        buttons.append(button("Name the main game", "league game", ask="yes"))
    return replace(reply, notes=[*reply.notes, *notes], buttons=buttons)
