"""Reads a list of teams, with their divisions, conferences, aliases and champions."""

import re

from bot.imports.readers.cells.keywords import read_flag
from bot.imports.readers.cells.team_cells import read_label, read_name
from bot.imports.readers.cells.text import Unreadable, is_nothing
from bot.imports.readers.columns import Columns
from bot.imports.readers.rows import FileContents, RowIssue, TeamKey, TeamRow


def read_roster(columns: Columns, contents: FileContents, *, is_export: bool) -> None:
    """In a league's own export, even Bye is a team."""
    roles = ("team", "division", "conference", "aliases", "retired", "champion")
    rows = zip(*(columns[role] for role in roles), strict=True)
    for number, row in enumerate(rows, columns.top):
        team, division, conference, aliases, retired, champion = row
        # An alias can hold a comma only where semicolons separate them.
        others = re.split("[;|\n]" if re.search("[;|\n]", aliases) else ",", aliases)
        try:
            if name := read_label(team) if is_export else read_name(team):
                entry = TeamRow(
                    number=number,
                    sheet=columns.sheet,
                    team=TeamKey(name, read_label(division)),
                    conference="" if is_nothing(conference) else read_label(conference),
                    aliases=tuple(filter(None, map(read_label, others))),
                    retired=read_flag(retired, "retired") if "retired" in columns else None,
                    champion=read_flag(champion, "champion") if "champion" in columns else None,
                )
                contents.teams.append(entry)
        except Unreadable as reason:
            contents.held.append(RowIssue(number, columns.sheet, str(reason)))
