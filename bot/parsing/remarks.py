"""Finds the remarks: words after a result that can be skipped, since they cannot change it."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.parsing import costs, vocabulary
from bot.parsing.calendar_rules import MONTH_NAME
from bot.parsing.pieces import NAMES, SURE, VERBS, Kind, Naming, Piece, Pieces
from bot.parsing.tokens import Token, TokenKind

_MOST_TOKENS = 30
_TELLING = {Kind.SCORE, Kind.ENDING, Kind.SITE, Kind.DIVISION, Kind.GAME, Kind.MARGIN}
_TELLING |= {Kind.VERDICT, Kind.WINNER}
_TALK = vocabulary.EVERYDAY | vocabulary.LEAD_INS
_NAMES_A_GAME = (("in", 2), ("at", 2), ("at", 3))
_NOBODY = (Naming.PRONOUN, Naming.BROADCAST, Naming.SENDER, Naming.BYE)


class SafeRemark(NamedTuple):
    """The value of a REMARK piece that is safe to skip."""

    names: frozenset[tuple[str, ...]]
    """The words of the stored names in it."""
    is_personal: bool
    """It speaks of someone, or of winning."""
    is_talk: bool
    """Its first word is one that no name goes on with."""
    looks_ahead: bool


def remarks(tokens: list[Token], pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Each stretch up to the end of a sentence that could be one. `pieces` holds no new names."""
    ending: list[list[Piece]] = [[] for _ in tokens]
    for piece in pieces:
        ending[piece.end].append(piece)
    for end, closing in enumerate(tokens):
        if not (closing.opens_line or any(mark in closing.gap for mark in ".!?)")):
            continue
        if "!" in closing.gap and _is_exclamation(tokens, end, pieces):
            yield Piece(Kind.NOISE, 0, end, cost=costs.REMARK)
        for start in range(end - 1, max(end - _MOST_TOKENS, 1), -1):
            if tokens[start].opens_line and closing.form is not TokenKind.END:
                break  # A line of its own may head the games after it.
            held = [piece for at in range(start, end) for piece in ending[at + 1]]
            if remark := _remark(tokens, start, end, held):
                yield Piece(Kind.REMARK, start, end, remark, costs.REMARK)
            if (
                not any(_tells_more(tokens, piece) for piece in held)
                and not tokens[start].opens_line
            ):
                # Asked about whole, and not bent into a name or the start of another game.
                yield Piece(Kind.REMARK, start, end, None, costs.DOUBTFUL_REMARK, doubtful=True)
            if tokens[start].opens_line:
                break


def _is_exclamation(tokens: list[Token], end: int, pieces: Sequence[Piece]) -> bool:
    """Whether the message opens with talk of nobody, as in `What a game! Ana beat Ben`."""
    is_talk = tokens[0].key in _TALK or looks_ahead(tokens, 0)
    if end > _MOST_TOKENS or not is_talk or tokens[end].form is TokenKind.END:
        return False
    held = [piece for piece in pieces if piece.end <= end]
    is_bare = all(piece.kind is not Kind.TEAM for piece in held)
    return is_bare and _remark(tokens, 0, end, held) is not None


def _tells_more(tokens: list[Token], piece: Piece) -> bool:
    """Whether the piece has a reading of its own, or may belong to another game."""
    if piece.kind in VERBS:
        return tokens[piece.start].key not in ("winner", "loser")
    if piece.kind is Kind.NUMBER:
        unit = tokens[piece.end]
        is_listed = unit.key in ("pts", "points") and ")" not in tokens[piece.end + 1].gap
        return is_listed or not unit.text.islower()
    return (
        piece.kind in (*_TELLING, Kind.DATE, Kind.OVER, Kind.PLACE)
        or piece.value == vocabulary.UNPLAYED
    )


def _remark(tokens: list[Token], start: int, end: int, held: list[Piece]) -> SafeRemark | None:
    keys = [token.key for token in tokens[start:end]]
    ahead = any(looks_ahead(tokens, at) for at in range(start, end))
    teams = [piece for piece in held if piece.kind is Kind.TEAM]
    named = [piece for piece in teams if piece.value.naming not in _NOBODY]
    verbs = [piece for piece in held if piece.kind in VERBS]
    numbers = [at for at in range(start, end) if tokens[at].form is TokenKind.NUMBER]
    opens_with_talk = keys[0] in _TALK
    # `and Zoe`, `with Zoe` and `at chess` add to the result. `and it was close` does not.
    adds = keys[0] in vocabulary.ADDING or (keys[0], len(keys)) in _NAMES_A_GAME
    adds &= _TALK.isdisjoint(keys[1:2]) or keys[1:] in (["me"], ["i"])
    adds |= tokens[start - 1].key in vocabulary.ADDING and not opens_with_talk
    meets = not vocabulary.MEETING.isdisjoint(keys)
    may_be_name = all(token.text.istitle() for token in tokens[start:end]) and not opens_with_talk
    if (
        (may_be_name and not tokens[end].gap.startswith(("!", ".")))
        or any(map(_may_matter, keys))
        or any(_bears_on_result(tokens, piece, start, end, ahead) for piece in held)
        or not all(_is_idle_verb(tokens, verb, start, end) and not named for verb in verbs)
        or len(numbers) > 1
        or not all(_counts_something(tokens, at, end) for at in numbers)
        or (not ahead and (adds or meets or "?" in tokens[end].gap))
    ):
        return None
    names = frozenset(piece.value.words for piece in named if not ahead)
    is_personal = bool(teams or verbs) or not vocabulary.PRAISE.isdisjoint(keys)
    return SafeRemark(names, is_personal, opens_with_talk, ahead)


