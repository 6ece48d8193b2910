"""A season's games by number: those read from the database, under those changed since."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

from storage.records import Game


@dataclass(frozen=True, eq=False)
class GameRecords(Mapping[int, Game]):
    loaded: Mapping[int, Game] = field(default_factory=dict)
    """Makes a record only when it is asked for, so it is never copied."""
    changed: dict[int, Game] = field(default_factory=dict)

    def patched(self, games: Iterable[Game]) -> Self:
        new = {game.number: game for game in games}
        return type(self)(self.loaded, self.changed | new)

    def __getitem__(self, number: int) -> Game:
        return self.changed.get(number) or self.loaded[number]

    def __contains__(self, number: object) -> bool:
        return number in self.changed or number in self.loaded

    def __iter__(self) -> Iterator[int]:
        return iter(dict.fromkeys(chain(self.loaded, self.changed)))

    def __len__(self) -> int:
        return len(self.loaded) + sum(number not in self.loaded for number in self.changed)
