"""What matching has found so far, and the rows and stored games that it has still to pair."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.imports.matching.listings import Key, Listing, Pairs, Test, pair_off
from storage.records import Game, State

Paired = dict[int, int]
"""From a row's place among its file's games to a stored game's number."""


@dataclass
class Matches:
    untouched: Paired
    """Rows that are as a live game's source gave it, in every field."""
    source: int | None
    """The source that the file continues."""
    found: Paired = field(default_factory=dict)
    elsewhere: Paired = field(default_factory=dict)
    """Rows taken for another source's game, though their date or id is not its own."""
    assumed: Paired = field(default_factory=dict)
    """Rows without a date that are taken for a stored game on slight evidence."""
    doubtful: Paired = field(default_factory=dict)
    """Rows that may be a stored game, or another of the same sides."""
    unmatched: list[Listing] = field(default_factory=list)
    """The live games that no row stands for."""
    dropped: list[Game] = field(default_factory=list)
    """The live games that this edition no longer lists, unless a row in doubt is one."""
    other_weeks: set[int] = field(default_factory=set)
    """The results of files for other days than this one, which no row is taken for."""
    aged: int = 0
    """How many results a file of recent weeks leaves out because they lie before it."""
    undated_repeats: int = 0


class Unpaired:
    def __init__(self, incoming: Sequence[Game], games: Sequence[Game], matches: Matches) -> None:
        self._found = matches.found
        self._taken: set[int] = set()
        self.rows = [
            Listing.of(at, new) for at, new in enumerate(incoming) if at not in matches.untouched
        ]
        self.standing = [Listing.of(game.number, game) for game in games]
        """The stored games as they are."""
        teams = {member for game in incoming for side in game.sides for member in side.members}
        self.filed = [
            Listing.of(game.number, game, game.source_row) if game.source_row else listing
            for game, listing in zip(games, self.standing, strict=True)
            if game.source and not teams.isdisjoint(game.members)
        ]
        """The imported games of the file's teams, as their sources gave them."""
        days = [game.date for game in incoming if game.date]
        self.first_day = min(days, default=dt.date.min)
        self.last_day = max(days, default=dt.date.max)
        self.row_count = len(incoming)
        self.has_fixtures = not all(game.is_played for game in incoming)

    @property
    def live(self) -> list[Listing]:
        """Each game once, though it may be listed in several forms."""
        live = (old for old in self.standing if old.game.state is State.LIVE)
        return list({old.number: old for old in live}.values())

    def is_spanned(self, old: Listing) -> bool:
        return not old.date or self.first_day <= old.date <= self.last_day

    def left(self, stored: Iterable[Listing]) -> list[Listing]:
        return [old for old in stored if old.number not in self._taken]

    def pair(
        self,
        stored: Sequence[Listing],
        key: Key,
        test: Test | None = None,
        into: Paired | None = None,
    ) -> Pairs:
        pairs = pair_off(self.rows, self.left(stored), key, test) if self.rows else []
        return self.take(pairs, into)

    def take(self, pairs: Pairs, into: Paired | None = None) -> Pairs:
        """Notes them among the matches, by default as found."""
        if pairs:
            rows = {new.number: old.number for new, old in pairs}
            (self._found if into is None else into).update(rows)
            self._taken.update(rows.values())
            self.rows = [row for row in self.rows if row.number not in rows]
            self.filed, self.standing = self.left(self.filed), self.left(self.standing)
        return pairs
