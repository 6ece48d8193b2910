"""From a row for each player to finishing orders. A game with a fault is held whole."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot import limits
from bot.imports.layouts.named import EXPORT
from bot.imports.readers.cells.date_cells import Dates
from bot.imports.readers.cells.keywords import (
    OutcomeWord,
    Progress,
    ending_of,
    flag_of,
    outcome_word,
    progress_of,
)
from bot.imports.readers.cells.row_result import Result
from bot.imports.readers.cells.score_cells import ABSENT, LAST, place_of, read_amount
from bot.imports.readers.cells.team_cells import LINEUP_MARK
from bot.imports.readers.cells.text import Unreadable, is_nothing, key_of, quoted, read_column
from bot.imports.readers.columns import Columns, UnreadColumn
from bot.imports.readers.games import row_doubts
from bot.imports.readers.games.two_sided import read_details, read_sides
from bot.imports.readers.rows import FileContents, GameRow, Hints, Placing, RowIssue, TeamKey
from bot.words import listed
from storage.records import Home, Score, Winner, winner_of

_SIGNS = {"high_score": -1, "low_score": 1}
"""What a score is multiplied by, so that the best comes first."""
_MOSTLY = 0.9
_OPEN = (Progress.TO_COME, Progress.UNFINISHED)


class _Line(NamedTuple):
    at: int
    side: Any
    """A TeamKey, or why there is none."""
    place: float | Unreadable | None
    score: Score | Unreadable | None
    label: str
    """Of the side that it may share with other players."""


def read_orders(
    columns: Columns, dates: Dates, hints: Hints, contents: FileContents
) -> list[GameRow]:
    scored = next((role for role in (*_SIGNS, "amount") if role in columns), "")
    lines = [
        line
        for line in map(
            _Line,
            range(len(columns)),
            read_sides(columns)[0],
            _places(columns, scored),
            read_column(read_amount, columns[scored]),
            map(key_of, columns["side"]),
        )
        if columns["player"][line.at].strip() and line.place != ABSENT
    ]
    games = _games(lines, columns)
    if "side" in columns and _are_sides(games, has_places="place" in columns or "won" in columns):
        games = list(map(_with_sides_joined, games))
    if (
        scored in ("amount", "high_score")
        and "place" in columns
        and _are_seats(games, hints, contents)
    ):
        cells = {role: column for role, column in columns.cells.items() if role != "place"}
        return read_orders(replace(columns, cells=cells), dates, hints, contents)
    sign = _direction(games, columns, scored, hints, contents)
    statuses = columns["status"]
    if any(len({statuses[line.at] for line in game}) > 1 for game in games):
        # It says how each one finished, as Running and Crash do.
        columns = columns.with_cells(status=[""] * len(columns))
    results: row_doubts.Results = [Result(Winner.FIRST)] * len(columns)
    if "place" in columns:
        columns = replace(columns, unread=[_of_whole_games(each, games) for each in columns.unread])
    row_doubts.hold_for_unread_columns(columns, results, hints, contents)
    details = read_details(columns, dates, results, hints, contents)
    uses = Counter(details["id"][game[0].at] for game in games)
    rows = []
    for game in games:
        at = game[0].at
        number, known = int(columns["row"][at]), {name: of[at] for name, of in details.items()}
        try:
            _check(columns, game, *known.values(), *(results[line.at] for line in game))
            order = _order(game, sign)
        except Unreadable as reason:
            contents.held.append(RowIssue(number, columns.sheet, str(reason)))
            continue
        known |= {"first": order[0].side, "second": order[1].side, "home": Home.UNSTATED}
        known |= {"id": known["id"] if uses[known["id"]] == 1 else None, "box": None}
        result = _result(order)._replace(ending=ending_of(columns["ending"][at]))
        rows.append(GameRow(number, result=result, order=order if len(order) > 2 else (), **known))
    if unread := [line for line in lines if line.place and isinstance(line.score, Unreadable)]:
        numbers = listed(dict.fromkeys(columns["row"][line.at] for line in unread), 5)
        contents.notes.append(f"The place is kept without the score in row {numbers}.")
    return rows


def _places(columns: Columns, scored: str) -> Sequence[float | Unreadable | None]:
    def read(cells: tuple[str, str, str]) -> float | None:
        place, won, score = cells
        word = outcome_word(won)
        if found := place_of(place):
            if found != 1 and (flag_of(won) or word is OutcomeWord.WIN):
                raise Unreadable(f"its winner has the place {quoted(place)}")
            return found
        if not is_nothing(place):
            raise Unreadable(f"the place {quoted(place)} is not a number or DNF")
        if (found := place_of(score)) in (LAST, ABSENT):
            return found
        if "place" in columns or not has_winners:
            return None
        if flag_of(won) or word in (OutcomeWord.WIN, OutcomeWord.TIE):
            return 1
        if word is not OutcomeWord.LOSS and flag_of(won) is None:
            raise Unreadable(f"{quoted(won)} is not a win, a loss or a tie")
        return 2

    has_winners = not all(map(is_nothing, set(columns["won"])))
    return read_column(read, zip(columns["place"], columns["won"], columns[scored], strict=True))


def _games(lines: Sequence[_Line], columns: Columns) -> list[list[_Line]]:
    """Under one date or title, the next game starts where the places or the players start again."""
    grouped: defaultdict[Hashable, list[_Line]] = defaultdict(list)
    keys = list(zip(columns["game"], columns["season"], strict=True))
    if columns.layout != EXPORT.name and "division" in columns:
        keys = list(zip(map("".join, keys), columns["division"], strict=True))
    sizes = Counter(own := [keys[line.at] for line in lines])
    for at, (line, key) in enumerate(zip(lines, own, strict=True)):
        if sizes[key] == 1 and 0 < at < len(lines) - 1 and own[at - 1] == own[at + 1]:
            reason = f"row {columns['row'][line.at]} stands within it, under another game or date"
            line, key = line._replace(side=Unreadable(reason)), own[at - 1]
        grouped[key].append(line)
    games = []
    for group in grouped.values():
        has_id = any(map(str.isdigit, columns["id"][group[0].at]))
        games += _by_first_places(group) or (not has_id and _by_same_players(group)) or [group]
    return sorted(games, key=lambda game: game[0].at)


def _by_first_places(group: list[_Line]) -> list[list[_Line]] | None:
    runs = [[group[0]]]
    for line in group[1:]:
        if line.place == 1 != runs[-1][-1].place:
            runs.append([])
        runs[-1].append(line)
    places = [[line.place for line in run] for run in runs]
    are_whole = len(runs) > 1 and all(run[0] == 1 and 2 in run for run in places)
    return runs if are_whole and not any(line.label for line in group) else None


def _by_same_players(group: list[_Line]) -> list[list[_Line]] | None:
    size = len(players := {line.side for line in group})
    runs = [group[at : at + size] for at in range(0, len(group), size)]
    return (
        runs if size > 1 and all({line.side for line in run} == players for run in runs) else None
    )


def _of_whole_games(column: UnreadColumn, games: Sequence[Sequence[_Line]]) -> UnreadColumn:
    """What befell one player shows in their place."""
    marked = set(column.rows)
    return column._replace(rows=[g[0].at for g in games if all(line.at in marked for line in g)])


def _by_label(game: Sequence[_Line]) -> list[list[_Line]]:
    sides = defaultdict(list)
    for line in game:
        sides[line.label or line.at].append(line)
    return list(sides.values())


def _are_sides(games: Sequence[Sequence[_Line]], *, has_places: bool) -> bool:
    """Partners share a result. A racing team's two drivers do not."""
    shared = [
        len({line.place if has_places else line.score for line in side}) == 1
        for game in games
        for side in _by_label(game)
        if len(side) > 1
    ]
    is_two_sided = not has_places and all(len(_by_label(game)) == 2 for game in games)
    return is_two_sided or 2 * sum(shared) > len(shared)


