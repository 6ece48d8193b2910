"""Line-ups and finishing orders, imported again, exported and imported back."""

import csv

import pytest

from tests.lineups import season_of, store
from tests.reference import reference

DOUBLES = """date,first,second,first_score,second_score,winner
2026-03-01,Ana & Ben,Cy & Dee,10,4,first
2026-03-02,Ana & Cy,Ben & Dee,10,7,first
2026-03-03,Ana & Dee,Ben,8,10,second
2026-03-04,Ana,Ben,10,2,first
"""
ORDERS = "game,date,player,place,score\n" + "".join(
    f"{game},2026-03-0{game},{name},{place},{game - place}\n"
    for game, names in enumerate(["ABC", "BCA", "CABD", "DBA"], 1)
    for place, name in enumerate(names, 1)
)


@pytest.fixture(autouse=True)
async def league(chat):
    await chat.ok("/league new Office")


async def stored(chat):
    season = await season_of(chat)
    return [
        (game.date, [([season.team(m).name for m in s.members], *s[1:]) for s in game.sides])
        for game in season.live_games()
    ]


async def imported(chat, file, options=""):
    data = await chat.data(f"/import confirm:yes {options}", file=file)
    return data["added"], data["updated"], data["unchanged"], len(data["held"])


@pytest.mark.parametrize(
    ("file", "edition"),
    [
        (DOUBLES, DOUBLES.replace("10,7", "10,8").replace("Ana & Ben", "Ben & Ana")),
        (ORDERS, ORDERS.replace("D,1,3", "D,2,2").replace("04,B,2,2", "04,B,1,3")),
    ],
)
async def test_importing_again_adds_nothing_and_an_edition_updates(chat, file, edition):
    assert await imported(chat, file) == (4, 0, 0, 0)
    assert await imported(chat, file) == (0, 0, 4, 0)
    assert await imported(chat, edition) == (0, 1, 3, 0)
    assert len(await stored(chat)) == 4


async def test_a_typed_game_is_known_in_any_order(chat):
    await store(chat, ("Dee+Cy=10 > Ben+Ana=4", 8), ("A > B > C", 8))
    assert (await imported(chat, DOUBLES.replace("10,4,first", "4,10,second")))[0] == 3
    assert (await imported(chat, ORDERS))[0] == 3


async def test_the_option_settles_a_file_that_could_be_either(chat):
    file = "winner,loser\nAna & Ben,Cy & Dee"
    assert "lineups:yes" in (await chat.asked("/import confirm:yes", file=file)).text()
    data = await chat.data("/import confirm:yes lineups:no", file=file)
    assert data["new_teams"] == ["Ana & Ben", "Cy & Dee"]
    data = await chat.data("/import confirm:yes", file="winner,loser\nEve & Flo,Cy & Dee")
    assert data["new_teams"] == ["Eve & Flo"]


async def test_a_player_on_both_sides_or_a_side_past_the_limit_is_held(chat):
    crowd = " & ".join(f"P{n}" for n in range(31))
    rows = f"2026-03-05,Ana & Ben,Cy & ana,1,0,\n2026-03-05,{crowd},Ana & Cy,1,0,"
    data = await chat.data("/import confirm:yes", file=DOUBLES + rows)
    assert [row["reason"] for row in data["held"]] == [
        "“Ana” is on more than one side",
        "a side has 31 players, and the limit is 30",
    ]
    assert data["new_teams"] == ["Ana", "Ben", "Cy", "Dee"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_an_export_of_every_shape_imports_back(chat, kind):
    await store(
        chat,
        "Ana=3 > Ben=-1",
        "Ana=9 > Ben=7 ~ Cy=7 > Dee=-2",
        "Ana+Ben=10 > Cy+Dee=4",
        "Ana & Ben > Tom & Jerry",
        "Tom & Jerry+Home > Ana",
        "Ana+Ben > Cy > Dee+Home",
        "Ana=70 > Ben=72",
        "Ana | Ben | Cy",
        "Ana+Ben | Cy+Dee",
    )
    await imported(chat, "date,home,away,home_score,away_score\n2026-03-01,Cy,Dee,2.5,1.5")
    before, export = await stored(chat), (await chat.ok(f"/export {kind}")).files[0].content
    assert await imported(chat, export) == (0, 0, 10, 0)
    other = chat.where(workspace="terminal:other")
    await other.ok("/league new Copy")
    assert await imported(other, export) == (8, 0, 0, 0)
    assert await stored(other) == before


@pytest.mark.parametrize(
    "name",
    [
        *("beach_avp_men", "foosball_office", "pug_7v7_na", "ultimate_parity"),
        *("boardgames_group", "nascar_2002", "riichi_club"),
    ],
)
async def test_real_files(chat, name):
    file = reference(f"data/lineups/{name}.csv").read_text()
    rows = list(csv.DictReader(file.splitlines()))
    if "player" in rows[0]:
        count, names = len({row["game"] for row in rows}), {row["player"] for row in rows}
    else:
        sides = [row[side] for row in rows for side in ("first", "second")]
        count, names = len(rows), {name for side in sides for name in side.split(" & ")}
    data = await chat.data("/import confirm:yes", file=file)
    assert (data["added"], data["held"], set(data["new_teams"])) == (count, [], names)
    assert await imported(chat, file) == (0, 0, count, 0)


@pytest.mark.parametrize("file", [DOUBLES, ORDERS])
async def test_those_who_are_new_are_called_players(chat, file):
    text = (await chat.ok("/import confirm:yes", file=file)).text()
    assert "4 new players" in text and "team" not in text
