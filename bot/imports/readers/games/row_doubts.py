"""What a sheet leaves in doubt about some of its rows: asked, or else those rows are held."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from bot.imports.readers.cells.keywords import progress_of, special_ending
from bot.imports.readers.cells.row_result import Result
from bot.imports.readers.cells.text import (
    Unreadable,
    is_nothing,
    key_of,
    quoted,
    tidy,
    whole_number,
)
from bot.imports.readers.columns import Columns
from bot.imports.readers.rows import HOLD, FileContents, Hints, TeamKey, TeamRow
from bot.words import listed
from storage.records import Ending, Winner

Results = list[Result | Unreadable]
SideColumns = Sequence[list[TeamKey | Unreadable | None]]
"""The first sides of all rows, and the second sides."""

_MOST_STATUSES = 3
_MOST_NAMES = 5
_GOALLESS_RUN = 4
_REMARK = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]")
_REMARK_WORDS = re.compile(r"^[a-z]{3}|(?i:pending|withdr|guest|\bsub\b|\bdq\b|\bnew\b$)")


def _is_agreed(key: str, prompt: str, label: str, hints: Hints, contents: FileContents) -> bool:
    """The league keeps a yes, so that next week's file asks nothing."""
    if key not in hints.agreed:
        if hints.about_rows(key, prompt, {label: "yes"}) == HOLD:
            return False
        contents.agreed.append(key)
    return True


def remembered(
    key: str, prompt: str, choices: Mapping[str, str], hints: Hints, contents: FileContents
) -> str:
    """The answer to a question about a whole file, which the league is asked only once."""
    answer = next((each for each in choices.values() if f"{key}:{each}" in hints.agreed), None)
    if answer is None:
        answer = hints.answers.choose(key, prompt, choices)
        contents.agreed.append(f"{key}:{answer}")
    return answer


def with_statuses_settled(columns: Columns, hints: Hints, contents: FileContents) -> Columns:
    """A word that is not known is final only if the sender says so."""
    if "status" not in columns:
        return columns
    statuses = columns["status"]
    unknown = {cell for cell in set(statuses) if not is_nothing(cell) and not progress_of(cell)}
    scores = [cells for role, cells in columns.cells.items() if role.endswith(("score", "winner"))]
    scored = Counter(
        status
        for status, *cells in (zip(statuses, *scores, strict=True) if unknown else ())
        if status in unknown and any(cell.strip("0-: ") and not is_nothing(cell) for cell in cells)
    )
    final = set()
    for status, _ in scored.most_common(_MOST_STATUSES):
        prompt = f"Some games have a result and the status {quoted(status)}. Are they finished?"
        if _is_agreed(f"status:{key_of(status)[:30]}", prompt, "They are final", hints, contents):
            final.add(status)
    return columns.with_cells(status=["final" if cell in final else cell for cell in statuses])


def with_partners_settled(columns: Columns, hints: Hints, contents: FileContents) -> Columns:
    """Of Player 1 to Player 4, either the second or the third can be the first one's partner."""
    if "crossed_first" not in columns:
        return columns
    choices = {"1 and 2 against 3 and 4": "beside", "1 and 3 against 2 and 4": "crossed"}
    prompt = "That file has four players a game. Who played together?"
    if remembered("partners", prompt, choices, hints, contents) == "beside":
        return columns
    return columns.with_cells(**{side: columns[f"crossed_{side}"] for side in columns.pair})


def settle_goalless(
    columns: Columns, results: Results, hints: Hints, contents: FileContents
) -> None:
    """Programs fill the games to come with 0-0, which shows where there is a run of it."""
    if not {"status", "finished", "result", "ending"}.isdisjoint(columns.cells):
        return
    blank = Result(Winner.TIE, 0, 0)
    if results.count(blank) < _GOALLESS_RUN:
        return
    played = [at for at, each in enumerate(results) if isinstance(each, Result) and each.winner]
    winners, least = columns["winner"], _GOALLESS_RUN
    rows = [at for at in played if results[at] == blank and not winners[at].strip()]
    if rows == played:
        answer = "fixtures"
        contents.notes.append("Every score is 0-0, so I took the games as fixtures.")
    elif len(rows) >= least and (rows[-least:] == played[-least:] or 2 * len(rows) > len(played)):
        numbers = listed((str(columns.top + at) for at in rows), 5)
        prompt = f"Rows {numbers} have 0-0. Are those ties, or games still to be played?"
        choices = {"Not played": "fixtures", "Ties": "ties"}
        answer = hints.about_rows("goalless", prompt, choices)
    else:
        return
    held = Unreadable("so many have 0-0 that they may be unplayed; clear it, or give each a status")
    for at in rows if answer != "ties" else ():
        results[at] = held if answer == HOLD else Result()


