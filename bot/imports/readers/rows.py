"""What reading a file takes and gives."""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, compress, count
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from bot.errors import Answers
from bot.imports.readers.cells.date_cells import DateOrder
from bot.imports.readers.cells.row_result import Result
from bot.imports.readers.cells.team_cells import LINEUP_MARK
from storage.records import (
    OTHER_HOME,
    PLACES,
    Box,
    Game,
    Home,
    Score,
    Side,
    Sides,
    Stage,
    flipped_box,
    records_of,
)


class TeamKey(NamedTuple):
    """A side as the file writes it. A line-up has LINEUP_MARK between its players."""

    name: str
    division: str = ""


Members = Callable[[TeamKey], tuple[int, ...]]
HOLD = "hold"


def members_of(side: TeamKey) -> list[TeamKey]:
    return [TeamKey(name, side.division) for name in side.name.split(LINEUP_MARK)]


def members_by(numbers: Mapping[TeamKey, int]) -> Members:
    """Gives the numbers of a side's members, with 0 for one that has none."""
    return cache(lambda side: tuple(numbers.get(member, 0) for member in members_of(side)))


@dataclass(frozen=True)
class Hints:
    """What is known besides the file."""

    today: dt.date
    zone: dt.tzinfo = dt.UTC
    answers: Answers = field(default_factory=Answers)
    order: DateOrder | None = None
    season: str | None = None
    """Which to take from a file of several: one as the file names it, "all" or "latest"."""
    lineups: bool | None = None
    """Whether Ana & Ben is two players, if the sender has said."""
    division: str = ""
    """For the rows that name none."""
    divisions: Collection[str] = ()
    """The league's own."""
    team_of: Callable[[TeamKey], int | None] = lambda _: None
    """The number of the league's one team with that name or alias."""
    unattended: bool = False
    """With confirm:yes or in a followed source, a row in doubt is held and not asked about."""
    agreed: Collection[str] = ()
    """The `agreed` of the league's earlier files."""

    def about_rows(self, key: str, prompt: str, choices: Mapping[str, str]) -> str:
        """The answer to a question about some rows. HOLD is always among the answers."""
        if self.unattended:
            return self.answers.given.get(key, HOLD)
        return self.answers.choose(key, prompt, {**choices, "Hold those rows": HOLD})


class Placing(NamedTuple):
    side: TeamKey
    place: int | None = None
    score: Score | None = None


class GameRow(NamedTuple):
    """One game. Where there is a home side, it is the first."""

    number: int
    sheet: str
    first: TeamKey
    second: TeamKey
    date: dt.date | None
    result: Result
    home: Home | None
    """None where the first side is called home, but the file has no way to mark a neutral site."""
    stage: Stage | None
    """None where the file does not say."""
    box: Box | None
    id: str | None
    start: dt.time | None = None
    """On the league's clock, where the file gives a zone."""
    venue: str | None = None
    round: int | None = None
    order: tuple[Placing, ...] = ()
    """Every side, unless there are two. `result` then only tells that it is played."""

    @property
    def sides(self) -> tuple[TeamKey, ...]:
        return tuple(each.side for each in self.order) or (self.first, self.second)

    def flipped(self) -> "GameRow":
        return self._replace(
            first=self.second,
            second=self.first,
            result=self.result.flipped(),
            home=OTHER_HOME[self.home or Home.FIRST],
            box=self.box and flipped_box(self.box),
        )


def each_of(rows: Iterable[GameRow], field: str) -> Iterator[Any]:
    """Such as "result.winner", with no call into Python for each row."""
    return map(attrgetter(field), rows)


def numbered_sides(rows: Sequence[GameRow], members: Members) -> list[Sides]:
    """Each row's sides, as they are stored."""
    places = list(map(PLACES.__getitem__, each_of(rows, "result.winner")))
    firsts, seconds = (
        records_of(
            Side,
            map(members, each_of(rows, side)),
            map(itemgetter(at), places),
            each_of(rows, f"result.{side}_score"),
        )
        for at, side in enumerate(("first", "second"))
    )
    sides: list[Sides] = list(zip(firsts, seconds, strict=True))
    for at in compress(count(), each_of(rows, "order")):
        sides[at] = tuple(Side(members(of.side), of.place, of.score) for of in rows[at].order)
    for at in compress(count(), each_of(rows, "result.both_forfeit")):
        sides[at] = Game(sides=sides[at]).forfeited_by_both().sides
    return sides


def sides_in(rows: Sequence[GameRow]) -> list[TeamKey]:
    """Each once, in the order in which they come."""
    has_orders = any(each_of(rows, "order"))
    of_row = attrgetter("sides") if has_orders else attrgetter("first", "second")
    return list(dict.fromkeys(chain.from_iterable(map(of_row, rows))))


class TeamRow(NamedTuple):
    """What a file says of a team."""

    number: int
    sheet: str
    team: TeamKey
    conference: str = ""
    aliases: tuple[str, ...] = ()
    retired: bool | None = None
    champion: bool | None = None
    listed: bool = True
    """From a roster, so the team is wanted even without a game."""


class RowIssue(NamedTuple):
    """Why a row is held, or what is odd about it."""

    row: int
    sheet: str
    reason: str


@dataclass
class FileContents:
    rows: list[GameRow] = field(default_factory=list)
    teams: list[TeamRow] = field(default_factory=list)
    held: list[RowIssue] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed or left out."""
    repeats: list[RowIssue] = field(default_factory=list)
    """Rows that list again the game of another."""
    agreed: list[str] = field(default_factory=list)
    """The questions about a column or a status to which the sender has said yes."""
    is_partial: bool = False
    """The file says that it is one page of several, so what it lacks is not gone."""
    is_totals: bool = False
    """A grid, which counts each pair's wins over the whole season."""
    has_exact_names: bool = False
    """A league's own export, in which Sam and sam are two players."""
