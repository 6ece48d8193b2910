"""A command on its way through the dispatcher, typed or resumed by a button."""

from dataclasses import dataclass, field

from bot.chat.request import Call, Request, Sender


@dataclass(frozen=True)
class QuestionOrigin:
    """Where a question was put. A scorer may answer it in another channel, and much later."""

    season: int
    division: str | None


@dataclass(frozen=True)
class Invocation:
    """A call on its way, with all that has been answered about it so far."""

    request: Request
    call: Call
    answers: dict[str, str] = field(default_factory=dict)
    approver: Sender | None = None
    league: int | None = None
    """The league that the button belongs to, which must still be the channel's."""
    origin: QuestionOrigin | None = None
    prompt: str = ""
    """The token of the question that has just been answered."""
