"""A tournament's groups become divisions, where they part its teams."""

import re
from collections import defaultdict
from functools import cache

from bot.imports.readers.cells.keywords import stage_of
from bot.imports.readers.cells.team_cells import LINEUP_MARK, group_of, is_placeholder
from bot.imports.readers.cells.text import key_of, quoted
from bot.imports.readers.columns import Columns
from bot.imports.readers.games.details import read_stages
from bot.imports.readers.rows import FileContents, Hints
from storage.records import Stage

_KNOCKOUT = re.compile(
    r"([qs]f|(quarter|semi)(final)?s?|final|playoff)\d?|f|ko|knockouts?(stage|round)?"
    r"|(r|last)(8|16|32|64)|((3rd|third)(place)?|(gold|bronze)(medal)?)(playoff|game|match|final)?"
)
"""Names of rounds that only beside groups are sure to be a knockout's."""
_OPEN_PLACE = re.compile(r"\d[a-z]{1,6}|[a-z]\d|(w|l|ru|winner|loser)(game|match|[qs]f)?\d+")
"""1A or W49. Outside a knockout, or with a group of its own, it is a team's name."""


def with_groups(columns: Columns, hints: Hints, contents: FileContents) -> Columns:
    """Each side in the division of its group, which it keeps in the knockout games."""
    if "group" not in columns or hints.division or any("division" in r for r in columns.cells):
        return columns
    key, groups = cache(key_of), list(map(cache(group_of), columns["group"]))
    of_team: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for group, *sides in zip(groups, *(columns[side] for side in columns.pair), strict=True):
        for name in LINEUP_MARK.join(sides).split(LINEUP_MARK) if group and all(sides) else ():
            if not is_placeholder(name):
                of_team[key(name)].setdefault(key(group), group)

    def entrant(side: str) -> str:
        return "TBD" if key(side) not in of_team and _OPEN_PLACE.fullmatch(key(side)) else side

    columns = columns.with_cells(**{s: list(map(entrant, columns[s])) for s in columns.pair})
    staged = _with_knockout(columns)
    is_new = not {key(group) for group in groups if group} <= set(map(key, hints.divisions))
    rows = zip(groups, read_stages(staged), *(columns[side] for side in columns.pair), strict=True)
    for group, stage, *sides in rows:
        if not all(sides) or any(map(is_placeholder, sides)):
            continue
        for name in LINEUP_MARK.join(sides).split(LINEUP_MARK):
            if len(of_team[key(name)]) != 1 or not (group or stage is Stage.POSTSEASON):
                contents.notes.append(_not_parted(name, is_new=is_new))
                return columns if is_new else staged
    if is_new:
        contents.notes.append(
            'Each group has its own table. For one, skip that column, as in columns:"ignore=Group".'
        )

    def division(side: str) -> str:
        return next(iter(of_team[key(side.partition(LINEUP_MARK)[0])].values()), "")

    divisions = {f"{side}_division": list(map(division, columns[side])) for side in columns.pair}
    return staged.with_cells(**divisions)


def _with_knockout(columns: Columns) -> Columns:
    """The column of groups may go on with Semi-final and Final, or leave that to another."""

    @cache
    def stage(own: str, group: str, round_name: str) -> str:
        is_knockout = not group_of(group) and (
            stage_of(group) is Stage.POSTSEASON
            or any(_KNOCKOUT.fullmatch(key_of(cell)) for cell in (own, group, round_name))
        )
        return "postseason" if is_knockout else own

    stages = list(map(stage, columns["stage"], columns["group"], columns["round"]))
    return columns.with_cells(stage=stages) if any(stages) else columns


def _not_parted(name: str, *, is_new: bool) -> str:
    if is_new:
        return f"The groups share one table, since {quoted(name)} does not play in just one."
    return (
        f"{quoted(name)} has a game outside its group, which counts in the groups' tables. "
        "To leave it out, give its round, such as Final, as its group."
    )
