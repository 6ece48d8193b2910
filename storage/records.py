"""The values that are stored. Teams, games and changes are numbered within their league."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import repeat
from typing import Any, Literal, NamedTuple

EVERY_CHANNEL = ""

Score = int | float
HALF_POINT = 0.5
Scores = tuple[Score | None, Score | None]
NO_SCORES: Scores = (None, None)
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


OTHER_HOME = {
    Home.FIRST: Home.SECOND,
    Home.SECOND: Home.FIRST,
    Home.NEUTRAL: Home.NEUTRAL,
    Home.UNSTATED: Home.UNSTATED,
}
"""The same site, with the sides named the other way round."""


def flipped_box(box: Box) -> Box:
    return box[4:] + box[:4]


def winner_of(first: Score, second: Score) -> Winner:
    return Winner.FIRST if first > second else Winner.SECOND if second > first else Winner.TIE


def records_of(record: Any, *columns: Iterable[Any]) -> Iterator[Any]:
    """Named tuples from a column for each field, with no call into Python for each row."""
    return map(tuple.__new__, repeat(record), zip(*columns, strict=False))


class Team(NamedTuple):
    number: int
    """0 for a team that is not stored yet."""
    name: str
    division: str = ""
    conference: str = ""
    aliases: tuple[str, ...] = ()
    member: str | None = None
    """The chat user or role that it stands for, as a mention: <@U01> or <@&33>."""
    retired_in: int | None = None
    """The first season whose table leaves it out."""
    kept: bool = False
    """On the roster even without a game. Others come and go with their games."""
    merged_into: int | None = None
    champion_in: int | None = None
    """The season in which a roster gave it its conference's automatic bid."""

    @property
    def retired(self) -> bool:
        return self.retired_in is not None


class Side(NamedTuple):
    members: tuple[int, ...]
    """The numbers of its teams or players."""
    place: int | None = None
    """From 1, and shared by sides that tie. None until the game is played."""
    score: Score | None = None


Sides = tuple[Side, ...]

PLACES: Mapping[Winner | None, tuple[int | None, int | None]] = {
    Winner.FIRST: (1, 2),
    Winner.SECOND: (2, 1),
    Winner.TIE: (1, 1),
    None: (None, None),
}
_WINNERS = {places: winner for winner, places in PLACES.items()}


def two_sides(
    first: int, second: int, winner: Winner | None = None, scores: Scores = NO_SCORES
) -> Sides:
    """Of one team against another."""
    first_place, second_place = PLACES[winner]
    return Side((first,), first_place, scores[0]), Side((second,), second_place, scores[1])


class SourceRow(NamedTuple):
    """What a file said of a game."""

    date: dt.date | None
    sides: Sides


