"""A slate of proposed games, and which recorded results are theirs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.leagues.pairing.formats import PairingFormat
from bot.leagues.recording import meetings
from bot.leagues.season import Lineup, Season
from storage.records import Game, Side, Team

PlayerIndexes = tuple[int, ...]
"""One side, as indexes into a slate's players."""


class ProposedGame(NamedTuple):
    round: int
    first: PlayerIndexes
    second: PlayerIndexes
    p_first: float

    @property
    def sides(self) -> tuple[PlayerIndexes, PlayerIndexes]:
        return self.first, self.second


@dataclass(frozen=True)
class Slate:
    """A result belongs to a proposed game if it has the same sides and came in later.

    So it can be pressed or typed, nothing is marked as played, and an undo reopens the game.
    """

    season: int
    division: str
    players: tuple[Team, ...]
    """As they were when it was proposed. A newcomer has the number 0."""
    format: PairingFormat | None
    """None where the games are one player's choice of opponents."""
    games: tuple[ProposedGame, ...] = ()
    earlier: tuple[tuple[PlayerIndexes, ...], ...] = ()
    """The sides of the evening's games before these."""
    last_game: int = 0
    """The league's latest id when it was proposed."""
    fixtures: tuple[int, ...] = ()
    """The ids up to `last_game` that a result of these games may still fill."""

    @property
    def has_rounds(self) -> bool:
        return self.games[0].round != self.games[-1].round

    @property
    def rotates(self) -> bool:
        return self.format is not None and self.format.rotates(len(self.players))

    def lineups(self, season: Season, game: ProposedGame) -> list[Lineup]:
        return [
            tuple(current_record(season, self.players[index], self.division) for index in side)
            for side in game.sides
        ]

    def games_since(self, season: Season, game: ProposedGame) -> list[Game]:
        """The league's games between these sides, in order of entry."""
        return [
            stored
            for stored in self._meetings(season, game)
            if stored.number > self.last_game or stored.number in self.fixtures
        ]

    def results(self, season: Season, game: ProposedGame) -> list[Game]:
        return [stored for stored in self.games_since(season, game) if stored.is_played]

    def meeting(self, index: int) -> int:
        """1 if this is the slate's first game between its sides, 2 for their second, and so on."""
        sides = set(self.games[index].sides)
        return sum(set(game.sides) == sides for game in self.games[: index + 1])

    def result(self, season: Season, index: int) -> Game | None:
        results, meeting = self.results(season, self.games[index]), self.meeting(index)
        return results[meeting - 1] if len(results) >= meeting else None

    def with_games(self, season: Season, games: Sequence[ProposedGame]) -> "Slate":
        stored = (each for game in games for each in self._meetings(season, game))
        return replace(
            self,
            games=tuple(games),
            last_game=season.league.last_game,
            fixtures=tuple(sorted({each.number for each in stored if not each.is_played})),
        )

    def _meetings(self, season: Season, game: ProposedGame) -> list[Game]:
        return meetings(season, game_between(self.lineups(season, game)))


def current_record(season: Season, player: Team, division: str) -> Team:
    """After merges, renames and first games. A member may be known by their name alone."""
    roster = season.roster
    if player.number in roster.teams and not player.member:
        return season.team(player.number)
    if known := roster.exact(player.member or player.name, division):
        return known[0]
    namesakes = (each for each in roster.exact(player.name, division) if not each.member)
    record = next(namesakes, Team(0, player.name, division))
    return record._replace(member=player.member)


def game_between(lineups: Sequence[Lineup], winner: int | None = None) -> Game:
    """`winner` is the side's index. Without one it is a fixture."""
    return Game(
        sides=tuple(
            Side(
                tuple(player.number for player in lineup),
                place=None if winner is None else 1 + (side != winner),
            )
            for side, lineup in enumerate(lineups)
        )
    )
