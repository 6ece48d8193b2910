"""Pairs each team's row with its opponent's, in files that list a game from both sides."""

import datetime as dt
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from bot.imports.readers.cells.row_result import OTHER_WINNER, Result
from bot.imports.readers.cells.team_cells import LINEUP_MARK
from bot.imports.readers.cells.text import key_of, quoted
from bot.imports.readers.games.repeats import MOSTLY, repeat_of
from bot.imports.readers.rows import HOLD, FileContents, GameRow, Hints, RowIssue, TeamKey, TeamRow
from bot.names import fold
from bot.names.similarity import abbreviates
from bot.words import listed
from storage.records import Ending, Home, flipped_box

Frame = Any
"""A pandas table with a line for each row. Its cells are numbers that stand for the values."""

_SAME_GAME = ["day", "id", "team", "opponent", "outcome"]
_SWAPPED = {"team": "opponent", "opponent": "team", "outcome": "mirror", "mirror": "outcome"}
_FEWEST_FOR_PROOF = 4
"""Two names with so many dated scores in common are one team, however they are spelt."""
_NO_DATE = -1
_MOST_SHARING_AN_OUTCOME = 50
"""An outcome that more rows of a day share says nothing of who played whom."""


def merge_mirrors(rows: list[GameRow], hints: Hints, contents: FileContents) -> list[GameRow]:
    """Of each pair the home side's row stays. Every row still has its own team first."""
    if not _may_mirror(rows):
        return rows
    table, names = _table(rows, hints)
    pairs = _pairs(table, _SAME_GAME)
    held: dict[int, str] = {}
    if 2 * len(pairs) < len(rows):
        spellings, held = _other_spellings(table, pairs, rows, names, hints)
        if spellings:
            table["opponent"] = [spellings.get(code, code) for code in table["opponent"].tolist()]
            rows = _respelt(
                rows, {names[a]: names[b] for a, b in spellings.items()}, hints, contents
            )
            pairs = _pairs(table, _SAME_GAME)
        pairs = _standing_pairs(table, pairs, rows, held)
    contents.held += [RowIssue(rows[at].number, rows[at].sheet, held[at]) for at in sorted(held)]
    merged = list(rows)
    for at, other in pairs.items():
        kept, repeat = rows[at], rows[other]
        if repeat.home is Home.FIRST and kept.home is not Home.FIRST:
            kept, repeat = repeat, kept
        merged[at] = _with_mirror(kept, repeat)
        contents.repeats.append(repeat_of(kept, repeat))
    dropped = {*pairs.values(), *held}
    return [row for at, row in enumerate(merged) if at not in dropped]


def _standing_pairs(
    table: Frame, pairs: dict[int, int], rows: Sequence[GameRow], held: dict[int, str]
) -> dict[int, int]:
    """The pairs that stand, in a file where some rows are left over. Adds to `held`."""
    disputes = _pairs(_unpaired(table, pairs), ["day", "id", "team", "opponent"])
    is_dated = all(row.date for row in rows)
    has_homes = any(row.home in (Home.FIRST, Home.SECOND) and row.date for row in rows)
    # An opponent with no rows of its own, such as a club from another league, has no mirror.
    expected = table["opponent"].isin(table["team"]).sum() if is_dated else len(rows)
    is_mirrored = 2 * len(pairs | disputes) >= MOSTLY * expected
    if is_mirrored and (has_homes or len(pairs) >= len(disputes)):
        for at, reason in _disagreements(
            _unpaired(table, pairs | disputes), disputes, rows
        ).items():
            held.setdefault(at, reason)
        return pairs
    # On a ladder, A beating B and B losing to A are two games unless date and score agree.
    is_certain = all(row.id or (row.date and None not in row.result.scores) for row in rows)
    return pairs if has_homes or is_certain else {}


def _disagreements(
    unpaired: Frame, disputes: Mapping[int, int], rows: Sequence[GameRow]
) -> dict[int, str]:
    """Why each row is held that is another's mirror but for one thing."""
    redated = _pairs(unpaired, ["id", "team", "opponent", "outcome"])
    renamed: dict[int, int] = {}
    if not (unpaired := _unpaired(unpaired, redated)).empty:
        keys = ["day", "id", "team", "outcome"]
        dated = unpaired[unpaired["day"] != _NO_DATE].drop_duplicates(keys)
        both = dated.merge(dated.rename(columns=_SWAPPED).drop_duplicates(keys), on=keys)
        renamed = dict(zip(both["at_x"].tolist(), both["at_y"].tolist(), strict=True))
    return {
        at: f"row {rows[other].number} gives the same game another {what}"
        for what, pairs in (("result", disputes), ("date", redated), ("team", renamed))
        for pair in pairs.items()
        for at, other in (pair, pair[::-1])
    }