class Game(NamedTuple):
    """Any number of sides. A bye has one, and in a double forfeit neither has first place."""

    number: int = 0
    """0 for a game that is not stored yet."""
    season: int = 0
    sides: Sides = ()
    home: Home = Home.UNSTATED
    ending: Ending = Ending.REGULATION
    stage: Stage = Stage.REGULAR
    date: dt.date | None = None
    start: dt.time | None = None
    """On the league's own clock."""
    venue: str | None = None
    round: int | None = None
    competition: str | None = None
    slot: int | None = None
    """Its place in the competition's draw."""
    postponed: bool = False
    sets: Sets | None = None
    """Each set's points. The scores then count sets won."""
    box: Box | None = None
    source: int | None = None
    """The change that first imported the file or feed that it came from. None if it was typed."""
    source_id: str | None = None
    """The game's id in that source."""
    source_row: SourceRow | None = None
    """What that source last said, if the game now differs from it."""
    reporter: str = ""
    corrected: bool = False
    disputed: bool = False
    state: State = State.LIVE

    @classmethod
    def fixture(cls, first: int, second: int, **details: Any) -> "Game":
        return cls(sides=two_sides(first, second), **details)

    @classmethod
    def bye(cls, team: int, score: Score | None = None, **details: Any) -> "Game":
        """A full bye has no score. With HALF_POINT it earns a tie's points, and with 0 none."""
        return cls(sides=(Side((team,), 1, score),), **details)

    def forfeited_by_both(self) -> "Game":
        sides = tuple(Side(side.members, 2) for side in self.sides)
        return self._replace(sides=sides, ending=Ending.FORFEIT, sets=None)

    def with_result(self, winner: Winner | None, scores: Scores = NO_SCORES) -> "Game":
        first, second = self.sides
        first_place, second_place = PLACES[winner]
        first = first._replace(place=first_place, score=scores[0])
        return self._replace(sides=(first, second._replace(place=second_place, score=scores[1])))

    def renumbered(self, numbers: Sequence[int] | Mapping[int, int]) -> "Game":
        """With each member under the number that `numbers` gives it."""
        sides = (s._replace(members=tuple(numbers[m] for m in s.members)) for s in self.sides)
        return self._replace(sides=tuple(sides))

    def flipped(self) -> "Game":
        """The same two-sided game, with its sides named the other way round."""
        return self._replace(
            sides=self.sides[::-1],
            home=OTHER_HOME[self.home],
            sets=self.sets and tuple((second, first) for first, second in self.sets),
            box=self.box and flipped_box(self.box),
        )

    @property
    def members(self) -> list[int]:
        return [member for side in self.sides for member in side.members]

    @property
    def is_played(self) -> bool:
        return self.sides[0].place is not None

    @property
    def is_fixture(self) -> bool:
        """Still to be played, which a bye never is."""
        return len(self.sides) > 1 and not self.is_played

    @property
    def is_contested(self) -> bool:
        """Someone won it or tied for first: it is no fixture, bye or double forfeit."""
        return len(self.sides) > 1 and any(side.place == 1 for side in self.sides)

    @property
    def is_duel(self) -> bool:
        """One team, or one player, against another."""
        sides = self.sides
        return len(sides) == 2 and len(sides[0].members) == len(sides[1].members) == 1

    @property
    def as_filed(self) -> SourceRow | None:
        """What its source last said, by which the importer knows it after a correction."""
        return None if self.source is None else self.source_row or SourceRow(self.date, self.sides)

    # The rest are for a duel, and raise ValueError for a game of a shape that has no such thing.

    @property
    def first(self) -> int:
        side, _ = self.sides
        (team,) = side.members
        return team

    @property
    def second(self) -> int:
        _, side = self.sides
        (team,) = side.members
        return team

    @property
    def winner(self) -> Winner | None:
        """None where nobody has first place, as in a fixture."""
        first, second = self.sides
        return _WINNERS.get((first.place, second.place))

    @property
    def scores(self) -> Scores:
        first, second = self.sides
        return first.score, second.score

    @property
    def first_score(self) -> Score | None:
        return self.scores[0]

    @property
    def second_score(self) -> Score | None:
        return self.scores[1]


class Binding(NamedTuple):
    channel: str
    """EVERY_CHANNEL for the workspace's default league."""
    division: str | None = None


ROLLBACK = "undo by"
"""The command of a change that takes back all of one person's. No other undo can be undone."""


class Change(NamedTuple):
    """An entry of the audit log."""

    number: int
    season: int
    event: str
    """The platform's id of the command, which keeps a repeated delivery from counting twice."""
    command: str
    summary: str
    author: str
    author_name: str
    approver_name: str | None
    time: int
    """Seconds since the epoch: SQLite would drop a time zone."""
    undoes: int | None = None
    """The change that it takes back, or the latest of several."""
    undone: bool = False
    teams_added: int = 0


class Revision(NamedTuple):
    """The fields of one thing that a change altered, stored as JSON."""

    kind: Literal["game", "team", "league", "settings", "roles", "change"]
    number: int
    before: dict[str, Any]
    after: dict[str, Any]


class Job(NamedTuple):
    """Work that a league has asked to be done again and again."""

    league: int
    kind: str
    channel: str
    due: float
    """Seconds since the epoch before which it does not run."""
    state: Mapping[str, Any]
    seen_version: int | None = None
    """If set, it also waits until the league has changed since this version."""
    key: str = ""
    """Tells apart several jobs of one kind in one league."""


class Prompt(NamedTuple):
    """What a button needs that does not fit into its id."""

    token: str
    workspace: str
    channel: str
    league: int | None
    event: str
    state: Mapping[str, Any]
    upload: bytes | None
    expires: int
    sender: str = ""
    """The id of the person whose command has led to a question."""
    for_scorers: bool = False


class Pick(NamedTuple):
    """A member's pick, with its fixture as that stood at the time."""

    member: str
    """The platform's id of the person."""
    game: int
    season: int
    first: int
    second: int
    date: dt.date
    start: dt.time | None
    choice: Winner
    forecast: Winner
    """What Rankbot would have picked at the same moment."""
    name: str
    time: float
    """Seconds since the epoch."""


class Deletion(NamedTuple):
    """What it takes to bring a deleted league back."""

    league: int
    workspace: str
    name: str
    bindings: tuple[Binding, ...]
    deleted_by: str
    time: int


class Usage(NamedTuple):
    """How much of something one person has, and how much their whole workspace."""

    person: int
    workspace: int
