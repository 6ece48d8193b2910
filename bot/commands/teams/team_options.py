"""What the roster's commands share."""

from typing import Annotated

from bot.chat.command import Option
from bot.chat.context import Context
from bot.commands.choosing import named_division
from bot.leagues.several_games import latest_game, records_of
from bot.names import find_team
from bot.parsing.game_names import people_named
from storage.records import Team

TeamName = Annotated[str, Option("A team's name", suggest="team")]


def stored_team(context: Context, name: str, division: str | None) -> Team:
    return find_team(name, context.scope(named_division(context, division)))


def own_records(context: Context, name: str, division: str | None) -> list[Team]:
    """Where there are several games, a person has a record in each, and all are meant."""
    season = context.season
    if division or not season.game_names:
        return [stored_team(context, name, division)]
    game = latest_game(season, people_named(name, context.scope()))
    team = find_team(name, context.scope(game))
    namesakes = records_of(season.roster, team)
    others = [each for each in namesakes if each.division != team.division]
    is_one = len({each.member for each in namesakes} - {None}) <= 1
    return [team, *(others if is_one else [])]
