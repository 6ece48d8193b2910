"""Finds which stored game, if any, each of a file's games is.

The surest evidence is used up first, and each stored game is given to one row at most, so a
doubleheader stays two games. Where the evidence runs out a row is new: nothing is overwritten.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from bot.files.rows import OTHER_WINNER
from storage.records import Game, State, Winner

Key = Callable[[Game], Hashable]
Test = Callable[[Game, Game], bool]

SAID = slice(Game._fields.index("first"), Game._fields.index("source_row") + 1)
"""The fields that a file sets."""

_TYPED_DAYS_LATE = range(-1, 4)
_PLAYED_EARLY = dt.timedelta(days=3)
_TRIES = 50
"""How many of a pair's meetings a row is compared with, which keeps the work linear."""


def source_row(
    date: dt.date | None, first: int, second: int, winner: Winner | None, *scores: int | None
) -> str:
    day = date.toordinal() if date else 0
    return f"{day} {first} {second} {winner} {scores[0]} {scores[1]}"


def _as_its_file_had_it(game: Game, heirs: Sequence[int]) -> Game:
    assert game.source_row
    day, first, second, winner, *scores = game.source_row.split()
    first_score, second_score = (int(score) if score.isdigit() else None for score in scores)
    return game._replace(
        date=dt.date.fromordinal(int(day)) if int(day) else None,
        first=heirs[int(first)],
        second=heirs[int(second)],
        winner=None if winner == "None" else Winner(winner),
        first_score=first_score,
        second_score=second_score,
    )


def _teams(game: Game) -> tuple[int, int]:
    return (game.first, game.second) if game.first < game.second else (game.second, game.first)


def _result(game: Game) -> Hashable:
    if game.first < game.second:
        return game.first, game.second, game.winner, game.first_score, game.second_score
    return game.second, game.first, OTHER_WINNER[game.winner], game.second_score, game.first_score


def _meeting(game: Game) -> Hashable:
    return game.date, _teams(game)


def _dated_result(game: Game) -> Hashable:
    return game.date, _result(game)


def _is_struck_out_entry(game: Game) -> bool:
    """A typed game that was voided stands only for that very result: it may have been wrong."""
    return game.state is State.VOID and not game.source_row


