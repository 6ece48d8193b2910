"""Autocomplete, from the channel's own league only."""

from collections.abc import Iterable, Mapping

from bot.chat.command import Command, Option
from bot.chat.request import Request
from bot.chat.services import Services
from bot.names import fold
from bot.views.guides import guide_for
from rating.systems import SYSTEMS
from storage import leagues

MOST = 25


async def suggestions(
    services: Services,
    commands: Mapping[str, Command],
    request: Request,
    option: Option,
    typed: str,
) -> list[str]:
    if option.choices and option.suggest is None:
        return _matching(option.choices, typed)
    if option.suggest == "command":
        return _matching([*commands, *SYSTEMS], typed)
    found = await leagues.seen_from(services.database, request.workspace, request.channel)
    if option.suggest == "choice":
        hidden = guide_for(await services.season_cache.season(found[0])).hidden if found else ()
        return _matching((each for each in option.choices if each not in hidden), typed)
    if found is None or option.suggest is None:
        return []
    league, binding = found
    if option.suggest == "season":
        return _matching(reversed(league.seasons), typed)
    roster = (await services.season_cache.season(league)).roster
    if option.suggest == "division":
        return _matching(roster.divisions, typed)
    if option.suggest == "conference":
        return _matching(sorted({team.conference for team in roster.teams.values()}), typed)
    return [
        f"{team.name} ({team.division})"
        if team.division and len(roster.exact(team.name)) > 1
        else team.name
        for team in roster.complete(typed.strip(), binding.division, MOST)
    ]


def _matching(values: Iterable[str], typed: str) -> list[str]:
    wanted = fold(typed) if typed.strip() else ""
    return [value for value in values if value and wanted in fold(value)][:MOST]
