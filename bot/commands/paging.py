"""Long lists, a phone's screen at a time."""

import math
from dataclasses import dataclass, replace
from typing import Annotated

from bot.chat.command import Option
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.views.table import TABLE_ROWS

PageNumber = Annotated[int | None, Option("The page", hidden=True)]


@dataclass(frozen=True)
class Page:
    items: int
    wanted: int
    size: int = TABLE_ROWS

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.items / self.size))

    @property
    def number(self) -> int:
        return min(max(self.wanted, 1), self.last)

    @property
    def span(self) -> slice:
        return slice((self.number - 1) * self.size, self.number * self.size)

    def added_to(self, reply: Reply, context: Context, **settled: object) -> Reply:
        """With buttons for the pages beside. `settled` are options that a question has decided."""
        arguments = {**context.call.arguments, **settled}
        turns = [("Previous", self.number - 1), ("Next", self.number + 1)]
        buttons = [
            button(label, context.call.command, **{**arguments, "page": page})
            for label, page in turns
            if 1 <= page <= self.last
        ]
        return replace(
            reply,
            notes=[*reply.notes, f"Page {self.number} of {self.last}"] if buttons else reply.notes,
            buttons=[*buttons, *reply.buttons],
            replaces="page" in context.call.arguments,
        )