def _outcome(result: Result) -> Hashable:
    return result.winner, result.first_score, result.second_score


def _mirror(result: Result) -> Hashable:
    return OTHER_WINNER[result.winner], result.second_score, result.first_score


def _may_mirror(rows: Sequence[GameRow]) -> bool:
    """So that one team's log, or a row for each game, does not wait for pandas."""
    seen: set[Hashable] = set()
    for row in rows if any(row.first != rows[0].first for row in rows) else ():
        if not seen.isdisjoint(
            [(row.date, _mirror(row.result)), (row.date, row.second, row.first)]
        ):
            return True
        seen.update([(row.date, _outcome(row.result)), (row.date, row.first, row.second)])
    return False


def _table(rows: Sequence[GameRow], hints: Hints) -> tuple[Frame, dict[int, TeamKey]]:
    """With the name that each team's number stands for."""
    import numpy as np
    import pandas as pd

    codes: dict[Hashable, int] = {}
    names: dict[int, TeamKey] = {}

    def code(value: Hashable) -> int:
        return codes.setdefault(value, len(codes))

    @cache
    def team(side: TeamKey) -> int:
        stored = LINEUP_MARK not in side.name and hints.team_of(side)
        players = frozenset(map(fold, side.name.split(LINEUP_MARK)))
        number = code(("team", stored or (players, fold(side.division))))
        names.setdefault(number, side)
        return number

    def columns(field: str, *reads: Callable[[Any], int]) -> list[Any]:
        """Each distinct value is read once."""
        places, values = pd.factorize(
            np.fromiter(map(attrgetter(field), rows), object, len(rows)), use_na_sentinel=False
        )
        return [np.array([read(value) for value in values])[places] for read in reads]

    table: dict[str, Any] = {"at": np.arange(len(rows)), "id": 0}
    (table["day"],) = columns(
        "date", lambda date: code(date) if isinstance(date, dt.date) else _NO_DATE
    )
    (table["team"],), (table["opponent"],) = columns("first", team), columns("second", team)
    table["outcome"], table["mirror"] = columns(
        "result", lambda result: code(_outcome(result)), lambda result: code(_mirror(result))
    )
    # Ids that never repeat number the rows, and not the games.
    if len(ids := [row.id for row in rows if row.id]) > len(set(ids)):
        (table["id"],) = columns("id", lambda game: code(str(game)))
    return pd.DataFrame(table), names


def _pairs(table: Frame, keys: list[str]) -> dict[int, int]:
    """From each row to the later one that is its mirror. A doubleheader's rows pair in order."""
    if table.empty:
        return {}
    ours = table[table["team"] < table["opponent"]]
    theirs = table[table["team"] > table["opponent"]].rename(columns=_SWAPPED)
    ours, theirs = (
        half.assign(nth=half.groupby(keys, sort=False).cumcount()) for half in (ours, theirs)
    )
    both = ours.merge(theirs, on=[*keys, "nth"])[["at_x", "at_y"]].to_numpy()
    return dict(zip(both.min(axis=1).tolist(), both.max(axis=1).tolist(), strict=True))


def _unpaired(table: Frame, pairs: Mapping[int, int]) -> Frame:
    return table[~table["at"].isin([*pairs, *pairs.values()])]


