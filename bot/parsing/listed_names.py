"""Keeps a player in a list from being skipped or misplaced: the Jan of `Ana 9, Jan 8, Cy 7`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.errors import Answers
from bot.parsing import costs, vocabulary
from bot.parsing.calendar_rules import MONTH_NAME
from bot.parsing.lexicon import looks_like_label
from bot.parsing.pieces import Kind, Naming, Piece
from bot.parsing.tokens import Token, TokenKind

_LAST_DAY = 31


def without_listed_words(
    tokens: list[Token], pieces: list[Piece], has_fields: bool, answers: Answers
) -> list[Piece]:
    """The pieces, less those that take a word for something else where a list has a name."""
    stored = {p.start for p in pieces if p.kind is Kind.TEAM and p.value.naming is Naming.KNOWN}
    listed = set(_beside_places(tokens, pieces, stored))
    listed.update(_in_tally(tokens, stored, has_fields, answers))
    if not listed:
        return pieces
    kept = (Kind.TEAM, Kind.PLACE)
    return [p for p in pieces if p.kind in kept or listed.isdisjoint(range(p.start, p.end))]


def _may_be_name(tokens: list[Token], at: int, stored: set[int]) -> bool:
    return at in stored or tokens[at].key in vocabulary.CALENDAR_NAMES


def _beside_places(tokens: list[Token], pieces: Sequence[Piece], stored: set[int]) -> Iterator[int]:
    places = [p for p in pieces if p.kind is Kind.PLACE and p.cost == costs.PLACE_IN_LIST]
    starts = {place.start for place in places} | {len(tokens) - 1}
    for place in places:
        is_alone = place.end + 1 in starts and tokens[place.end].form is TokenKind.WORD
        if is_alone and place.end not in starts and tokens[place.end - 1].form is TokenKind.NUMBER:
            yield from range(place.start, place.end + 1)
        if place.start and _may_be_name(tokens, place.start - 1, stored):
            yield place.start - 1


def _scored_words(tokens: list[Token]) -> list[int]:
    """The words that a number follows, if there are enough of them for a list."""
    named = [
        at
        for at, (word, number) in enumerate(pairwise(tokens[:-1]))
        if word.form is not TokenKind.NUMBER
        and number.form is TokenKind.NUMBER
        and not any(looks_like_label(token.key) for token in tokens[at + 1 : at + 3])
        and not tokens[at + 2].gap.startswith(("-", ":", "/"))
        and tokens[at + 2].gap
    ]
    return named if len(named) > 2 else []


def _in_tally(
    tokens: list[Token], stored: set[int], has_fields: bool, answers: Answers
) -> Iterator[int]:
    """At either end a month is likelier a date, unless it looks like one more finisher."""
    named = _scored_words(tokens)
    scores = [int(tokens[at + 1].key) for at in named]
    is_list = has_fields or (not stored and scores == sorted(scores, reverse=True))
    marks = {tokens[at + 2].gap for at in named[:-1]}
    for at, score in zip(named, scores, strict=True):
        word = tokens[at]
        if tokens[at - 1].key in vocabulary.LEAD_INS or "(" in word.gap:
            continue
        is_inside = named[0] < at < named[-1] and not word.opens_line
        if at in stored or not re.fullmatch(MONTH_NAME, word.key):
            if _may_be_name(tokens, at, stored) and (at in stored or is_inside or has_fields):
                yield at
        elif is_inside and len(marks) == 1:
            yield at
        elif is_list and len(marks) == 1 and 0 < score <= _LAST_DAY:
            choices = {"A date": "date", f"{word.text} scored {score}": "score"}
            prompt = f"Is “{word.text} {score}” a date, or a score?"
            if answers.choose(f"month:{at}", prompt, choices) == "score":
                yield at


def named_winners(tokens: list[Token], pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The `Cy wins` or `winner: Cy` at either end of a list of scores, or `Cy won with 54`."""
    keys, last = [token.key for token in tokens], len(tokens) - 1
    while last and tokens[last - 1].form is TokenKind.SYMBOL:
        last -= 1
    scored, cost = _scored_words(tokens), costs.WINNER_OF_LIST
    for verb in (p for p in pieces if scored and p.kind is Kind.WON and not p.value):
        if verb.end == scored[0] and keys[verb.end] == "with":
            yield Piece(Kind.WINNER, verb.start, verb.end + 1, verb.start - 1, cost)
        start, end = (0, verb.end) if verb.end <= scored[0] else (scored[-1] + 2, last)
        words = keys[start : verb.start] + keys[verb.end : end]
        named = [at for at in scored if words and keys[: at + 1][-len(words) :] == words]
        if len(named) == 1 and start <= verb.start:
            yield Piece(Kind.WINNER, start, end, named[0], cost)


def is_unclear_lineup(tokens: list[Token], pieces: Sequence[Piece], is_even: bool) -> bool:
    """Whether the marks between the names leave open who is on a side."""
    names = [piece for piece in pieces if piece.kind in (Kind.TEAM, Kind.PARTNER)]
    core = {piece.start for piece in pieces if piece.kind.is_core}
    joined = core | {name.start for name in names}
    after = [name.end for name in names if name.end not in joined]
    if any(tokens[at].key == "and" and at + 1 not in joined and at + 2 in core for at in after):
        return True  # Ana and Sun beat Cy
    sides: list[list[str]] = [[]]
    for name in names[1:]:
        if name.kind is Kind.TEAM:
            sides.append([])
        else:
            sides[-1].append(_joiner(tokens[name.start]))
    # Ana/Ben and Cy/Dee are two pairs, but Ana, Ben and Cy one side.
    if any(len(set(marks)) > 1 and set(marks[:-1]) - {",", ""} for marks in sides):
        return True
    is_addressed = sides[0] == [","]  # Hey Ana, Ben beat Cy
    return not is_even and (is_addressed or _skips_a_member(tokens, pieces, names))


def _joiner(token: Token) -> str:
    return "and" if token.key in vocabulary.JOINERS else token.gap.strip()


def _skips_a_member(tokens: list[Token], pieces: Sequence[Piece], names: list[Piece]) -> bool:
    """Whether a word that is joined to a name was read as none: `Sun, Ana, Bo beat ...`."""
    used = {at for p in pieces if p.kind.is_core or p in names for at in range(p.start, p.end)}
    beside = [(name.start - 1, name.start) for name in names] + [(n.end, n.end) for n in names]
    return any(
        tokens[word].key in vocabulary.JOINERS
        or (tokens[word].form is TokenKind.WORD and tokens[mark].gap.strip() in (",", "/"))
        for word, mark in beside
        if word not in used
    )
