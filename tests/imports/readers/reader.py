"""Reads a file as /import does, and writes its games in a short form for comparing."""

import datetime as dt
import io

import pytest
import xlsxwriter

from bot.errors import Answers, Question
from bot.imports.readers.cells.team_cells import LINEUP_MARK
from bot.imports.readers.contents import read
from bot.imports.readers.extract import extract
from bot.imports.readers.rows import Hints

TODAY = dt.date(2026, 3, 9)


def reading(file, columns="", **hints):
    data = file.encode() if isinstance(file, str) else file
    found, given = extract(data, columns), Hints(TODAY, **hints)
    result = read(found, given)
    assert read(extract(found.reduced()), given) == result
    return result


def short(row):
    """Such as "2026-01-31 Otters 4-2 Herons ot neutral". The winner is named unless it is plain."""
    if row.order:
        sides = (
            " ".join(str(v) for v in (p.place, p.side[0], p.score) if v is not None)
            for p in row.order
        )
        return f"{row.date or ''} {', '.join(sides)}".strip().replace(LINEUP_MARK, "+")
    result = row.result
    winner, (first, second) = result.winner, result.scores
    middle = {"first": ">", "second": "<", "tie": "=", None: "v"}[winner]
    if first is not None:
        is_plain = middle == (">" if first > second else "<" if first < second else "=")
        middle = f"{first}-{second}{'' if is_plain else middle}"
    names = ["/".join(filter(None, side)) for side in (row.first, row.second)]
    usual = (None, "regulation", "first", "regular", False)
    details = (result.ending, row.home, row.stage, result.sets, result.cancelled and "cancelled")
    words = [row.date, names[0], middle, names[1], *(d for d in details if d not in usual)]
    return " ".join(str(word) for word in words if word).replace(LINEUP_MARK, "+")


def games(file, columns="", **hints):
    result = reading(file, columns, **hints)
    assert not result.held, result.held
    return [short(row) for row in result.rows]


def held(file, **hints):
    """The games and the reasons by row, when nobody is there to be asked."""
    result = reading(file, unattended=True, **hints)
    return [short(row) for row in result.rows], {h.row: h.reason for h in result.held}


def answered(file, label, **hints):
    """The question's words, and what is read after pressing that button."""
    with pytest.raises(Question) as asked:
        reading(file, **hints)
    question = asked.value
    answers = Answers({question.key: question.choices[label]})
    return question.prompt, reading(file, answers=answers, **hints)


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return out.getvalue()
