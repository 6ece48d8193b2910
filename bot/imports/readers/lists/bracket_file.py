"""Reads a bracket file: a seed and a team on each row, and a region where there are several."""

from collections import Counter
from typing import NamedTuple

from bot.errors import Refusal
from bot.imports.readers.cells.score_cells import read_number
from bot.imports.readers.cells.text import Unreadable, quoted
from bot.imports.readers.lists.named_columns import read_list, written_list
from bot.leagues.draws import MOST_TEAMS, Draw, Entrant
from bot.names import Scope, find_team, fold

_MOST_PROBLEMS = 5
_COLUMNS = {
    "region": ("regional", "bracket", "pod", "group", "half"),
    "seed": ("line", "rank", "seeding"),
    "team": ("school", "name", "team name", "player"),
}


class SeedRow(NamedTuple):
    row: int
    region: str
    seed: int
    name: str


def read_bracket(data: bytes) -> list[SeedRow]:
    rows = read_list(data, _COLUMNS, required=("seed", "team"))
    if not 2 <= len(rows) <= MOST_TEAMS:
        raise Refusal(f"A bracket takes 2 to {MOST_TEAMS} teams, and that file has {len(rows):,}.")
    entries: list[SeedRow] = []
    spellings: dict[str, str] = {}
    for row, cells in rows:
        if not cells["team"]:
            raise Refusal(f"Row {row} has no team. Leave a row out to give its opponent a bye.")
        # A spreadsheet often names a region once, in a cell merged down its rows.
        region = cells["region"] or (entries[-1].region if entries else "")
        region = spellings.setdefault(fold(region), region)
        entries.append(SeedRow(row, region, _seed(row, cells["seed"]), cells["team"]))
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


def written(entries: list[SeedRow]) -> bytes:
    """Only what was read, as a file that reads the same."""
    return written_list(_COLUMNS, ((entry.region, entry.seed, entry.name) for entry in entries))


def draw_from_file(entries: list[SeedRow], scope: Scope) -> Draw:
    entrants: dict[int, Entrant] = {}
    problems = []
    for entry in entries:
        try:
            team = find_team(entry.name, scope)
        except Refusal as refusal:
            problems.append(f"Row {entry.row}: {refusal}")
            continue
        if team.number in entrants:
            problems.append(f"Row {entry.row}: {team.name} is in the bracket twice.")
        entrants[team.number] = Entrant(team, entry.seed, entry.region)
    if len(problems) > _MOST_PROBLEMS:
        shown = _MOST_PROBLEMS - 1
        problems[shown:] = [f"{len(problems) - shown} more rows have such problems."]
    if problems:
        raise Refusal("\n".join(problems))
    return Draw(entrants)
