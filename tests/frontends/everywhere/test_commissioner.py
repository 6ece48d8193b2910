"""A youth-hockey commissioner's season: a weekly export, a correction, parents and an appeal."""

from itertools import combinations

from bot.imports.readers.formats.file_kinds import read_tables
from tests.imports.readers.reader import workbook

HEADER = ["Game #", "Date", "Division", "Visitor", "Visitor Score", "Home", "Home Score", "Referee"]
GAMES = [
    ("12U", "Otters", 4, "Herons", 2),
    ("12U", "Otters", 4, "Herons", 2),
    ("12U", "Foxes", 1, "Lynx", 3),
    ("14U", "Otters", 0, "Herons", 5),
    ("12U", "Lynx", 2, "Otters", 3),
    ("12U", "Herons", 2, "Foxes", 1),
    ("12U", "Foxes", 0, "Otters", 1),
    ("12U", "Lynx", 4, "Herons", 1),
]


def export(played):
    """Four games a weekend, of which those still to come have no score."""
    rows = [
        [n + 1, f"2/{14 + 7 * (n // 4)}/2026", division, away, theirs, home, ours, "Kit Marlow"]
        for n, (division, away, theirs, home, ours) in enumerate(GAMES)
    ]
    for row in rows[played:]:
        row[4] = row[6] = ""
    return [["Lake Federation scores"], [], HEADER, *rows]


def as_csv(rows):
    return "scores.csv", "\n".join(",".join(map(str, row)) for row in rows).encode()


async def test_a_season(people):
    say, press = people.say, people.press
    await say("/league new Lake preset:youth-hockey", "Started Lake")
    preview = await say("/import", "4 new games, 4 new fixtures", file=as_csv(export(4)))
    assert "Marlow" not in preview.text
    await press(preview, "Import", "Imported scores.csv")
    await say("/edit 3 Foxes 3, Lynx 1", "Corrected #3")

    second = "scores.xlsx", workbook(Scores=export(8))
    preview = await say("/import", "4 fixtures now played, 4 unchanged", file=second)
    assert "#3 was corrected to Foxes beat Lynx 3-1; row 6 has Lynx beat Foxes 3-1" in preview.text
    await press(preview, "Import", "Imported scores.xlsx")
    await say("/import", "Nothing to save", file=as_csv(export(8)))
    await say("/games id:3", "Foxes beat Lynx 3-1")

    for line in ("/edit 1 Herons 9, Otters 0", "/void 1"):
        await say(line, "scorers and admins", "pat")
    await say("/import", "Only the league's scorers", "pat", file=as_csv(export(8)))
    request = await say("/result Foxes 2, Lynx 0 division:12U", "asks a scorer", "pat")
    await press(request, "Approve", "Only the league's", "pat")
    await press(request, "Approve", "approved by ana")

    await say('/league set division:12U lines:"Bye 1, Playoffs 3"', "Playoffs")
    table = await say("/rankings division:12U", "Playoffs")
    assert table.text.index("Otters") < table.text.index("Bye") < table.text.index("Herons")
    appeal = await say("/why Lynx vs Otters division:12U", "Otters above Lynx", "pat")
    assert "Otters beat Lynx 3-2" in appeal.text

    (book,) = (await say("/export xlsx", "9 games")).files.items()
    sheets = {table.name: table.rows for table in read_tables(book[1])}
    assert list(sheets) == ["12U", "14U", "Games", "Teams", "Corrections", "Settings"]
    assert [row[-1] for row in sheets["12U"][1:]] == ["Bye", "Playoffs", "Playoffs", ""]
    (correction,) = sheets["Corrections"][1:]
    assert [cell.split(",")[0] for cell in correction[1:]] == [
        *("ana", "edit", "3"),
        *("Lynx beat Foxes 3-1", "Foxes beat Lynx 3-1"),
    ]
    await say("/import", "9 unchanged", file=book)


async def test_playoff_flights(people):
    say, press = people.say, people.press
    clubs = ["Otters", "Herons", "Foxes", "Lynx", "Moles"]
    rows = [["Date", "Division", "Home", "Home Score", "Visitor", "Visitor Score"]] + [
        ["2/14/2026", f"{age}U", home, 3, away, 1]
        for age in range(7, 19)
        for home, away in combinations(clubs, 2)
    ]
    await say("/league new Lake preset:youth-hockey", "Started Lake")
    await say("/import confirm:yes", "120 new games", file=as_csv(rows))
    await say('/league set lines:"Gold 2, Silver 4"', "Silver 4")
    await say("/standings 12U", "places and seeds go by", "pat")
    await say("/schedule knockout name:Gold division:12U confirm:yes", "1 Otters and 2 Herons")
    seeding = (await say("/rankings 12U", "Gold")).text

    final = await say("/result Herons 9, Otters 0 division:12U", "Herons won Gold (12U)!")
    assert "No. 2" not in final.text
    assert (await say("/rankings 12U", "Gold")).text == seeding
    silver = await say("/schedule knockout name:Silver division:12U", "3 Foxes and 4 Lynx")
    await press(silver, "Save", "Scheduled Silver")
    await say("/bracket name:Silver", "Foxes vs Lynx", "pat")
    await say("/why Moles vs Lynx division:12U", "Lynx above Moles", "pat")
