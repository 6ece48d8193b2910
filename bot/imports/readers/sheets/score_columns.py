"""Finds the columns of a sheet's scores, where their headings alone do not tell."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice

from bot.imports.readers.cells.score_cells import game_points, has_pair, is_number
from bot.imports.readers.headings import ANY_SCORE, usual_role
from bot.imports.readers.sheets.headed_table import USUAL_SHARE, HeadedTable

_SAMPLE = 200
_WORD = re.compile("[A-Za-z]")
RESULT_HEADING = re.compile(r"result|outcome|ausgang|ergebnis|^score$")
_SET = re.compile(r"(set|satz|manche|game|[sg])[1-9]|[1-9](st|nd|rd|th)?(set|satz)")
DECIDER = re.compile(r"(match|super)?(tiebreak(er)?|tb)|decider")


def assign_scores(sheet: HeadedTable, first: str, second: str) -> None:
    _assign_totals(sheet, first, second)
    _drop_table_points(sheet, first, second)
    _assign_sets(sheet)
    _assign_game_points(sheet, first, second)


def _assign_totals(sheet: HeadedTable, first: str, second: str) -> None:
    """Scores headed alike, or not at all, belong to the teams in the same order."""
    sides = sorted((first, second), key=sheet.positions.__getitem__)
    lacking = [f"{side}_score" for side in sides if f"{side}_score" not in sheet.positions]
    headed = [at for at, key in enumerate(sheet.keys) if key in ANY_SCORE and not sheet.given(at)]
    headed = [at for at in headed if not sheet.holds(at, has_pair)]
    counts = Counter(sheet.keys[at] for at in headed)
    nameless = [
        at for at in sheet.positions_of("score")[:1] if not (sheet.keys[at] or sheet.given(at))
    ]
    found = [at for at in headed if counts[sheet.keys[at]] == 2][:2]
    if not found and lacking:
        found = [at for at in headed if sheet.holds(at, is_number)]
        anchors = [*found, *(sheet.positions[side] for side in sides)]
        if len(found) > 1:
            found = []
        elif len(found) < len(lacking) and (nameless or "score" not in sheet.positions):
            found = sorted(found + _unheaded_numbers(sheet, anchors))
    if len(found) == len(lacking):
        sheet.positions = {role: at for role, at in sheet.positions.items() if at not in found}
        sheet.positions |= zip(lacking, found, strict=True)
        if nameless:  # Beside two score columns, such an 8-2 is rather a team's record.
            sheet.positions.pop("score", None)
    elif len(found) == 1 and first == "team":
        sheet.positions.setdefault("team_score", found[0])


def _drop_table_points(sheet: HeadedTable, *sides: str) -> None:
    """Points that do not repeat the score beside them are the table's.

    A chess pairing has each player's total so far, even while its Result is empty.
    """
    roles = [f"{side}_score" for side in sides]
    positions = [at for role in roles for at in sheet.positions_of(role) if not sheet.given(at)]
    is_chess = _is_white(sheet, sides[0]) and "result" in sheet.keys
    result = sheet.keys.index("result") if is_chess else sheet.positions.get("score")
    are_points = all(re.search("points|pts", sheet.keys[at]) for at in positions)
    if result is None or len(positions) < 2 or not (is_chess or are_points):
        return
    rows = islice(zip(sheet.column(result), *map(sheet.column, positions), strict=True), _SAMPLE)
    repeats = [
        points <= {*re.findall(r"\d+", cell)} or (is_chess and points in ({"1", "0"}, {"½"}))
        for cell, *cells in rows
        if has_pair(cell) or (is_chess and not _WORD.search(cell))
        for points in [{*map(game_points, cells)}]
    ]
    if 2 * sum(repeats) < len(repeats):
        sheet.positions = {role: at for role, at in sheet.positions.items() if role not in roles}
        if not sheet.holds(result, is_number) and result not in sheet.positions.values():
            sheet.positions["score"] = result


def _is_white(sheet: HeadedTable, first: str) -> bool:
    return sheet.keys[sheet.positions[first]].startswith("white")


def _assign_sets(sheet: HeadedTable) -> None:
    """Set 1, Set 2 and so on, each with a score such as 6-3, are read as one cell."""
    found = [at for at in sheet.unassigned() if _SET.fullmatch(sheet.keys[at])]
    if any(sheet.holds(at, has_pair) for at in found) and "sets" not in sheet.positions:
        found += [at for at in sheet.unassigned() if DECIDER.fullmatch(sheet.keys[at])]
        is_scored = any(role.endswith("score") for role in sheet.positions)
        sheet.give("sets" if is_scored else "score", found)
    elif not any(role.endswith("score") for role in sheet.positions):
        _assign_sets_by_side(sheet)


def _assign_sets_by_side(sheet: HeadedTable) -> None:
    """Team A Game 1, Team B Game 1 and so on."""
    sets: defaultdict[str, dict[str | None, int]] = defaultdict(dict)
    for at in sheet.unassigned():
        if (mark := _SET.search(key := sheet.words[at])) and not sheet.holds(at, has_pair):
            whose = usual_role(re.sub("score|points|pts", "", key.replace(mark[0], "")) + "score")
            sets[mark[0]][whose and whose.role] = at
    sides = [f"{side}_score" for side in sheet.pair or ()]
    if sets and all(each.keys() == set(sides) for each in sets.values()):
        for side in sides:
            sheet.give(side.replace("score", "sets"), [sets[mark][side] for mark in sorted(sets)])


def _assign_game_points(sheet: HeadedTable, first: str, second: str) -> None:
    """One number for a result: the first side's 1, ½ or 0; its 1, 0 or -1; or 1, X or 2."""
    if not sheet.positions.keys().isdisjoint((f"{second}_score", "score", "winner", "won")):
        return
    own = sheet.positions.get(f"{first}_score")
    headed = [at for at in sheet.unassigned() if RESULT_HEADING.search(sheet.keys[at])]
    for at in headed if own is None else [own]:
        values = Counter(map(cache(game_points), sheet.column(at)))
        del values[""]
        is_chess = "½" in values or _is_white(sheet, first)
        scale = ("1", "½", "0") if is_chess else ("1", "0", "-1") if "-1" in values else ()
        if sum(values[points] for points in scale) > USUAL_SHARE * values.total():
            sheet.positions.pop(f"{first}_score", None)
            sheet.positions["points"] = at
        elif own is None and {"x"} <= values.keys() <= {"1", "x", "2"}:
            sheet.positions["winner"] = at


def assign_own_score(sheet: HeadedTable) -> None:
    for at in sheet.unassigned():
        if sheet.keys[at] in ANY_SCORE and sheet.holds(at, is_number):
            sheet.positions.setdefault("team_score", at)


def _unheaded_numbers(sheet: HeadedTable, anchors: Sequence[int]) -> list[int]:
    """The first column is left out: without a heading it numbers the rows."""
    return [
        at
        for at in sheet.unassigned()
        if at and not sheet.keys[at]
        if min(abs(at - anchor) for anchor in anchors) <= 2 and sheet.holds(at, is_number)
    ]
