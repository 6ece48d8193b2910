"""A list that people join, and that closes when it is full or is started."""

from dataclasses import dataclass, replace
from typing import Self

from bot import limits
from bot.errors import Refusal
from bot.leagues.pairing.formats import PairingFormat


@dataclass(frozen=True)
class SignUp:
    opener: str
    division: str
    format: PairingFormat
    names: dict[str, str]
    """By mention, in the order of joining."""
    is_closed: bool = False

    @property
    def can_start(self) -> bool:
        return len(self.names) >= 2

    def joined_by(self, mention: str, name: str) -> Self:
        names = self.names | {mention: name[: limits.NAME_CHARACTERS]}
        return replace(self, names=names, is_closed=len(names) == self.format.capacity)

    def left_by(self, mention: str) -> Self:
        return replace(
            self, names={key: name for key, name in self.names.items() if key != mention}
        )

    def started(self) -> Self:
        """With too few for two full sides, those who are there are split in two."""
        if not self.can_start:
            raise Refusal("That takes at least 2 players.")
        is_short = len(self.names) < 2 * (self.format.size or 1)
        return replace(self, format=PairingFormat() if is_short else self.format, is_closed=True)
