"""Scores as cells hold them: a number for each side, or both in one cell, such as 4-2 OT."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from operator import eq
from typing import NamedTuple

from bot import limits
from bot.imports.readers.cells.keywords import (
    DOUBLE_FORFEIT,
    OutcomeWord,
    ending_of,
    keyword_in,
    outcome_of,
    outcome_word,
    progress_of,
    special_ending,
)
from bot.imports.readers.cells.row_result import BOTH_FORFEITED, Result
from bot.imports.readers.cells.text import Unreadable, is_nothing, plain, quoted
from bot.parsing.outcomes import sets_won
from storage.records import Ending, Score, Winner, winner_of

_PAIR = re.compile(r"(?<![\d.])(\d{1,6}) ?[-:x] ?(\d{1,6})(?![\d.]\d|\d)")
_SCORE_WITH_MORE = re.compile(r"(?P<score>\d{1,5}) ?(?:\((?P<kicks>\d\d?)\)|(?P<words>\D+))")
_BRACKETED = re.compile(r"[(\[]([^)\]]*)[)\]]")
_CLOCK = re.compile(r"\d\d?:[0-5]\d(:00)? ?([ap]\.?m?\.?)( [a-z]{2,4})?|\d\d? ?[ap]m")
_ROUND_CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5][05](:00)?")
_AS_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[a-z]{3}(-\d+)?|[a-z]{3}-\d\d|\d\d?/\d\d?/\d+")
_HALF = r"(0?[.,]5|1[/⁄]2)"
_CHESS_FORFEITS = {
    **dict.fromkeys(("+/-", "+:-", "+--", "1f-0f"), Winner.FIRST),
    **dict.fromkeys(("-/+", "-:+", "--+", "0f-1f"), Winner.SECOND),
}
_WINNERS: dict[object, Winner] = {
    (OutcomeWord.WIN, OutcomeWord.LOSS): Winner.FIRST,
    (OutcomeWord.LOSS, OutcomeWord.WIN): Winner.SECOND,
    (OutcomeWord.TIE, OutcomeWord.TIE): Winner.TIE,
}
_BOTH_FORFEIT = ("-/-", "0f-0f")
_RETIRED = ("ret", "retired", "rtd", "def")
_DECIMAL = r"\d{1,12}(?:[.,]\d+)?"
_DECIMAL_PAIR = re.compile(" ?[-:] ?".join([r"(\d{1,3}(?:\.\d\d?|,5)?)"] * 2))
_DURATION = re.compile(r"(\d+:){1,2}[0-5]\d(\.\d+|:\d{3})?")
_PLACE = re.compile(r"[t=#p]? ?-?(\d{1,4})(\.0)?(st|nd|rd|th|er?|[ao.°=t着位])?( place)?")
_MEDALS = {
    word: place
    for words in ("🥇 🥈 🥉", "gold silver bronze", "first second third fourth")
    for place, word in enumerate(words.split(), 1)
}
_SHORT_NUMBER = 4
"""So many digits are within the limit of a score, and need no closer look."""
LAST, ABSENT = math.inf, -1
"""The places of those who did not finish, and of those who did not start."""


class ScoreCell(NamedTuple):
    result: Result = Result()
    """In the order written."""
    outcome: OutcomeWord | None = None
    """The W, L or T that stands beside the score."""
    is_cut_short: bool = False
    """A player retired, so the score does not show who won."""


class _SideCell(NamedTuple):
    score: Score | None
    kicks: int | None = None
    ending: Ending | None = None


def read_number(cell: str) -> int | None:
    """A whole number, however a spreadsheet wrote it; None for an empty cell."""
    number = read_score(cell)
    if isinstance(number, float) or (number and number < 0):
        raise Unreadable(f"{quoted(cell)} is not a whole number, 0 or more")
    return number


def _with_decimals(cell: str) -> str:
    return plain(re.sub(r"(?<=\d) ?½", ".5", cell[:100]).replace("½", "0.5"))


def read_score(cell: str) -> Score | None:
    """It may be negative, or have a half or two decimals. 1.250 could also be over a thousand."""
    if cell.isdecimal() and len(cell) <= _SHORT_NUMBER:
        return int(cell)
    if is_nothing(cell):
        return None
    text = _with_decimals(cell)
    if not re.fullmatch(rf"[+-]?{_DECIMAL}(e[+-]?\d\d?)?|[+-]?\.\d+|\d+\.", text):
        raise Unreadable(f"{quoted(cell)} is not a number")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
        raise Unreadable(f"{quoted(cell)} has either decimals or thousands; write it without both")
    return _checked(float(text.replace(",", ".")), cell)


def _checked(number: float, cell: str) -> Score:
    if abs(number) > limits.SCORE:
        raise Unreadable(f"{quoted(cell)} is past the limit of {limits.SCORE:,}")
    return int(number) if number.is_integer() else round(number, 3)


def read_amount(cell: str) -> Score | None:
    """A player's score in a finishing order, which may be 30,500, par or a time, in seconds."""
    text = plain(cell)
    if place_of(cell) in (LAST, ABSENT):
        return None
    if _DURATION.fullmatch(text):
        parts = reversed(re.sub(r":(?=\d{3})", ".", text).split(":"))
        return _checked(sum(float(part) * 60**power for power, part in enumerate(parts)), cell)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", text):
        return read_score(text.replace(",", ""))
    try:
        return 0 if text == "e" else read_score(cell)
    except Unreadable as reason:
        raise Unreadable(f"the score {reason}") from None