def hold_for_unread_columns(
    columns: Columns, results: Results, hints: Hints, contents: FileContents
) -> None:
    for column in columns.unread:
        marked = {at: result for at in column.rows if isinstance(result := results[at], Result)}
        if column.if_level and any(r.winner not in (None, Winner.TIE) for r in marked.values()):
            continue
        # A row that is read as cancelled, or with an ending, has told its story elsewhere.
        rows = [
            at
            for at, result in marked.items()
            if not result.cancelled and result.ending in (None, Ending.REGULATION)
            if (result.winner or not column.if_level) and columns[columns.sides[0]][at]
        ]
        if not rows:
            continue
        numbers = listed((str(columns.top + at) for at in rows), 5)
        doubt = f"column {column.number}, {column.name}, which may bear on the result"
        remedy = f'columns:"ignore={column.number}"'
        prompt = f"I cannot read {doubt} in row {numbers}. Does it change nothing?"
        key = f"column:{column.number}:{key_of(column.name)}"
        if not _is_agreed(key, prompt, "Ignore it", hints, contents):
            for at in rows:
                results[at] = Unreadable(f"I cannot read {doubt}; if it does not, add {remedy}")


def settle_names(
    columns: Columns, sides: SideColumns, hints: Hints, contents: FileContents
) -> None:
    """Replaces each side that is in doubt with what the sender says, or with why it is held."""
    if all(f"{side}_id" in columns for side in columns.pair):
        _settle_namesakes([columns[f"{side}_id"] for side in columns.pair], sides, hints, contents)
    teams = sorted(side for side in {*sides[0], *sides[1]} if isinstance(side, TeamKey))
    if changes := _remarks(teams, sides, hints, contents):
        for column in sides:
            column[:] = [changes.get(side, side) for side in column]


def _alias(team: TeamKey, other: TeamKey) -> TeamRow:
    """Keeps the answer, so that next week's file asks nothing."""
    return TeamRow(0, "", team, aliases=(other.name,), listed=False)


def _settle_namesakes(
    ids: Sequence[Sequence[str]], sides: SideColumns, hints: Hints, contents: FileContents
) -> None:
    """Of two with one name, the one with the higher id has it added: Sam Reed (104)."""
    codes = defaultdict(set)
    for column, cells in zip(sides, ids, strict=True):
        for side, cell in set(zip(column, cells, strict=True)):
            if isinstance(side, TeamKey) and not is_nothing(cell):
                codes[side].add(_code(cell))
    shared = [side for side in sorted(codes) if len(codes[side]) > 1]
    if len(shared) > max(len(codes) // 4, 2):
        # These number a tournament's entries, and not people.
        return
    labelled = {
        (s, code): TeamKey(f"{s.name} ({code})", s.division) for s in codes for code in codes[s]
    }
    changes: dict[object, TeamKey | Unreadable] = {
        key: team for key, team in labelled.items() if hints.team_of(team)
    }
    for place, side in enumerate(shared):
        first, *others = sorted(codes[side], key=lambda code: (len(code), code))
        if not (new := [(side, code) for code in others if (side, code) not in changes]):
            continue
        doubt = f"{quoted(side.name)} has the ids {listed(map(quoted, (first, *others)), 4)}"
        choices = {"The same": "same", "Different": "different"}
        prompt = f"{doubt}. Are they the same, or different ones that share a name?"
        is_asked = place < _MOST_NAMES
        answer = hints.about_rows(f"ids:{place}", prompt, choices) if is_asked else HOLD
        if answer == "same":
            contents.teams += [_alias(side, labelled[key]) for key in new]
        elif answer == "different":
            changes |= {key: labelled[key] for key in new}
        else:
            reason = Unreadable(f"{doubt}; give each a name of its own, or one id")
            changes |= {(side, code): reason for code in codes[side]}
    for column, cells in zip(sides, ids, strict=True) if changes else ():
        column[:] = [changes.get((s, _code(c)), s) for s, c in zip(column, cells, strict=True)]


def _code(cell: str) -> str:
    return whole_number(tidy(cell))[:20]


def _remarks(
    teams: Collection[TeamKey], sides: SideColumns, hints: Hints, contents: FileContents
) -> dict[object, TeamKey | Unreadable]:
    """Zorro (invitation pending) may be Zorro. Miami (OH) is plainly not Miami."""
    changes: dict[object, TeamKey | Unreadable] = {}
    marked = {
        team: match
        for team in teams
        if team.name[-1] in ")]" and (match := _REMARK.fullmatch(team.name))
    }
    present = set(teams)
    bare = {}
    for team, match in marked.items():
        plain = team._replace(name=match[1])
        if not (plain in present or hints.team_of(plain)) or hints.team_of(team):
            continue
        if special_ending(match[2]) and (len(match[2]) > 2 or match[2] in ("OT", "SO", "FF")):
            changes[team] = Unreadable(
                f"{quoted(team.name)} has an ending in it; give that a column"
            )
        elif _REMARK_WORDS.search(match[2]) and {team, plain} not in map(
            set, zip(*sides, strict=True)
        ):
            bare[team] = plain
    if not bare:
        return changes
    alike = listed((f"{quoted(team.name)} as {quoted(bare[team].name)}" for team in bare), 4)
    choices = {"The same": "same", "Different": "different"}
    answer = hints.about_rows("remarks", f"Shall I take {alike}?", choices)
    for team, plain in bare.items():
        if answer == "same":
            changes[team] = plain
            contents.teams.append(_alias(plain, team))
        elif answer == HOLD:
            doubt = f"{quoted(team.name)} may be {quoted(plain.name)}"
            changes[team] = Unreadable(f"{doubt}; spell them alike, or add it with /teams add")
    return changes
