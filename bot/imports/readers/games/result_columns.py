"""Works out each game's result from all the columns that bear on it, which have to agree."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import repeat

from bot.imports.layouts.named import CHESS, WINNER_OR_TIE
from bot.imports.readers.cells.keywords import (
    DOUBLE_FORFEIT,
    OutcomeWord,
    Progress,
    ending_of,
    flag_of,
    outcome_of,
    outcome_word,
    progress_of,
    read_flag,
    says_postponed,
    special_ending,
)
from bot.imports.readers.cells.row_result import BOTH_FORFEITED, Result
from bot.imports.readers.cells.score_cells import (
    ScoreCell,
    colons_are_scores,
    has_half_point,
    read_number,
    read_one_cell,
    read_two_cells,
)
from bot.imports.readers.cells.team_cells import LINEUP_MARK
from bot.imports.readers.cells.text import (
    Unreadable,
    is_nothing,
    key_of,
    plain,
    quoted,
    read_column,
)
from bot.imports.readers.columns import Columns
from storage.records import Ending, Winner, winner_of

_ROLES = (
    *("score", "extra_time", "penalties", "sets", "result", "tie"),
    *("ending", "overtime", "shootout", "forfeit", "status", "finished", "notes"),
)
_WEIGHT = (None, Ending.REGULATION, Ending.OT, Ending.SO, Ending.FORFEIT)
_SPECIAL = (Ending.OT, Ending.SO, Ending.FORFEIT)
_QUICK_DIGITS = 5
_NO_TICK = "none"
_SURELY_PLAYED = re.compile("final|finished|completed|^(played|ft)$")
_BEATEN_BY: dict[object, str] = {OutcomeWord.HOME: "second", OutcomeWord.AWAY: "first"}
_WINNERS = {
    OutcomeWord.HOME: Winner.FIRST,
    OutcomeWord.AWAY: Winner.SECOND,
    OutcomeWord.TIE: Winner.TIE,
}


def read_results(columns: Columns) -> list[Result | Unreadable]:
    first, second = columns.pair
    cells = {role: columns[role] for role in _ROLES if role in columns}
    scores = columns[f"{first}_score"], columns[f"{second}_score"]
    named = "winner" if "winner" in columns else "loser"
    if first != "winner" and named in columns:
        winners = list(map(_named_side, columns[named], columns[first], columns[second]))
        places = {"1": "first", "2": "second"} if "2" in winners or "0" not in winners else {}
        if first == "first" and {"H", "h"}.isdisjoint(winners):
            places |= {"A": "first", "a": "first", "B": "second", "b": "second"}
        cells["winner"] = [places.get(winner, winner) for winner in winners]
        if named == "loser":
            words = {cell: outcome_word(cell) for cell in set(cells["winner"])}
            cells["winner"] = [_BEATEN_BY.get(words[cell], cell) for cell in cells["winner"]]
    for role, own, other in (("won", "first", "second"), ("lost", "second", "first")):
        if first != "winner" and role in columns:
            cells[role] = _as_winners(columns[role], own, other)
    if first == "home" and ("score" in cells or "result" in cells):
        cells["owner"] = _owners(columns)
    reader = _Reader(columns, tuple(cells))
    return read_column(reader.read, zip(*scores, *cells.values(), strict=True))


def _named_side(winner: str, first: str, second: str) -> str:
    """The winner as "first" or "second", if it is given by name or by a part of only one name."""
    if winner in (first, second):
        return "first" if winner == first else "second"
    key, names = key_of(winner), (key_of(first), key_of(second))
    fits = [key == name for name in names]
    if not any(fits) and LINEUP_MARK in first + second:
        named = set(map(key_of, re.split("[&/+,]| and ", winner)))
        fits = [named <= set(map(key_of, side.split(LINEUP_MARK))) for side in (first, second)]
    if not any(fits) and len(key) > 2 and not outcome_of(winner):
        fits = [key in name for name in names]
    return winner if fits[0] == fits[1] else "first" if fits[0] else "second"


def _as_winners(cells: Sequence[str], own: str, other: str) -> list[str]:
    """From one side's ticks, or its W and L. No tick is a loss only if nothing else tells."""
    are_ticks = all(flag_of(cell) is not None for cell in set(cells))
    sides = {OutcomeWord.WIN: own, OutcomeWord.LOSS: other, OutcomeWord.TIE: "tie"}
    words = {}
    for cell in set(cells):
        if are_ticks:
            words[cell] = "" if is_nothing(cell) else own if flag_of(cell) else _NO_TICK
        elif (found := outcome_of(cell)) and found.word in sides:
            words[cell] = f"{found.ending or ''} {sides[found.word]}"
    return [words.get(cell, cell) for cell in cells]


