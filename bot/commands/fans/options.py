"""Which day's games, and whose."""

import datetime as dt
from typing import Annotated

from bot.chat.command import Option
from bot.chat.context import Context
from bot.commands import choosing
from bot.errors import Refusal
from bot.leagues.forecasts.game_day import Focus
from bot.names import find_team, fold

Conference = Annotated[str | None, Option("Only this conference's games", suggest="conference")]
TeamName = Annotated[str | None, Option("Only this team's games", suggest="team")]
Private = Annotated[
    bool, Option("In private, so that a press does not fill the channel", hidden=True)
]

HALF_A_YEAR = dt.timedelta(days=182)


def moment_of(context: Context) -> dt.datetime:
    """Now, but on the day that a script has put in place of today, if it has."""
    now = context.now
    return dt.datetime.combine(context.request.today or now.date(), now.timetz())


def _nearest_day(context: Context, typed: str | None) -> dt.date | None:
    """A weekday is the coming one, and a date without a year the nearest."""
    day = choosing.named_day(context, typed, ahead=True)
    return choosing.named_day(context, typed) if day and day - context.today > HALF_A_YEAR else day


def named_focus(
    context: Context, division: str | None, conference: str | None, team: str | None = None
) -> Focus:
    is_all = choosing.is_every_division(context, division)
    within = None if is_all else choosing.named_division(context, division)
    if team:
        return Focus(team=find_team(team, context.scope(within)))
    return Focus(within, choosing.named_conference(context, conference))


def day_and_focus(
    context: Context,
    typed: str | None,
    division: str | None,
    conference: str | None,
    team: str | None,
    *,
    ahead: bool = True,
) -> tuple[dt.date | None, Focus]:
    """What is typed for the day may be a division, a conference or a team: /today Otters."""
    try:
        day = _nearest_day(context, typed) if ahead else choosing.named_day(context, typed)
    except Refusal:
        name, roster = fold(typed or ""), context.season.roster
        if name in map(fold, (choosing.ALL, *choosing.every_division(context.season))):
            division = typed
        elif name in {fold(each.conference) for each in roster.teams.values()}:
            conference = typed
        elif team is None and roster.knows(typed or ""):
            team = typed
        else:
            raise
        day = None
    return day, named_focus(context, division, conference, team)


def focus_options(context: Context, focus: Focus) -> dict[str, str | None]:
    """What a button must say to keep to these games."""
    division, team = focus.division, focus.team
    if team:
        division = team.division
    named = choosing.ALL if context.channel_division is not None else None
    if division is not None:
        named = choosing.division_option(context.season, division)
    return {
        "division": named,
        "conference": focus.conference,
        "team": team and (team.member or team.name),
    }
