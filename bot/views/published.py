"""Our table beside a published one."""

import datetime as dt
from collections.abc import Sequence

from bot import words
from bot.exports.safe_csv import csv_bytes
from bot.leagues.tables.published import POLL_SIZE, Agreement, BothRanks
from bot.views.describe import handle
from bot.views.naming import system_name, titled
from bot.views.table import TABLE_ROWS, Heading, Table
from bot.views.view import File, View

NAMED_UNRANKED = 5


def agreement_view(
    found: Agreement, today: dt.date, *, chosen: tuple[dt.date, int] | None, unranked: int
) -> View:
    """`chosen` is this table's date and how many the file holds, if that is several."""
    season, table = found.season, found.table
    is_long = len(found.rows) > TABLE_ROWS
    body: list[str | Table] = [_summary(found)]
    if gaps := found.largest_gaps:
        body += ["Largest differences:", _side_by_side(found, gaps)]
    body += [
        f"The published top {TABLE_ROWS}:" if is_long else "The published table:",
        _side_by_side(found, found.rows[:TABLE_ROWS]),
    ]
    through = f", games through {words.day(table.through, today)}" if table.through else ""
    notes = [f"{system_name(season, table.system)}{through}.", *table.fit.notes]
    if chosen:
        date, count = chosen
        notes.append(
            f"Of the file's {count:,} tables, this is that of {date}. asof: picks another."
        )
    if missing := [row.team.name for row in found.rows if not row.ours]:
        notes.append(f"Not ranked here, so left out: {words.listed(missing, NAMED_UNRANKED)}.")
    if unranked:
        notes.append(f"Left out: {words.counted(unranked, 'row')} with no rank in the file.")
    every = [
        ("team", "rank", "published"),
        *((r.team.name, r.ours, r.published) for r in found.rows),
    ]
    return View(
        title=titled(
            f"{system_name(season, table.system)} beside the published table", found.division
        ),
        body=body,
        notes=[*notes, *season.league.credits],
        files=[File("comparison.csv", csv_bytes(every))] if is_long else [],
        data={
            "rows": [
                {"team": handle(row.team), "rank": row.ours, "published": row.published}
                for row in found.rows
            ],
            "error": found.error,
            "correlation": found.correlation,
            "system": table.system.name,
            **({} if found.poll_score is None else {"poll_score": found.poll_score}),
            **table.fit.figures,
        },
    )


def learnt_line(before: Agreement, after: Agreement) -> str:
    old, new = (each.table.fit.figures["weight"] for each in (before, after))
    return (
        f"This season's weight of value is now {new:g}. At {old:g}, the mean distance was "
        f"{before.error:.2f}."
    )


def _summary(found: Agreement) -> str:
    rows = found.compared
    same = sum(not row.gap for row in rows)
    lines = [
        f"Mean distance: {found.error:.2f} ranks",
        "" if found.correlation is None else f"Correlation: {found.correlation:.4f}",
        "" if found.poll_score is None else f"Top-{POLL_SIZE} score: {found.poll_score:.2f}",
        f"Same rank: {same:,} of {words.counted(len(rows), found.season.noun)}",
    ]
    return "\n".join(filter(None, lines))


def _side_by_side(found: Agreement, rows: Sequence[BothRanks]) -> Table:
    name = Heading(found.season.noun.title(), is_name=True)
    return Table(
        [Heading("Publ"), name, Heading("Ours"), Heading("±")],
        [
            [
                str(row.published),
                row.team.name,
                str(row.ours or "-"),
                f"{row.gap:+}" if row.gap else "",
            ]
            for row in rows
        ],
        other_names=[row.team.name for row in found.rows],
    )