def _owners(columns: Columns) -> list[str]:
    """Whom a W or L is about: the one team that is in every game, or else the one on the left."""
    games = [pair for pair in zip(columns["home"], columns["away"], strict=True) if all(pair)]
    counts = Counter(name for pair in games for name in pair)
    everywhere = [name for name, count in counts.items() if count == len(games)]
    if len(everywhere) != 1:
        return ["away" if columns.away_is_left else "home"] * len(columns)
    return ["home" if name == everywhere[0] else "away" for name in columns["home"]]


def _is_chess(columns: Columns) -> bool:
    """Games for one point, in which 0-0 is no draw."""
    roles = [role for role in ("score", f"{columns.pair[0]}_score") if role in columns]
    cells = {cell for role in roles for cell in set(columns[role])}
    others = [cell for cell in cells if not has_half_point(cell)]
    is_marked = columns.layout == CHESS.name or len(others) < len(cells)
    return is_marked and not any(re.search(r"[2-9]|\d\d", cell) for cell in others)


def _has_negatives(columns: Columns) -> bool:
    """Many programs write -1 for a game that is not played, or for a side that is struck out."""
    cells = {cell for side in columns.pair for cell in set(columns[f"{side}_score"])}
    return any(re.fullmatch(r"-(?!(1|99+)(\.0)?$)[\d.,]+", plain(cell)) for cell in cells)


