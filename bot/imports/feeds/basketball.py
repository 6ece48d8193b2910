"""SportsDataverse's college-basketball files, cut down to Division I in the plain format.

Written from the publisher's documentation. The schedule alone knows neutral sites and whether
a game is final, and the box file alone has the box scores, so both are needed.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from bot.imports.feeds import espn
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.feed import SIDES, Feed, Record, Wanted, cc_by, games_of, records
from bot.imports.feeds.fetching import NotFound
from bot.imports.readers.cells.keywords import flag_of
from bot.imports.readers.extract import Extract
from bot.imports.readers.headings import BOX
from bot.leagues.settings import PRESETS
from storage.records import Stage

_NEEDED = (
    *espn.NEEDED,
    "game_date",
    *(f"{side}_{part}" for side in SIDES for part in ("id", "location", "conference_id")),
)
_WANTED = (
    *espn.WANTED,
    *("conference_competition", "groups_name", "home_display_name", "away_display_name"),
)
# `turnovers` already includes the team's own.
_STATS = ("field_goals_attempted", "offensive_rebounds", "turnovers", "free_throws_attempted")
_EVENTS = {
    Stage.NCAA_PLAYIN: r"First Four|Opening Round",
    Stage.NIT: r"\bNIT\b",
    Stage.NCAA: r"\bNCAA\b|(Men|Women)'s Basketball Championship",
}


async def _download(gender: str, fetcher: Fetcher, wanted: Wanted) -> Extract:
    release = f"{wanted.folder}/espn_{gender}s_college_basketball"
    schedule = f"{release}_schedules/{gender[0]}bb_schedule_{wanted.year}.csv"
    box_scores = f"{release}_team_boxscores/team_box_{wanted.year}.csv"
    games = await fetcher.get(schedule, records, _NEEDED, _WANTED)
    try:
        lines = await fetcher.get(box_scores, records, ("game_id", "team_id", *_STATS))
    except NotFound:  # Before the season's first game.
        lines = []
    return await fetcher.work(lambda: _division_one(games, lines))


def _division_one(games: Sequence[Record], lines: Sequence[Record]) -> Extract:
    boxes = {(line["game_id"], line["team_id"]): line for line in lines}
    names, conferences = _names(games), _conferences(games)
    return games_of(
        _row(game, names, conferences, boxes)
        if all(game[f"{side}_id"] in conferences for side in SIDES)
        else {}
        for game in games
    )


def _names(games: Sequence[Record]) -> dict[str, str]:
    """By id. Two schools of one name go by their full names."""
    teams = {
        game[f"{side}_id"]: (game[f"{side}_location"], game[f"{side}_display_name"])
        for game in games
        for side in SIDES
        if game[f"{side}_conference_id"]
    }
    uses = Counter(short for short, _ in teams.values())
    return {
        team: short if uses[short] == 1 else full or f"{short} {team}"
        for team, (short, full) in teams.items()
    }


def _conferences(games: Sequence[Record]) -> dict[str, str]:
    """By team id. Only a Division I team has a conference id in any of its games."""
    names = {
        game["home_conference_id"]: game["groups_name"]
        for game in games
        if flag_of(game["conference_competition"]) and game["groups_name"]
    }
    return {
        game[f"{side}_id"]: names.get(game[f"{side}_conference_id"], "")
        for game in games
        for side in SIDES
        if game[f"{side}_conference_id"]
    }


def _row(
    game: Record, names: Record, conferences: Record, boxes: Mapping[tuple[str, str], Record]
) -> dict[str, str]:
    row = espn.plain_row(game)
    if row["stage"] == Stage.POSTSEASON:
        headline = game["notes_headline"]
        events = (stage for stage, words in _EVENTS.items() if re.search(words, headline, re.I))
        row["stage"] = next(events, Stage.OTHER)
    for side in SIDES:
        team = game[f"{side}_id"]
        box = boxes.get((game["game_id"], team), {}) if row["status"] == "final" else {}
        row |= {side: names[team], f"{side}_conference": conferences[team]}
        row |= {
            f"{side}_{ours}": box.get(theirs, "") for ours, theirs in zip(BOX, _STATS, strict=True)
        }
    return row


def _feed(name: str, title: str, gender: str, package: str) -> Feed:
    return Feed(
        name=name,
        title=title,
        publisher="hoopR",
        credit=cc_by(f"{package} / SportsDataverse, from ESPN", "Cut to Division I"),
        settings=PRESETS["college-basketball"],
        download=partial(_download, gender),
        announced=9,
        opens=11,
        years=2,
        named_by_end=True,
        hours=2,
    )


FEEDS = (
    _feed("college-basketball", "College basketball", "men", "hoopR"),
    _feed("college-basketball-women", "Women's college basketball", "women", "wehoop"),
)
