import io
import zipfile
from itertools import pairwise

import pytest

from bot.imports.readers.formats.file_kinds import read_tables
from tests.commands.files.sheets import HEADER, counts, imported

BOX = ",".join(
    f"{side}_{stat}" for side in ("home", "away") for stat in ("fga", "orb", "tov", "fta")
)
AWKWARD = ("=1+1", "{=A1}", "@everyone", "Home", "Tie", "007", "Zoë, Jr.", "''-x")


@pytest.fixture
async def league(chat):
    await chat.ok("/league new Lakes")
    names = [f'"{name}"' for name in AWKWARD]
    await imported(
        chat, *(f"2026-03-01,{a},{b},1,{n % 3}" for n, (a, b) in enumerate(pairwise(names)))
    )
    await imported(
        chat,
        "2026-03-02,Otters,Herons,70,60,g1,0,ncaa,50,9,8,7,55,6,5,4",
        "2026-04-02,Otters,Foxes,,,g2,1,exhibition",
        header=f"{HEADER},id,neutral,stage,{BOX}",
    )
    await chat.ok(
        "/result Otters 1-1 Herons (4-3 pens)",
        "/result Foxes 2 @ Otters 3 OT",
        "/result Herons beat Foxes",
        "/result Foxes beat Herons 11-9, 8-11, 11-7",
        "/result Otters beat Foxes by forfeit",
        "/result Otters 9, Foxes 0",
        "/void 15",
    )
    await imported(chat, "Otters,Herons,2-2", header="first,second,score")
    return chat


def comparable(games):
    """With the home side first, as an import has it."""
    for game in sorted(games, key=lambda game: game["id"]):
        sides = [
            (game[side], game[f"{side}_score"], game["winner"] == side)
            for side in ("first", "second")
        ]
        home = "first" if game["home"] == "second" else game["home"]
        rest = [game[key] for key in ("date", "ending", "stage", "sets", "box", "division")]
        yield sides[:: -1 if game["home"] == "second" else 1], home, game["winner"] is None, rest


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_an_export_imports_back_to_the_same_games_and_table(league, kind):
    (file,) = (await league.ok(f"/export {kind}")).files
    assert file.name.endswith(kind)
    assert counts(await league.ok("/import confirm:yes", file=file.content)) == {"unchanged": 15}
    other = league.where(workspace="terminal:other")
    assert counts(await other.ok("/import confirm:yes", file=file.content)) == {
        "added": 14,
        "fixtures": 1,
    }
    assert list(comparable(await other.games())) == list(comparable(await league.games()))
    ours, theirs = [
        [(r["team"], r["rank"], round(r["rating"], 6)) for r in await c.rows()]
        for c in (league, other)
    ]
    assert ours == theirs
    assert (await other.ok("/export")).files[0].content == (await league.ok("/export")).files[
        0
    ].content


async def test_names_stay_text_in_a_spreadsheet(league):
    assert b"'=1+1" in (await league.ok("/export")).files[0].content
    packed = zipfile.ZipFile(io.BytesIO((await league.ok("/export xlsx")).files[0].content))
    assert not any(
        b"<f" in packed.read(name) for name in packed.namelist() if "worksheets/" in name
    )


async def test_the_workbook_has_a_sheet_for_each_division_and_the_corrections(chat):
    rows = "2026-03-01,A,B,1,0,Games,Games", "2026-03-01,A,B,2,0,12U/13U,Games"
    await imported(chat, *rows, header=f"{HEADER},home_division,away_division")
    await chat.ok("/league set system:federation", "/void 1")
    content = (await chat.ok("/export xlsx")).files[0].content
    sheets = {table.name: table.rows for table in read_tables(content)}
    assert list(sheets) == ["12U-13U", "Games(2)", "Games", "Teams", "Corrections", "Settings"]
    assert sheets["Corrections"][1][1:] == [
        "ana",
        "void",
        "1",
        "A beat B 1-0, at A, Mar 1, 2026",
        "void",
    ]
    assert ["system", "federation"] in sheets["Settings"]
    other = chat.where(workspace="terminal:other")
    await other.ok("/import confirm:yes", file=content)
    await other.ok("/league set system:federation")
    assert await other.rows("division:Games") == await chat.rows("division:Games")


async def test_an_earlier_season_can_be_exported(chat):
    await chat.ok("/league new Lakes")
    await imported(chat, "2026-03-01,Otters,Herons,4,2")
    first = (await chat.ok("/export")).text().split(", ")[1].split(":")[0]
    reply = await chat.say("/league season Spring")
    if reply.status == "ask":
        await chat.press(reply, reply.buttons[0].label)
    assert (await chat.data("/export"))["games"] == 0
    assert (await chat.data(f'/export season:"{first}"'))["games"] == 1


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_members_with_like_names_and_teams_called_bye_come_back_as_they_were(chat, kind):
    await chat.ok("/league new Lakes", "/teams add Bye", "/teams add TBD")
    await chat.ok('/result "Bye" 3, "TBD" 1')
    for goals, name in enumerate(("Sam", "sam", "Sám"), 2):
        await chat.by(f"u{goals}", name=name).ok(f"/result I beat Otters {goals}-1")
    file = (await chat.ok(f"/export {kind}")).files[0].content
    other = chat.where(workspace="terminal:other")
    assert counts(await other.ok("/import confirm:yes", file=file)) == {"added": 4}
    for league in (chat, other):
        assert counts(await league.ok("/import confirm:yes", file=file)) == {"unchanged": 4}
    assert [game["first"] for game in sorted(await other.games(), key=lambda game: game["id"])] == [
        *("Bye", "Sam", "sam", "Sám")
    ]
