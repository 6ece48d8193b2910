"""A file's rows and the stored games in one form, and pairing them off one to one."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from bot.leagues.long_work import give_way
from bot.leagues.same_game import result_key, sides_key
from storage.records import Game, SourceRow

MOST_COMPARED = 50
"""How many of the same sides' games a row is compared with, which keeps the work linear."""


class Listing(NamedTuple):
    """One way in which a game is known: as a file has it, or as it stands."""

    number: int
    """A stored game's number, or a row's place among its file's games."""
    date: dt.date | None
    sides: Hashable
    result: Hashable
    is_played: bool
    game: Game
    """As it stands."""

    @classmethod
    def of(cls, number: int, game: Game, filed: SourceRow | None = None) -> "Listing":
        date, sides = filed or (game.date, game.sides)
        is_played = sides[0].place is not None
        return cls(number, date, sides_key(sides), result_key(sides), is_played, game)

    @property
    def meeting(self) -> Hashable:
        return self.date and (self.date, self.sides)


Pairs = list[tuple[Listing, Listing]]
"""Each is a row and a stored game."""
Key = Callable[[Listing], Hashable]
Test = Callable[[Listing, Listing], object]

by_meeting: Key = attrgetter("meeting")
by_result: Key = attrgetter("result")


def merged(game: Game, canonical_ids: Sequence[int]) -> Game:
    """Under the numbers that its teams go by after merges, also in what its source said."""
    if filed := game.source_row:
        sides = Game(sides=filed.sides).renumbered(canonical_ids).sides
        game = game._replace(source_row=filed._replace(sides=sides))
    is_merged = any(canonical_ids[member] != member for member in game.members)
    return game.renumbered(canonical_ids) if is_merged else game


def pair_off(
    rows: Iterable[Listing], stored: Sequence[Listing], key: Key, test: Test | None = None
) -> Pairs:
    """Gives each row the first stored game with its key that passes the test, and each once."""
    give_way()
    waiting = defaultdict(list)
    for old in reversed(stored):
        waiting[key(old)].append(old)
    waiting.pop(None, None)
    pairs, taken = [], set()
    for new in rows if waiting else ():
        games = waiting.get(key(new), [])
        for place in range(len(games) - 1, max(len(games) - MOST_COMPARED, 0) - 1, -1):
            if games[place].number not in taken and (not test or test(new, games[place])):
                pairs.append((new, old := games.pop(place)))
                taken.add(old.number)
                break
    return pairs
