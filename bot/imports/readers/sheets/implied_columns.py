"""A sheet's columns of games, with those filled in that the sheet only implies."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import filterfalse, repeat

from bot.imports.layouts.named import DateRule
from bot.imports.readers.cells.keywords import UNCLEAR_NOTE, keyword_in, progress_of
from bot.imports.readers.cells.score_cells import game_points, has_pair
from bot.imports.readers.cells.team_cells import (
    LINEUP_MARK,
    Matchup,
    is_bye,
    split_match,
    split_site,
)
from bot.imports.readers.cells.text import is_nothing, key_of, read_column, whole_number
from bot.imports.readers.columns import Columns
from bot.imports.readers.sheets.column_detection import Sheet
from bot.imports.readers.sheets.score_columns import DECIDER
from bot.imports.readers.sheets.sections import from_headings, with_dates_carried
from bot.imports.readers.sheets.unread_columns import unread_columns
from bot.parsing.calendar_rules import MONTHS

Cells = dict[str, Sequence[str]]

_BYE_SCORES = {"1": "1-0", "½": "½-½", "0.5": "½-½", "0": "0-1"}
_SELDOM = 0.05
_SLASH = re.compile(r"(?<![\d/])(\d+) ?/ ?(\d+)(?![\d/])")


def _each(change: Callable[[str], str], cells: Sequence[str]) -> list[str]:
    return list(map(str, read_column(change, cells)))


def role_cells(sheet: Sheet) -> Cells:
    # A publisher's scores keep their order, however its columns have been moved.
    usual = {key: place for place, key in enumerate(sheet.layout.signature.split())}
    order = {role: (usual.get(sheet.keys[at], 0), at) for role, at in sheet.positions.items()}
    cells = {role: _joined(sheet, role) for role in sorted(order, key=order.__getitem__)}
    colours = {"winner": sheet.colours} if sheet.colours else {}
    for role, codes in {**sheet.layout.codes, **colours}.items():
        if role in cells:
            words = {cell: codes.get(key_of(whole_number(cell)), cell) for cell in set(cells[role])}
            cells[role] = [words[cell] for cell in cells[role]]
    _fill_in_dates(cells, sheet)
    return cells


def game_columns(sheet: Sheet, without: Sequence[str] = ()) -> Columns:
    """Leaves out each row that has something in `without`."""
    cells = Columns("", 0, role_cells(sheet)).without(without).cells
    if sheet.may_be_crossed:
        one, two, three, four = map(sheet.column, sheet.may_be_crossed)
        cells["crossed_first"], cells["crossed_second"] = _lineups(one, three), _lineups(two, four)
    matches = cells.pop("match", None)
    if not sheet.pair and cells.keys() >= {"team", "id", "team_score"}:
        cells |= _from_other_rows(cells)
        if matches:
            cells["venue"] = [(split_match(match) or Matchup()).site for match in matches]
    elif not sheet.pair and matches:
        cells |= _from_matches(matches)
    elif sheet.pair == ("team", "opponent"):
        cells |= _from_opponents(cells)
    elif sheet.pair == ("first", "second") and "venue" not in cells:
        cells |= _from_at_signs(cells["first"], cells["second"])
    cells |= from_headings(sheet)
    if (genders := cells.pop("gender", None)) and "home_division" not in cells:
        cells["division"] = list(map(_with_gender, cells.get("division", repeat("")), genders))
    _fill_in_results(cells, sheet)
    cells.pop("place", None)
    columns = Columns(sheet.table.name, sheet.top + 1, cells, sheet.layout.name)
    columns.unread += unread_columns(sheet)
    return columns.without(_repeated_headers(sheet))


def _joined(sheet: Sheet, role: str) -> Sequence[str]:
    """All the columns of a role as one. Of notes, which may name people, only keywords are kept."""
    positions = sheet.positions_of(role)
    if len(positions) > 1 and role in (sheet.pair or ()):
        return _lineups(*map(sheet.column, positions))
    if role.endswith("_sets"):
        return list(map("\t".join, zip(*map(sheet.column, positions), strict=True)))
    parts = []
    for at in positions:
        cells = sheet.column(at)
        if role == "notes":
            cells = _each(keyword_in, cells)
        elif at in sheet.further:
            form = "[{}]" if DECIDER.fullmatch(sheet.keys[at]) else "{}"
            cells = ["" if is_nothing(cell) else form.format(cell) for cell in cells]
        parts.append(cells)
    if len(parts) == 1:
        return parts[0]
    return [" ".join(filter(None, row)) for row in zip(*parts, strict=True)]


def _lineups(*players: Sequence[str]) -> list[str]:
    """Someone who plays alone may stand in both of a side's columns."""
    is_absent = cache(lambda cell: is_nothing(cell) and not key_of(cell).startswith("tb"))
    return [
        LINEUP_MARK.join(dict.fromkeys(filterfalse(is_absent, names)))
        for names in zip(*players, strict=True)
    ]


