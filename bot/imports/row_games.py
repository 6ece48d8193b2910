"""A file's rows as games of the league's teams."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, count, repeat
from operator import and_
from typing import Any

from bot import limits
from bot.imports.matching.team_matching import TeamMatcher
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.rows import GameRow, each_of, members_of, numbered_sides
from storage.records import Ending, Game, Home, Stage, records_of

_COPIED = {
    **{name: name for name in ("date", "start", "venue", "round", "box")},
    "postponed": "result.postponed",
    "sets": "result.sets",
    "source_id": "id",
}
"""From a game's field to the row's."""
_UNLESS_SAID = {"home": Home.FIRST, "result.ending": Ending.REGULATION, "stage": Stage.REGULAR}


def games_of(rows: Sequence[GameRow], teams: TeamMatcher, source: int) -> list[Game]:
    fields: dict[str, Iterable[Any]] = {n: repeat(usual) for n, usual in Game()._asdict().items()}
    fields |= {"sides": numbered_sides(rows, teams.members), "source": repeat(source)}
    fields |= {name: each_of(rows, field) for name, field in _COPIED.items()}
    for field, usual in _UNLESS_SAID.items():
        fields[field.removeprefix("result.")] = [said or usual for said in each_of(rows, field)]
    return list(records_of(Game, *fields.values()))


def faults(rows: Sequence[GameRow], games: Sequence[Game], teams: TeamMatcher) -> dict[int, str]:
    """Why the rows at these places cannot be saved."""
    suspects: Iterable[int] = range(len(rows))
    if all(map(_are_sound, map(teams.members, teams.playing))) and not any(each_of(rows, "order")):
        # All that is left to find is someone on both sides.
        members = {side: frozenset(teams.members(side)) for side in teams.playing}
        sides = (map(members.__getitem__, each_of(rows, side)) for side in ("first", "second"))
        suspects = compress(count(), map(and_, *sides))
    return {at: reason for at in suspects if (reason := _fault(rows[at], games[at], teams))}


def _are_sound(members: Sequence[int]) -> bool:
    return len(set(members)) == len(members) <= limits.MEMBERS_A_SIDE and all(members)


def _fault(row: GameRow, game: Game, teams: TeamMatcher) -> str | None:
    members = game.members
    if _are_sound(members):
        return None
    named = [member for side in row.sides for member in members_of(side)]
    if not all(members):
        return teams.ambiguous[named[members.index(0)]]
    if (most := max(len(side.members) for side in game.sides)) > limits.MEMBERS_A_SIDE:
        return f"a side has {most:,} players, and the limit is {limits.MEMBERS_A_SIDE}"
    number, times = Counter(members).most_common(1)[0]
    if times == 1:
        return None
    name = quoted(named[members.index(number)].name)
    if sum(number in side.members for side in game.sides) == 1:
        return f"{name} is named twice on one side"
    return "a team cannot play itself" if game.is_duel else f"{name} is on more than one side"
