"""Finds which stored game, if any, each of a file's games is.

A row is a stored game if it repeats it, or passes the one test for the same game. It changes a
stored result only on proof: the same id, date and sides, or a new edition of that result's source.
Each stored game is given to one row at most, so a doubleheader stays two games.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import attrgetter, eq

from bot.imports.matching import edition_evidence as evidence
from bot.imports.matching.edition_evidence import FEWEST_TELLING
from bot.imports.matching.editions import Editions, IsEdition
from bot.imports.matching.listings import (
    MOST_COMPARED,
    Listing,
    Pairs,
    by_meeting,
    by_result,
    merged,
)
from bot.imports.matching.unpaired import Matches, Paired, Unpaired
from bot.leagues.recording import fixture_for
from bot.leagues.same_game import NEAR, has_scores, is_filed_result, is_same_game
from storage.records import Game, State

said = attrgetter(
    *("sides", "home", "ending", "stage", "date", "start", "venue", "sets", "box"),
    *("round", "postponed", "source_id", "source_row"),
)
"""The fields that a file sets."""

_DAYS_LATER = sorted(range(-NEAR.days, NEAR.days + 1), key=lambda days: (abs(days), -days))


def match_games(
    incoming: Sequence[Game],
    stored: Iterable[Game],
    canonical_ids: Sequence[int],
    is_edition: IsEdition | bool,
    known_source: int | None = None,
) -> Matches:
    games = sorted(stored, key=attrgetter("number"))
    games = [game for state in (State.LIVE, State.VOID) for game in games if game.state is state]
    untouched = _untouched(incoming, games)
    matches = Matches({at: old.number for at, old in untouched.items()}, source=known_source)
    repeated = Counter(map(attrgetter("source"), untouched.values()))
    taken = set(matches.untouched.values())
    if left := [merged(game, canonical_ids) for game in games if game.number not in taken]:
        unpaired = Unpaired(incoming, left, matches)
        _Matcher(unpaired, matches, Editions(unpaired, matches, repeated, is_edition)).match()
        matches.unmatched = unpaired.live
    elif repeated and not known_source and is_edition:
        matches.source = repeated.most_common(1)[0][0]
    return matches


def _untouched(incoming: Sequence[Game], games: list[Game]) -> dict[int, Game]:
    """Most rows of a weekly file need no more thought."""
    live = State.LIVE
    filed = [game for game in games if game.source and game.date and game.state is live]
    # Most files keep their order, and comparing is quicker than looking up.
    start = sum(takewhile(bool, map(eq, map(said, filed), map(said, incoming))))
    repeated, waiting = dict(enumerate(filed[:start])), defaultdict(list)
    for game in reversed(filed[start:]):
        waiting[said(game)].append(game)
    for at in range(start, len(incoming)) if waiting else ():
        if alike := waiting.get(said(incoming[at])):
            repeated[at] = alike.pop()
    return repeated


@dataclass(frozen=True)
class _Matcher:
    unpaired: Unpaired
    matches: Matches
    editions: Editions

    def match(self) -> None:
        """From the surest evidence to the slightest, each step on what the others have left."""
        unpaired, matches, editions = self.unpaired, self.matches, self.editions
        repeats = self._repeats([old for old in unpaired.filed if old.is_played])
        typed = self._same_games([old for old in unpaired.standing if _has_typed_result(old.game)])
        repeats += self._repeats([old for old in unpaired.filed if not old.is_played])
        proven = unpaired.pair(unpaired.filed, _proof, _may_be)
        editions.weigh(repeats, filled=typed + proven + self._same_day_fixtures())
        renumbered = [(new, old) for new, old in repeats if _has_another_id(new, old)]
        editions.apply(renumbered={old.game.source for _, old in renumbered})
        matches.other_weeks = self._of_other_weeks()
        scored = [old for old in unpaired.filed if old.is_played and has_scores(old.game)]
        near = [old for old in scored if old.number not in matches.other_weeks]
        self._same_games(near, matches.elsewhere)
        for new, _ in renumbered:
            if new.is_played and editions.repeated.total() < FEWEST_TELLING:
                matches.elsewhere[new.number] = matches.found.pop(new.number)
        self._fill_other_days()
        self._find_doubts(editions.other_games | matches.other_weeks)
        # A result typed under an earlier day did not find its fixture.
        moved = {new.meeting for new, old in typed if new.date != old.date and not old.game.source}
        matches.dropped += [o.game for o in unpaired.live if not o.is_played and o.meeting in moved]

    def _repeats(self, stored: list[Listing]) -> Pairs:
        """Ids only tell the games of a doubleheader apart."""
        with_id = self.unpaired.pair(
            stored, lambda each: _proof(each) and (_proof(each), each.result)
        )
        return with_id + self.unpaired.pair(
            stored, lambda each: each.date and (each.date, each.result)
        )

    def _same_games(self, stored: list[Listing], into: Paired | None = None) -> Pairs:
        """The nearest days first, and a void game only where no live one fits."""
        unpaired = self.unpaired
        sides, pairs = {row.sides for row in unpaired.rows}, []
        dated = [(old, old.date) for old in stored if old.date and old.sides in sides]
        days = {row.date for row in unpaired.rows}
        for state in (State.LIVE, State.VOID):
            for gap in map(dt.timedelta, _DAYS_LATER):
                moved = [
                    old._replace(date=date - gap)
                    for old, date in dated
                    if old.game.state is state and date - gap in days
                ]
                found = unpaired.pair(
                    moved, by_meeting, lambda a, b: is_same_game(a.game, b.game), into
                )
                pairs += [(new, old._replace(date=old.game.date)) for new, old in found]
        return pairs

    def _same_day_fixtures(self) -> Pairs:
        """A result fills that day's fixture, and a fixture's row empties no result."""
        unpaired = self.unpaired
        stored = [*unpaired.filed, *unpaired.standing]
        fixtures = [old for old in stored if not old.game.is_played]
        pairs = unpaired.pair(
            fixtures, by_meeting, lambda new, old: new.is_played and _may_be(new, old)
        )
        pairs += unpaired.pair(fixtures, by_meeting, _may_be)
        played = {row.meeting for row in unpaired.rows if row.is_played}
        return pairs + unpaired.pair(stored, by_meeting, lambda new, _: new.meeting not in played)

    def _of_other_weeks(self) -> set[int]:
        """Where each week has its file and most rows are plainly new, the rest are rematches."""
        unpaired = self.unpaired
        played = [old for old in unpaired.filed if old.is_played]
        overlapping = {old.game.source for old in played if unpaired.is_spanned(old)}
        overlapping |= {source for source, count in self.editions.repeated.items() if count}
        apart = [old for old in played if old.game.source not in overlapping]
        rows = [row for row in unpaired.rows if row.is_played and row.date] if apart else []
        alike = len(evidence.near_repeats(rows, apart))
        is_mostly_new = len(rows) - alike >= max(FEWEST_TELLING, alike + 1)
        return {old.number for old in apart} if is_mostly_new else set()

    def _fill_other_days(self) -> None:
        unpaired = self.unpaired
        fixtures, gone = defaultdict(list), {game.number for game in self.matches.dropped}
        for old in unpaired.live:
            if not old.is_played and old.number not in gone:
                fixtures[old.sides].append(old)
        until, pairs = min(unpaired.last_day, dt.date.max - NEAR) + NEAR, []
        for new in unpaired.rows if fixtures else ():
            open_ = {old.game: old for old in fixtures.get(new.sides, [])[:MOST_COMPARED]}
            if not new.is_played:
                open_ = {game: old for game, old in open_.items() if not (new.date and old.date)}
            if game := fixture_for(new.game, open_, new.date or dt.date.min, until):
                pairs.append((new, open_[game]))
                fixtures[new.sides].remove(open_[game])
        unpaired.take(pairs)

    def _find_doubts(self, other_games: set[int]) -> None:
        """Without proof, a row that only resembles a stored result changes nothing unasked."""
        unpaired = self.unpaired
        results = [o for o in unpaired.live if o.is_played and o.number not in other_games]
        typed = [old for old in results if not is_filed_result(old.game)]
        unpaired.pair(
            typed,
            by_result,
            lambda new, _: not new.date and has_scores(new.game),
            self.matches.assumed,
        )
        unpaired.pair(typed, by_result, lambda new, _: not new.date, self.matches.doubtful)
        self._same_games(results, self.matches.doubtful)
        unpaired.pair(results, by_meeting, lambda new, _: new.is_played, self.matches.doubtful)


def _has_another_id(new: Listing, old: Listing) -> bool:
    return len({new.game.source_id, old.game.source_id} - {None}) > 1


def _proof(each: Listing) -> object:
    return each.date and each.game.source_id and (each.game.source_id, each.meeting)


def _has_typed_result(game: Game) -> bool:
    """Or a corrected one. A void result that was typed into a fixture stands for nothing."""
    if is_filed_result(game):
        return game.source_row is not None
    return game.is_played and not (game.source and game.state is State.VOID)


def _may_be(new: Listing, old: Listing) -> bool:
    """A void fixture keeps out no result."""
    return old.game.state is State.LIVE or old.is_played or not new.is_played
