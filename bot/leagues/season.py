"""One season of a league at one version. It never changes: a change makes a new one."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from bot.leagues.game_arrays import GameArrays
from bot.leagues.game_records import GameRecords
from bot.leagues.memo import Memo
from bot.leagues.settings import Settings
from bot.names import Roster
from rating.games import Flags, Games, Ints, StageCode
from rating.system import Options
from storage.league_records import League
from storage.leagues import Delta
from storage.records import Game, State, Team

FEW_ROWS = 200
"""So many games and teams are loaded, stored or rated in a millisecond or two."""
MANY_GAMES = 10_000
_RECENT = 50

Lineup = tuple[Team, ...]
"""The members of one side."""


@dataclass(frozen=True, eq=False)
class Teams:
    """Every stored team. Most changes leave it alone, and so keep what it has worked out."""

    stored: Mapping[int, Team] = field(default_factory=dict)
    _rosters: dict[tuple[bytes, str], Roster] = field(default_factory=dict)

    @cached_property
    def canonical_ids(self) -> Ints:
        """For each number, the number that the team goes by after merges."""
        canonical_ids = np.arange(max(self.stored, default=0) + 1)
        for team in self.stored.values():
            canonical_ids[team.number] = team.merged_into or team.number
        while not np.array_equal(canonical_ids, further := canonical_ids[canonical_ids]):
            canonical_ids = further
        return canonical_ids

    @cached_property
    def has_merges(self) -> bool:
        return any(team.merged_into for team in self.stored.values())

    @cached_property
    def kept(self) -> Flags:
        return self._flags([team.number for team in self.stored.values() if team.kept])

    @cached_property
    def _retired(self) -> list[Team]:
        return [team for team in self.stored.values() if team.retired]

    def retired_by(self, season: int) -> Flags:
        return self._flags([t.number for t in self._retired if (t.retired_in or 0) <= season])

    @cached_property
    def alphabetical(self) -> Ints:
        """Each team's place by name."""
        by_name = sorted(self.stored.values(), key=lambda team: team.name.casefold())
        places = np.zeros(len(self.canonical_ids), np.intp)
        places[[team.number for team in by_name]] = np.arange(len(by_name))
        return places

    @cached_property
    def _by_division(self) -> Mapping[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for team in self.stored.values():
            numbers.setdefault(team.division, []).append(team.number)
        return numbers

    def in_division(self, division: str) -> Flags:
        return self._flags(self._by_division.get(division, []))

    def roster(self, present: Flags, sport: str) -> Roster:
        key = present.tobytes(), sport
        roster = self._rosters.get(key)
        if roster is None:
            teams = (t for t in self.stored.values() if present[self.canonical_ids[t.number]])
            roster = Roster(teams, sport)
            self._rosters.clear()
            self._rosters[key] = roster
        return roster

    def _flags(self, numbers: list[int]) -> Flags:
        flags = np.zeros(len(self.canonical_ids), bool)
        flags[numbers] = True
        return flags


@dataclass(frozen=True)
class Selection:
    """Games as arrays, in which a team's index is its stored number."""

    games: Games
    numbers: Ints
    """Each game's id."""

    def only(self, which: Flags) -> "Selection":
        return self if which.all() else Selection(self.games.select(which), self.numbers[which])


def _memo_for(games: int) -> Memo:
    """What is computed from a large season is large too, so less of it is kept."""
    return Memo(16) if games > MANY_GAMES else Memo()


@dataclass(frozen=True, eq=False)
class Season:
    league: League
    number: int
    teams: Teams = field(default_factory=Teams)
    games: GameRecords = field(default_factory=GameRecords)
    """As stored: void and undone ones too, and with sides that may since have been merged."""
    columns: GameArrays = field(default_factory=GameArrays)
    memo: Memo = field(default_factory=Memo)
    """What has been computed from this version."""
    today: dt.date | None = None
    """The day from which its games' ages count. None takes the latest game's."""

    def after(self, league: League, teams: Sequence[Team], games: Sequence[Game]) -> Self:
        stored = {**self.teams.stored, **{team.number: team for team in teams}} if teams else None
        return replace(
            self,
            league=league,
            teams=Teams(stored) if stored else self.teams,
            games=self.games.patched(games),
            columns=self.columns.patched(games),
            memo=_memo_for(self.size + len(games)),
        )

    def caught_up(self, delta: Delta) -> Self:
        if self.size or not delta.games:
            return self.after(delta.league, delta.teams, list(delta.games.values()))
        return replace(
            self.after(delta.league, delta.teams, []),
            games=GameRecords(delta.games),
            columns=self.columns.with_stored(delta.games.cells),
            memo=_memo_for(len(delta.games)),
        )

    @property
    def size(self) -> int:
        """How many games it stores."""
        return len(self.columns.day)

    @property
    def is_small(self) -> bool:
        return self.size + len(self.teams.stored) <= FEW_ROWS

    def seen_on(self, today: dt.date) -> Self:
        return replace(self, today=today, memo=_memo_for(self.size))

    @property
    def is_current(self) -> bool:
        return self.number == len(self.league.seasons)

    def options(self, model: str | None = None, asof: dt.date | None = None) -> Options:
        """For a fit. The games of a season that is over age no further."""
        today = self.today if self.is_current else None
        day = min(asof, today) if asof and today else today
        return replace(self.ageless_options, model=model, today=day.toordinal() if day else None)

    @cached_property
    def ageless_options(self) -> Options:
        """For a fit whose games age from the latest of them."""
        learnt = sorted(self.league.net_weights)
        return replace(
            self.settings.options(),
            net_weight=next((each.weight for each in learnt if each.season == self.number), None),
            earlier_net_weights=tuple(
                (each.year, each.weight)
                for each in learnt
                if each.year and each.season < self.number
            ),
        )

    def cutoff(self, day: dt.date) -> dt.date | None:
        """The day, unless no result is later, when the table as of it is just the table."""
        is_later = self.columns.live & self.columns.played & (self.columns.day > day.toordinal())
        return day if is_later.any() else None

    @cached_property
    def noun(self) -> str:
        """What replies call those who play here."""
        games = self.columns
        has_players = (
            self.settings.of_people or (games.live & (~games.singles | games.fields)).any()
        )
        return "player" if has_players else self.roster.noun

    @cached_property
    def game_names(self) -> tuple[str, ...]:
        """Its divisions, where those are games that the same people play. "" is the main one."""
        settings, roster = self.settings, self.roster
        if not settings.game_names:
            if len(roster.divisions) < 2 or settings.system != "skill" or self.noun != "player":
                return ()
            if not any(len(roster.exact(t.member or t.name)) > 1 for t in roster.teams.values()):
                return ()
        return tuple(sorted({*roster.divisions, *settings.game_names}))

    @cached_property
    def lowest_wins(self) -> Mapping[str, bool]:
        """By division, where the latest games of three or more sides agree on it."""
        shown: dict[str, set[bool]] = {}
        for number in self.columns.numbers(self.columns.live & self.columns.fields)[-_RECENT:]:
            sides = sorted(self.games[number].sides, key=lambda side: side.place or 0)
            best, worst = sides[0].score, sides[-1].score
            if best is not None and worst is not None and best != worst:
                shown.setdefault(self.team(sides[0].members[0]).division, set()).add(best < worst)
        return {division: ways.pop() for division, ways in shown.items() if len(ways) == 1}

    @property
    def name(self) -> str:
        return self.league.seasons[self.number - 1]

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.league.settings)

    @cached_property
    def roster(self) -> Roster:
        """A team that only ever came with void or undone games is not on it."""
        present = self.teams.kept.copy()
        present[self.teams.canonical_ids[self.columns.members(self.columns.live)]] = True
        return self.teams.roster(present, "" if self.settings.of_people else self.settings.sport)

    def team(self, number: int) -> Team:
        """The team that this number stands for after merges."""
        return self.teams.stored[int(self.teams.canonical_ids[number])]

    def teams_in(self, game: Game) -> list[Team]:
        """Everyone in a game, side after side."""
        return list(map(self.team, game.members))

    def lineups(self, game: Game) -> list[Lineup]:
        return [tuple(map(self.team, side.members)) for side in game.sides]

    def sides(self, game: Game) -> tuple[Team, Team]:
        """Of a duel. Raises ValueError for any other game."""
        return self.team(game.first), self.team(game.second)

    def on_two_sides(self, game: Game) -> Team | None:
        """A team that merges have put into the game twice."""
        counts = Counter(self.teams_in(game))
        return next((team for team, count in counts.items() if count > 1), None)

    def merged(self, game: Game) -> Game:
        """With its members under the numbers that they go by after merges."""
        if not self.teams.has_merges:
            return game
        return game.renumbered({member: self.team(member).number for member in game.members})

    def live_games(self, *teams: Team) -> list[Game]:
        """Results and fixtures in order of entry; with teams, those that involve them all."""
        which = self.columns.live
        for team in teams:
            which = which & self.columns.involving(self.teams.canonical_ids == team.number)
        return [self.games[number] for number in self.columns.numbers(which).tolist()]

    def live_game(self, number: int) -> Game | None:
        game = self.games.get(number)
        return game if game and game.state is State.LIVE else None

    def has_results(self, division: str, asof: dt.date | None = None) -> bool:
        return bool(self._played(division, asof).any())

    def results_of(self, team: Team, asof: dt.date | None = None) -> Flags:
        """The games of its record."""
        return self._results(self.teams.canonical_ids == team.number, asof)

    def recorded(self, division: str, asof: dt.date | None = None) -> Selection:
        """What counts in a division's records. Undated games count on every day."""
        return self.select(self._played(division, asof))

    def rated(self, division: str, asof: dt.date | None = None) -> Selection:
        """What counts in a division's ratings, guests from other divisions included."""
        which = self._played(division, asof)
        if self.settings.forfeits == "record":
            which &= ~self.columns.forfeited
        return self.select(which)

    def fixtures(self, division: str) -> Selection:
        """Games still to be played. Their outcome and credit are NaN."""
        return self.select(self._involving(self._in_division(division)) & self.columns.to_play)

    def in_table(self, division: str, selection: Selection) -> Selection:
        """Less the playoff games, where the division's ratings stand as they seeded them.

        The stages of college tournaments always count, as they do for those who publish them.
        """
        is_playoff = selection.games.stage == StageCode.POSTSEASON
        if is_playoff.any() and self.keeps_playoffs_apart(division):
            return selection.only(~is_playoff)
        return selection

    def keeps_playoffs_apart(self, division: str) -> bool:
        """With no regular result, there is no seeding table to keep."""
        if self.settings.system == "points":
            return True
        has_table = (self._played(division, None) & self.columns.regular).any()
        return bool(has_table) and not self.settings.counts_playoffs

    def _in_division(self, division: str) -> Flags:
        return self.teams.in_division(division)[self.teams.canonical_ids]

    def _involving(self, teams: Flags) -> Flags:
        return self.columns.live & self.columns.competitive & self.columns.involving(teams)

    def _played(self, division: str, asof: dt.date | None) -> Flags:
        return self._results(self._in_division(division), asof)

    def _results(self, teams: Flags, asof: dt.date | None) -> Flags:
        which = self._involving(teams) & self.columns.played
        return which & (self.columns.day <= asof.toordinal()) if asof else which

    def select(self, which: Flags) -> Selection:
        games = self.columns.games(which, self.teams.canonical_ids, self.settings)
        return Selection(games, self.columns.numbers(which))