class _Reader:
    def __init__(self, columns: Columns, roles: Sequence[str]) -> None:
        self.roles = roles
        self.lists_winners = columns.pair[0] == "winner"
        self.is_log = columns.pair[0] == "team"
        self.lists_ties = columns.layout == WINNER_OR_TIE.name
        self.lists_fixtures = "winner_score" in columns and "venue" in columns
        self.away_is_left = columns.away_is_left
        self.is_chess = _is_chess(columns)
        self.has_negatives = _has_negatives(columns)
        self.usual_ending = Ending.REGULATION if {"ending", "overtime"} & set(roles) else None
        self.one_cell = cache(partial(read_one_cell, colons=colons_are_scores(columns["score"])))
        self.may_turn = "score" in columns and self._ignores_the_sides_order(columns)

    def _ignores_the_sides_order(self, columns: Columns) -> bool:
        """Whether the column's scores are written so throughout. One such cell is a slip."""
        winners: Counter[Winner | None] = Counter()
        for cell, count in Counter(columns["score"]).items():
            with suppress(Unreadable):
                winners[self.one_cell(cell).result.winner] += count
        high, low = winners[Winner.FIRST], winners[Winner.SECOND]
        if self.lists_winners:
            return 3 * low >= high
        return not low and (high > 2 or columns.pair[0] != "home")

    def read(self, cells: tuple[str, ...]) -> Result:
        first, second, *others = cells
        is_plain = first.isdecimal() and second.isdecimal() and len(first + second) <= _QUICK_DIGITS
        if is_plain:
            ours, theirs = int(first), int(second)
            result = Result(winner_of(ours, theirs), ours, theirs, self.usual_ending)
            if not (self.lists_winners or self.is_chess or any(others)):
                return result
        said = {role: cell for role, cell in zip(self.roles, others, strict=True) if cell}
        notes = said.get("notes", "").split()
        if DOUBLE_FORFEIT in (*notes, said.get("status"), key_of(said.get("ending", ""))):
            if is_plain and result.winner is not Winner.TIE:
                raise Unreadable("it is marked a double forfeit, but its score has a winner")
            return BOTH_FORFEITED
        words = (first, second, *map(said.get, ("status", "score", "result", "won"), repeat("")))
        progress = {progress_of(word) for word in words if word and not word.isdecimal()}
        if Progress.CANCELLED in progress:
            return Result(cancelled=True)
        result = self._combined(result if is_plain else read_two_cells(first, second), said)
        is_signed = self.has_negatives or ("winner" in said and first != second)
        if not is_signed and any(score and score < 0 for score in result.scores):
            raise Unreadable(
                "a score has a minus; for a walkover write forfeit, or give the winner"
            )
        if "cancelled" in notes:
            if any(result.scores):
                raise Unreadable("it has a score, but a note calls it cancelled or abandoned")
            return Result(cancelled=True)
        result = _if_finished(result, progress | set(map(progress_of, notes)), said)
        if self.is_chess and result.scores == (0, 0) and result.winner is Winner.TIE:
            return BOTH_FORFEITED
        if result.winner is None and any(map(says_postponed, (*words, *notes))):
            return Result(postponed=True)
        return result

    def _combined(self, result: Result, said: Mapping[str, str]) -> Result:
        written = self._written(said)
        is_one_cell = result.winner is None
        result = written.result if is_one_cell else _agreed(result, written.result)
        if "penalties" in said and result.winner is Winner.TIE:
            kicks = self.one_cell(said["penalties"]).result
            if winner := (kicks.flipped() if self.away_is_left else kicks).winner:
                result = result._replace(winner=winner, ending=Ending.SO)
        if said.get("won") == _NO_TICK and "lost" not in said and result.winner is not Winner.TIE:
            said = {**said, "won": "second"}
        # Programs put 0-0 where there is no result, so a word beside it may say that.
        is_decided = result.winner is not None and result.scores != (0, 0)
        stated, ending = _stated(written.outcome, said, is_decided=is_decided)
        endings = (result.ending, written.result.ending, ending, self.usual_ending, *_endings(said))
        result = result._replace(ending=max(endings, key=_WEIGHT.index))
        if written.is_cut_short or "retired" in said.get("notes", ""):
            if not (stated or self.lists_winners):
                raise Unreadable("a player retired, and the row does not say who won")
            return Result(stated or Winner.FIRST, ending=result.ending)
        if stated is None and self.lists_winners:
            stated = self._listed_winner(result)
        if stated is None and result.winner is None and result.ending in _SPECIAL:
            raise Unreadable(f"it is marked {result.ending}, but has no score and no winner")
        # In a team's log, "L 78-65" gives the higher score first whatever the other rows do.
        is_loss = self.is_log and written.outcome is OutcomeWord.LOSS
        may_turn = is_one_cell and (self.may_turn or is_loss)
        return result if stated is None else self._won_by(stated, result, may_turn)

    def _written(self, said: Mapping[str, str]) -> ScoreCell:
        """The score that stands in one cell, after any extra time."""
        written = self.one_cell(said.get("score", ""))
        result = written.result
        later, sets = (
            self.one_cell(said[role]).result if role in said else Result()
            for role in ("extra_time", "sets")
        )
        if later.winner:
            result = later._replace(ending=Ending.OT)
        if sets.winner and not sets.sets:
            ours, theirs = int(sets.first_score or 0), int(sets.second_score or 0)
            sets = Result(
                sets.winner, int(ours > theirs), int(ours < theirs), sets=((ours, theirs),)
            )
        if sets.winner:
            result = result._replace(sets=sets.sets) if result.winner else sets
        return written._replace(result=result.flipped() if self.away_is_left else result)

    def _listed_winner(self, result: Result) -> Winner | None:
        """Sports-Reference lists ties and fixtures under Winner too; ladders may skip the score."""
        if result.ending is Ending.FORFEIT:
            return Winner.FIRST
        if result.winner is Winner.TIE and result.ending is not Ending.SO and not result.sets:
            if not self.lists_ties:
                raise Unreadable("the score is level, but it has a winner; add a result column")
            return None
        return None if result.winner is None and self.lists_fixtures else Winner.FIRST

    def _won_by(self, winner: Winner, result: Result, may_turn: bool) -> Result:
        if result.winner in (None, winner) or result.ending is Ending.FORFEIT:
            return result._replace(winner=winner)
        if result.winner is Winner.TIE and result.sets:
            # The set that decided it is not given.
            return Result(winner)
        if result.winner is Winner.TIE:
            # Only a shootout leaves a level score with a winner.
            return result._replace(winner=winner, ending=Ending.SO)
        if may_turn and winner is not Winner.TIE:
            return result.flipped()
        raise Unreadable("the score and the winner disagree")