def is_amount(cell: str) -> bool:
    text = _with_decimals(cell)
    return is_number(text) or bool(_DURATION.fullmatch(text)) or place_of(text) in (LAST, ABSENT)


def place_of(cell: str) -> float | None:
    text = plain(cell)
    if match := _PLACE.fullmatch(text):
        return None if text[0] == "-" else int(match[1]) or None
    if re.fullmatch(r"dnf|dsq|dq|ret(ired)?\.?|nc|wd|cut|mc|disqualified|did not finish", text):
        return LAST
    return (
        ABSENT if re.fullmatch(r"dn[spq]|absent|did not (start|play)", text) else _MEDALS.get(text)
    )


def is_number(cell: str) -> bool:
    return re.fullmatch(r"[+-]?\d+([.,]\d+)?(e[+-]?\d+)?", plain(cell)) is not None


def has_pair(cell: str) -> bool:
    text = plain(cell)
    if _AS_DATE.fullmatch(text) or _CLOCK.fullmatch(text) or _ROUND_CLOCK.fullmatch(text):
        return False
    has_halves = _DECIMAL_PAIR.fullmatch(_with_decimals(cell)) and re.search(r"½|[.,]5\b", cell)
    return bool(has_halves or _PAIR.search(text)) and not re.search(r"\d-\d+-\d", text)


def colons_are_scores(cells: Iterable[str]) -> bool:
    """Whether 18:30 in this column is a handball score, and not the time of a fixture."""
    return any(re.match(r"\d\d+:\d\d+", cell) and has_pair(cell) for cell in set(cells))


def has_half_point(cell: str) -> bool:
    return re.fullmatch(f"{_HALF}( ?[-:] ?{_HALF})?", plain(cell)) is not None


def game_points(cell: str) -> str:
    """A side's points for a game, in one spelling: 1, ½, 0 or -1. Anything else stays."""
    text = "" if is_nothing(cell) else plain(cell)
    with suppress(ValueError):
        text = f"{float(text.replace(',', '.')):g}"
    return "½" if has_half_point(text) else text


def read_two_cells(first: str, second: str) -> Result:
    """Each side's own cell. Besides a number it may hold 4 OT, 1 (5) for penalties, W or FF."""
    if all(re.fullmatch(_HALF, plain(cell)) for cell in (first, second)):
        return Result(Winner.TIE)
    if not any(character.isdigit() for character in first + second):
        return _words_for_scores(first, second)
    ours, theirs = _side_cell(first), _side_cell(second)
    if ours.score is None or theirs.score is None:
        raise Unreadable("only one side has a score")
    scores = ours.score, theirs.score
    if ours.score == theirs.score and ours.kicks is not None and theirs.kicks is not None:
        return Result(winner_of(ours.kicks, theirs.kicks), *scores, Ending.SO)
    return Result(winner_of(*scores), *scores, ours.ending or theirs.ending)


def _side_cell(cell: str) -> _SideCell:
    text = re.sub(r"^(\(\d+\)) ?(\d+)$", r"\2\1", plain(cell))  # (5) 1 as 1(5)
    if match := _SCORE_WITH_MORE.fullmatch(text):
        if match["kicks"]:
            return _SideCell(int(match["score"]), kicks=int(match["kicks"]))
        if ending := special_ending(match["words"]):
            return _SideCell(int(match["score"]), ending=ending)
    try:
        return _SideCell(read_score(cell))
    except Unreadable as reason:
        raise Unreadable(f"the score {reason}") from None


