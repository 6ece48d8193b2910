"""Teams as cells name them, which can be with a poll rank, an @ or both teams in one cell."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import NamedTuple

from bot.errors import Refusal
from bot.imports.readers.cells.text import Unreadable, key_of, quoted, tidy
from bot.names import checked_name

LINEUP_MARK = " \N{INVISIBLE SEPARATOR}& "
"""Between the players of a side that is a line-up. No name can have it."""
IN_DOUBT = "\N{INVISIBLE PLUS}"
"""Before a cell that may be a line-up or a team."""

_LONGEST_MATCH = 200
_MATCH = re.compile(r"(.+?) (vs?\.?|versus|@|at|[-–—―]) (.+)", re.IGNORECASE)
_SITE_BEFORE = re.compile(r"(@|at|vs\.?) (.+)")
_RANK_BEFORE = re.compile(r"^(#|No\. )\d\d? (?=[^\W\d])")
_BRACKETED_RANK = re.compile(r"^\(\d\d?\) (?=[^\W\d])")
_RANK_AFTER = re.compile(r" \(\d\d?\)$")
_RECORD_AFTER = re.compile(r" \(\d\d?-\d\d?(-\d\d?)?\)$")
_BYE = re.compile(
    r"(pairingallocated)?bye(week)?\d*|(not|un)paired|noopponent|spielfrei|freilos|exempt|descansa"
)
_NOBODY = re.compile("[-–—?`]+")
_OPEN = re.compile(
    r"tb[adc]|tobe(announced|determined|decided|confirmed)"
    r"|(winner|loser)(of)?(game|match|(semi|quarter)(final)?|[qs]f)\d+"
    r"|(winners?|runners?up|(best)?\d(st|nd|rd|th)(place)?)(of|in)?(group|pool)([a-z]|\d\d?)"
    r"|(group|pool)([a-z]|\d\d?)(winners?|runners?up|\d(st|nd|rd|th)(place)?)"
)
_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_GROUP = re.compile(r"(?i)(group|pool|section|gruppe|groupe|grupo|poule) ?([a-z]|\d\d?)")
AGE_GROUP = re.compile(
    r"\b(\d\d? ?u|u-? ?\d\d?)(?!\d)"
    r"|\b(div(ision)?|mites?|squirts?|pee ?wees?|bantams?|midgets?|varsity|boys|girls)\b",
    re.IGNORECASE,
)


def names_a_division(text: str) -> bool:
    return AGE_GROUP.search(text) is not None


def group_of(cell: str) -> str:
    """Group A for `A` and for itself, and empty for what names no group, such as Final."""
    name = tidy(cell)
    if len(name) == 1 and name.isalpha():
        return f"Group {name.upper()}"
    return name if _GROUP.fullmatch(name) else ""


class Matchup(NamedTuple):
    first: str = ""
    site: str = ""
    """The word between the teams: vs, at or @."""
    second: str = ""


def split_match(cell: str) -> Matchup | None:
    match = _MATCH.fullmatch(tidy(cell[:_LONGEST_MATCH]))
    return Matchup(*match.groups()) if match else None


def split_site(cell: str) -> Matchup:
    """An opponent, who may be written as "at Herons"."""
    match = _SITE_BEFORE.fullmatch(tidy(cell))
    return Matchup(site=match[1], second=match[2]) if match else Matchup(second=cell)


def _rank_marks(names: Collection[str]) -> list[re.Pattern[str]]:
    """The ways in which these names carry poll ranks or records.

    Otters (13) and Otters (14) may be two teams, and #1 Fans is a name, so it takes several.
    """
    stems = Counter(_RANK_AFTER.sub("", name) for name in names if name.endswith(")"))
    uses = {
        _RANK_AFTER: max(stems.values(), default=0) > 3,
        _RANK_BEFORE: sum(1 for name in names if _RANK_BEFORE.match(name)) > 2,
        _BRACKETED_RANK: True,
        _RECORD_AFTER: any(re.search(r"\((0-\d\d?|\d\d?-0)(-\d)?\)$", name) for name in names),
    }
    return [mark for mark, is_used in uses.items() if is_used]


def is_bye(name: str) -> bool:
    return bool(_BYE.fullmatch(key_of(name)) or _NOBODY.fullmatch(name))


def is_placeholder(name: str) -> bool:
    return is_bye(name) or bool(_OPEN.fullmatch(key_of(name)))


def name_reader(names: Collection[str], *, are_exact: bool) -> Callable[[str], str | None]:
    """For the cells of a file with these names. Among BOS and NYA, TBA is a team as well."""
    are_codes = len(names) > 2 and all(re.fullmatch(r"[A-Z]{2,3}|", name) for name in names)
    ranks = _rank_marks(names)

    @cache
    def read(cell: str) -> str | None:
        if LINEUP_MARK in cell:
            members = list(map(read, cell.split(LINEUP_MARK)))
            return None if None in members else LINEUP_MARK.join(filter(None, members))
        if cell.startswith(IN_DOUBT):
            doubt = f"{quoted(cell)} may be a line-up or one team"
            raise Unreadable(f"{doubt}; add lineups:yes or lineups:no")
        if are_exact or (are_codes and cell == "TBA"):
            return read_label(cell)
        return read_name(cell, ranks)

    return read


def read_name(cell: str, ranks: Sequence[re.Pattern[str]] = ()) -> str | None:
    """Empty for an empty cell, and None for a bye or a team still to be decided."""
    name = tidy(cell)
    if is_placeholder(name):
        return None
    if _ERROR.fullmatch(name):
        raise Unreadable(f"{quoted(name)} is a spreadsheet's error, not a team")
    for mark in ranks:
        name = mark.sub("", name)
    return read_label(name)


def read_label(cell: str) -> str:
    """The name of a team, a division or a conference."""
    name = tidy(cell)
    try:
        return name and checked_name(name)
    except Refusal as refusal:
        raise Unreadable(f"{quoted(name)}: {refusal}".removesuffix(".")) from None
