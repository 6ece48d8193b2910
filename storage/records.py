"""The values that are stored. Teams, games and changes are numbered within their league."""

import datetime as dt
from enum import StrEnum
from typing import NamedTuple

Sets = tuple[tuple[int, int], ...]
Box = tuple[int, ...]
"""FGA, offensive rebounds, turnovers and FTA of the first side, then of the second."""


class Winner(StrEnum):
    FIRST = "first"
    SECOND = "second"
    TIE = "tie"


class Home(StrEnum):
    FIRST = "first"
    SECOND = "second"
    NEUTRAL = "neutral"
    UNSTATED = "unstated"


class Ending(StrEnum):
    REGULATION = "regulation"
    OT = "ot"
    SO = "so"
    FORFEIT = "forfeit"


class Stage(StrEnum):
    REGULAR = "regular"
    POSTSEASON = "postseason"
    NCAA_PLAYIN = "ncaa-playin"
    NCAA = "ncaa"
    NIT = "nit"
    OTHER = "other"
    EXHIBITION = "exhibition"


class State(StrEnum):
    LIVE = "live"
    VOID = "void"
    """Struck out on purpose, so an import must not bring it back."""
    UNDONE = "undone"
    """As if it had never been entered."""


class Team(NamedTuple):
    number: int
    """0 for a team that is not stored yet."""
    name: str
    division: str = ""
    conference: str = ""
    aliases: tuple[str, ...] = ()
    member: str | None = None
    """The chat user or role that it stands for, as a mention: <@U01> or <@&33>."""
    retired: bool = False
    kept: bool = False
    """On the roster even without a game. Others come and go with their games."""
    merged_into: int | None = None


class Game(NamedTuple):
    number: int
    season: int
    first: int
    second: int
    winner: Winner | None
    """None for a fixture."""
    first_score: int | None = None
    second_score: int | None = None
    home: Home = Home.UNSTATED
    ending: Ending = Ending.REGULATION
    stage: Stage = Stage.REGULAR
    date: dt.date | None = None
    sets: Sets | None = None
    """Each set's points. The scores then count sets won."""
    box: Box | None = None
    source_id: str | None = None
    """The game's id in the file or feed that it came from."""
    source_row: str | None = None
    """What its file last said, by which the importer knows the game after a correction."""
    reporter: str = ""
    corrected: bool = False
    disputed: bool = False
    state: State = State.LIVE