def _other_spellings(
    table: Frame,
    pairs: Mapping[int, int],
    rows: Sequence[GameRow],
    names: Mapping[int, TeamKey],
    hints: Hints,
) -> tuple[dict[int, int], dict[int, str]]:
    """From each opponent with no rows of its own to the team that mirrors it; and the rows held."""
    sure, unsure = _candidates(_unpaired(table, pairs), set(table["team"]), rows, names)
    # Two teams that the league has are its answer already.
    unsure = {
        a: b for a, b in unsure.items() if not (hints.team_of(names[a]) and hints.team_of(names[b]))
    }
    respelt = table.assign(opponent=table["opponent"].map(lambda c: (sure | unsure).get(c, c)))
    if not unsure or 2 * len(_pairs(respelt, _SAME_GAME)) < MOSTLY * len(table):
        return sure, {}
    alike = listed(
        (f"{quoted(names[a].name)} as {quoted(names[b].name)}" for a, b in unsure.items()), 4
    )
    prompt = f"That file seems to list each game twice, from both sides. Shall I take {alike}?"
    answer = hints.about_rows("mirrors", prompt, {"Yes, count once": "yes", "Other teams": "no"})
    doubts = {
        a: f"{quoted(names[a].name)} may be {quoted(names[b].name)}; spell them alike"
        for a, b in unsure.items()
        if answer == HOLD
    }
    held = {
        at: doubts[code] for at, code in enumerate(table["opponent"].tolist()) if code in doubts
    }
    return sure | unsure if answer == "yes" else sure, held


def _candidates(
    unpaired: Frame, teams: set[int], rows: Sequence[GameRow], names: Mapping[int, TeamKey]
) -> tuple[dict[int, int], dict[int, int]]:
    """Those that the file proves, and those that only fit."""
    keys = ["day", "id", "outcome"]
    strays = unpaired[~unpaired["opponent"].isin(teams)]
    mirrors = unpaired[
        unpaired.groupby(keys)["at"].transform("size") <= _MOST_SHARING_AN_OUTCOME
    ].rename(columns=_SWAPPED)
    both = strays.merge(mirrors, on=keys, suffixes=("", "_there"))
    both = both[both["team"] != both["opponent_there"]]
    games = strays["opponent"].value_counts()
    sure: dict[int, int] = {}
    unsure: dict[int, int] = {}
    is_short_for = cache(lambda one, other: _is_short_for(names[one], names[other]))
    for stray, found in both.groupby("opponent"):
        alike = {
            row.opponent_there
            for row in found.itertuples()
            if is_short_for(stray, row.opponent_there) and is_short_for(row.team, row.team_there)
        }
        fits = found.groupby("opponent_there")["at"].nunique()
        best = fits.index[fits == fits.max()].tolist()
        if len(alike) == 1:
            sure[stray] = alike.pop()
        elif len(best) == 1 and 2 * fits.max() > games[stray]:
            row = rows[found["at"].iloc[0]]
            is_proved = (
                fits.max() >= _FEWEST_FOR_PROOF and row.date and None not in row.result.scores
            )
            # Rows that merely share a day and an outcome, as fixtures do, are no sign.
            is_met = (found["team"] == found["team_there"]).any()
            if is_proved or is_met or (fits.max() > 1 and row.result.winner):
                (sure if is_proved else unsure)[stray] = best[0]
    return sure, unsure


def _is_short_for(one: TeamKey, other: TeamKey) -> bool:
    """As Pine Utd is for Pine United, or the other way round."""
    short, full = sorted((key_of(one.name), key_of(other.name)), key=len)
    return abbreviates(short, full) if short else not full


def _respelt(
    rows: Iterable[GameRow], names: Mapping[TeamKey, TeamKey], hints: Hints, contents: FileContents
) -> list[GameRow]:
    """Under the name that the league knows, or else the team column's. The other is an alias."""
    kept = dict(
        (full, short) if hints.team_of(short) and not hints.team_of(full) else (short, full)
        for short, full in names.items()
    )
    alike = listed((f"{quoted(old.name)} as {quoted(new.name)}" for old, new in kept.items()), 4)
    contents.notes.append(f"The two rows of a game spell names differently. I took {alike}.")
    contents.teams += [
        TeamRow(0, "", new, aliases=(old.name,), listed=False)
        for old, new in kept.items()
        if not hints.team_of(old)
    ]
    return [
        row._replace(first=kept.get(row.first, row.first), second=kept.get(row.second, row.second))
        for row in rows
    ]


def _with_mirror(row: GameRow, mirror: GameRow) -> GameRow:
    """Where the two rows' box scores differ, each team's own row is believed."""
    if row.box and mirror.box and row.box != (theirs := flipped_box(mirror.box)):
        half = len(row.box) // 2
        row = row._replace(box=row.box[:half] + theirs[half:])
    if row.result.ending != mirror.result.ending and row.result.ending in (None, Ending.REGULATION):
        row = row._replace(result=row.result._replace(ending=mirror.result.ending))
    return row
