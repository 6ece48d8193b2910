"""Which sources a file is a new edition of, and what it then changes and no longer lists."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from operator import attrgetter

from bot.imports.matching import edition_evidence as evidence
from bot.imports.matching.edition_evidence import FEWEST_TELLING
from bot.imports.matching.listings import Listing, Pairs, by_meeting, by_result, pair_off
from bot.imports.matching.unpaired import Matches, Unpaired
from bot.leagues.same_game import is_filed_result
from storage.records import State

IsEdition = Callable[[list[int]], bool | None]
"""Given the games of an earlier file that rows are like. None if there is nobody to ask."""
Sources = set[int | None]


class Editions:
    def __init__(
        self,
        unpaired: Unpaired,
        matches: Matches,
        repeated: Counter[int | None],
        is_edition: IsEdition | bool,
    ) -> None:
        self.unpaired, self.matches, self._is_edition = unpaired, matches, is_edition
        self.repeated = repeated
        """How many games of each source the file repeats."""
        self.other_games: set[int] = set()
        """Stored games that the sender has said the rows are not."""
        self._is_vouched_for = is_edition is True or matches.source is not None

    def weigh(self, repeats: Pairs, filled: Pairs) -> None:
        """A file of results alone is no edition of the schedule that it fills."""
        self.repeated.update(old.game.source for _, old in repeats)
        self.repeated.update(
            old.game.source
            for new, old in filled
            if old.game.source
            if (new.is_played if is_filed_result(old.game) else self.unpaired.has_fixtures)
        )

    def _sources(self) -> tuple[Sources, Sources]:
        """The sources of which the file repeats most rows, and most of those on its own days."""
        unpaired = self.unpaired
        left = defaultdict(list)
        for old in unpaired.filed:
            left[old.game.source].append(old)
        whole: Sources = {self.matches.source} - {None}
        in_part: Sources = set()
        shifted = evidence.shifted(unpaired.rows, unpaired.filed)
        for source in {*self.repeated, *left} - {None} if self._is_edition else ():
            live = [old for old in left.get(source, ()) if old.game.state is State.LIVE]
            gone, repeated = [o for o in live if o.number not in shifted], self.repeated[source]
            if repeated or len(live) - len(gone) >= FEWEST_TELLING:
                live, repeated = gone, repeated + len(live) - len(gone)
            # Half of a source is enough where the file repeats others too.
            spanned = sum(map(unpaired.is_spanned, live))
            if repeated > spanned or 0 < spanned == repeated < self.repeated.total():
                (whole if repeated >= len(live) else in_part).add(source)
        proven = [old for old in unpaired.filed if old.game.source in whole | in_part]
        self._count(unpaired.take(evidence.undated_repeats(unpaired.rows, proven)))
        others = [games for source, games in left.items() if source not in whole | in_part]
        whole |= self._likely_editions(others, has_others=bool(whole | in_part))
        if self.matches.source is None:
            self.matches.source = max(whole, key=lambda s: (self.repeated[s], s), default=None)
        return whole, in_part

    def _count(self, pairs: Pairs) -> None:
        self.repeated.update(old.game.source for _, old in pairs)
        self.matches.undated_repeats += sum(not (new.date and old.date) for new, old in pairs)

    def _likely_editions(self, sources: list[list[Listing]], *, has_others: bool) -> Sources:
        """Where dates do not bear it out: beyond chance, or on a person's word."""
        unpaired = self.unpaired
        results, meetings = ({key(row) for row in unpaired.rows} for key in (by_result, by_meeting))

        def is_alike(old: Listing) -> bool:
            is_rival = old.is_played and old.date and old.meeting in meetings
            return bool(is_rival) or old.result in results or (not old.date and not old.is_played)

        everything = sorted((old for games in sources for old in games), key=attrgetter("number"))
        candidates = [games for games in sources if any(map(is_alike, games))]
        candidates.sort(key=lambda games: -sum(map(is_alike, games)) / len(games))
        accepted: Sources = set()
        for games in [everything, *candidates] if candidates and self._is_edition else ():
            if 2 * sum(map(is_alike, games)) > len(games) and (games := unpaired.left(games)):
                pairs = evidence.undated_repeats(unpaired.rows, games)
                if evidence.is_beyond_chance(pairs, unpaired.rows, games):
                    accepted |= {old.game.source for _, old in pairs}
                    is_slight = len(pairs) < FEWEST_TELLING
                    self._count(unpaired.take(pairs, self.matches.assumed if is_slight else None))
        for games in candidates:
            source, games = games[0].game.source, unpaired.left(games)
            is_open = source not in accepted and unpaired.rows
            if is_open and self._is_said_to_be_edition(source, games, has_others=has_others):
                accepted.add(source)
        return accepted

    def _is_said_to_be_edition(
        self, source: int | None, games: list[Listing], *, has_others: bool
    ) -> bool:
        unpaired = self.unpaired
        pairs = evidence.undated_repeats(unpaired.rows, games)
        pairs = pairs or evidence.redated_repeats(unpaired.rows, games)
        played = [old for old in games if old.is_played and old.game.state is State.LIVE]
        rivals = [] if pairs or has_others else pair_off(unpaired.rows, played, by_meeting)
        alike, repeated = len(pairs or rivals), self.repeated[source]
        if not alike or 2 * (alike + repeated) < min(len(games) + repeated, unpaired.row_count):
            return False
        ask, numbers = self._is_edition, [old.number for _, old in pairs or rivals]
        answer = ask if isinstance(ask, bool) else ask(numbers)
        if answer:
            self._count(unpaired.take(pairs))
        elif answer is None:
            unpaired.take(pairs, self.matches.doubtful)
        else:
            self._is_edition = False  # No less likely source is asked about.
            self.other_games.update(old.number for _, old in rivals)
        return bool(answer)

    def apply(self, renumbered: Sources) -> None:
        """`renumbered` sources have games that come back under other ids, which prove nothing."""
        unpaired = self.unpaired
        whole, in_part = self._sources()
        vanished = [
            old
            for old in unpaired.filed
            if old.game.source in whole
            or (
                old.game.source in in_part
                and unpaired.is_spanned(old)
                and (old.is_played or unpaired.has_fixtures)
            )
        ]
        # A file of recent weeks leaves out old results by right, and a rematch is not one of them.
        results = {row.result for row in unpaired.rows}
        older = [
            old
            for old in vanished
            if old.is_played and (old.date or unpaired.first_day) < unpaired.first_day
        ]
        is_window = len(older) > max(1, 2 * sum(old.result in results for old in older) - 1)
        aged = {old.number for old in older} if is_window else set()
        recent = [old for old in vanished if old.number not in aged]
        repeated = sum(self.repeated[source] for source in whole | in_part)
        trusts_ids = repeated > len(recent) and renumbered.isdisjoint(whole | in_part)
        sure, unsure = evidence.diff(unpaired.rows, recent, trusts_ids=trusts_ids)
        unpaired.take(sure)
        for place in (0, 1):
            unpaired.pair(recent, partial(_one_side, place=place))
        still_open = {row.number for row in unpaired.rows}
        unsure = [
            (new, old) for new, old in unsure if new.number in still_open and unpaired.left([old])
        ]
        self._drop(unpaired.left(vanished), is_cut=is_window)
        unpaired.take(unsure, self.matches.doubtful)

    def _drop(self, vanished: list[Listing], *, is_cut: bool) -> None:
        """A file says nothing of the days beyond its ends, if it is plainly a part of its source.

        `is_cut` is for a file of recent weeks, whose cut may also fall within its first day.
        """
        unpaired = self.unpaired
        gone = [
            old
            for old in vanished
            if old.game.state is State.LIVE and old.is_played == old.game.is_played
        ]
        dated = [(old, old.date) for old in gone if old.date]
        before = {
            old.number
            for old, day in dated
            if is_cut and old.is_played and day <= unpaired.first_day
        }
        after = {old.number for old, day in dated if not old.is_played and day > unpaired.last_day}
        is_part = (is_cut or not unpaired.has_fixtures) and not self._is_vouched_for
        beyond = before | after if is_part and len(after) >= FEWEST_TELLING else before
        self.matches.dropped = [old.game for old in gone if old.number not in beyond]
        self.matches.aged = len(before)


def _one_side(each: Listing, place: int) -> object:
    """The day, the score and one side: the source has mended who the other was."""
    sides = each.game.sides
    if not (each.date and each.is_played and len(sides) == 2):
        return None
    return each.date, sides[place], sides[1 - place]._replace(members=())
