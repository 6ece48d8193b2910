"""The ways in which a file's rows can repeat a source's games, or differ from them."""

import datetime as dt
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING

from bot.imports.matching.listings import MOST_COMPARED, Listing, Pairs, by_result, pair_off
from bot.leagues.recording import host
from bot.leagues.same_game import NEAR, has_scores, is_filed_result
from rating.games import Flags
from storage.records import Game, State

if TYPE_CHECKING:
    import pandas as pd

FEWEST_TELLING = 3
"""Fewer rows than this can agree by chance."""
_LONG_RUN = 10
_MOSTLY = 0.75


def near_repeats(rows: Sequence[Listing], stored: Sequence[Listing]) -> Pairs:
    """Rows that have a stored game's result a few days off."""

    def is_near(new: Listing, old: Listing) -> bool:
        return bool(new.date and old.date and abs(new.date - old.date) <= NEAR)

    return pair_off(rows, stored, by_result, is_near) if rows else []


def shifted(rows: Sequence[Listing], stored: Sequence[Listing]) -> set[int]:
    """The stored scores that rows repeat a few days off, as when a time zone is set."""
    scored = [old for old in stored if old.is_played and has_scores(old.game)] if rows else []
    return {old.number for _, old in near_repeats(rows, scored)}


def undated_repeats(rows: Sequence[Listing], stored: Sequence[Listing]) -> Pairs:
    """Rows that repeat stored games where one of the two has no date."""

    def lacks_date(new: Listing, old: Listing) -> bool:
        return not (new.date and old.date)

    pairs = pair_off(rows, stored, by_result, lacks_date)
    if all(row.is_played for row in rows):
        return pairs
    used_rows, used = {new.number for new, _ in pairs}, {old.number for _, old in pairs}
    return pairs + pair_off(
        [row for row in rows if row.number not in used_rows],
        [old for old in stored if old.number not in used and not old.game.is_played],
        lambda each: each.sides,
        lacks_date,
    )


def redated_repeats(rows: Sequence[Listing], stored: Sequence[Listing]) -> Pairs:
    """Most of a source under other dates, as when day and month are read the other way round."""
    days = [row.date for row in rows if row.date]
    first, last = min(days, default=None), max(days, default=None)

    def is_telling(new: Listing, old: Listing) -> bool:
        if not (new.date and old.date and first and last):
            return False
        if old.game.is_played:
            return new.is_played and has_scores(new.game)
        return first <= old.date <= last and host(new.game) == host(old.game)

    pairs = pair_off(rows, stored, by_result, is_telling)
    return pairs if len(pairs) >= FEWEST_TELLING and 2 * len(pairs) > len(stored) else []


def is_beyond_chance(pairs: Pairs, rows: Sequence[Listing], stored: Sequence[Listing]) -> bool:
    """Without dates another week's games can look the same, above all where they have no scores."""
    if not pairs or any(new.date and old.date for new, old in pairs):
        return False
    kinds = len({old.result for _, old in pairs})
    scored = len({old.result for _, old in pairs if has_scores(old.game)})
    if len(pairs) == len(stored):
        theirs, ours = [old.result for old in stored], [row.result for row in rows]
        is_run = theirs in (ours[: len(theirs)], ours[-len(theirs) :])
        is_telling = scored or kinds >= FEWEST_TELLING or len(stored) >= _LONG_RUN
        if len(rows) == len(stored) or (is_run and is_telling):
            return True
        if kinds >= _LONG_RUN and len(pairs) >= _MOSTLY * len(rows):
            return True
    is_varied = scored > FEWEST_TELLING and 2 * kinds > len(pairs)
    return is_varied and len(pairs) >= _MOSTLY * len(stored) and 4 * len(pairs) >= len(rows)


def later_results(listed: Sequence[Game], stored: Iterable[Game]) -> int:
    """How many results the sources of the `listed` ones have given for their teams since.

    A file that lacks several, and brings nothing new, is most likely an older edition.
    """

    def order(game: Game) -> tuple[dt.date, int]:
        date = game.as_filed and game.as_filed.date
        return (date, 0) if date else (dt.date.min, game.number)

    if not listed:
        return 0
    sources, last = {game.source for game in listed}, max(map(order, listed))
    teams = {member for game in listed for member in game.members}
    return sum(
        game.source in sources and is_filed_result(game) and order(game) > last
        for game in stored
        if not teams.isdisjoint(game.members)
    )


def diff(
    rows: Sequence[Listing], vanished: Sequence[Listing], *, trusts_ids: bool
) -> tuple[Pairs, Pairs]:
    """What an edition's new rows have become of the games that it no longer lists.

    First the pairs that agree in more than their sides, then the results that do not.
    """
    shared = {row.sides for row in rows} & {old.sides for old in vanished}
    if not shared:
        return [], []
    rows, vanished = ([each for each in of if each.sides in shared] for of in (rows, vanished))
    codes: dict[Hashable, int] = {None: 0}
    table = _table(rows, codes).merge(
        _table(vanished, codes), on=["sides", "block"], suffixes=("", "_old")
    )
    column = {name: values.to_numpy() for name, values in table.items()}

    def agree(name: str) -> Flags:
        flags: Flags = (column[name] == column[f"{name}_old"]) & (column[name] != 0)
        return flags

    results, live = column["played"] & column["played_old"], column["live_old"]
    fixture = ~column["played_old"] & (live | ~column["played"])
    same_id = agree("id") & trusts_ids & (column["played_old"] | fixture)
    same_day, same_result = results & agree("day"), results & agree("result")
    fixtures = fixture & live & agree("host"), fixture & live
    nearest_first = abs(column["day"] - column["day_old"]).argsort(kind="stable")

    def paired(*tests: Flags) -> list[Pairs]:
        used_rows, used, found = set(), set(), []
        for passes in tests:
            pairs, order = [], nearest_first[passes[nearest_first]]
            for new, old in zip(column["at"][order], column["at_old"][order], strict=True):
                if new not in used_rows and old not in used:
                    used_rows.add(new)
                    used.add(old)
                    pairs.append((rows[new], vanished[old]))
            found.append(pairs)
        return found

    # Scores were mended or games were moved: whichever leaves less in doubt.
    *sure, unsure = min(
        paired(same_id, same_day, same_result, *fixtures, results & live),
        paired(same_id, same_result, same_day, *fixtures, results & live),
        key=lambda found: len(found[-1]),
    )
    return [pair for pairs in sure for pair in pairs], unsure


def _table(listings: Sequence[Listing], codes: dict[Hashable, int]) -> "pd.DataFrame":
    """Sides that meet very often are compared a block at a time."""
    import pandas as pd

    def coded(values: list[Hashable]) -> list[int]:
        return [codes.setdefault(value, len(codes)) for value in values]

    table = pd.DataFrame(
        {
            "at": range(len(listings)),
            "sides": coded([each.sides for each in listings]),
            "result": coded([each.result for each in listings]),
            "id": coded([each.game.source_id for each in listings]),
            "host": coded([host(each.game) for each in listings]),
            "day": [each.date.toordinal() if each.date else 0 for each in listings],
            "played": [each.game.is_played for each in listings],
            "live": [each.game.state is State.LIVE for each in listings],
        }
    )
    table["block"] = (
        table.groupby("sides").cumcount() // MOST_COMPARED if len(table) > MOST_COMPARED else 0
    )
    return table
