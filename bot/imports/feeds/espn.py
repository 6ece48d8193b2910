"""A game as ESPN describes it, under the column names of SportsDataverse's schedules."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.imports.feeds.feed import EASTERN, SIDES, UNKNOWN_STATUS, Record, when
from bot.imports.readers.cells.keywords import flag_of
from bot.names.directory import Directory
from storage.records import Stage

NEEDED = ("game_id", "neutral_site", "status_type_name", "home_score", "away_score")
WANTED = (
    *("date", "time_valid", "venue_full_name", "season_type", "notes_headline"),
    *("status_period", "format_regulation_periods", "status_type_detail"),
    *("home_winner", "away_winner"),
)

_ENDINGS = {"FINAL": "", "FULL_TIME": "", "FINAL_OT": "ot", "FINAL_AET": "ot", "FINAL_PEN": "so"}
_UNFINISHED = re.compile(
    r"SCHEDULED|TBD|IN_PROGRESS|HALFTIME(_ET)?|(FIRST|SECOND)_HALF|END_(PERIOD|OF_\w+)|OVERTIME"
    "|SHOOTOUT|DELAYED|RAIN_DELAY|SUSPENDED"
)
_CALLED_OFF = ("CANCELED", "POSTPONED", "ABANDONED", "UNCONTESTED")
"""A postponed game is listed again once it has a new day."""
_STAGES = {"1": Stage.EXHIBITION, "3": Stage.POSTSEASON, "5": Stage.POSTSEASON}
_OPEN_SIDE = re.compile(r"TB[AD]\b|$")
_FEWEST_GAMES = 10


def plain_row(game: Record) -> dict[str, str]:
    """All but the teams. Scores prove nothing: games that never finished have them too."""
    status = game["status_type_name"].removeprefix("STATUS_")
    has_time = flag_of(game["time_valid"] or "yes")
    row = {
        "id": game["game_id"],
        "date": when(game["date"] or game.get("game_date", ""), EASTERN, has_time=bool(has_time)),
        "neutral": game["neutral_site"],
        "venue_name": game["venue_full_name"],
        "stage": _STAGES.get(game["season_type"], Stage.REGULAR),
        "status": "cancelled" if status in _CALLED_OFF else "",
        "ending": "",
    }
    winner = next((side for side in SIDES if flag_of(game[f"{side}_winner"])), "")
    if status in _ENDINGS:
        row |= {f"{side}_score": game[f"{side}_score"] for side in SIDES}
        ending = _ENDINGS[status] or _ending(game)
        return row | {
            "status": "final",
            "ending": ending,
            "result": winner if ending == "so" else "",
        }
    if status == "FORFEIT":
        return row | {"ending": "forfeit", "result": winner}
    if status in _CALLED_OFF or _UNFINISHED.fullmatch(status):
        return row
    return row | {UNKNOWN_STATUS: game["status_type_name"]}


def _ending(game: Record) -> str:
    detail = game["status_type_detail"]
    if detail.endswith("SO"):
        return "so"
    played, usual = game["status_period"], game["format_regulation_periods"]
    is_longer = played.isdecimal() and usual.isdecimal() and int(played) > int(usual)
    return "ot" if is_longer or detail.endswith("OT") else ""


def is_open(*names: str) -> bool:
    """A side is still to be decided."""
    return any(map(_OPEN_SIDE.match, names))


def guests(names: Iterable[str], members: Directory) -> set[str]:
    """All-star sides and visitors from outside the league. A newcomer has a full schedule."""
    games = Counter(names)
    return {name for name in games if games[name] < _FEWEST_GAMES and not members.team(name)}
