"""Whether Ana & Ben is two players or one team. The file as a whole decides, or else its sender."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from operator import add

from bot.imports.layouts.named import EXPORT
from bot.imports.readers.cells.keywords import flag_of
from bot.imports.readers.cells.team_cells import IN_DOUBT, LINEUP_MARK, is_placeholder
from bot.imports.readers.cells.text import quoted, tidy
from bot.imports.readers.columns import Columns
from bot.imports.readers.rows import HOLD, FileContents, Hints, TeamKey

Splits = Mapping[str, Sequence[str]]
"""From a cell to the names in it."""

_AMPERSAND = re.compile(r"( & |(?<=\w\w)&(?=\w\w))")
_COMMA = re.compile("(, ?)")
_SEPARATORS = (
    _AMPERSAND,
    *map(re.compile, (r"( ?/ ?)", r"( \+ |(?<=\w)\+(?=\w))", "( and | und )", "( ?[;|] ?)")),
    _COMMA,
)
_ANY_SEPARATOR = re.compile("[&/+;|,]| [au]nd ")
_LONGEST = 10_000
_MOST_IN_A_NAME = 4
"""Parts between separators, as the three of Earth, Wind & Fire."""
_AGREED = "lineups:yes"


def with_lineups(columns: Columns, hints: Hints, contents: FileContents) -> Columns:
    """With LINEUP_MARK between the players of each line-up."""
    roles = columns.sides
    if "lineups" in columns:
        marks = list(map(cache(flag_of), columns["lineups"]))
        return columns.with_cells(**{r: list(map(_as_marked, columns[r], marks)) for r in roles})
    cells = set[str]().union(*(columns[role] for role in roles))
    joined = [cell for cell in cells if _ANY_SEPARATOR.search(cell)]
    if hints.lineups is False or not joined or any(LINEUP_MARK in cell for cell in joined):
        return columns

    divisions = {"", *hints.divisions}

    @cache
    def is_stored(name: str) -> bool:
        return any(hints.team_of(TeamKey(name, division)) for division in divisions)

    splits = _splits(joined, cells, is_stored, is_told=bool(hints.lineups))
    if not splits:
        return columns
    verdict = hints.lineups or _are_lineups(splits, cells, columns, is_stored)
    if verdict is None:
        verdict = _asked(splits, 2 * len(splits) > len(cells), hints, contents)
    if verdict is False:
        return columns
    changes = {
        cell: LINEUP_MARK.join(names) if verdict else IN_DOUBT + cell
        for cell, names in splits.items()
    }
    return columns.with_cells(**{r: [changes.get(c, c) for c in columns[r]] for r in roles})


def _as_marked(cell: str, is_lineup: bool | None) -> str:
    """In a line-up, a name's own & is doubled."""
    return cell.replace(" & ", LINEUP_MARK).replace("&&", "&") if is_lineup else cell


def _splits(
    joined: Collection[str],
    cells: Collection[str],
    is_stored: Callable[[str], bool],
    *,
    is_told: bool,
) -> Splits:
    """By the one separator that the file uses most."""
    texts = {cell: tidy(cell[:_LONGEST]) for cell in sorted(joined)}
    is_name = cache(lambda name: bool(name) and not name.isdigit() and not is_placeholder(name))

    def cells_with(separator: re.Pattern[str]) -> int:
        return sum(map(bool, map(separator.search, texts.values())))

    for separator in sorted(_SEPARATORS, key=cells_with, reverse=True):
        splits = {
            cell: names
            for cell, text in texts.items()
            if len(names := _names(separator.split(text), is_stored)) > 1
            if all(map(is_name, names))
        }
        # Reed, Sam is one person, so commas count only where names come both first and last.
        firsts, lasts = ({names[at] for names in splits.values()} for at in (0, -1))
        is_shuffled = len(firsts & lasts) >= max(2, len(firsts | lasts) / 5)
        is_shuffled |= 3 * len(cells) <= sum(map(len, splits.values()))
        if splits and (separator is not _COMMA or is_told or is_shuffled):
            return splits
    return {}


def _names(parts: Sequence[str], is_stored: Callable[[str], bool]) -> list[str]:
    """`parts` has the separators between the names. A stored name is never split."""
    names, start = [], 0
    while start < len(parts):
        ends = range(min(start + 2 * _MOST_IN_A_NAME - 1, len(parts)), start + 1, -2)
        end = next((end for end in ends if is_stored("".join(parts[start:end]))), start + 1)
        names.append("".join(parts[start:end]))
        start = end + 1
    return names


def _are_lineups(
    splits: Splits, cells: Collection[str], columns: Columns, is_stored: Callable[[str], bool]
) -> bool | None:
    """None where it could be either. Line-ups meet line-ups, and their players come in others."""
    alone = {tidy(cell) for cell in cells if cell not in splits}
    lineups = {frozenset(names) for names in splits.values()}
    known = [names for names in lineups if all(n in alone or is_stored(n) for n in names)]
    if columns.layout == EXPORT.name:
        return all(is_stored(name) for names in lineups for name in names)
    if len(known) > 1:
        return True
    uses = Counter(name for names in lineups for name in names)
    is_shuffled = any(n > 1 or name in alone or is_stored(name) for name, n in uses.items())
    if not is_shuffled and any(_ANY_SEPARATOR.search(name) and is_stored(name) for name in alone):
        return False  # The league has such pairs as teams.
    is_pair = len(columns.sides) == 2
    are_split = [map(splits.__contains__, columns[role]) for role in columns.sides]
    meetings = Counter(map(add, *are_split) if is_pair else ())
    if meetings[2] >= meetings[1] if is_pair else 2 * len(splits) > len(cells):
        return is_shuffled or None
    # Brighton & Hove Albion is one club among many, though Serbia and Montenegro also play.
    is_common = columns.sides[0] != "home" and 3 * len(splits) > len(cells)
    return None if known or is_common else False


def _asked(splits: Splits, are_most: bool, hints: Hints, contents: FileContents) -> bool | None:
    """None to hold their rows. After a no they are stored names, so only a yes is remembered."""
    if _AGREED in hints.agreed:
        return True
    prompt = (
        f"Is {quoted(next(iter(splits)))} a line-up of players who are each rated, or one team? "
        "You can also add lineups:yes or lineups:no."
    )
    ask = hints.answers.choose if are_most else hints.about_rows
    answer = ask("lineups", prompt, {"Rate each player": "yes", "One team": "no"})
    if answer == "yes":
        contents.agreed.append(_AGREED)
    return None if answer == HOLD else answer == "yes"
