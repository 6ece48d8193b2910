"""A season's games as arrays, patched by each change and never rebuilt."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from bot.leagues.game_numbers import (
    BOX_SIZE,
    as_floats,
    boxes_of,
    sides_of,
    stored_boxes,
    stored_sides,
)
from bot.leagues.settings import Settings
from rating import games as arrays
from rating.games import Flags, Floats, Games, Ints
from rating.sides import Sides
from storage.bulk import Cells
from storage.records import Ending, Game, Home, Sets, Stage, State

_NUMBER, _FIRST, _SECOND, _OUTCOME, _FIRST_SCORE, _SECOND_SCORE = range(6)
_SITE, _ENDING, _STAGE, _DAY, _LIVE, _SETS, _DISPUTED, _BOX = range(6, 14)

_Fields = Mapping[str, Sequence[Any]]
"""Of games, as records or as JSON have them."""

_UNCONTESTED = -1.0
"""The outcome of a bye or a double forfeit."""
SITES = {Home.FIRST: 1, Home.SECOND: -1, Home.NEUTRAL: 0, Home.UNSTATED: 0}
_ENDINGS = {ending: code for code, ending in enumerate(Ending)}
_IS_LIVE = {state: state is State.LIVE for state in State}
_UNRATED = -1
_STAGES = {stage: arrays.StageCode.__members__.get(stage.name, _UNRATED) for stage in Stage}


def _encoded(of: _Fields, sides: Sides, boxes: Floats | None) -> tuple[Floats, Flags]:
    """The cells, and which games are more than their cells can say."""
    first, last = sides.start, sides.start + sides.count - 1
    best = np.minimum.reduceat(sides.place, first)
    outcome = np.where(sides.count > 2, 1, (1 + sides.place[last] - sides.place[first]) / 2)
    outcome[np.isnan(best)] = np.nan
    outcome[(best > 1) | (sides.count == 1)] = _UNCONTESTED
    days = {date: _day(date) for date in set(of["date"])}
    fields = (
        as_floats(of["number"]),
        sides.member[sides.offset[first]],
        sides.member[sides.offset[last]],
        outcome,
        sides.score[first],
        sides.score[last],
        _coded(of["home"], SITES),
        _coded(of["ending"], _ENDINGS),
        _coded(of["stage"], _STAGES),
        _coded(of["date"], days),
        _coded(of["state"], _IS_LIVE),
        [_lead_in(sets) if sets else np.nan for sets in of["sets"]] if any(of["sets"]) else np.nan,
        as_floats(of["disputed"]),
    )
    cells = np.empty((_BOX + BOX_SIZE, len(first)))
    for place, values in enumerate(fields):
        cells[place] = values
    cells[_BOX:] = np.nan if boxes is None else boxes.T
    return cells, (sides.count != 2) | (sides.size[first] + sides.size[last] > 2)


def _day(date: dt.date | str | None) -> int:
    return dt.date.fromisoformat(str(date)).toordinal() if date else arrays.UNDATED


def _coded(values: Sequence[Any], codes: Mapping[Any, int]) -> Ints | int:
    if values[-1] == values[0] and values.count(values[0]) == len(values):
        return codes[values[0]]
    return np.fromiter(map(codes.__getitem__, values), np.intp, len(values))


def _lead_in(sets: Sets) -> float:
    return sum((ours - theirs) / max(ours, theirs, 1) for ours, theirs in sets)


@dataclass(frozen=True)
class _Shaped:
    """The games that are not one team against another, in order of entry."""

    numbers: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    sides: Sides = field(default_factory=lambda: sides_of([]))

    def patched(self, replaced: Floats, added: Floats, theirs: Sides) -> Self:
        numbers = np.append(self.numbers, added.astype(np.intp))
        sides = self.sides.extended(theirs)
        if not len(replaced):
            return type(self)(numbers, sides)
        is_current = np.append(~np.isin(self.numbers, replaced), np.ones(len(added), bool))
        order = np.argsort(numbers)
        order = order[is_current[order]]
        return type(self)(numbers[order], sides.select(order))


@dataclass(frozen=True)
class GameArrays:
    """One row a field and one column a game, in order of entry."""

    cells: Floats = field(default_factory=lambda: np.zeros((_BOX + BOX_SIZE, 0)))
    shaped: _Shaped = field(default_factory=_Shaped)

    def patched(self, games: Sequence[Game]) -> Self:
        """With these games added, or in place of those that have their numbers."""
        if not games:
            return self
        fields = dict(zip(Game._fields, zip(*games, strict=True), strict=True))
        return self._with(fields, sides_of(games), boxes_of(games))

    def with_stored(self, games: Cells) -> Self:
        """The same, from at least one game as it was read."""
        sides, boxes = stored_sides(games.text("sides")), stored_boxes(games.text("box"))
        return self._with(games, sides, boxes)

    def _with(self, fields: _Fields, sides: Sides, boxes: Floats | None) -> Self:
        new, is_shaped = _encoded(fields, sides, boxes)
        order = np.argsort(new[_NUMBER])
        # Numbers only grow, so the unknown ones belong at the end.
        known = new[_NUMBER] <= self.cells[_NUMBER].max(initial=0)
        cells = np.concatenate([self.cells, new.take(order[known.sum() :], axis=1)], axis=1)
        cells[:, np.searchsorted(cells[_NUMBER], new[_NUMBER, known])] = new[:, known]
        shaped, added = self.shaped, order[is_shaped[order]]
        if len(added) or len(shaped.numbers):
            shaped = shaped.patched(new[_NUMBER, known], new[_NUMBER, added], sides.select(added))
        return type(self)(cells, shaped)

    @cached_property
    def _shaped_columns(self) -> Ints:
        return np.searchsorted(self.cells[_NUMBER], self.shaped.numbers)

    @cached_property
    def _member_columns(self) -> Ints:
        """For each member of a shaped game, the game's column."""
        sides = self.shaped.sides
        return self._shaped_columns.repeat(sides.count).repeat(sides.size)

    @cached_property
    def _ends(self) -> Ints:
        """The first members of each game's first and last sides."""
        return self.cells[_FIRST : _SECOND + 1].astype(np.intp)

    def only(self, which: Flags) -> Self:
        """As if the other games were void."""
        cells = self.cells.copy()
        cells[_LIVE] *= which
        return type(self)(cells, self.shaped)

    def differing(self, earlier: "GameArrays") -> Flags:
        """The games that are new since an earlier version, or whose cells have changed."""
        found, old = np.ones(len(self.day), bool), earlier.cells[:_DISPUTED]
        new = self.cells[:_DISPUTED, : old.shape[1]]
        found[: old.shape[1]] = (new.view(np.int64) != old.view(np.int64)).any(axis=0)
        return found

    def numbers(self, which: Flags) -> Ints:
        return self.cells[_NUMBER, which].astype(np.intp)

    def members(self, which: Flags) -> Ints:
        """The stored numbers of all who are in these games, with repeats."""
        further = self.shaped.sides.member[which[self._member_columns]]
        return np.concatenate([*self._ends.compress(which, axis=1), further])

    def involving(self, teams: Flags) -> Flags:
        """The games of any of the teams that are flagged by their stored numbers."""
        if teams[1:].all():  # As in a league of one division. No team has the number 0.
            return np.ones(len(self.day), bool)
        first, last = teams.take(self._ends)
        found: Flags = first | last
        found[self._member_columns.compress(teams.take(self.shaped.sides.member))] = True
        return found

    @property
    def singles(self) -> Flags:
        """The games in which every side is one team or player."""
        found, sides = np.ones(len(self.day), bool), self.shaped.sides
        found[self._shaped_columns[sides.game[sides.size > 1]]] = False
        return found

    @property
    def fields(self) -> Flags:
        """The games of three or more sides."""
        found = np.zeros(len(self.day), bool)
        found[self._shaped_columns[self.shaped.sides.count > 2]] = True
        return found

    @property
    def day(self) -> Floats:
        return self.cells[_DAY, :]

    @property
    def live(self) -> Flags:
        return np.asarray(self.cells[_LIVE] == 1)

    @property
    def played(self) -> Flags:
        """Contested: neither fixtures, nor byes, nor double forfeits."""
        return np.asarray(self.cells[_OUTCOME] >= 0)

    @property
    def to_play(self) -> Flags:
        return np.asarray(np.isnan(self.cells[_OUTCOME]))

    @property
    def competitive(self) -> Flags:
        return np.asarray(self.cells[_STAGE] != _UNRATED)

    @property
    def regular(self) -> Flags:
        """Neither exhibitions nor playoff games."""
        return np.asarray(self.cells[_STAGE] == arrays.StageCode.REGULAR)

    @property
    def disputed(self) -> Flags:
        return np.asarray(self.cells[_DISPUTED] == 1)

    @property
    def forfeited(self) -> Flags:
        return np.asarray(self.cells[_ENDING] == _ENDINGS[Ending.FORFEIT])

    def top_score(self, fewest_games: int) -> float | None:
        """The highest score in a live game, if so many have one."""
        higher = np.maximum(self.cells[_FIRST_SCORE], self.cells[_SECOND_SCORE])
        higher = higher[self.live & ~np.isnan(higher)]
        return float(higher.max()) if len(higher) >= fewest_games else None

    def games(self, which: Flags, canonical_ids: Ints, settings: Settings) -> Games:
        """The chosen games under the league's rules, with teams going by their stored numbers.

        None may be a bye or a double forfeit.
        """
        cells = self.cells if which.all() else self.cells.compress(which, axis=1)
        shootout = cells[_ENDING] == _ENDINGS[Ending.SO]
        overtime = shootout | (cells[_ENDING] == _ENDINGS[Ending.OT])
        outcome = cells[_OUTCOME]
        if settings.shootout == "tie":
            outcome = np.where(shootout, 0.5, outcome)
        shared = overtime & (cells[_STAGE] == arrays.StageCode.REGULAR)
        credit = np.where(shared, 0.5 + (2 * outcome - 1) * (settings.ot_win - 0.5), outcome)
        nominal = cells[_ENDING] == _ENDINGS[Ending.FORFEIT]
        first, second = canonical_ids[self._ends.compress(which, axis=1)]
        games = Games(
            teams=len(canonical_ids),
            first=first,
            second=second,
            outcome=outcome,
            credit=credit,
            first_score=np.where(nominal, np.nan, cells[_FIRST_SCORE]),
            second_score=np.where(nominal, np.nan, cells[_SECOND_SCORE]),
            site=cells[_SITE],
            overtime=overtime,
            stage=cells[_STAGE].astype(np.intp),
            day=cells[_DAY].astype(np.intp),
            box=cells[_BOX:].T.reshape(-1, 2, BOX_SIZE // 2),
            shootout=shootout,
            forfeit=nominal,
            lead_in_sets=cells[_SETS],
        )
        chosen = which[self._shaped_columns]
        if not chosen.any():
            return games
        sides = self.shaped.sides
        if not chosen.all():
            sides = sides.select(np.flatnonzero(chosen))
        is_duel = np.ones(len(which), bool)
        is_duel[self._shaped_columns] = False
        sides = sides.renumbered(canonical_ids)
        if len(duels := np.flatnonzero(is_duel[which])):
            sides = _with_duels(sides, games.select(duels).sides, duels)
        return games.with_sides(np.arange(len(games)), sides)


def _with_duels(sides: Sides, duels: Sides, positions: Ints) -> Sides:
    """Put in among the other games, so that they end at these ascending positions."""
    game = positions - np.arange(len(positions))
    side = np.append(0, sides.count.cumsum())[game].repeat(2)
    member = np.append(0, sides.size.cumsum())[side]
    return Sides(
        count=np.insert(sides.count, game, 2),
        size=np.insert(sides.size, side, 1),
        member=np.insert(sides.member, member, duels.member),
        place=np.insert(sides.place, side, duels.place),
        score=np.insert(sides.score, side, duels.score),
    )