class Matching:
    """`found` maps the place of each recognised game in `incoming` to its stored number."""

    def __init__(
        self, incoming: Sequence[Game], stored: Iterable[Game], heirs: Sequence[int]
    ) -> None:
        self.found: dict[int, int] = {}
        self._incoming = incoming
        self._open = list(range(len(incoming)))
        self._heirs = heirs
        self._trusts_ids = True
        games = [game for game in stored if game.state is not State.UNDONE]
        self._left = sorted(games, key=lambda game: (game.state is State.VOID, game.number))
        if self._left and incoming:
            self._match()

    @property
    def unmatched(self) -> list[Game]:
        """The live stored games that the file does not list."""
        return list({g.number: g for g in self._left if g.state is State.LIVE}.values())

    def _match(self) -> None:
        self._pair(lambda game: game[SAID] if game.date or game.source_id else None)
        self._left = [view for game in self._left for view in self._views(game)]
        self._trusts_ids = self._ids_agree()
        if self._trusts_ids:
            self._pair(lambda game: game.source_id and (game.source_id, _meeting(game)))
            self._pair(lambda game: game.source_id, lambda new, old: _teams(new) == _teams(old))
            self._pair(lambda game: game.source_id, _has_one_other_team)
        self._pair(lambda game: game.date and _dated_result(game))
        self._pair(_result, _was_typed_later)
        self._pair_in_order(lambda game: game.date and _meeting(game))
        self._match_undated()
        self._match_moved()

    def _views(self, game: Game) -> list[Game]:
        """A game changed in chat is known both by what its file said and by what it is now."""
        heirs = self._heirs
        if (heirs[game.first], heirs[game.second]) != (game.first, game.second):
            game = game._replace(first=heirs[game.first], second=heirs[game.second])
        if game.source_row in (None, source_row(game.date, *game[2:7])):
            return [game]
        return [_as_its_file_had_it(game, heirs), game]

    def _ids_agree(self) -> bool:
        """Not if the file numbers its games afresh, or in another way than the last file did."""
        teams = defaultdict(set)
        for game in self._left:
            teams[game.source_id].add(_teams(game))
        results = {_dated_result(game) for game in self._left if game.source_id and game.date}
        support = sum(1 for at in self.found if self._incoming[at].source_id)
        for game in (self._incoming[at] for at in self._open):
            if game.source_id and _teams(game) in teams.get(game.source_id, ()):
                support += 1
            elif game.source_id and (game.source_id in teams or _dated_result(game) in results):
                support -= 1
        return support >= -1

    def _may_be(self, new: Game, old: Game) -> bool:
        if _is_struck_out_entry(old) and _result(new) != _result(old):
            return False
        ids = new.source_id, old.source_id
        return not (self._trusts_ids and all(ids) and ids[0] != ids[1])

    def _pair(self, key: Key, test: Test | None = None) -> None:
        self._keep(self._pairs(key, test))

    def _pairs(self, key: Key, test: Test | None = None) -> dict[int, int]:
        """Gives each open row the earliest stored game with its key that passes the test."""
        if not self._open:
            return {}
        waiting = defaultdict(list)
        for game in reversed(self._left):
            waiting[key(game)].append(game)
        waiting.pop(None, None)
        pairs, taken = {}, set()
        for at in self._open:
            new = self._incoming[at]
            games = waiting.get(key(new), [])
            for place in range(len(games) - 1, max(len(games) - _TRIES, 0) - 1, -1):
                old = games[place]
                if old.number in taken:
                    del games[place]
                elif self._may_be(new, old) and (test is None or test(new, old)):
                    pairs[at] = games.pop(place).number
                    taken.add(old.number)
                    break
        return pairs

    def _keep(self, pairs: dict[int, int]) -> None:
        if pairs:
            self.found |= pairs
            taken = set(pairs.values())
            self._open = [at for at in self._open if at not in pairs]
            self._left = [game for game in self._left if game.number not in taken]

    def _pair_in_order(self, key: Key, test: Test = lambda new, old: True) -> None:
        """A result fills a fixture before it is taken for a changed score."""
        self._pair(key, lambda new, old: bool(new.winner) and not old.winner and test(new, old))
        self._pair(key, lambda new, old: bool(new.winner) and test(new, old))
        self._pair(key, test)

    def _match_undated(self) -> None:
        """Without dates, only the file as a whole shows whether it is an old list or a new one."""

        def is_undated(new: Game, old: Game) -> bool:
            return not (new.date and old.date)

        self._pair(_result, lambda new, old: is_undated(new, old) and not old.source_row)
        teams = {team for game in self._incoming for team in _teams(game)}
        listed = {g.number for g in self._left if g.source_row and g.winner and g.first in teams}
        same = self._pairs(_result, is_undated)
        is_reissue = len(listed) - len(same) <= max(1, len(same))
        if is_reissue or 2 * len(same) > len(self._open):
            self._keep(same)
        self._pair(_teams, lambda new, old: is_undated(new, old) and not old.winner)
        if is_reissue:
            self._pair_in_order(
                _teams, lambda new, old: not new.date and not old.date and bool(old.source_row)
            )

    def _match_moved(self) -> None:
        """A game that the file would list if it still stood has moved to an unmatched row."""
        dates = [game.date for game in self._incoming if game.date]
        if not dates:
            return
        start, end = min(dates), max(dates)
        is_reissue = 2 * len(self.found) >= len(self._incoming)

        def is_moved_fixture(new: Game, old: Game) -> bool:
            if old.winner or old.state is State.VOID or not old.date:
                return False
            if new.winner:
                return old.date <= end + _PLAYED_EARLY
            return is_reissue and bool(old.source_row)

        def is_redated(new: Game, old: Game) -> bool:
            return bool(old.source_row and old.date and start <= old.date <= end)

        self._pair(lambda game: (game.first, game.second), is_moved_fixture)
        if is_reissue:
            self._pair(lambda game: game.winner and _result(game), is_redated)


def _has_one_other_team(new: Game, old: Game) -> bool:
    return bool(new.date) and new.date == old.date and len({*_teams(new), *_teams(old)}) == 3


def _was_typed_later(new: Game, old: Game) -> bool:
    """A typed result carries the day on which it was typed."""
    came_as_result = old.source_row and old.source_row.split()[3] != "None"
    if came_as_result or not (new.date and old.date and new.winner):
        return False
    return (old.date - new.date).days in _TYPED_DAYS_LATE
