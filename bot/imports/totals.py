"""A grid gives the season's totals for each pair of teams, so only what the league lacks is new."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.imports.readers.rows import GameRow, RowIssue
from bot.leagues.same_game import has_scores
from bot.leagues.season import Season
from bot.leagues.tables.win_grid import duels_of
from storage.records import Game, State, Winner

Wins = Counter[tuple[int, int]]
"""Of one team against another, in halves, so that a tie is one for each."""

_HALVES = {Winner.FIRST: 2, Winner.TIE: 1, Winner.SECOND: 0}


class Surplus(NamedTuple):
    rows: list[GameRow]
    games: list[Game]
    known: int
    """How many of the grid's games the league has."""
    held: list[RowIssue]
    """One for each pair of which the league has a win that the grid lacks."""


def beyond_stored(rows: Sequence[GameRow], games: Sequence[Game], season: Season) -> Surplus:
    given, stored = _wins_in(games), _stored_wins(season)
    struck = _wins_in([season.merged(g) for g in season.games.values() if _is_struck_out(g)])
    pairs = {frozenset(game.members): (row, game) for row, game in zip(rows, games, strict=True)}
    found, known = Surplus([], [], 0, []), 0
    for row, game in pairs.values():
        ways = (game.first, game.second), (game.second, game.first)
        lacking = [given[way] - stored[way] for way in ways]
        if min(lacking) < 0:
            names = " against ".join(team.name for team in season.sides(game))
            ours, theirs = ("-".join(f"{of[way] / 2:g}" for way in ways) for of in (stored, given))
            reason = f"{names} is {theirs} here and {ours} in the league; see /games"
            found.held.append(RowIssue(rows[0].number, row.sheet, reason))
            continue
        if all(struck[way] <= halves for way, halves in zip(ways, lacking, strict=True)):
            lacking = [halves - struck[way] for way, halves in zip(ways, lacking, strict=True)]
        new = [game.with_result(Winner.FIRST)] * (lacking[0] // 2)
        new += [game.flipped().with_result(Winner.FIRST)] * (lacking[1] // 2)
        new += [game.with_result(Winner.TIE)] * (lacking[0] % 2)
        found.rows.extend([row] * len(new))
        found.games.extend(new)
        known += sum(given[way] for way in ways) // 2 - len(new)
    return found._replace(known=known)


def _is_struck_out(game: Game) -> bool:
    """A voided game of an earlier grid stays out."""
    is_bare = game.is_duel and game.is_contested and not game.date and not has_scores(game)
    return game.state is State.VOID and bool(game.source) and is_bare


def _wins_in(games: Sequence[Game]) -> Wins:
    wins = Wins()
    for game in games:
        halves = _HALVES[game.winner or Winner.TIE]
        wins[game.first, game.second] += halves
        wins[game.second, game.first] += 2 - halves
    return wins


def _stored_wins(season: Season) -> Wins:
    """A game across two divisions is in both of their tables, so their counts are not added."""
    every = Wins()
    for division in season.roster.divisions:
        duels, wins = duels_of(season, division, None)[0], Wins()
        results = zip(duels.first.tolist(), duels.second.tolist(), duels.outcome, strict=True)
        for first, second, outcome in results:
            wins[first, second] += round(2 * outcome)
            wins[second, first] += 2 - round(2 * outcome)
        every |= wins
    return every