def _with_sides_joined(game: Sequence[_Line]) -> list[_Line]:
    joined = []
    for first, *others in _by_label(game):
        sides = [line.side for line in (first, *others)]
        side = next((side for side in sides if not isinstance(side, TeamKey)), None)
        if all(isinstance(side, TeamKey) for side in sides):
            side = TeamKey(LINEUP_MARK.join(each.name for each in sides), first.side.division)
        is_shared = all(line.score == first.score for line in others)
        if any(line.place != first.place for line in others) or not (first.place or is_shared):
            side = Unreadable("the players of one side have different results")
        joined.append(first._replace(side=side, score=first.score if is_shared else None))
    return joined


def _winning_ends(games: Sequence[Sequence[_Line]]) -> Counter[int]:
    """In how many games the winner has the score of each of _SIGNS, or with 0 one between."""
    ends: Counter[int] = Counter()
    for game in games:
        scores = [line.score for line in game if isinstance(line.score, int | float)]
        best = {line.score for line in game if line.place == 1}.intersection(scores)
        if len(set(scores)) > 1 and best:
            ends[-1 if best == {max(scores)} else 1 if best == {min(scores)} else 0] += 1
    return ends


def _are_seats(games: Sequence[Sequence[_Line]], hints: Hints, contents: FileContents) -> bool:
    """Position can also be where one sat, and then it has nothing to do with the scores."""
    ends = _winning_ends(games)
    if 4 * ends[0] <= ends.total() or 2 * max(ends[1], ends[-1]) > ends.total():
        return False
    prompt = "The first place often has neither the most points nor the fewest. Which decide?"
    choices = {"The places": "place", "The scores": "score"}
    return row_doubts.remembered("decider", prompt, choices, hints, contents) == "score"


