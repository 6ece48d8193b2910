"""What the parser of typed results is told about a league, and what it gives back."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from storage.records import Ending, Home, Score, Sets, Team

Sport = Literal["any", "hockey", "basketball", "football", "soccer", "chess"]


@dataclass(frozen=True)
class Rules:
    today: dt.date
    """In the league's time zone."""
    sport: Sport = "any"
    ties: bool = True
    shootouts_decide: bool = True
    """False where a shootout counts as a tie, so that a level one needs no winner."""
    date_order: Literal["dmy", "mdy"] | None = None
    league: str = ""
    """Its name."""
    has_results: bool = False
    has_schedule: bool = False
    top_score: Score | None = None
    """The highest so far, once there are enough games to tell."""
    of_people: bool = False
    """Its names are players'."""
    has_fields: bool = False
    """It has had games of three or more sides."""
    lowest_wins: Mapping[str, bool] = field(default_factory=dict)
    """By division, where the latest such games agree on it."""

    @property
    def fixed_teams(self) -> bool:
        """Its games are known to be one team against another."""
        plays_teams = self.sport != "any" or self.has_schedule
        return plays_teams and not self.of_people and not self.has_fields


@dataclass(frozen=True)
class Pairing:
    """Sides in the order typed, without a result. A new team has the number 0.

    A stored team may come with one more alias, which the sender has just confirmed.
    """

    lineups: tuple[tuple[Team, ...], ...]
    home: Home = Home.UNSTATED
    date: dt.date | None = None
    """None unless typed."""
    start: dt.time | None = None
    venue: str | None = None

    @property
    def teams(self) -> list[Team]:
        return [team for lineup in self.lineups for team in lineup]


@dataclass(frozen=True, kw_only=True)
class Report(Pairing):
    """A played game."""

    places: tuple[int, ...]
    """After a double forfeit, neither side has the first."""
    scores: tuple[Score, ...] | None = None
    ending: Ending = Ending.REGULATION
    sets: Sets | None = None
    """Each set's points. The scores then count sets won."""
    is_scoreline: bool = field(default=False, compare=False)
    """Typed as "Otters 2-1 Herons", which in some sports names the home side first."""


@dataclass(frozen=True)
class Bye:
    team: Team
    date: dt.date | None = None
    score: Score | None = None
    """As for `Game.bye`."""


@dataclass(frozen=True)
class Streak:
    """An imagined run through all of a team's fixtures, or all against one opponent."""

    team: Team
    wins: bool
    opponent: Team | None = None
