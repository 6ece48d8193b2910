"""Flattens a JSON file's list of games into rows."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from bot.errors import Refusal
from bot.imports.layouts.espn_event import with_team_names
from bot.imports.layouts.gamesheet import with_ending
from bot.imports.readers.cells.score_cells import has_pair
from bot.imports.readers.cells.team_cells import LINEUP_MARK
from bot.imports.readers.cells.text import key_of, whole_number
from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.headings import SIDES, usual_role

_LONGEST_PATH = 80
_GROUPS = ("game", "games", "matches", "rounds", "fixtures", "results", "players")


def json_grid(text: str, cell_limit: int) -> Grid:
    wrapper: set[str] = set()
    try:
        top = json.loads(text)
        records = [
            dict(_cells(with_ending(with_team_names(game))))
            for game in _games(top, wrapper, is_top=True)
        ]
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON file is damaged or cut short at line {error.lineno}, "
            f"character {error.colno}. Download it again."
        ) from None
    except (AttributeError, TypeError, ValueError, RecursionError):
        records = []
    header = list(dict.fromkeys(key for record in records for key in record))
    if not records or len(header) * len(records) > cell_limit:
        raise Refusal("That JSON file holds no list of games that I can read. Try CSV or .xlsx.")
    if header == sorted(header):  # Then Away is first only by the alphabet.
        header.sort(key=lambda key: key.lower().startswith("away"))
    rows = [header, *([record.get(key, "") for key in header] for record in records)]
    meta = top.get("meta") if isinstance(top, dict) else None
    total = meta.get("total") if isinstance(meta, dict) else None
    return Grid("", rows, frozenset(wrapper), total if isinstance(total, int) else 0)


def _games(node: Any, wrapper: set[str], *, is_top: bool = False) -> Iterator[dict[str, Any]]:
    """The records, with the date of the day, round or game under which they are grouped."""
    for number, item in enumerate(node if isinstance(node, list) else [node], 1):
        if isinstance(item, list):
            yield from _games(item, wrapper)
        elif isinstance(item, dict) and (key := _group(item, is_top=item is node and is_top)):
            wrapper.update(item)
            # The date of a whole file is when it was written.
            names = [n for n in item if _role(n) in ("date", "winner") and item is not node]
            shared = {name: item[name] for name in names}
            if key in ("players", "results") and item is not node:
                shared["session"] = number
            inner = _games(item[key], wrapper, is_top=item is node and is_top)
            yield from (shared | record for record in inner)
        elif isinstance(item, dict):
            yield item


def _group(node: dict[str, Any], *, is_top: bool) -> str | None:
    """The key of its records, unless it is itself a game of two sides."""
    if sum(_role(key) in SIDES for key in node) > 1:
        return None
    groups = (*_GROUPS, "data", "events") if is_top else _GROUPS
    keys = [key for key in groups if isinstance(node.get(key), dict) or _are_records(node.get(key))]
    keys = [key for key in keys if key != "players" or (node[key] and not is_top)]
    if is_top and not keys and "scoresByPeriod" not in node:
        # A service's answer has its one list of records under a name of its own.
        keys = [key for key, value in node.items() if value and _are_records(value)]
        keys = keys if len(keys) == 1 else []
    return next(iter(keys), None)


def _are_records(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(item, dict | list) for item in items)


@lru_cache(1_000)
def _role(key: str) -> str:
    return found.role if (found := usual_role(key_of(key))) else ""


def _score(value: Any) -> str:
    """Of two whole numbers, however they are stored, or of several sets."""
    if not isinstance(value, list):
        return value if isinstance(value, str) and has_pair(value) else ""
    goals = [whole_number(str(each)) for each in value] if len(value) == 2 else [""]
    if all(each.lstrip("-").isdecimal() for each in goals):
        return "-".join(goals)
    return " ".join(sets) if all(sets := list(map(_score, value))) else ""


def _cells(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Lists are dropped, and with them who scored, unless they hold the game or its sides."""
    for key, value in record.items():
        are_names = isinstance(value, list) and all(isinstance(name, str) for name in value)
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key} "[:_LONGEST_PATH])
        elif not isinstance(value, list):
            yield prefix + key, "" if value is None else str(value)
        elif score := _score(value):
            yield prefix + key, score
        elif key == "teams" and are_names:
            yield from ((f"team {at}", name) for at, name in enumerate(value, 1))
        elif key in ("sets", "games") and _are_records(value):
            for number, inner in enumerate(value[:9], 1):
                yield from _cells(inner, f"{prefix}set {number} ")
        elif (_role(prefix + key) in SIDES or prefix + key == "players") and are_names:
            yield prefix + key, (", " if prefix + key == "players" else LINEUP_MARK).join(value)
        elif key in ("competitions", "competitors") and _are_records(value):
            for inner in value[:2]:
                yield from _cells(inner, f"{inner['homeAway']} " if "homeAway" in inner else "")
