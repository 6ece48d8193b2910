"""The columns that say where a game was played, in which stage, and its box score."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from bot import limits
from bot.imports.readers.cells.keywords import flag_of, read_flag, stage_of, venue_of
from bot.imports.readers.cells.score_cells import read_number
from bot.imports.readers.cells.team_cells import read_label
from bot.imports.readers.cells.text import (
    Unreadable,
    Value,
    is_nothing,
    key_of,
    plain,
    quoted,
    read_column,
    tidy,
    whole_number,
)
from bot.imports.readers.columns import Columns
from bot.imports.readers.headings import BOX
from storage.records import Box, Home, Stage

_VENUE_ROLES = ("neutral", "venue", "hca", "at_home")
_STAGE_ROLES = ("stage", "season_type", "round", "playoff", "exhibition", "notes")
_ROUNDS_IN_THE_NFL = frozenset(["wc", "div", "division", "divisional", "con"])
"""Elsewhere these name a conference, or a regular game within a division."""
_ADVANTAGE = {"1": Home.FIRST, "0": Home.NEUTRAL, "-1": Home.SECOND}
_NO_COUNT = -1
_ESPN_SEASON_TYPES = {"1": Stage.EXHIBITION, "2": Stage.REGULAR, "3": Stage.POSTSEASON}


def _read_together(
    read: Callable[[Mapping[str, str]], Value], columns: Columns, roles: Sequence[str]
) -> list[Value | Unreadable]:
    """`read` gets the cell of each of the roles that the sheet has."""
    roles = [role for role in roles if role in columns]
    if len(roles) == 1:
        return read_column(lambda cell: read({roles[0]: cell}), columns[roles[0]])
    rows = zip(*(columns[role] for role in roles), strict=True)
    return read_column(lambda cells: read(dict(zip(roles, cells, strict=True))), rows)


def read_homes(columns: Columns) -> Sequence[Home | Unreadable | None]:
    layout = columns.pair[0]
    if not any(role in columns for role in _VENUE_ROLES):
        return [None if layout == "home" else Home.UNSTATED] * len(columns)
    words = {key_of(cell) or plain(cell) for cell in set(columns["venue"])}
    # Where @ marks the away games, a blank is a home game. "vs" on every row says nothing.
    has_at = not words.isdisjoint(("@", "at"))
    is_silent = words <= {"vs", "v", "versus", ""}
    read = partial(_home, layout, has_at=has_at, is_silent=is_silent)
    return _read_together(read, columns, _VENUE_ROLES)


def _home(layout: str, cells: Mapping[str, str], *, has_at: bool, is_silent: bool) -> Home:
    neutral, venue, advantage, at_home = (cells.get(role, "") for role in _VENUE_ROLES)
    said = None if is_silent else venue_of(venue)
    if not is_nothing(advantage):
        said = _ADVANTAGE.get(whole_number(plain(advantage).removeprefix("+")))
        if said is None:
            raise Unreadable(f"the home advantage is {quoted(advantage)}; write 1, 0 or -1")
    if read_flag(neutral, "neutral") or said is Home.NEUTRAL:
        return Home.NEUTRAL
    if layout == "home":
        return Home.UNSTATED if said is Home.UNSTATED else Home.FIRST
    if not is_nothing(at_home):
        return Home.FIRST if read_flag(at_home, "home") else Home.SECOND
    return said or (Home.FIRST if has_at else Home.UNSTATED)


def read_venues(columns: Columns) -> Sequence[str | None]:
    if "venue_name" not in columns:
        return [None] * len(columns)
    usable = {}
    for cell in set(columns["venue_name"]):
        with suppress(Unreadable):
            if not is_nothing(name := read_label(tidy(cell)[: limits.NAME_CHARACTERS])):
                usable[cell] = name
    return list(map(usable.get, columns["venue_name"]))


def read_rounds(columns: Columns) -> Sequence[int | None]:
    if "round" not in columns:
        return [None] * len(columns)
    typed = {
        cell: re.fullmatch(r"(?:round|r)?([1-9][0-9]{0,2})", key_of(whole_number(cell)))
        for cell in set(columns["round"])
        if "." not in whole_number(cell)
    }
    numbers = {cell: int(found[1]) for cell, found in typed.items() if found}
    return list(map(numbers.get, columns["round"]))


def read_stages(columns: Columns) -> Sequence[Stage | Unreadable | None]:
    if not any(role in columns for role in _STAGE_ROLES):
        return [None] * len(columns)
    words = {key_of(cell) for role in ("stage", "round") for cell in set(columns[role])}
    if "wildcard" not in words and not words >= {"wc", "reg"} and words & _ROUNDS_IN_THE_NFL:
        regular = {
            role: ["regular" if key_of(cell) in _ROUNDS_IN_THE_NFL else cell for cell in cells]
            for role, cells in columns.cells.items()
            if role in ("stage", "round")
        }
        columns = columns.with_cells(**regular)
    return _read_together(_stage, columns, _STAGE_ROLES)


def _stage(said: Mapping[str, str]) -> Stage | None:
    if said.get("notes") == "exhibition" or read_flag(said.get("exhibition", ""), "exhibition"):
        return Stage.EXHIBITION
    kind = said.get("season_type", "")
    stages = [
        stage_of(said.get("stage", "")),
        _ESPN_SEASON_TYPES.get(kind) or stage_of(kind),
        None if flag_of(said.get("playoff", "")) is False else Stage.POSTSEASON,
    ]
    if not any(stages):
        stages.append(stage_of(said.get("round", "")))
    usual = None if said.keys() <= {"round", "notes"} else Stage.REGULAR
    return next((stage for stage in stages if stage not in (None, Stage.REGULAR)), usual)


def unknown_stages(columns: Columns) -> list[str]:
    cells = dict.fromkeys(columns["stage"])
    return [quoted(cell) for cell in cells if not is_nothing(cell) and not stage_of(cell)]


def read_boxes(columns: Columns) -> Sequence[Box | None]:
    """A box score that is incomplete, or has a side with no shots, counts as missing."""
    roles = [f"{side}_{stat}" for side in columns.pair for stat in BOX]
    if not all(role in columns for role in roles):
        return [None] * len(columns)
    cells = {cell for role in roles for cell in set(columns[role])}
    numbers = {cell: _count(cell) for cell in cells}
    boxes: list[Box] = list(
        zip(*(map(numbers.__getitem__, columns[r]) for r in roles), strict=True)
    )
    return [box if box[0] and box[len(BOX)] and _NO_COUNT not in box else None for box in boxes]


def _count(cell: str) -> int:
    try:
        number = read_number(cell)
    except Unreadable:
        return _NO_COUNT
    return _NO_COUNT if number is None else number
