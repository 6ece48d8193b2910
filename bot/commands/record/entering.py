"""What the commands that enter games share: options, teams, and the question about repeats."""

import re
from functools import partial
from typing import Annotated

from bot.chat.approval import stays_apart
from bot.chat.command import Option
from bot.chat.context import Context
from bot.chat.rights import Role
from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.members import enter
from bot.leagues.recording import game_of
from bot.parsing import Pairing
from bot.views.entries import repeat_question
from storage.records import Box, Game, Stage, Team

StageOption = Annotated[
    Stage | None, Option("The stage of the season; exhibitions are not rated", suggest="choice")
]
BoxOption = Annotated[
    str | None, Option("FGA, off. rebounds, turnovers, FTA of each side: 71,10,2,10,62,18,13,24")
]


def read_box(text: str | None) -> Box | None:
    if not text:
        return None
    numbers = re.split(r"[\s,;/|-]+", text.strip("()[] "))
    if len(numbers) != 8 or not all(re.fullmatch(r"[0-9]{1,3}", each) for each in numbers):
        raise Refusal(
            "A box score is eight whole numbers: field goal attempts, offensive rebounds, "
            "turnovers and free throw attempts for the side typed first, then for the other. "
            "For example: box:71,10,2,10,62,18,13,24"
        )
    return tuple(map(int, numbers))


def enter_team(context: Context, change_set: ChangeSet, team: Team) -> Team:
    """The team with its number. If that takes a record over, the commit asks a scorer.

    A negative number is that of someone who has so far played only the league's other games.
    """
    return enter(
        change_set,
        team._replace(number=max(team.number, 0)),
        context.request.name_of(team.member or ""),
        trusted=context.role >= Role.SCORER,
        apart=stays_apart(context.answers),
    )


def typed_game(context: Context, change_set: ChangeSet, typed: Pairing) -> Game:
    game = game_of(typed, partial(enter_team, context, change_set))
    # A mention and a name can turn out to be one record.
    check_distinct([change_set.team_of(member) for member in game.members], game)
    return game


def check_distinct(teams: list[Team], game: Game) -> None:
    """`teams` are the game's members, after merges."""
    if twice := next((team for team in teams if teams.count(team) > 1), None):
        where = f"#{game.number}" if game.number else "that game"
        raise Refusal(f"{twice.name} would be in {where} twice. Name each side's own players.")


def ask_if_repeat(context: Context, place: int, stored: Game) -> bool:
    approving = context.request.sender.name if context.approver else None
    answer = context.answers.choose(
        f"repeat:{place}:{stored.number}",
        repeat_question(context.season, stored, context.today, approving),
        {"Same game": "same", "Another game": "another"},
    )
    return answer == "same"