@lru_cache(maxsize=1024)
def _may_matter(word: str) -> bool:
    """A word that can bear on a result, a month, or a slip for a day or an ending."""
    if word in vocabulary.BEARING or re.fullmatch(MONTH_NAME, word):
        return True
    is_slip = len(word) > 5 and get_close_matches(word, vocabulary.OFTEN_MISSPELT, 1, 0.85)
    return bool(is_slip) and word not in vocabulary.OFTEN_MISSPELT


def looks_ahead(tokens: list[Token], at: int) -> bool:
    """Whether this word turns to a later game, as `rematch` does and `the rematch` does not."""
    return tokens[at].key in vocabulary.LATER_GAME and tokens[at - 1].key not in ("the", "our")


def _bears_on_result(tokens: list[Token], piece: Piece, start: int, end: int, ahead: bool) -> bool:
    if ahead and piece.kind is Kind.STOP and tokens[piece.start].key == "up":
        return False  # Dee is up next.
    if piece.kind is Kind.PLACE:
        return piece.end == end  # Zoe came third, but not: first win ever.
    if piece.kind is Kind.DATE:
        return piece.start <= start or tokens[piece.start].key not in vocabulary.NOT_PAST
    if piece.kind is Kind.STOP and piece.value == vocabulary.UNTRUE:
        # In `Ben is not happy` the word has a sentence of its own to deny.
        return piece.start <= start or piece.end == end
    return piece.kind is Kind.STOP or piece.kind in _TELLING


def _is_idle_verb(tokens: list[Token], verb: Piece, start: int, end: int) -> bool:
    """`what a win` and `get rekt` tell of no other game."""
    before, last = tokens[verb.start - 1].key, tokens[verb.end - 1].key
    if last in vocabulary.RESULT_NOUNS:
        return before not in vocabulary.PRONOUNS and tokens[verb.end].key not in ("for", "to", "by")
    return before == "get" and verb.start == start + 1 and verb.end == end


def _counts_something(tokens: list[Token], at: int, end: int) -> bool:
    """As in `2 red cards`, where the number is neither a score nor a count of games."""
    word = tokens[at + 1]
    is_word = at + 1 < end and word.form is TokenKind.WORD and word.gap in (" ", "")
    return is_word and word.text.islower() and word.key not in vocabulary.SCORE_UNITS


def can_follow(tokens: list[Token], taken: Pieces, piece: Piece) -> bool:
    """Whether the words are a remark on this whole result."""
    remark, last, first = piece.value, taken[-1], tokens[piece.start]
    if any(p.kind in (Kind.STRAY, Kind.STOP) for p in taken):
        return False
    if any(p.kind is Kind.PLACE for p in taken) and not (remark and remark.is_talk):
        return False  # It may be one more finisher.
    if last.kind is Kind.NUMBER and tokens[0].key == "1" and first.gap.startswith((".", ")")):
        return False  # 1. Zoe 2. Kim 3. Lou
    if remark is None:
        return last.kind not in NAMES or not first.follows_on
    words = [token.key for token in tokens[piece.start : piece.end]]
    kinds = [p.kind for p in taken if p.kind.is_core]
    if _may_change_sides(taken, remark, words):
        return False
    ends_sentence = first.gap == ". " and tokens[piece.start - 1].key not in vocabulary.TITLES
    is_set_off = not first.follows_on or ends_sentence or last.end < piece.start
    if last.kind in NAMES and last.value.naming is not Naming.MENTION:
        # The words could be the rest of the name, or more names.
        has_talk = not vocabulary.EVERYDAY.isdisjoint(words)
        if is_set_off:
            return remark.is_talk or has_talk or Kind.SCORE in kinds
        is_stored = last.value.naming in SURE or last.cost < costs.NEW_NAME
        return is_stored and remark.is_talk and first.text.islower()
    if is_set_off:
        return True
    if last.kind in VERBS and (not remark.is_talk or first.key in ("his", "her", "their")):
        return False  # Ben lost connection.
    is_clear = last.kind.is_core or tokens[last.end - 1].key not in vocabulary.TWO_FACED
    return is_clear and bool(first.gap) and (remark.is_talk or not first.text.istitle())


def _may_change_sides(taken: Pieces, remark: SafeRemark, words: list[str]) -> bool:
    """Whether it may name a further team, the host or the winner."""
    sides = [set(p.value.words) for p in taken if p.kind in NAMES]
    for name in map(set, remark.names):
        if not any(name <= side or side <= name for side in sides):
            return True
    if set(words) <= set().union(*sides):
        return True
    after_links = {word for link, word in pairwise(words) if link in ("at", "@", "with")}
    if any(after_links & side for side in sides) and not remark.looks_ahead:
        return True  # It may say where, or with whom.
    kinds = [p.kind for p in taken if p.kind.is_core]
    by_order = kinds[-1] is Kind.SCORE and not {*VERBS, Kind.OVER, Kind.REPEAT} & {*kinds}
    scores = [p.value for p in taken if p.kind is Kind.NUMBER] or [
        points for p in taken if p.kind is Kind.SCORE for points in p.value[0]
    ]
    is_level = Kind.TIED in kinds or (len(scores) == 2 and scores[0] == scores[1])
    if is_level and not vocabulary.DECIDING.isdisjoint(words):
        return True
    # In `Ana vs Ben 11-8, well done Ben`, the remark says who won.
    is_personal = remark.is_personal or any(side.intersection(words) for side in sides)
    return (by_order or is_level) and is_personal