def _fill_in_results(cells: Cells, sheet: Sheet) -> None:
    if sheet.pair:
        cells |= _from_kicks(cells, sheet.pair)
        if f"{sheet.pair[0]}_sets" in cells:
            sides = _as_written(cells, [cells.pop(f"{side}_sets") for side in sheet.pair])
            cells["score"] = list(map(_sets, *sides))
    if "winner" not in (sheet.pair or ()) and cells.keys() >= {"winner_score", "loser_score"}:
        scores = zip(cells.pop("winner_score"), cells.pop("loser_score"), strict=True)
        cells.setdefault("score", ["-".join(filter(None, score)) for score in scores])
    if "score" in cells and _has_slashes(set(cells["score"])):
        cells["score"] = _each(lambda cell: _SLASH.sub(r"\1-\2", cell), cells["score"])
    if "score" in cells and "second" in cells:
        # Beside a bye, pairing programs give only the player's own point.
        cells["score"] = [
            both if (both := _BYE_SCORES.get(cell.strip(" -"))) and is_bye(rival) else cell
            for cell, rival in zip(cells["score"], cells["second"], strict=True)
        ]
    if points := cells.pop("points", None):
        points = _each(game_points, points)
        words = {"1": "win", "½": "draw", "0": "draw" if "-1" in points else "loss", "-1": "loss"}
        cells["won"] = [words.get(cell, cell) for cell in points]
    played, usual = cells.pop("periods", None), cells.pop("regulation_periods", None)
    if played and usual:
        cells.setdefault("overtime", list(map(_went_on, played, usual)))
    if "status" in cells:
        cells["status"] = _each(_status, cells["status"])
    # With a list of teams beside the games, Played is a column of the standings.
    if "team" in cells and "opponent" not in cells:
        cells.pop("finished", None)


def _as_written(cells: Cells, sides: list[Sequence[str]]) -> list[Sequence[str]]:
    """A score in one cell follows the teams from left to right."""
    return sides[::-1] if Columns("", 0, cells).away_is_left else sides


def _sets(ours: str, theirs: str) -> str:
    """One that was not played may be 0-0."""
    sets = zip(
        map(whole_number, ours.split("\t")), map(whole_number, theirs.split("\t")), strict=False
    )
    played = (each for each in sets if not all(is_nothing(c) or c == "0" for c in each))
    return " ".join(map("-".join, played))


def _has_slashes(scores: set[str]) -> bool:
    """For scores such as 3/1 or 6/3 6/4. Beside 1-0, 1/2 is a half."""
    return not any(map(has_pair, scores)) and any(_SLASH.search(s) for s in scores - {"1/2"})


def _went_on(played: str, usual: str) -> str:
    counts = [whole_number(cell) for cell in (played, usual)]
    return "yes" if all(map(str.isdecimal, counts)) and float(counts[0]) > float(counts[1]) else ""


def _status(cell: str) -> str:
    keyword = "" if progress_of(cell) else keyword_in(cell)
    return cell if keyword in ("", UNCLEAR_NOTE) else keyword


def _fill_in_dates(cells: Cells, sheet: Sheet) -> None:
    parts = [cells.pop(part) for part in ("month", "day") if part in cells]
    if len(parts) == 2 and "date" not in cells:
        dates = zip(cells.pop("year", [""] * len(sheet.body)), *parts, strict=True)
        cells["date"] = [_date(*map(whole_number, date)) for date in dates]
    elif sheet.pair and "date" in cells:
        cells["date"] = with_dates_carried(cells["date"], cells[sheet.pair[0]])
    if sheet.layout.dates is DateRule.LOCAL_CLOCK and "date" in cells:
        cells["date"] = _each(lambda cell: re.sub(r"(?<=\d)Z$", "", cell), cells["date"])