def _words_for_scores(first: str, second: str) -> Result:
    cells = first, second
    gave_up = [special_ending(cell) is Ending.FORFEIT for cell in cells]
    outcomes = [
        OutcomeWord.LOSS if lost else outcome_word(cell)
        for cell, lost in zip(cells, gave_up, strict=True)
    ]
    endings = (found.ending for found in map(outcome_of, cells) if found and found.ending)
    ending = Ending.FORFEIT if any(gave_up) else next(endings, None)
    if all(gave_up):
        return BOTH_FORFEITED
    if winner := _WINNERS.get(tuple(outcomes)):
        return Result(winner, ending=ending)
    for cell in (first, second):
        if not is_nothing(cell) and (progress_of(cell) is None or special_ending(cell)):
            raise Unreadable(f"the score {quoted(cell)} is not a number")
    return Result()


def read_one_cell(cell: str, *, colons: bool = False) -> ScoreCell:
    text = plain(cell)
    if winner := _CHESS_FORFEITS.get(text.replace(" ", "")):
        return ScoreCell(Result(winner, ending=Ending.FORFEIT))
    if text.replace(" ", "") in _BOTH_FORFEIT or (
        "forf" in text and keyword_in(text) == DOUBLE_FORFEIT
    ):
        return ScoreCell(BOTH_FORFEITED)
    if is_nothing(cell) or _CLOCK.fullmatch(text) or (_ROUND_CLOCK.fullmatch(text) and not colons):
        return ScoreCell()
    if re.fullmatch(f"{_HALF} ?[-:] ?{_HALF}", text):
        return ScoreCell(Result(Winner.TIE))
    if re.search("[.,⁄]", text) and (match := _DECIMAL_PAIR.fullmatch(_with_decimals(cell))):
        return ScoreCell(read_two_cells(match[1], match[2]))
    if re.search(r"(^|[-:(] ?)-\d", text):
        raise Unreadable(f"the score {quoted(cell)} has a minus; for a walkover, write forfeit")
    if _AS_DATE.fullmatch(text):
        raise Unreadable(
            f"a spreadsheet has turned the score into the date {quoted(cell)}; "
            "format the column as text and type it again"
        )
    if match := re.fullmatch(r"\((\d+)\) ?(\d+) ?- ?(\d+) ?\((\d+)\)", text):
        return ScoreCell(read_two_cells(f"{match[2]} ({match[1]})", f"{match[3]} ({match[4]})"))
    return _pairs_and_words(cell, text)


def _pairs_and_words(cell: str, text: str) -> ScoreCell:
    asides = _BRACKETED.findall(text)
    main = _BRACKETED.sub(" ", text)
    pairs = [(_score(first), _score(second)) for first, second in _PAIR.findall(main)]
    marks = _marks(cell, _PAIR.sub("|", main).split("|"), asides)
    if not pairs or marks.is_cut_short:
        return marks
    if len(pairs) == 1:
        return marks._replace(result=_one_pair(pairs[0], asides, marks.result.ending))
    if marks.result.ending:
        raise _unreadable(cell)
    decider = re.search(r"[(\[](\d+) ?[-:] ?(\d+)[)\]]$", text)
    if decider and eq(*sets_won(pairs)):
        # After level sets, [10-7] is the tie-break that stands for the last one.
        pairs.append((_score(decider[1]), _score(decider[2])))
    won, lost = sets_won(pairs)
    return marks._replace(result=Result(winner_of(won, lost), won, lost, sets=tuple(pairs)))


def _score(digits: str) -> int:
    return read_number(digits) or 0


def _one_pair(pair: tuple[int, int], asides: list[str], ending: Ending | None) -> Result:
    first, second = pair
    inner = _PAIR.findall(" ".join(asides))
    if first == second and len(inner) == 1:
        # 1-1 (4-3) is a shootout, and 2-2 (2-1) the score at half time unless it says otherwise.
        kicks = int(inner[0][0]), int(inner[0][1])
        if ending is Ending.SO or max(kicks) > first:
            return Result(winner_of(*kicks), first, second, Ending.SO)
    return Result(winner_of(first, second), first, second, ending)


def _marks(cell: str, around: list[str], asides: list[str]) -> ScoreCell:
    """What the words around the numbers say."""
    ending: Ending | None = None
    outcome, is_cut_short = None, False
    asides = [_PAIR.sub("", aside) for aside in asides if not aside.strip().isdigit()]
    for words in (*around, *asides):
        if not words.strip(" ,;/*-") or words.strip() == "ht":
            continue
        if words.strip(" .") in _RETIRED:
            is_cut_short = True
        elif said := ending_of(words):
            ending = ending if said is Ending.REGULATION or ending is Ending.SO else said
        elif found := outcome_of(words):
            outcome, ending = found.word, found.ending or ending
        elif progress_of(words) is None or len(around) > 1:
            raise _unreadable(cell)
    return ScoreCell(Result(ending=ending), outcome, is_cut_short)


def _unreadable(cell: str) -> Unreadable:
    return Unreadable(f"cannot read the score {quoted(cell)}; write it as 4-2 or 4-3 OT")
