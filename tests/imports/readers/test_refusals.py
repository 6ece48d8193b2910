import io
import re
import zipfile

import pytest
import xlsxwriter

from bot import limits
from bot.errors import Refusal
from bot.imports.readers.formats import file_kinds
from tests.imports.readers.reader import games, reading, workbook

PLAIN = "home,away,score\nA,B,1-0\n"


def far_corner(row, column):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "home")
        sheet.write(row, column, 1)
    return out.getvalue()


def archive(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("word/document.xml", content)
    return out.getvalue()


CASES = {
    "empty": (b"", "empty"),
    "only separators": (b",,,\n,,,\n", "empty"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
    "a web page": (b"<!DOCTYPE html><html>Sign in</html>", "a web page"),
    "a workbook cut short": (workbook(Games=[["home"]])[:900], "damaged"),
    "another kind of archive": (archive("<a/>"), "no workbook"),
    "a cell in the far corner": (far_corner(1_048_575, 16_383), "past the limit"),
    "a cell far enough to fill the memory": (far_corner(90_000, 1_000), "past the limit"),
    "JSON cut short": (b'[{"game": {"date": ', "cut short"),
    "JSON without games": (b"[1, 2]", "cannot tell|no list of games|no header"),
    "JSON nested without end": (b"[" * 100_000, "no list of games"),
    "an open quotation mark": (PLAIN + 'A,"B,1-0\nC,D,2-0\n', "Row 3 has a quotation mark"),
    "only a header": ("home,away,score\n", "no games or teams under it"),
    "no header": ("2026-01-05,A,4,B,2\n", "no header row.*2 “A”.*columns:"),
    "one side": ("date,home,score\n2026-01-05,A,1-0\n", "no away column"),
    "one score": ("home,away,home_score\nA,B,1\n", "no away_score column"),
    "unknown scores": ("home,away,ours,theirs\nA,B,1,0\n", "home_score=3, away_score=4"),
    "scores that are no pair": (
        "home,away,sets,games\nA,B,3,28\n",
        "which columns hold the scores",
    ),
    "an unknown column of winners": ("home,away,zwyciezca\nA,B,B\nA,C,A\n", "winner=3"),
    "a third player": ("Player 1,Player 2,Player 3,Score\nA,B,C,1-0\n", "Player 3"),
    "numbers for names": ("Daynum,Wteam,Wscore,Lteam,Lscore\n1,11,5,12,3\n", "no team names"),
    "nothing but faults": (PLAIN + "".join(f"A,B,x{n}\n" for n in range(10_001)), "Over 10,000"),
    "standings": ("Rank,Team,W,L\n1,A,3,0\n", "no opponent column"),
    "ids for names": (
        "Season,DayNum,WTeamID,WScore,LTeamID,LScore\n2024,1,11,5,12,3\n2025,1,11,5,12,3\n",
        "no team names.*no dates.*2 seasons",
    ),
    "a forged reduced file": (b'rankbot columns\n{"sheets": 1}', "damaged"),
}


@pytest.mark.parametrize("name", CASES)
def test_refusal_names_the_cause(name):
    file, words = CASES[name]
    with pytest.raises(Refusal, match=words):
        reading(file)


@pytest.mark.parametrize(
    ("file", "columns", "expected"),
    [
        ("A,4,B,5,2:31\nB,1,C,0,2:28", "", ["A 4-5 B unstated", "B 1-0 C unstated"]),
        ("Koti,Vieras,Tulos\nA,B,3-2\nB,C,0-1", "", ["A 3-2 B unstated", "B 0-1 C unstated"]),
        ("팀1,팀2,점수1,점수2\nA,B,3,1\nB,C,0,1", "", ["A 3-1 B unstated", "B 0-1 C unstated"]),
        ("Koti,Vieras,Me,He\nA,B,3,2", "home=Koti, away=Vieras", ["A 3-2 B"]),
        ("Match,Ours,Theirs\nA vs B,3,2", "", ["A 3-2 B unstated"]),
        (
            "Position,First Name,Last Name\n1,Ana,Li\n2,Ben,Oz\n3,Cy,Wu",
            "",
            ["1 Ana Li, 2 Ben Oz, 3 Cy Wu"],
        ),
        ("Sija,Nimi\n1,A\n2,B\n3,C\n1,C\n2,A\n3,B", "", ["1 A, 2 B, 3 C", "1 C, 2 A, 3 B"]),
    ],
)
def test_the_suggested_columns_read_the_file(file, columns, expected):
    with pytest.raises(Refusal) as refused:
        reading(file, columns)
    assert games(file, re.search(r'FILE columns:"(.*?)"', str(refused.value))[1]) == expected


@pytest.mark.parametrize(
    ("columns", "words"),
    [("hosts=1", "cannot read “hosts=1”"), ("date=9", "no column “9”"), ("date=Tag", "no column")],
)
def test_badly_named_columns(columns, words):
    with pytest.raises(Refusal, match=words):
        reading(PLAIN, columns)


@pytest.mark.parametrize(
    ("module", "limit", "file"),
    [
        (limits, "UNPACKED_WORKBOOK_BYTES", archive("x" * 100)),
        (limits, "GAMES_A_SEASON", PLAIN + "A,B,1-0\n" * 3),
        (file_kinds, "MOST_ROWS", PLAIN + "A,B,1-0\n" * 3),
        (file_kinds, "MOST_CELLS", PLAIN),
        (file_kinds, "MOST_CELLS", "home,away,score\nA\n"),
        (file_kinds, "MOST_ROWS", "[{}, {}, {}, {}, {}, {}, {}]"),
    ],
    ids=["unpacked", "games", "rows", "cells", "short rows", "records"],
)
def test_limits(monkeypatch, module, limit, file):
    monkeypatch.setattr(module, limit, 3)
    with pytest.raises(Refusal, match="limit"):
        reading(file)
