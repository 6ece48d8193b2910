"""Decides what each column of a sheet is, by its heading and its content."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import islice

from bot.imports.readers.cells.date_cells import looks_like_date
from bot.imports.readers.cells.keywords import (
    flag_of,
    outcome_of,
    progress_of,
    special_ending,
    stage_of,
    venue_of,
)
from bot.imports.readers.cells.score_cells import has_pair, is_amount, is_number
from bot.imports.readers.cells.team_cells import group_of, names_a_division, split_match
from bot.imports.readers.cells.text import key_of
from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.headings import (
    ANY_SCORE,
    BY_CONTENT,
    GROUPINGS,
    GROUPS,
    PAIRS,
    SIDES,
    usual_role,
)
from bot.imports.readers.sheets.headed_table import IGNORED, HeadedTable, NamedColumns
from bot.imports.readers.sheets.player_headings import PLAYER, lacks_first_seat, may_be_seat, seats
from bot.imports.readers.sheets.score_columns import assign_own_score, assign_scores
from bot.parsing.calendar_rules import MONTH_NAME

NUMBERED_PLAYER = re.compile(rf"(?:{PLAYER}|team|driver)(\d\d?|[a-h])(?:name)?")
_VERDICTS = {
    "home_score": "won",
    "first_score": "won",
    "away_score": "lost",
    "second_score": "lost",
}
"""Beside Home Score, Home Result says win or loss."""
_CODE = re.compile(r"\s*(\d+(\.0)?|[\da-f-]{24,})\s*")
_COMPACT_DATE = re.compile(r"20[0-4]\d[01]\d[0-3]\d")

# A heading with other usual meanings counts only if its column looks the part.
_LOOKS: Mapping[str, Callable[[str], object]] = {
    "venue": venue_of,
    "match": split_match,
    "shootout": lambda cell: flag_of(cell) is not None or special_ending(cell),
    **dict.fromkeys(
        ("won", "lost"), lambda c: flag_of(c) is not None or outcome_of(c) or progress_of(c)
    ),
    **dict.fromkeys(("finished", "tie"), lambda cell: flag_of(cell) is not None),
    "gender": lambda cell: re.fullmatch("boys|girls|(wo)?mens?|(fe)?male|coed|mixed", key_of(cell)),
    "time": lambda cell: re.search(r"\d:\d\d|\d ?[ap]m", cell, re.IGNORECASE),
    "place": is_number,
    "day": is_number,
    "month": lambda cell: is_number(cell) or re.fullmatch(MONTH_NAME, key_of(cell)),
}


def looks_like_name(cell: str) -> bool:
    return not (cell.strip()[:1].isdigit() or is_amount(cell) or looks_like_date(cell))


class Sheet(HeadedTable):
    """The sender's word comes first, then the named layout's, then the headings and the content."""

    def __init__(self, table: Grid, top: int, headings: Sequence[str], named: NamedColumns) -> None:
        super().__init__(table, top, headings, named)
        self._assign_by_heading()
        self._assign_players()
        self._assign_sides()
        if self.positions.keys() >= {"team", "id"} and not self.pair:
            assign_own_score(self)
        self._assign_by_content()
        if self.pair:
            assign_scores(self, *self.pair)

    @cached_property
    def _usual_roles(self) -> list[str | None]:
        return [found and found.role for found in map(usual_role, self.words)]

    def _assign(self, role: str, at: int) -> None:
        if self.positions.setdefault(role, at) != at and role == "notes":
            self.further[at] = role

    def _assign_by_heading(self) -> None:
        given = {at: role for at in range(len(self.keys)) if (role := self.given(at))}
        for at, role in given.items():
            if role in ("score", "notes", *SIDES) and role in self.positions:
                self.further[at] = role
            elif role != IGNORED:
                self.positions[role] = at
        known = {at: found for at in self.unassigned() if (found := usual_role(self.words[at]))}
        ranked = sorted((found.rank, at) for at, found in known.items())
        if any(key.endswith(("behinds", "tries")) for key in self.keys):
            # In Australian football and rugby, goals are only a part of the score.
            ranked = [(rank, at) for rank, at in ranked if "goals" not in self.keys[at]]
        for _, at in ranked:
            role = self._role_by_content(known[at].role, at)
            if role and (role not in _LOOKS or self.holds(at, _LOOKS[role])):
                self._assign(role, at)
            elif role == "venue":
                self._assign("venue_name", at)

    def _role_by_content(self, role: str, at: int) -> str | None:
        """Home can head the home team's name, its score, or a tick for a home game."""
        if role == "time" and "date" not in self.positions and self.holds(at, looks_like_date):
            return "date"
        if role in _VERDICTS and role in self.positions and self.holds(at, outcome_of, 0.3):
            return _VERDICTS[role]
        if role not in SIDES:
            return role
        if self.keys[at] == "tm" and self.holds(at, is_number):
            return "team_score"
        if role in ("home", "winner") and self.holds(at, lambda c: flag_of(c) is not None, 1):
            headed = set(self._usual_roles)
            if headed >= {"team", "opponent"}:
                return "at_home" if role == "home" else "won"
        twins = [i for i, usual in enumerate(self._usual_roles) if usual == role]
        if len(twins) > 1 and self.holds(at, is_number):
            named_elsewhere = any(not self.holds(twin, is_number) for twin in twins)
            return f"{role}_score" if named_elsewhere else role
        return role

    def _assign_players(self) -> None:
        """Several columns of a side make a line-up, unless the sides also have names."""
        if self.layout.is_closed or not self.named_roles.isdisjoint(SIDES):
            return
        names = {
            at: key
            for at, key in enumerate(self.words)
            if may_be_seat(key) and not self.given(at)
            if not self.holds(at, lambda cell: is_number(cell) or has_pair(cell), 0.5)
        }
        sides = {}
        for side, found in seats(names).items():
            own = [self.positions[side]] if side in self.positions else []
            own = [at for at in own if not self.holds(at, is_number)]
            if lacks_first_seat(found):
                sides[side] = list(dict.fromkeys([*own, *found])) if own else []
            elif own and own[0] not in found and len(set(self.column(own[0]))) > 2:
                return
            else:
                sides[side] = list(found)
        if not all(sides.values()) or sum(map(len, sides.values())) < 3:
            sides = self._halves([at for at in names if NUMBERED_PLAYER.fullmatch(names[at])])
        taken = {at for positions in sides.values() for at in positions}
        self.positions = {role: at for role, at in self.positions.items() if at not in taken}
        for side, positions in sides.items():
            self.give(side, positions)

    def _halves(self, players: list[int]) -> dict[str, list[int]]:
        """Player 1 to Player 4 are two sides if there are two scores, or a winning side."""
        half, winner = len(players) // 2, self.positions.get("winner")
        has_third = any(
            re.search("(score|points|pts|place|rank).*3|3.*(score|points|pts|place|rank)", key)
            for key in self.keys
        )
        has_own = sum(key in ANY_SCORE for key in self.keys) > 2
        names = {name for at in players for name in self.column(at)}
        is_won_alone = winner is not None and self.holds(winner, names.__contains__)
        if half < 2 or len(players) % 2 or has_third or has_own or is_won_alone:
            return {}
        if half == 2:
            rows = zip(*map(self.column, players), strict=True)
            filled = {tuple(map(bool, row)) for row in rows}
            if (True, True, False, False) in filled:
                return {"first": players[::2], "second": players[1::2]}
            is_parted = players[2] - players[1] > players[1] - players[0]
            if not is_parted and (True, False, True, False) not in filled:
                self.may_be_crossed = players
        return {"first": players[:half], "second": players[half:]}

    def _assign_sides(self) -> None:
        for side in SIDES:
            code = self.positions.get(f"{side}_id")
            if (
                side not in self.positions
                and code is not None
                and not self.holds(code, _CODE.fullmatch)
            ):
                self.positions[side] = self.positions.pop(f"{side}_id")
            # "New York" can be two teams, which their full names tell apart.
            if side in self.positions and self.keys[self.positions[side]].endswith("location"):
                short = self.keys[self.positions[side]]
                for at in self.unassigned():
                    is_full = self.keys[at] == short.replace("location", "displayname")
                    if is_full and len({*self.column(at)}) > len(
                        {*self.column(self.positions[side])}
                    ):
                        self.positions[side] = at
        if self.positions.keys() >= {"winner", "opponent"} and not self.pair:
            self.positions = {
                r.replace("opponent", "loser"): at for r, at in self.positions.items()
            }
        if self.positions.keys() & SIDES <= {"winner"} and "second_score" in self.positions:
            # Deck 1 and Deck 2, beside Score 1 and Score 2.
            named = [at for at in self.unassigned() if self.holds(at, looks_like_name)]
            marked = [at for at in named if self.keys[at].endswith(("1", "2", "a", "b"))]
            if len(marked) == 2 and len({self.keys[at][:-1] for at in marked}) == 1:
                marked.sort(key=self.keys.__getitem__)
                self.positions |= zip(PAIRS[1], marked, strict=True)
        if "name" in self.keys and not self.positions.keys().isdisjoint(("conference", "aliases")):
            self.positions.setdefault("team", self.keys.index("name"))
        if "team" in self.positions and not self.pair:
            twins = [
                at for at in self.unassigned() if self.keys[at] == self.keys[self.positions["team"]]
            ]
            if len(twins) == 1:
                self.positions |= {"first": self.positions.pop("team"), "second": twins[0]}

    def _assign_by_content(self) -> None:
        if not self.has_sides:
            return
        for at in sorted(self.unassigned(), key=lambda at: not self.keys[at]):
            key = self.keys[at]
            is_open = not key or key in BY_CONTENT or key in ANY_SCORE
            if is_open and (role := self._guess(at)):
                is_taken = role in ("status", "ending") and role in self.positions
                self._assign("notes" if is_taken else role, at)
            elif re.search("^date|date$", key) and self.holds(at, _COMPACT_DATE.fullmatch):
                self.positions.setdefault("date", at)
            elif key in GROUPINGS and self.holds(at, names_a_division, 0.9):
                self.positions.setdefault("division", at)
            elif (
                key in GROUPS and not self.layout.is_closed and any(map(group_of, self.sample(at)))
            ):
                self.positions.setdefault("group", at)
        for role, test in (("date", looks_like_date), ("ending", special_ending)):
            if role not in self.positions and (role == "date" or "overtime" not in self.positions):
                found = [at for at in self.unassigned() if self._opens_with(at, test)]
                if len(found) == 1 and not re.search("zone|tz|state", self.keys[found[0]]):
                    self.positions[role] = found[0]
        for at in self.unassigned():
            if self._opens_with(at, lambda cell: len(cell) > 3 and progress_of(cell)):
                self._assign("notes" if "status" in self.positions else "status", at)

    def _opens_with(self, at: int, test: Callable[[str], object]) -> bool:
        """As `holds`, after a look at one cell, since a file can have hundreds of columns."""
        cells = (row[at] for row in islice(self.body, 200) if at < len(row) and row[at])
        return bool(test(next(cells, ""))) and self.holds(at, test, 0.9)

    def _guess(self, at: int) -> str | None:
        key = self.keys[at]
        if key in ("time", "start", "starttime", "kickoff", "when", "day", "timestamp", "data"):
            return "date" if self.holds(at, looks_like_date) else None
        if any(map(has_pair, self.sample(at))) and not self.holds(at, looks_like_date):
            if key == "sets" and self.pair and f"{self.pair[0]}_score" in self.positions:
                return "sets"
            return {"et": "extra_time", "p": "penalties", "pe": "penalties"}.get(key[:2], "score")
        if key in ("so", "et", "pens", "penalties") and self.holds(at, _LOOKS["shootout"], 1):
            return "overtime" if key == "et" else "shootout"
        if not key and self.holds(at, venue_of):
            return "venue"
        # NV is nach Verlängerung, but under State it is Nevada.
        if self.holds(at, special_ending, 1 if key == "state" else 0.3) and not self.holds(
            at, outcome_of, 0.9
        ):
            return "ending"
        if key == "type":
            return "stage" if any(map(stage_of, self.sample(at))) else None
        if self.holds(at, outcome_of) and (key or self.pair == PAIRS[2]):
            return "result"
        if key and self.holds(at, progress_of):
            return "status"
        return self._guess_result(at) if key in ("result", "outcome", "score", "details") else None

    def _guess_result(self, at: int) -> str | None:
        """A column that must hold results, so that what it holds is read or held and not lost."""
        first, second = self.pair or ("", "")
        if self.holds(at, is_number, 0.3):
            return None
        if {f"{first}_score", "winner"} & self.positions.keys():
            return (
                "result" if any(outcome_of(c) or progress_of(c) for c in self.sample(at)) else None
            )
        sides = [self.positions[side] for side in (first, second) if side]
        names = {name for side in sides for name in self.column(side)}
        return "winner" if self.holds(at, names.__contains__) else "score"