def _agreed(own: Result, written: Result) -> Result:
    """Of the sides' own scores and the one cell beside them, which may put the winner first."""
    if written.winner is None:
        return own
    if own.scores != written.scores == own.scores[::-1]:
        written = written.flipped()
    if own.scores == written.scores and own.ending in (None, Ending.REGULATION):
        return written
    if written.winner is not own.winner and own.scores != written.scores:
        raise Unreadable("its two scores disagree about the winner")
    return own._replace(sets=written.sets)


def _stated(
    beside_score: OutcomeWord | None, said: Mapping[str, str], *, is_decided: bool
) -> tuple[Winner | None, Ending | None]:
    """The winner that is given in words, and any ending given with it."""
    words, ending, unknown = {beside_score}, None, ""
    if flag_of(said.get("tie", "")) or "tie" in said.get("notes", "").split():
        words.add(OutcomeWord.TIE)
    for cell in filter(None, map(said.get, ("result", "won", "lost", "winner"))):
        if found := outcome_of(cell):
            words.add(found.word)
            ending = found.ending or ending
        elif special_ending(cell):
            ending = special_ending(cell)
        elif not (is_nothing(cell) or progress_of(cell)):
            unknown = cell
    own, other = Winner.FIRST, Winner.SECOND
    if said.get("owner") == "away":
        own, other = other, own
    meanings = {**_WINNERS, OutcomeWord.WIN: own, OutcomeWord.LOSS: other}
    winners = {meanings[word] for word in words if word}
    if unknown and not is_decided and (not winners or unknown == said.get("winner")):
        raise Unreadable(f"the winner {quoted(unknown)} is neither of the two teams")
    # A tie that also has a winner was decided afterwards.
    decided = winners - {Winner.TIE} or winners
    if len(decided) > 1:
        raise Unreadable("its columns disagree about the winner")
    return next(iter(decided), None), ending


def _if_finished(result: Result, progress: set[Progress | None], said: Mapping[str, str]) -> Result:
    status = said.get("status", "")
    if result.winner is None:
        if _SURELY_PLAYED.search(key_of(status)) and progress_of(status) is Progress.FINAL:
            raise Unreadable(f"its status is {quoted(status)}, but it has no result")
        return Result()
    if not (is_nothing(status) or progress_of(status)):
        raise Unreadable(f"I do not know the status {quoted(status)}; write final if it is")
    is_open = not is_nothing(finished := said.get("finished", "")) and not flag_of(finished)
    if not is_open and progress.isdisjoint((Progress.TO_COME, Progress.UNFINISHED)):
        return result
    if not any(result.scores) and result.ending is not Ending.FORFEIT:
        return Result()
    if progress_of(status) in (Progress.TO_COME, Progress.UNFINISHED):
        raise Unreadable(f"it has a score, but its status is {quoted(status)}")
    if is_open or Progress.UNFINISHED in progress:
        raise Unreadable("it has a score, but is not finished")
    return result


def _endings(said: Mapping[str, str]) -> list[Ending | None]:
    endings = [*map(special_ending, (said.get("status", ""), *said.get("notes", "").split()))]
    if not is_nothing(word := said.get("ending", "")):
        if not (ending_of(word) or progress_of(word) or outcome_of(word)):
            raise Unreadable(f"the ending {quoted(word)} is not regulation, OT, SO or forfeit")
        endings.append(ending_of(word))
    if word := said.get("overtime", ""):
        is_count = flag_of(word) is None and word[0].isdigit() and not ending_of(word)
        is_set = read_number(word) if is_count else ending_of(word) or read_flag(word, "overtime")
        endings.append(ending_of(word) or (Ending.OT if is_set else None))
    for role, ending in (("shootout", Ending.SO), ("forfeit", Ending.FORFEIT)):
        if role in said and (special_ending(said[role]) or read_flag(said[role], role)):
            endings.append(ending)
    return endings