def _direction(
    games: Sequence[Sequence[_Line]],
    columns: Columns,
    scored: str,
    hints: Hints,
    contents: FileContents,
) -> int:
    """One of _SIGNS, or 0 where scores decide nothing. The winners may show it."""
    if scored in _SIGNS and "place" not in columns:
        return _SIGNS[scored]
    winners = _winning_ends(games)
    needs_scores = any(
        any(isinstance(line.score, int | float) for line in game)
        for game in games
        if all(line.place in (None, LAST) for line in game)
    )
    if not needs_scores and "place" in columns:
        return 0
    for sign, count in winners.most_common(1):
        if count >= _MOSTLY * winners.total() or not needs_scores:
            return sign * (count >= _MOSTLY * winners.total())
    if not needs_scores:
        return 0
    lines = [line for line in games[0] if isinstance(line.side, TeamKey)]
    example = listed((f"{line.side.name} {line.score}" for line in lines), 5)
    prompt = f"The first game has {example}. Which number wins?"
    choices = {"The highest number": "high_score", "The lowest number": "low_score"}
    role = row_doubts.remembered("wins", prompt, choices, hints, contents)
    best, other = ("highest", "low") if role == "high_score" else ("lowest", "high")
    contents.notes.append(f'The {best} score wins. If not, add columns:"{other}_score=HEADING".')
    return _SIGNS[role]


def _check(columns: Columns, game: Sequence[_Line], *details: object) -> None:
    for value in (*(value for line in game for value in (line.side, line.place)), *details):
        if isinstance(value, Unreadable):
            raise value
    if any(line.side is None for line in game):
        raise Unreadable("one of its players is still to be decided")
    if len(game) < 2:
        raise Unreadable(f"{quoted(game[0].side.name)} is alone in that game")
    if len(game) > limits.SIDES_A_GAME:
        raise Unreadable(f"it has {len(game):,} sides, and the limit is {limits.SIDES_A_GAME}")
    if not columns["game"][game[0].at].strip():
        raise Unreadable("it does not say which game it belongs to")
    has_result = any(line.place or line.score for line in game)
    for word in (columns[role][game[0].at] for role in ("status", "notes") if role in columns):
        progress = progress_of(word)
        if progress is Progress.CANCELLED or (has_result and progress in _OPEN):
            raise Unreadable(f"it is marked {quoted(word)}")


def _order(game: Sequence[_Line], sign: int) -> tuple[Placing, ...]:
    """Ties share the higher place, and those who did not finish share the last."""
    scores = [None if isinstance(line.score, Unreadable) else line.score for line in game]
    if all(line.place is None and line.score in (None, 0) for line in game):
        return tuple(Placing(line.side) for line in game)
    has_places = any(line.place not in (None, LAST) for line in game)
    keys: list[tuple[Any, Score]] = []
    for line, score in zip(game, scores, strict=True):
        if line.place is None and (has_places or score is None):
            lack = f"{quoted(line.side.name)} has no {'place' if has_places else 'score'}"
            raise line.score if isinstance(line.score, Unreadable) else Unreadable(lack)
        is_ranked = line.place != LAST and line.place != 1 and None not in scores
        keys.append((line.place or 0, sign * (score or 0) if is_ranked or not line.place else 0))
    if has_places and sum(line.place == 1 for line in game) == 0:
        raise Unreadable("none of its players is first, or named as the winner")
    ranked = sorted(keys)
    return tuple(
        Placing(line.side, bisect_left(ranked, key) + 1, score)
        for line, key, score in zip(game, keys, scores, strict=True)
    )


def _result(order: Sequence[Placing]) -> Result:
    first, second, *others = order
    if first.place is None or second.place is None:
        return Result()
    if others:
        return Result(Winner.FIRST)
    scores = (first.score, second.score)
    return Result(winner_of(second.place, first.place), *() if None in scores else scores)
