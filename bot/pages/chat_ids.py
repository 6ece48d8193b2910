"""Keeps the ids of chat's users, roles and channels off the pages."""

import re

from bot.leagues.season import Season
from storage.records import Team

_CHAT_ID = re.compile(r"<?@?&?(\d{15,20}|[UWS](?=[A-Z]*\d)[A-Z0-9]{2,})>?")
_MENTION = re.compile(r"<[@#][!&]?(\d{15,20}|[A-Z][A-Z0-9]{3,})(\|[^<>]*)?>")


def without_mentions(text: str) -> str:
    """Any name, venue or reason may have been typed with one, which holds a chat id."""
    return _MENTION.sub("…", text) if "<" in text else text


def _in_public(team: Team, noun: str) -> Team:
    """A member whose name the platform has never told goes by their id in chat."""
    name, found = without_mentions(team.name), _CHAT_ID.fullmatch(team.name)
    if (found and found[1] in (team.member or "")) or _MENTION.fullmatch(team.name):
        name = f"{noun.title()} {team.number}"
    return team._replace(name=name)


async def without_chat_ids(season: Season) -> Season:
    async def renamed() -> Season:
        changed = [
            shown
            for team in season.teams.stored.values()
            if (shown := _in_public(team, season.noun)) != team
        ]
        return season.after(season.league, changed, []) if changed else season

    return await season.memo.get(("without chat ids",), renamed)
