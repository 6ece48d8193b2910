"""A team's games as a calendar to subscribe to."""

import asyncio
import datetime as dt
import uuid
from zoneinfo import ZoneInfo

from icalendar import vText
from icalendar.parser import Contentline

from bot import words
from bot.leagues.game_days import in_playing_order
from bot.pages.chat_ids import without_mentions
from bot.pages.games import details_of
from bot.pages.site import Document, Section
from bot.views import describe
from bot.views.naming import titled
from storage.records import Game, Team

GAME_LENGTH = "PT1H30M"
REFRESH = "PT1H"
MOST_EVENTS = 1_000
LINE_BYTES = 75


def _text(text: str) -> str:
    """Fenced, since a calendar would turn a score round between two Arabic or Hebrew names."""
    return str(vText(words.left_to_right(without_mentions(text))).to_ical().decode())


def _folded(line: str) -> bytes:
    if len(encoded := line.encode()) < LINE_BYTES:
        return encoded
    return bytes(Contentline(line).to_ical())  # type: ignore[no-untyped-call]


def _event(section: Section, game: Game, day: dt.date) -> list[str]:
    season, league = section.season, section.season.league
    sides = describe.side_names(game, describe.names(season.teams_in(game)))
    summary = describe.outcome(game, *sides, home_first=season.settings.home_first)
    # The same when a fixture is moved or played, so that it takes the place of its old self.
    name = f"{league.workspace}/{league.id}/{game.number}"
    when = [f"DTSTART;VALUE=DATE:{day:%Y%m%d}", "TRANSP:TRANSPARENT"]
    if game.start:
        start = dt.datetime.combine(day, game.start, ZoneInfo(season.settings.timezone))
        when = [f"DTSTART:{start.astimezone(dt.UTC):%Y%m%dT%H%M%SZ}", f"DURATION:{GAME_LENGTH}"]
    return [
        "BEGIN:VEVENT",
        f"UID:{uuid.uuid5(uuid.NAMESPACE_URL, name)}",
        f"DTSTAMP:{section.today:%Y%m%d}T000000Z",
        f"SEQUENCE:{league.version}",
        f"SUMMARY:{'Postponed: ' if game.postponed else ''}{_text(summary)}",
        f"DESCRIPTION:{_text(titled(section.title, *details_of(game)))}",
        f"STATUS:{'CANCELLED' if game.postponed else 'CONFIRMED'}",
        *when,
        *([f"LOCATION:{_text(game.venue)}"] if game.venue else []),
        "END:VEVENT",
    ]


def _written(section: Section, team: Team) -> bytes:
    """The library escapes and folds the lines. Its Event is too slow for a large export."""
    name = _text(titled(team.name, section.season.league.name))
    games = sorted(section.season.live_games(team), key=in_playing_order)[-MOST_EVENTS:]
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Rankbot//EN",
        f"NAME:{name}",
        f"X-WR-CALNAME:{name}",
        f"REFRESH-INTERVAL;VALUE=DURATION:{REFRESH}",
        f"X-PUBLISHED-TTL:{REFRESH}",
        *(line for game in games if game.date for line in _event(section, game, game.date)),
        "END:VCALENDAR",
    ]
    return b"\r\n".join([*map(_folded, lines), b""])


async def team_calendar(section: Section, number: str) -> Document:
    team = section.team(number)
    content = await asyncio.to_thread(_written, section.of(team.division), team)
    return Document(content, "text/calendar; charset=utf-8")
