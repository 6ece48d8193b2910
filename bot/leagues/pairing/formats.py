"""The ways in which a list of players can be paired, and their limits."""

from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.words import counted

_LIMITS = {
    "size": limits.MEMBERS_A_SIDE,
    "rounds": limits.PAIRED_ROUNDS,
    "courts": limits.PAIRED_PLAYERS // 2,
}


@dataclass(frozen=True)
class PairingFormat:
    """With nothing given, everyone is in one game of two sides."""

    size: int | None = None
    rounds: int | None = None
    courts: int | None = None

    def __post_init__(self) -> None:
        for name, most in _LIMITS.items():
            value = getattr(self, name)
            if value is not None and not 1 <= value <= most:
                raise Refusal(f"{name} can be from 1 to {most}, not {value}.")

    @property
    def capacity(self) -> int:
        """How many players fill its courts."""
        return 2 * (self.size or 1) * (self.courts or 1)

    def size_for(self, players: int) -> int:
        """Courts are for doubles, where there are enough players."""
        return self.size or (2 if players >= 4 else 1)

    def rotates(self, players: int) -> bool:
        """Whether it is a club night, with rounds on courts."""
        has_reserves = self.size is not None and players > 2 * self.size
        return bool(self.rounds or has_reserves or (self.courts or 1) > 1)

    def check(self, players: int) -> None:
        if players > limits.PAIRED_PLAYERS:
            raise Refusal(f"I can pair up to {limits.PAIRED_PLAYERS} players, not {players}.")
        size = self.size or 1
        if players < 2 * size:
            raise Refusal(
                f"2 sides of {size} take {2 * size} players, and that is "
                f"{counted(players, 'name')}. Put commas between names, or leave out size:"
            )
        if self.rotates(players):
            courts = min(players // (2 * self.size_for(players)), self.courts or players)
            if (games := courts * (self.rounds or 1)) > limits.PAIRED_GAMES:
                raise Refusal(
                    f"That is {games} games, and I plan up to {limits.PAIRED_GAMES} at a time. "
                    "Ask for fewer rounds: a button then gives the next ones."
                )
        elif players > 2 * limits.MEMBERS_A_SIDE:
            raise Refusal(
                f"A side has up to {limits.MEMBERS_A_SIDE} players. Add size: for several games."
            )
