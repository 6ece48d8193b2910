"""Reads a bracket file: a seed and a team on each row, and a region where there are several."""

import csv
import io
from collections import Counter
from typing import NamedTuple

from bot.asking import Refusal
from bot.files.cells import Unreadable, quoted
from bot.files.lists import read_list
from bot.files.scores import read_number
from bot.names import fold

MOST_TEAMS = 256
_COLUMNS = {
    "region": ("regional", "bracket", "pod", "group", "half"),
    "seed": ("line", "rank", "seeding"),
    "team": ("school", "name", "team name", "player"),
}


class Entry(NamedTuple):
    row: int
    region: str
    seed: int
    name: str


def read_bracket(data: bytes) -> list[Entry]:
    rows = read_list(data, _COLUMNS, required=("seed", "team"))
    if not 2 <= len(rows) <= MOST_TEAMS:
        raise Refusal(f"A bracket takes 2 to {MOST_TEAMS} teams, and that file has {len(rows):,}.")
    entries: list[Entry] = []
    spellings: dict[str, str] = {}
    for row, cells in rows:
        if not cells["team"]:
            raise Refusal(f"Row {row} has no team. Leave a row out to give its opponent a bye.")
        # A spreadsheet often names a region once, in a cell merged down its rows.
        region = cells["region"] or (entries[-1].region if entries else "")
        region = spellings.setdefault(fold(region), region)
        entries.append(Entry(row, region, _seed(row, cells["seed"]), cells["team"]))
    if len(spellings) > 1 and not entries[0].region:
        raise Refusal(f"Row {entries[0].row} has no region, though later rows do.")
    lines = Counter((entry.region, entry.seed) for entry in entries)
    for entry in entries:
        if lines[entry.region, entry.seed] > 2:
            raise Refusal(
                f"Row {entry.row}: more than two teams have seed {entry.seed}. Two on one line "
                "play in; for separate parts of the bracket add a region column."
            )
    return entries


def _seed(row: int, cell: str) -> int:
    """Play-in teams are often written 16a and 16b."""
    try:
        seed = read_number(cell.lower().strip("#()*").removesuffix("a").removesuffix("b"))
    except Unreadable:
        seed = None
    if not seed or seed > MOST_TEAMS:
        raise Refusal(f"Row {row}: the seed {quoted(cell)} is not a number from 1 to {MOST_TEAMS}.")
    return seed


def written(entries: list[Entry]) -> bytes:
    """Only what was read, as a file that reads the same."""
    text = io.StringIO()
    csv.writer(text).writerows([list(_COLUMNS), *(entry[1:] for entry in entries)])
    return text.getvalue().encode()
