"""Games' sides and box scores as arrays, from records or straight from the stored JSON.

Making a list for each stored side and box would take a fifth of a cold league's first reply.
"""

from collections.abc import Sequence, Sized
from itertools import chain
from typing import Any

import numpy as np
from pydantic_core import from_json

from rating.games import Floats, Ints
from rating.sides import Sides
from storage.records import Game

BOX_SIZE = 8
_NO_BOX = (np.nan,) * BOX_SIZE
_BETWEEN_GAMES, _BETWEEN_SIDES = 1, 2
"""A comma's depth in [[[members, place, score], ...], ...]."""


def as_floats(values: Sequence[Any]) -> Floats:
    """None becomes NaN."""
    return np.fromiter(values, float, len(values))


def sides_of(games: Sequence[Game]) -> Sides:
    """With members under their stored numbers."""
    of_games = [game.sides for game in games]
    flat: list[Any] = list(chain.from_iterable(chain.from_iterable(of_games)))
    members, places, scores = flat[::3], flat[1::3], flat[2::3]
    return Sides(
        count=_lengths(of_games),
        size=_lengths(members),
        member=np.fromiter(chain.from_iterable(members), np.intp),
        place=as_floats(places),
        score=as_floats(scores),
    )


def stored_sides(text: bytes) -> Sides:
    """From the JSON of at least one game."""
    values, characters = _numbers_in(text), np.frombuffer(text, np.uint8)
    opened = (characters == ord("[")).astype(np.int8) - (characters == ord("]"))
    depth_after = np.append(opened.cumsum(dtype=np.int8)[characters == ord(",")], 0)
    scores = np.flatnonzero(depth_after <= _BETWEEN_SIDES)
    last_sides = np.flatnonzero(depth_after[scores] <= _BETWEEN_GAMES)
    return Sides(
        count=np.diff(last_sides, prepend=-1),
        size=np.diff(scores, prepend=-1) - 2,
        member=np.delete(values, np.append(scores - 1, scores)).astype(np.intp),
        place=values[scores - 1],
        score=values[scores],
    )


def boxes_of(games: Sequence[Game]) -> Floats | None:
    """A row for each game, or None if none has a box score."""
    boxes = [game.box for game in games]
    if not any(boxes):
        return None
    counts = chain.from_iterable([box or _NO_BOX for box in boxes])
    return np.fromiter(counts, float, BOX_SIZE * len(boxes)).reshape(-1, BOX_SIZE)


def stored_boxes(text: bytes) -> Floats | None:
    if text.count(b"[") == 1:
        return None
    return _numbers_in(text.replace(b"null", b",".join([b"null"] * BOX_SIZE))).reshape(-1, BOX_SIZE)


def _numbers_in(text: bytes) -> Floats:
    return as_floats(from_json(b"[%s]" % text.translate(None, b"[]")))


def _lengths(tuples: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, tuples), np.intp, len(tuples))
