"""The parts of speech of a result. A stretch of tokens may be several, each at a cost."""

from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple


class Kind(StrEnum):
    """The rules put the kinds before PARTNER in order. The rest may stand anywhere."""

    TEAM = "team"
    REPEAT = "repeat"
    """One of the two sides, named again."""
    NUMBER = "number"
    SCORE = "score"
    """4-2, or a run of such pairs."""
    PLACE = "place"
    LEVEL = "level"
    """The = of Ana > Ben = Cy."""
    THEN = "then"
    BEAT = "beat"
    WON = "won"
    LOST = "lost"
    TIED = "tied"
    WAS = "was"
    VERSUS = "versus"
    AT = "at"
    HOSTS = "hosts"
    TO = "to"
    OVER = "over"
    BY = "by"
    FOR = "for"
    AND = "and"

    PARTNER = "partner"
    """A further member of a side, with the word or mark that joins them."""
    ENDING = "ending"
    """Or another manner of the game, such as the lowest score winning."""
    SITE = "site"
    VENUE = "venue"
    VERDICT = "verdict"
    """(W) or (L) beside a name."""
    WINNER = "winner"
    """`Cy wins`, beside a list of scores. Its value is the position of Cy in the list."""
    DATE = "date"
    TIME = "time"
    DIVISION = "division"
    GAME = "game"
    """What was played: foosball."""
    DETAIL = "detail"
    """Further pairs of numbers: periods, sets or a shootout."""
    SEED = "seed"
    RECORD = "record"
    """Games won and lost, as in Duke (24-3)."""
    MARGIN = "margin"
    STOP = "stop"
    """Words that say that this is no result."""
    NOISE = "noise"
    """Words known to change nothing."""
    REMARK = "remark"
    STRAY = "stray"
    """A token that is not understood."""

    @cached_property
    def is_core(self) -> bool:
        return self in _CORE


_CORE = frozenset(takewhile(lambda kind: kind is not Kind.PARTNER, Kind))
NAMES = (Kind.TEAM, Kind.PARTNER)
VERBS = (Kind.BEAT, Kind.WON, Kind.LOST, Kind.TIED)


class Piece(NamedTuple):
    kind: Kind
    start: int
    end: int
    """Token positions, the end excluded."""
    value: Any = None
    cost: float = 0
    doubtful: bool = False
    """A reading that uses it is never recorded unasked."""


Pieces = tuple[Piece, ...]


class Naming(StrEnum):
    KNOWN = "known"
    PLAIN = "plain"
    """Not on the roster as typed, but it looks like a name."""
    ODD = "odd"
    """It may hold words that were not meant as a name."""
    QUOTED = "quoted"
    MENTION = "mention"
    SENDER = "sender"
    PRONOUN = "pronoun"
    BROADCAST = "broadcast"
    BYE = "bye"


SURE = (Naming.KNOWN, Naming.MENTION, Naming.QUOTED, Naming.SENDER)


class Name(NamedTuple):
    """The value of a TEAM or PARTNER piece."""

    text: str
    naming: Naming
    words: tuple[str, ...]
