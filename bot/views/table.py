"""Tables, and their text form for a screen of a given width."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median

from wcwidth import wcswidth

from bot.views.cards import BELOW
from bot.views.short_forms import abbreviations, readable_forms, without_club

PHONE_WIDTH = 32
TABLE_ROWS = 25
NARROWEST_NAME = 10
ROOMY_NAME = 13
READABLE_SHARE = 0.75
"""A name is still easily known from this much of its length."""


@dataclass(frozen=True)
class Heading:
    text: str
    is_name: bool = False
    """Aligned left, and shortened where room is scarce. Other columns are aligned right."""
    optional: bool = False
    """Left out where room is scarce, the last one first."""
    wanted: bool = False
    """Left out only if most names could not be read beside it."""


@dataclass(frozen=True)
class Table:
    headings: Sequence[Heading]
    rows: Sequence[Sequence[str]]
    lines: Mapping[int, str] = field(default_factory=dict)
    """Named lines, each by the number of rows above it."""
    other_names: Sequence[str] = ()
    """Names on other pages, from which the shortened ones must differ too."""

    def text(self, width: int = PHONE_WIDTH) -> str:
        columns = [
            (heading, [heading.text, *(row[place] for row in self.rows)])
            for place, heading in enumerate(self.headings)
        ]
        while _room(columns, width, ROOMY_NAME) < 0 and any(h.optional for h, _ in columns):
            del columns[max(place for place, (h, _) in enumerate(columns) if h.optional)]
        if any(h.wanted for h, _ in columns) and _room(columns, width, self._readable()) < 0:
            columns = [column for column in columns if not column[0].wanted]
        longest = max((_widest(cells) for h, cells in columns if h.is_name), default=0)
        fitting = (n for n in range(longest, NARROWEST_NAME, -1) if _room(columns, width, n) >= 0)
        name_width = next(fitting, NARROWEST_NAME)
        aligned = [
            _aligned(shortened(cells, name_width, self.other_names), left=True)
            if heading.is_name
            else _aligned(cells, left=False)
            for heading, cells in columns
        ]
        text = [" ".join(cells) for cells in zip(*aligned, strict=True)]
        is_alone = " · " not in " · ".join(self.lines.values())
        lines = self.lines if is_alone else with_arrows(self.lines)
        for above, name in sorted(lines.items(), reverse=True):
            label = shortened([name], width - 4)[0]
            text.insert(above + 1, f"- {label} ".ljust(_width(text[0]), "-"))
        return "\n".join(line.rstrip() for line in text if line.strip())

    def _readable(self) -> int:
        """The width that most names need: on every page, so that pages look alike."""
        place = next(place for place, heading in enumerate(self.headings) if heading.is_name)
        names = self.other_names or [row[place] for row in self.rows] or [""]
        needed = round(READABLE_SHARE * median(map(_width, names)))
        return min(max(needed, NARROWEST_NAME), ROOMY_NAME)


def with_arrows(lines: Mapping[int, str]) -> dict[int, str]:
    """Between other lines, a bare name would be taken for the heading of the rows under it."""
    return {
        above: " · ".join(name if BELOW in name else f"{name} ↑" for name in names.split(" · "))
        for above, names in lines.items()
    }


def _width(text: str) -> int:
    return len(text) if text.isascii() else max(int(wcswidth(text)), 0)


def _widest(cells: Sequence[str]) -> int:
    return max(map(_width, cells))


def _room(columns: Sequence[tuple[Heading, list[str]]], width: int, name_width: int) -> int:
    used = (min(_widest(c), name_width) if h.is_name else _widest(c) for h, c in columns)
    return width - sum(used) - len(columns) + 1


def _aligned(cells: Sequence[str], *, left: bool) -> list[str]:
    widest = _widest(cells)
    padded = ((cell, " " * (widest - _width(cell))) for cell in cells)
    return [cell + gap if left else gap + cell for cell, gap in padded]


def _start(text: str, width: int) -> str:
    if text.isascii():
        return text[:width]
    text = text[: 4 * width]
    while _width(text) > width:
        text = text[:-1]
    return text


def _elided(name: str, width: int, tail: int) -> str:
    ending = _start(name[::-1], tail)[::-1].lstrip()
    return f"{_start(name, width - 1 - _width(ending)).rstrip()}…{ending}"


def _elisions(name: str, width: int) -> list[str]:
    """A last word often tells sister teams apart."""
    last_word = _width(re.split("[ -]", name)[-1])
    room = width // 2 + (1 if "-" in name else -1)
    tails = [last_word] if last_word <= room else []
    return [_elided(name, width, tail) for tail in (*tails, *range(width - 2))]


def _forms(name: str, width: int) -> list[str]:
    """Short forms, the most readable first."""
    short = abbreviations(name)
    fitting = [form for form in readable_forms(name) if 0 < _width(form) <= width]
    cut = _elisions(short[-1], width)[:2] if short[-1] != name and not fitting else []
    middles = (name[start:] for start in range(1, len(name)) if name[start - 1] == " ")
    twice_cut = [f"{_start(name, 3)}…{_start(middle, width - 5)}…" for middle in middles]
    return [*fitting, *cut, *_elisions(name, width), *twice_cut]


@lru_cache(maxsize=4096)
def _first_letters(name: str) -> frozenset[str]:
    """Two names can have the same short form only if they share one of these."""
    return frozenset(form[:2] for form in (name, *readable_forms(name)))


def shortened(names: Sequence[str], width: int, others: Sequence[str] = ()) -> list[str]:
    """Cut names to a width, so that those which differ still differ."""
    long = {name for name in names if _width(name) > width}
    if not long:
        return list(names)
    starts = {start for name in long for start in _first_letters(name)}
    rivals = {name for name in (*names, *others) if not starts.isdisjoint(_first_letters(name))}
    forms = {name: _forms(name, width) if _width(name) > width else [name] for name in rivals}
    uses = Counter(form for own in forms.values() for form in set(own))
    short = {}
    for count, name in enumerate(sorted(long), 1):
        numbered = f"{_start(name, width - 1 - len(str(count)))}…{count}"
        short[name] = next((form for form in forms[name] if uses[form] == 1), numbered)
    return _in_one_style([short.get(name, name) for name in names], names)


def _in_one_style(shown: list[str], names: Sequence[str]) -> list[str]:
    """Among the Ravens and the Packers, the Buffalo Bills go without their city too.

    So does Arsenal go without its FC, beside Liverpool.
    """
    plain = list(map(without_club, shown))
    has_lost = any(s != name != without_club(name) for s, name in zip(shown, names, strict=True))
    if has_lost and len(set(plain)) == len(set(shown)):
        shown = plain
    if 2 * sum(name.endswith(f" {s}") for s, name in zip(shown, names, strict=True)) < len(names):
        return shown
    ends = [
        next((form for form in readable_forms(each) if each.endswith(f" {form}")), each)
        for each in shown
    ]
    return ends if len(set(ends)) == len(set(shown)) else shown
