"""A change to a season while it is being put together. Nothing is stored until it is committed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot import limits
from bot.errors import Refusal
from bot.leagues.season import Season
from bot.names import fold
from storage.league_records import League
from storage.ledger import LedgerEntry
from storage.records import Binding, Change, Game, Job, Revision, SourceRow, Team, records_of

Record = TypeVar("Record", Game, Team, League)

_ADAPTERS: Mapping[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(kind) for kind in (Game, Team, League)
}


class ChangeSet:
    def __init__(self, season: Season, reporter: str = "") -> None:
        self.season = season
        self.reporter = reporter
        league = season.league
        self.league = league
        """Its own fields as they are to be. Settings and roles are changed in place."""
        self.settings = dict(league.settings)
        self.roles = dict(league.roles)
        self.bindings: list[Binding] = []
        self.released_channels: list[str] = []
        self.jobs: list[Job] = []
        self.undoes: list[int] = []
        self.redoes: list[int] = []
        self._last_team = league.last_team
        self._last_game = league.last_game
        self._teams: dict[int, Team] = {}
        self._games: dict[int, Game] = {}
        self._entered: dict[tuple[str, str], Team] = {}
        self._teams_before: dict[int, Team] = {}

    def team(self, team: Team, *, by_spelling: bool = False) -> Team:
        """Give a new team its number, or note a known player's id and current name.

        An undo leaves this alone: a team goes when its last game goes.
        `by_spelling` keeps a new Sam apart from a new sam.
        """
        key = (team.division, f"={team.name}") if by_spelling else _identity(team)
        if not team.number:
            if key in self._entered:
                return self._entered[key]
            if dormant := self._dormant.get(key):
                team = dormant._replace(name=team.name, conference=team.conference)
            else:
                self._last_team += 1
                team = team._replace(number=self._last_team)
            self._entered[key] = team
        if team != self.season.teams.stored.get(team.number):
            self._teams[team.number] = team
        return team

    def change_team(self, team: Team) -> None:
        before = self._teams.get(team.number) or self.season.teams.stored[team.number]
        self._teams_before.setdefault(team.number, before)
        self._teams[team.number] = team

    def add_game(self, game: Game) -> Game:
        """Give a game its number, season and reporter."""
        return self.add_games([game])[0]

    def add_games(self, games: Sequence[Game]) -> list[Game]:
        fields: dict[str, Iterable[Any]] = dict(
            zip(Game._fields, zip(*games, strict=True), strict=False)
        )
        numbers = range(self._last_game + 1, self._last_game + len(games) + 1)
        fields |= {
            "number": numbers,
            "season": repeat(self.season.number),
            "reporter": repeat(self.reporter),
        }
        added = list(records_of(Game, *fields.values()))
        self._games.update(zip(numbers, added, strict=True))
        self._last_game += len(games)
        return added

    def change_game(self, game: Game) -> None:
        self._games[game.number] = game

    def correct_game(self, game: Game) -> None:
        """Change it in chat, and remember what its source says."""
        filed = self.season.games[game.number].as_filed
        differs = filed != SourceRow(game.date, game.sides)
        self.change_game(game._replace(source_row=filed if differs else None))

    def change_league(self, **fields: Any) -> None:
        self.league = self.league._replace(**fields)

    def team_of(self, number: int) -> Team:
        """As it would be, and after merges."""
        if number in self.season.teams.stored:
            number = self.season.team(number).number
        return self._teams.get(number) or self.season.teams.stored[number]

    def teams_of(self, games: Iterable[Game]) -> list[Team]:
        return list(
            dict.fromkeys(self.team_of(member) for game in games for member in game.members)
        )

    def all_teams(self) -> Iterable[Team]:
        """As they would be, without the cost of applying the games."""
        return {**self.season.teams.stored, **self._teams}.values()

    def applied(self, league: League | None = None) -> Season:
        """The season as it would be. `league` is the one that the commit returned."""
        teams, games = list(self._teams.values()), list(self._games.values())
        return self.season.after(league or self._league(), teams, games)

    def entry(self, change: Change) -> LedgerEntry:
        self._check_limits()
        teams, games = self.season.teams.stored, self.season.games
        return LedgerEntry(
            self._league(),
            change,
            new_teams=[team for team in self._teams.values() if team.number not in teams],
            new_games=[game for game in self._games.values() if game.number not in games],
            changed_teams=[team for team in self._teams.values() if team.number in teams],
            changed_games=[game for game in self._games.values() if game.number in games],
            revisions=[revision for revision in self._revisions() if revision.after],
            bindings=self.bindings,
            released_channels=self.released_channels,
            jobs=self.jobs,
            undone=self.undoes,
            redone=self.redoes,
        )

    @property
    def teams(self) -> Iterable[Team]:
        """The new and the changed ones."""
        return self._teams.values()

    @property
    def games(self) -> Iterable[Game]:
        """The new and the changed ones."""
        return self._games.values()

    @property
    def teams_added(self) -> int:
        return self._last_team - self.season.league.last_team

    @property
    def size(self) -> int:
        return len(self._teams) + len(self._games)

    @property
    def is_empty(self) -> bool:
        return not self.size and not any(revision.after for revision in self._revisions())

    @cached_property
    def _dormant(self) -> dict[tuple[str, str], Team]:
        present = self.season.roster.teams
        return {
            _identity(team): team
            for team in self.season.teams.stored.values()
            if team.number not in present and team.merged_into is None
        }

    def _league(self) -> League:
        return self.league._replace(
            settings=self.settings,
            roles=self.roles,
            version=self.season.league.version + 1,
            last_team=self._last_team,
            last_game=self._last_game,
        )

    def _revisions(self) -> Iterator[Revision]:
        old = self.season.league
        # The page's address is a secret, and no undo may bring a withdrawn one back.
        logged = self.league._replace(web_key=old.web_key)
        yield Revision("league", 0, *_difference(old._asdict(), logged._asdict()))
        yield Revision("settings", 0, *_difference(old.settings, self.settings))
        yield Revision("roles", 0, *_difference(old.roles, self.roles))
        for number in self.undoes:
            yield Revision("change", number, {"undone": False}, {"undone": True})
        for number, before in self._teams_before.items():
            was, now = _difference(before._asdict(), self._teams[number]._asdict())
            if "member" in now:
                # Its member can rename it unlogged, and an undo has to bring this name back.
                was["name"], now["name"] = before.name, self._teams[number].name
            yield Revision("team", number, was, now)
        for number, game in self._games.items():
            if stored := self.season.games.get(number):
                yield Revision("game", number, *_difference(stored._asdict(), game._asdict()))

    def _check_limits(self) -> None:
        added = self._last_game - self.season.league.last_game
        if added and int(self.season.columns.live.sum()) + added > limits.GAMES_A_SEASON:
            raise Refusal(
                f"A season holds up to {limits.GAMES_A_SEASON:,} games, and this would pass that. "
                "Start the next one with /league season NAME."
            )
        if self._entered:
            teams = [*self.season.roster.teams.values(), *self._entered.values()]
            sizes = Counter(team.division for team in teams if team.merged_into is None)
            if max(sizes.values()) > limits.TEAMS_A_DIVISION:
                raise Refusal(
                    f"A division holds up to {limits.TEAMS_A_DIVISION:,} teams, and this would "
                    "pass that. Split the teams into divisions."
                )


def _identity(team: Team) -> tuple[str, str]:
    return team.division, team.member or fold(team.name)


def _difference(
    before: Mapping[str, Any], after: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values that differ. None stands for a key that is missing."""
    keys = [key for key in {**before, **after} if before.get(key) != after.get(key)]
    return {key: before.get(key) for key in keys}, {key: after.get(key) for key in keys}


def with_values(record: Record, values: Mapping[str, Any]) -> Record:
    """The record with one side of a revision put in."""
    revised: Record = _ADAPTERS[type(record)].validate_python({**record._asdict(), **values})
    return revised