def _date(year: str, month: str, day: str) -> str:
    if month.isdecimal() and len(month) < 3 and 1 <= int(month) <= len(MONTHS):
        month = MONTHS[int(month) - 1]
    return f"{month} {day} {year}".strip()


def _with_gender(division: str, gender: str) -> str:
    """A club's boys and girls are two teams."""
    return division if key_of(gender) in key_of(division) else f"{division} {gender}".strip()


def _from_at_signs(first: Sequence[str], second: Sequence[str]) -> Cells:
    """Massey marks the home team as @Otters. On a ladder, @ana is a name."""
    names = {*first, *second}
    if not any(name.startswith("@") and name[1:].strip() in names for name in names):
        return {}
    marks = [(a.startswith("@"), b.startswith("@")) for a, b in zip(first, second, strict=True)]
    if (True, True) in marks:
        return {}
    return {
        "first": [name.removeprefix("@") for name in first],
        "second": [name.removeprefix("@") for name in second],
        "venue": [
            name and ("home" if ours else "away" if theirs else "neutral")
            for name, (ours, theirs) in zip(first, marks, strict=True)
        ],
    }


def _from_kicks(cells: Cells, pair: Sequence[str]) -> Cells:
    """Penalties are a shootout's, unless decided games often have them too: those count fouls."""
    kicks = [cells.pop(f"{side}_kicks", None) for side in pair]
    scores = [cells.get(f"{side}_score") for side in pair]
    if not (kicks[0] and kicks[1]):
        return {}
    taken = [ours != theirs for ours, theirs in zip(kicks[0], kicks[1], strict=True)]
    if scores[0] and scores[1]:
        decided = [t for t, a, b in zip(taken, scores[0], scores[1], strict=True) if a != b]
        if sum(decided) > _SELDOM * len(decided):
            return {}
    left, right = _as_written(cells, [kicks[0], kicks[1]])
    return {
        "penalties": [
            f"{whole_number(a)}-{whole_number(b)}" if a != b else ""
            for a, b in zip(left, right, strict=True)
        ]
    }


def _other_rows(ids: Sequence[str]) -> list[int | None]:
    """For each row, the one other row that has its game's id."""
    rows = defaultdict(list)
    for at, game in enumerate(ids):
        rows[game].append(at)
    return [sum(rows[game]) - at if len(rows[game]) == 2 else None for at, game in enumerate(ids)]


def _from_other_rows(cells: Cells) -> Cells:
    """What a row does not say of the opponent is in the other row with the same id."""
    others = _other_rows(cells["id"])
    theirs = {role.replace("team", "opponent"): column for role, column in cells.items()}
    return {
        role: ["" if at is None else column[at] for at in others]
        for role, column in theirs.items()
        if role not in cells
    }


def _from_opponents(cells: Cells) -> Cells:
    derived = _from_other_rows(cells) if "id" in cells else {}
    opponents = cells["opponent"]
    if not any(team.startswith("@") for team in set(cells["team"])):
        # Only on a ladder is @ana a name.
        opponents = _each(lambda cell: re.sub("^@", "@ ", cell), opponents)
    if "venue" not in cells and any(split_site(cell).site for cell in set(opponents)):
        derived["venue"] = _each(lambda cell: split_site(cell).site, opponents)
        derived["opponent"] = _each(lambda cell: split_site(cell).second, opponents)
    return derived


def _from_matches(matches: Sequence[str]) -> Cells:
    first, words, second = zip(
        *(split_match(cell) or Matchup(cell) for cell in matches), strict=True
    )
    return {"first": first, "venue": words, "second": second}


def _repeated_headers(sheet: Sheet) -> list[bool]:
    """Long tables and joined files repeat their header."""
    positions = [sheet.positions[side] for side in sheet.pair or ()]
    header = sheet.table.rows[sheet.top - 1] if sheet.top else ()
    names = tuple(header[at] for at in positions if at < len(header))
    if len(names) < 2 or names[0] not in sheet.column(positions[0]):
        return []
    return [row == names for row in zip(*map(sheet.column, positions), strict=True)]
