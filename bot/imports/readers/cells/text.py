"""What all cells share: tidying, the ways of writing "nothing", and reading each value once."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from bot.errors import Refusal

Cell = TypeVar("Cell", bound=Hashable)
Value = TypeVar("Value")

_PLAIN_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\xad"))
_DEFUSED = re.compile(r"'+[=+\-@]")
_NOT_KEY = re.compile(r"[\W_]+")
_NOTHING = frozenset(["", "na", "nan", "nat", "null", "none", "nil", "tbd", "tba", "tbc"])
_MOST_FAULTS = 10_000
_QUOTED_CHARACTERS = 30
_LONGEST = 300
"""No score, date or keyword is longer, and patterns are slow on a cell of any length."""


class Unreadable(Exception):
    """Why a row is held."""


def tidy(cell: str) -> str:
    """A name as it was meant. Exports put an apostrophe before what would pass for a formula."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    text = " ".join(cell.split())
    return text[1:] if text[:1] == "'" and _DEFUSED.match(text) else text


def plain(cell: str) -> str:
    """In lower case, with ordinary digits, dashes and spaces."""
    return tidy(unicodedata.normalize("NFKC", cell[:_LONGEST])).translate(_PLAIN_MARKS).casefold()


def key_of(cell: str) -> str:
    """A heading or keyword without its case, accents, spaces and punctuation."""
    folded = unicodedata.normalize("NFKD", cell[:_LONGEST]).casefold()
    return folded if folded.isalnum() else _NOT_KEY.sub("", folded)


def whole_number(cell: str) -> str:
    """4 for the 4.0 that a spreadsheet or pandas has made of it."""
    return cell.removesuffix(".0")


def is_nothing(cell: str) -> bool:
    """#N/A is a formula that failed, where N/A is somebody saying "none"."""
    return key_of(cell) in _NOTHING and "#" not in cell


def quoted(cell: str) -> str:
    text = "".join(filter(str.isprintable, tidy(cell[:_LONGEST])))
    return f"“{text[:_QUOTED_CHARACTERS]}…”" if len(text) > _QUOTED_CHARACTERS else f"“{text}”"


class _Values(dict[Cell, Value | Unreadable]):
    def __init__(self, read: Callable[[Cell], Value]) -> None:
        self.read, self.faults = read, 0

    def __missing__(self, cell: Cell) -> Value | Unreadable:
        value: Value | Unreadable
        try:
            value = self.read(cell)
        except Unreadable as reason:
            value = reason.with_traceback(None)
            self.faults += 1
            if self.faults > _MOST_FAULTS:
                raise Refusal(
                    f"Over {_MOST_FAULTS:,} rows of that file cannot be read. In one, {reason}."
                ) from None
        self[cell] = value
        return value


def read_column(read: Callable[[Cell], Value], cells: Iterable[Cell]) -> list[Value | Unreadable]:
    """Every cell's value. Columns repeat themselves, so each distinct cell is read only once."""
    return list(map(_Values(read).__getitem__, cells))


def share(test: Callable[[str], object], cells: Iterable[str]) -> float:
    """The part of the cells that pass the test, of those that hold something."""
    filled = [cell for cell in cells if not is_nothing(cell) or "@" in cell]
    return sum(1 for cell in filled if test(cell)) / len(filled) if filled else 0.0
