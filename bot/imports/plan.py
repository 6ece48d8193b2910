"""What an import would do: its change set, with the counts and rows that a preview shows."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from bot.imports.matching.editions import IsEdition
from bot.imports.matching.team_matching import TeamMatcher
from bot.imports.readers.rows import GameRow, RowIssue, TeamKey
from bot.leagues.change_set import ChangeSet
from storage.records import Ending, Game, Team

EVERY_DOUBT = "doubt:rest"
"""The key of an answer for all rows in doubt that have none of their own."""


class Difference(NamedTuple):
    row: GameRow
    stored: Game
    filed: Game


class Verdict(StrEnum):
    """A scorer's word on a row that may be a stored game."""

    FILED = "filed"
    STORED = "stored"
    ANOTHER = "another"


@dataclass(frozen=True)
class Origin:
    """What is known of where a file comes from."""

    is_edition: IsEdition | bool
    source: int | None = None
    """Of a followed address, which is proof of it."""


@dataclass
class Plan:
    change_set: ChangeSet
    teams: TeamMatcher
    held: list[RowIssue]
    notes: list[str]
    added: list[Game] = field(default_factory=list)
    fixtures: list[Game] = field(default_factory=list)
    updated: list[Difference] = field(default_factory=list)
    """Filled fixtures too."""
    conflicts: list[Difference] = field(default_factory=list)
    """Games corrected or voided in chat, which stay as they are and count as unchanged."""
    results: int = 0
    """How many played games the file has."""
    unchanged: int = 0
    cancelled: list[Game] = field(default_factory=list)
    """Stored fixtures that the file calls off or no longer lists."""
    dropped: list[Game] = field(default_factory=list)
    """Results that this edition no longer lists. They stay."""
    doubts: list[Difference] = field(default_factory=list)
    """Rows that may be a stored game. They are held until a scorer says."""
    aged: int = 0
    """Results of its source that lie before a file of recent weeks."""
    later: int = 0
    """Results that its source has given since, if the file has no new one."""
    completed: int = 0
    """Unchanged games that gain a detail, such as a start time."""
    undated_repeats: int = 0
    warnings: list[RowIssue] = field(default_factory=list)

    @property
    def is_idle(self) -> bool:
        return self.change_set.is_empty

    @property
    def looks_older(self) -> bool:
        return self.later > 1

    @cached_property
    def new_teams(self) -> list[Team]:
        """A name that only held or cancelled rows have does not join the roster."""
        games = (*self.added, *self.fixtures, *(change.filed for change in self.updated))
        sides = chain.from_iterable(map(attrgetter("sides"), games))
        playing = set(chain.from_iterable(map(attrgetter("members"), sides)))
        teams = (self.teams.current[number] for number in self.teams.new)
        return [team for team in teams if team.kept or team.number in playing]

    @cached_property
    def lookalikes(self) -> dict[TeamKey, list[Team]]:
        return self.teams.lookalikes({team.number for team in self.new_teams})

    @cached_property
    def noun(self) -> str:
        """What its replies call those who play."""
        has_players = any(len(game.members) > 2 for game in (*self.added, *self.fixtures))
        return "player" if has_players else self.change_set.season.noun

    def team(self, number: int) -> Team:
        return self.teams.current.get(number) or self.change_set.season.team(number)

    @property
    def filled(self) -> int:
        return sum(1 for _, old, new in self.updated if new.is_played and not old.is_played)

    @property
    def endings(self) -> Counter[Ending]:
        played = (change.filed for change in self.updated if change.filed.is_played)
        return Counter([game.ending for game in (*self.added, *played)])


def verdict_key(doubt: Difference) -> str:
    return f"doubt:{doubt.stored.number}:{doubt.row.number}"
