"""nflverse's games: every season in one file, with abbreviations and Eastern kickoff times."""

from bot.errors import Refusal
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.feed import (
    EASTERN,
    FOR_FANS,
    SIDES,
    UNKNOWN_STATUS,
    Feed,
    Record,
    Wanted,
    cc_by,
    games_of,
    records,
    when,
)
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.extract import Extract
from bot.names.directory import directory
from storage.records import Stage

_NEEDED = (
    *("game_id", "season", "game_type", "gameday", "location"),
    *(f"{side}_{part}" for side in SIDES for part in ("team", "score")),
)
_WANTED = ("gametime", "week", "overtime", "stadium")
_STAGES = {"REG": Stage.REGULAR} | dict.fromkeys(("WC", "DIV", "CON", "SB"), Stage.POSTSEASON)
_FORMER_NAMES = {"OAK": "Oakland Raiders", "SD": "San Diego Chargers", "STL": "St. Louis Rams"}


async def _download(fetcher: Fetcher, wanted: Wanted) -> Extract:
    games = await fetcher.get(f"{wanted.folder}/schedules/games.csv", records, _NEEDED, _WANTED)
    return games_of(_row(game) for game in games if game["season"] == str(wanted.year))


def _row(game: Record) -> Record:
    stage = _STAGES.get(game["game_type"])
    row = {
        "id": game["game_id"],
        "date": when(f"{game['gameday']} {game['gametime']}".strip(), EASTERN),
        "neutral": str(game["location"] == "Neutral"),
        "venue_name": game["stadium"],
        "stage": stage or "",
        "round": game["week"] if stage is Stage.REGULAR else "",
        "ending": "ot" if stage and game["overtime"] == "1" else "",
    }
    for side in SIDES:
        code = game[f"{side}_team"]
        if not (team := directory("nfl").team(code)):
            raise Refusal(f"The feed has a team that I do not know: {quoted(code)}.")
        row |= {side: _FORMER_NAMES.get(code, team.name), f"{side}_conference": team.conference}
        row[f"{side}_score"] = game[f"{side}_score"] if stage else ""
    return row if stage else row | {UNKNOWN_STATUS: game["game_type"]}


FEED = Feed(
    name="nfl",
    title="NFL",
    publisher="nflverse",
    credit=cc_by("nflverse"),
    settings={**FOR_FANS, "sport": "football", "system": "power", "lines": "Contenders 14"},
    download=_download,
    announced=4,
    opens=9,
)
