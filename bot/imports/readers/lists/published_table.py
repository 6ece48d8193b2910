"""Reads someone else's table or poll: a team and a rank on each row, and perhaps a date."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.imports.readers.cells.date_cells import DateOrder, Dates, lacks_year
from bot.imports.readers.cells.score_cells import read_number
from bot.imports.readers.cells.text import Unreadable, is_nothing, key_of, plain, quoted
from bot.imports.readers.lists.named_columns import read_list, written_list
from bot.leagues.tables.published import PublishedRank
from bot.names import Roster
from bot.names.finding import candidates
from bot.names.similarity import NameFit
from bot.words import counted, either
from storage.records import Team

_COLUMNS = {
    "rank": ("rk", "ranking", "net rank", "net", "position", "pos", "place", "#", "no"),
    "team": ("team name", "school", "club", "player", "name"),
    "date": ("through", "as of", "poll date"),
}
_RANK = re.compile(
    r"[#(]?(?:t-?|=|no\.)? ?(?P<number>.*?)(?:st|nd|rd|th)? ?(?:[.)=*]|-?t|\(t(ie)?\))?"
)
_UNRANKED = ("nr", "rv", "ur", "unranked")
_VOTES = re.compile(r" \([\d -]+\)$")
"""Polls put first-place votes, or the record, after the name."""
_MOST_PROBLEMS = 8


class TableRow(NamedTuple):
    number: int
    rank: str
    team: str
    date: str


def read_published(data: bytes) -> list[TableRow]:
    """Without captions and footnotes, which fill one cell and give no rank."""
    found = read_list(data, _COLUMNS, required=("team", "rank"))
    rows = [TableRow(number, **cells) for number, cells in found]
    rows = [row for row in rows if row.team or row.rank[:1].isdigit()]
    if not rows:
        raise Refusal("That file has a header, but no teams under it.")
    return rows


def written(rows: Sequence[TableRow]) -> bytes:
    """Only what was read, as a file that reads the same."""
    return written_list(_COLUMNS, ((row.rank, row.team, row.date) for row in rows))


def by_date(
    rows: Sequence[TableRow], zone: dt.tzinfo, ask: Callable[[str], DateOrder]
) -> dict[dt.date | None, list[TableRow]]:
    """The file's tables. A date that is written once holds for the rows under it."""
    cells = [row.date for row in rows]
    tables: dict[dt.date | None, list[TableRow]] = {}
    latest = None
    for row, date in zip(rows, Dates(cells, zone, ask).read(cells), strict=True):
        if isinstance(date, Unreadable):
            raise Refusal(f"Row {row.number}: {date}.")
        if lacks_year(date):
            raise Refusal(f"Row {row.number}: {quoted(row.date)} has no year. Write 2026-03-09.")
        latest = date or latest
        tables.setdefault(latest, []).append(row)
    if None in tables and len(tables) > 1:
        raise Refusal(f"Row {rows[0].number} has no date, though later rows do.")
    return tables


def published_ranks(rows: Sequence[TableRow], roster: Roster, division: str) -> list[PublishedRank]:
    """Refuses the whole table unless every ranked row names one team of the division, once."""
    if len(rows) > limits.TEAMS_A_DIVISION:
        raise Refusal(
            f"That table has {len(rows):,} rows, and the limit is {limits.TEAMS_A_DIVISION:,}."
        )
    last_ranked = max((row.number for row in rows if row.rank), default=0)
    found: dict[int, PublishedRank] = {}
    first_rows: dict[int, int] = {}
    problems: list[str] = []
    for row in rows:
        try:
            if (rank := _rank(row, is_last=row.number > last_ranked)) is None:
                continue
            team = _team(row.team, roster, division, suggest=len(problems) < _MOST_PROBLEMS)
            if (first := first_rows.setdefault(team.number, row.number)) != row.number:
                raise Unreadable(
                    f"{team.name} is in row {first} too. Several tables need a date column."
                )
            found[team.number] = PublishedRank(team, rank)
        except Unreadable as reason:
            problems.append(f"Row {row.number}: {reason}")
    if problems:
        heading = f"Nothing was compared or changed. Of {counted(len(rows), 'row')}, "
        verb = "does" if len(problems) == 1 else "do"
        shown = problems[:_MOST_PROBLEMS] + (["And so on."] if problems[_MOST_PROBLEMS:] else [])
        advice = "Mend the file, or teach me a spelling with /teams alias TEAM as NAME"
        raise Refusal("\n".join([f"{heading}{len(problems):,} {verb} not fit:", *shown, advice]))
    return list(found.values())


def _rank(row: TableRow, *, is_last: bool) -> int | None:
    """None for a team that the publisher lists and does not rank."""
    if not row.rank and not is_last:
        raise Unreadable("no rank. Give tied teams the same one, and an unranked team NR.")
    if is_nothing(row.rank) or key_of(row.rank) in _UNRANKED:
        return None
    match = _RANK.fullmatch(plain(row.rank))
    try:
        rank = read_number(match["number"]) if match else None
    except Unreadable:
        rank = None
    if not rank or rank > limits.TEAMS_A_DIVISION:
        raise Unreadable(f"{quoted(row.rank)} is not a rank such as 1, 2 or T3.")
    return rank


def _team(name: str, roster: Roster, division: str, *, suggest: bool) -> Team:
    """By its whole name or an alias. Part of a name may be a team that the league lacks."""
    if not name or len(name) > 2 * limits.NAME_CHARACTERS:
        raise Unreadable("no team's name.")
    for spelling in dict.fromkeys([name, _VOTES.sub("", name)]):
        teams, fit = candidates(spelling, roster, division)
        if fit is NameFit.RESPELT and len(teams) == 1 and teams[0].division == division:
            return teams[0]
    near = [team.name for team in roster.similar(spelling, division)[:3]] if suggest else []
    offer = f" Is it {either(near)}?" if near else ""
    raise Unreadable(f"no {roster.noun} is called {quoted(name)}.{offer}")
