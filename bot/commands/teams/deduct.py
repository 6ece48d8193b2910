import re
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, SeasonName, named_season
from bot.commands.saving import save
from bot.commands.teams.team_options import TeamName, stored_team
from bot.errors import Refusal
from bot.leagues import rulings
from bot.leagues.rule_books import amount
from bot.views.describe import label
from bot.views.points_table import deduction_in_words
from storage.league_records import Deduction

LONGEST_REASON = 80


@command(
    "teams deduct",
    "Take points from a team for the season, or with a minus give it some",
    examples=[
        '/teams deduct Otters points:3 reason:"Ineligible player"',
        "/teams deduct Herons points:-1",
    ],
    details="The table shows it with its reason. /undo takes it back.",
    role=Role.ADMIN,
    writes=True,
)
async def deduct(
    context: Context,
    name: TeamName,
    *,
    points: Annotated[str, Option("The points to take: 3, or -1 for a bonus")],
    reason: Annotated[str | None, Option("Why, as the table is to show it")] = None,
    division: Division = None,
    season: SeasonName = None,
) -> Reply:
    team, chosen = stored_team(context, name, division), await named_season(context, season)
    number, *remark = points.split()
    reason = " ".join([*remark, *(reason or "").split()])
    if len(reason) > LONGEST_REASON:
        raise Refusal(f"A reason has up to {LONGEST_REASON} characters, and that has more.")
    deduction = Deduction(chosen.number, team.number, _signed(number), reason)
    change_set = context.change_set()
    rulings.deduct(change_set, deduction)
    summary = deduction_in_words(label(team), deduction) + (f" in {chosen.name}" if season else "")
    is_own_table = context.settings.system == "points"
    notes = [] if is_own_table else ["It counts in /standings, and not in the ratings."]
    return await save(context, change_set, summary, *notes)


def _signed(text: str) -> float:
    digits = re.sub("^[-−–]", "", text)
    try:
        size = amount(digits)
    except ValueError:
        size = 0
    if not size:
        raise Refusal(f'points cannot be "{text[:20]}". Use points:3 to take 3, or -3 to give 3.')
    return size if digits == text else -size
