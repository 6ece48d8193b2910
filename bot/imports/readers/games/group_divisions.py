"""A tournament's groups become divisions, where they part its teams."""

from collections import defaultdict
from functools import cache

from bot.imports.readers.cells.keywords import stage_of
from bot.imports.readers.cells.team_cells import LINEUP_MARK, group_of, is_placeholder
from bot.imports.readers.cells.text import key_of, quoted
from bot.imports.readers.columns import Columns
from bot.imports.readers.games.details import read_stages
from bot.imports.readers.rows import FileContents, Hints
from storage.records import Stage


def with_groups(columns: Columns, hints: Hints, contents: FileContents) -> Columns:
    """Each side in the division of its group, which it keeps in the knockout games."""
    if "group" not in columns or hints.division or any("division" in r for r in columns.cells):
        return columns
    key, groups = cache(key_of), list(map(cache(group_of), columns["group"]))
    rows = list(zip(*(columns[side] for side in columns.pair), strict=True))
    of_team: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for group, sides in zip(groups, rows, strict=True):
        for name in LINEUP_MARK.join(sides).split(LINEUP_MARK) if group and all(sides) else ():
            if not is_placeholder(name):
                of_team[key(name)].setdefault(key(group), group)
    # The column may go on with Semi-final and Final.
    cells = zip(columns["stage"], columns["group"], strict=True)
    stages = [cell if stage_of(cell) is Stage.POSTSEASON else stage for stage, cell in cells]
    staged = columns.with_cells(stage=stages) if any(stages) else columns
    for group, stage, sides in zip(groups, read_stages(staged), rows, strict=True):
        if not all(sides) or any(map(is_placeholder, sides)):
            continue
        for name in LINEUP_MARK.join(sides).split(LINEUP_MARK):
            if len(of_team[key(name)]) != 1 or not (group or stage is Stage.POSTSEASON):
                contents.notes.append(
                    f"The groups share one table, since {quoted(name)} does not play in just one."
                )
                return columns
    contents.notes.append('Each group has its own table. If not, add columns:"ignore=HEADING".')

    def division(side: str) -> str:
        return next(iter(of_team[key(side.partition(LINEUP_MARK)[0])].values()), "")

    divisions = {f"{side}_division": list(map(division, columns[side])) for side in columns.pair}
    return staged.with_cells(**divisions)
