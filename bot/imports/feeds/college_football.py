"""SportsDataverse's college-football schedules, cut down to games within Division I."""

from bot.imports.feeds import espn
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.feed import SIDES, Feed, Record, Wanted, cc_by, games_of, records
from bot.imports.readers.cells.keywords import flag_of
from bot.imports.readers.extract import Extract
from bot.leagues.settings import PRESETS
from storage.records import Stage

_NEEDED = (
    *("game_id", "season_type", "start_date", "completed", "neutral_site"),
    *(f"{side}_{part}" for side in SIDES for part in ("team", "division", "points")),
)
_WANTED = (
    *("week", "start_time_tbd", "venue", "status"),
    *(f"{side}_{part}" for side in SIDES for part in ("conference", "winner")),
)
_STAGES = {"preseason": Stage.EXHIBITION, "offseason": Stage.EXHIBITION} | dict.fromkeys(
    ("postseason", "spring_postseason"), Stage.POSTSEASON
)


async def _download(fetcher: Fetcher, wanted: Wanted) -> Extract:
    address = f"{wanted.folder}/cfb_schedules/cfb_schedules_{wanted.year}.csv.gz"
    return await fetcher.get(address, _read)


def _read(data: bytes) -> Extract:
    return games_of(map(_row, records(data, _NEEDED, _WANTED)))


def _row(game: Record) -> Record:
    if any(game[f"{side}_division"] not in ("fbs", "fcs") for side in SIDES):
        return {}
    status = game["status"] or "SCHEDULED"
    # The status comes from a second source, which lacks some games and may lag.
    if flag_of(game["completed"]) and status.endswith(("SCHEDULED", "IN_PROGRESS")):
        status = "FINAL"
    as_espn = dict.fromkeys(espn.WANTED, "") | {
        **game,
        "date": game["start_date"],
        "time_valid": str(not flag_of(game["start_time_tbd"])),
        "venue_full_name": game["venue"],
        "status_type_name": status,
        **{f"{side}_score": game[f"{side}_points"] for side in SIDES},
    }
    stage = _STAGES.get(game["season_type"], Stage.REGULAR)
    row = espn.plain_row(as_espn) | {"stage": stage}
    row["round"] = game["week"] if stage is Stage.REGULAR else ""
    for side in SIDES:
        row |= {side: game[f"{side}_team"], f"{side}_conference": game[f"{side}_conference"]}
    return row


FEED = Feed(
    name="college-football",
    title="College football",
    publisher="cfbfastR",
    credit=cc_by("cfbfastR / SportsDataverse, from ESPN", "Cut to Division I"),
    settings={**PRESETS["college-football"], "lines": "Contenders 12"},
    download=_download,
    announced=3,
    opens=9,
    hours=2,
)
