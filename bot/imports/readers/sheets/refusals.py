"""Refuses a sheet whose teams or scores are not found, and suggests the `columns:` to name."""

import re
from collections.abc import Callable
from itertools import combinations
from operator import eq

from bot.errors import Refusal
from bot.imports.readers.cells.date_cells import looks_like_date
from bot.imports.readers.cells.score_cells import has_pair, place_of
from bot.imports.readers.cells.text import quoted, tidy
from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.headings import PAIRS, SIDES
from bot.imports.readers.sheets.column_detection import Sheet, looks_like_name
from bot.imports.readers.sheets.headed_table import IGNORED, NamedColumns
from bot.imports.readers.sheets.header import by_numbers, first_filled_row, has_values
from bot.imports.readers.sheets.score_columns import RESULT_HEADING
from bot.words import listed

_HOW = (
    'Name them by heading or number, and I will remember: /import FILE columns:"{}". '
    "The sides can be first and second, home and away, or winner and loser, once for each partner. "
    "With a row for each player, use game, player and place or score."
)
_SHOWN_COLUMNS = 14
_WIDEST = 200
_SIDE_ID = re.compile(r"(team|home|away|player|winner|loser)\d?id$")
_SCORE = re.compile(r"\s*-?\d+([.,]\d\d?)?\s*")
_MORE_PLAYERS = re.compile(
    r"(player|team)[3c](name)?|(winner|loser|opponent)2|.*(partner|teammate)[12]?(name)?"
)
_RESULT_ROLES = ("score", "sets", "result", "winner", "loser", "won", "points")
_NOT_TOTALS = re.compile(r"rank|seed|elo|rating|odds|half|^ht|set|period|behind|tries|shots|games")
_NOT_SCORES = re.compile(r"id$|number|^no$|week|round|rink|field|court|pitch|year|time|att|day")


def column_list(table: Grid) -> str:
    row = first_filled_row(table)
    cells = [f"{at} {quoted(cell)}" for at, cell in enumerate(row[:_WIDEST], 1) if tidy(cell)]
    return listed(cells, _SHOWN_COLUMNS)


def no_teams(table: Grid, found: Sheet | None) -> Refusal:
    """Says what a file lacks, when no two columns name a game's teams."""
    sheet = found or by_numbers(table, {})
    side = next((side for side in SIDES if side in sheet.positions), None)
    ids = [at for at, key in enumerate(sheet.keys) if _SIDE_ID.search(key)]
    ids = ids or [at for role, at in sheet.positions.items() if role.endswith("_id")]
    if len(ids) > 1 and not side:
        names = listed(quoted(sheet.headings[at]) for at in ids)
        seasons = len(
            {cell for at in sheet.positions_of("season") for cell in sheet.column(at) if cell}
        )
        lacks = [f"That file has no team names, only ids ({names})."]
        if not _holding(sheet, looks_like_date):
            lacks.append("It has no dates.")
        if seasons > 1:
            lacks.append(f"It spans {seasons} seasons.")
        return Refusal(" ".join(lacks) + " Add the teams' names, with dates, for one season.")
    if not (named := _likely_sides(sheet)) and (named := _likely_order(sheet)):
        lead = "That file looks like finishing orders, but I am not sure of its columns."
    elif side:
        missing = next(other for pair in PAIRS if side in pair for other in pair if other != side)
        heading = quoted(sheet.headings[sheet.positions[side]])
        lead = f"I found {heading}, but no {missing} column for the other team."
        if missing == "team":
            lead += " If these are one team's games, add a Team column with its name."
    else:
        lead = "I cannot tell which columns hold the two teams."
        if has_values(first_filled_row(table)):
            lead = f"That file has no header row, so {lead}"
    how = _written(named) or "date=N, first=N, first_score=N, second=N, second_score=N"
    return Refusal(f"{lead} The columns are {column_list(table)}. {_HOW.format(how)}")


def _written(named: NamedColumns) -> str:
    """As columns: takes them."""
    return ", ".join(f"{role}={key.lstrip('#')}" for key, role in named.items())


def _holding(sheet: Sheet, test: Callable[[str], object]) -> list[int]:
    return [at for at in range(len(sheet.keys))[:_SHOWN_COLUMNS] if sheet.holds(at, test)]


def _likely_sides(sheet: Sheet) -> NamedColumns:
    """The first two columns that share their names, with no third, but not within a row."""
    pairs = [
        (left, right)
        for left, right in combinations(_holding(sheet, looks_like_name), 2)
        if {*sheet.sample(left)} & {*sheet.sample(right)} - {""}
        if 5 * sum(map(eq, sheet.column(left), sheet.column(right))) < len(sheet.body)
    ]
    if not pairs or any(at in pairs[0] for other in pairs[1:] for at in other):
        return {}
    named = {f"#{at + 1}": side for at, side in zip(pairs[0], PAIRS[1], strict=True)}
    return named | (_likely_scores(Sheet(sheet.table, sheet.top, sheet.headings, named)) or {})


def _likely_order(sheet: Sheet) -> NamedColumns:
    """A column that counts up from 1 again and again, or that is headed as the place."""
    names = _holding(sheet, looks_like_name)
    for at in _holding(sheet, place_of) if names else ():
        places = list(map(place_of, sheet.column(at)[:_WIDEST]))
        if places[:3] == [1, 2, 3] and (places.count(1) > 1 or sheet.positions.get("place") == at):
            player = max(names, key=lambda at: (len({*sheet.column(at)}), "last" in sheet.keys[at]))
            return {f"#{player + 1}": "player", f"#{at + 1}": "place"}
    return {}


