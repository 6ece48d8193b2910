"""What a command answers. Every string is plain text, which a front end must escape."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from bot.request import Call
from bot.table import PHONE_WIDTH, Table

if TYPE_CHECKING:
    from bot.pictures.cards import Card

LONGEST_ALT = 1000

# What a front end says when it cannot know whether a change was saved.
FAULT = "That failed through a fault in Rankbot, now logged. /games shows what is saved."
INTERRUPTED = "Rankbot had to restart before that was done. /games shows what is saved."


class Status(StrEnum):
    OK = "ok"
    ASK = "ask"
    ERROR = "error"


@dataclass(frozen=True)
class Button:
    label: str
    call: Call | None = None
    id: str = ""
    """Set by the dispatcher: at most 100 characters, and good after a restart."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Picture:
    """Adds to the reply's text and never replaces it. It costs nothing until it is shown."""

    name: str
    describe: Callable[[], str]
    card: "Callable[[], Awaitable[Card]]"
    """Works out what is to be drawn."""
    league: int = 0
    """Whose turn it takes when many are waiting to be drawn."""

    @property
    def alt(self) -> str:
        """What it shows, for those who cannot see it."""
        text = self.describe()
        return text if len(text) <= LONGEST_ALT else f"{text[: LONGEST_ALT - 1]}…"


@dataclass(frozen=True)
class Reply:
    title: str = ""
    body: Sequence[str | Table] = ()
    """Paragraphs and tables."""
    notes: Sequence[str] = ()
    """Small print."""
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    picture: Picture | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    """For scripts: JSON values, unrounded. A costly one can be a function that gives it."""
    status: Status = Status.OK
    private: bool = False
    """Only the sender sees it."""
    replaces: bool = False
    """It takes the place of the message whose button was pressed, as a next page does."""
    settles: bool = False
    """The pressed message's buttons have done their work, and can be taken away."""

    def text(self, width: int = PHONE_WIDTH) -> str:
        body = [part if isinstance(part, str) else part.text(width) for part in self.body]
        return "\n".join(filter(None, [self.title, *body, *self.notes]))


def error(message: str) -> Reply:
    return Reply(body=[message], status=Status.ERROR, private=True)