def unread_dates(sheet: Sheet) -> list[str]:
    """A note, where the games would be saved undated though some column has dates."""
    if "date" in sheet.positions:
        return []
    found = [at for at in sheet.unassigned() if sheet.holds(at, looks_like_date)]
    names = listed((f"{at + 1} {quoted(sheet.headings[at])}" for at in found), 4, "or")
    note = f'The games have no dates. If column {names} holds them, name it: columns:"date=N".'
    return [note] if found else []


def check_one_table(sheet: Sheet) -> None:
    """Refuses a sheet of which only the left part would be read."""
    twins = [
        next((at for at in sheet.unassigned() if _is_twin(sheet, at, sheet.positions[side])), None)
        for side in sheet.pair or ()
    ]
    if len(twins) == 2 and twins[0] and twins[1]:
        raise Refusal(
            f"There are tables side by side: {quoted(sheet.headings[twins[0]])} is also in column "
            f"{twins[0] + 1}. Put them under one another, or on a sheet each."
        )


def _is_twin(sheet: Sheet, at: int, place: int) -> bool:
    """Headed like a column of names, and holding names that are not just the same again."""
    if not sheet.keys[at] or sheet.keys[at] != sheet.keys[place]:
        return False
    return sheet.holds(at, looks_like_name) and sheet.column(at) != sheet.column(place)


def check_sides(sheet: Sheet) -> None:
    """Refuses a sheet that only seems to have a column of names for each of two sides."""
    for at in sheet.unassigned():
        if _MORE_PLAYERS.fullmatch(sheet.keys[at]) and sheet.sample(at) not in ([], [""]):
            raise Refusal(
                f"I cannot tell on which side {quoted(sheet.headings[at])} plays. For line-ups, "
                'name every column, as in columns:"first=2, first=3, second=4, second=5". '
                "For a finishing order, head the columns 1st, 2nd and 3rd."
            )


def check_scores(sheet: Sheet) -> None:
    """Refuses a sheet whose games would pass for fixtures because its scores were not found."""
    if (scores := _likely_scores(sheet)) is None:
        return
    lacking = _lacking_scores(sheet)
    given = {f"#{at + 1}": role for at in range(len(sheet.keys)) if (role := sheet.given(at))}
    how = [_written(given | scores), *(f"{role}=N" for role in lacking if not scores)]
    lead = f"I found one side's score, but no {lacking[0]} column."
    more = ""
    if len(lacking) > 1:
        lead = "I cannot tell which columns hold the scores."
        side = (sheet.pair or PAIRS[1])[0]
        won = f" Or won=N names a column of 1 if the {side} side won, and 0 if it lost."
        ignored = _written(given | {f"#{at + 1}": IGNORED for at in _unread(sheet)})
        more = f'{"" if scores else won} If it is only a schedule, use columns:"{ignored}".'
    raise Refusal(
        f"{lead} The columns are {column_list(sheet.table)}. Name the final result, as in "
        f'/import FILE columns:"{", ".join(filter(None, how))}".{more}'
    )


def _lacking_scores(sheet: Sheet) -> list[str]:
    """From left to right. Where one cell has both teams, they are the first and the second."""
    sides = sorted(sheet.pair, key=sheet.positions.__getitem__) if sheet.pair else PAIRS[1]
    return [role for side in sides if (role := f"{side}_score") not in sheet.positions]


def _unread(sheet: Sheet) -> list[int]:
    """The columns that may hold results."""
    return [
        at
        for at in sheet.unassigned()[:_WIDEST]
        if at and not _NOT_SCORES.search(sheet.keys[at])
        if sheet.holds(at, _SCORE.fullmatch) or sheet.holds(at, has_pair) or _is_winner(sheet, at)
    ]


def _likely_scores(sheet: Sheet) -> dict[str, str] | None:
    """None if no result is missed. Columns are suggested only where no others could be meant."""
    lacking = _lacking_scores(sheet)
    if not lacking or sheet.positions.keys() >= {"team", "id", "team_score"}:
        return None
    if len(lacking) == 1:
        return {}
    if any(role in _RESULT_ROLES or role.endswith("_sets") for role in sheet.positions):
        return None
    winners = [at for at in _unread(sheet) if _is_winner(sheet, at)]
    pairs = [at for at in _unread(sheet) if sheet.holds(at, has_pair)]
    numbers = [at for at in _unread(sheet) if at not in (*winners, *pairs)]
    is_headed = any(RESULT_HEADING.search(sheet.keys[at]) for at in numbers)
    if len(winners or pairs) == 1:
        return {f"#{(winners or pairs)[0] + 1}": "winner" if winners else "score"}
    are_zeros = all(set(sheet.sample(at)) <= {"0", ""} for at in numbers)
    if not (pairs or winners) and (are_zeros or not (is_headed or len(numbers) > 1)):
        return None
    # Two sides' scores, and not ratings, or the sets and games of one side.
    is_long = any(len(cell) > 3 for at in numbers for cell in sheet.sample(at))
    is_part = any(_NOT_TOTALS.search(sheet.keys[at]) for at in numbers)
    if len(numbers) == 2 and not (pairs or is_headed or is_long or is_part):
        return {f"#{at + 1}": role for at, role in zip(numbers, lacking, strict=True)}
    return {}


def _is_winner(sheet: Sheet, at: int) -> bool:
    """Now the one side and now the other, as a column of winners does."""
    sides = [sheet.column(sheet.positions[side]) for side in sheet.pair or ()]
    cells = sheet.column(at)
    if not sides or cells in sides or not any(cells):
        return False
    return all(cell in ("", *names) for cell, *names in zip(cells, *sides, strict=True))
