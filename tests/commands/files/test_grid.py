import io
import zipfile

import numpy as np
import pytest

from bot.imports.readers.formats.text_grid import Grid
from bot.imports.readers.sheets.cross_table import find_cross_table
from tests.conversation import data_of

GRID = ",A,B,C,D\nA,,2,0,1\nB,3,,5,0\nC,0,3,,1\nD,4,0,3,\n"
RESULTS = (
    "/result Otters 4, Herons 2; Otters 3, Herons 3; Herons 2, Foxes 1; Foxes 2, Otters 0; "
    "Otters 5, Lynx 0"
)


@pytest.fixture
async def league(chat):
    await chat.ok("/league new Pond preset:college-hockey")
    return chat


def records(rows):
    return {row["team"]: (row["wins"], row["losses"], row["ties"]) for row in rows}


@pytest.mark.parametrize(
    "file",
    [
        GRID,
        "Wins so far\n\nTeam;D;b;C;A;Total\nA;1;2;-;x;3\nB;0;X;5,0;3;8\nC;1;3;x;;4\nD;x;;3;4;7\n"
        "Total;2;5;8;7;22\nKept by the secretary\n",
        "#,Team,A,B,C,D,W,Remarks\n1,A,0,2,0,1,3,new coach\n"
        "2,B,3,0,5,0,8\n3,C,0,3,0,1,4\n4,D,4,0,3,0,7\n",
    ],
)
async def test_a_grid_is_read_as_its_games(league, file):
    reply = await league.ok("/import confirm:yes", file=file)
    assert data_of(reply)["added"] == 22 and "Read as a grid" in reply.text()
    ratings = {row["team"]: row["rating"] for row in await league.rows()}
    assert ratings == pytest.approx({"A": 64.49, "B": 105.16, "C": 66.51, "D": 228.85}, abs=0.01)
    assert data_of(await league.ok("/import confirm:yes", file=file))["added"] == 0


@pytest.mark.parametrize("seed", range(20))
def test_any_grid_gives_back_its_wins_whatever_the_order_of_its_columns(seed):
    random = np.random.default_rng(seed)
    count = random.integers(2, 40)
    ties = np.triu(random.random((count, count)) < 0.2, 1)
    wins = (random.integers(1, 4, (count, count)) + (ties + ties.T) / 2) * (1 - np.eye(count))
    order = random.permutation(count)
    rows = [["", *(f"Team {at}" for at in order)]]
    rows += [[f"Team {at}", *(f"{won:g}" for won in wins[at, order])] for at in range(count)]
    games, read = find_cross_table(Grid("", rows)).games(), np.zeros_like(wins)
    for first, second, winner in zip(*games.cells.values(), strict=True):
        pair, share = (int(first[5:]), int(second[5:])), 0.5 if winner == "tie" else 1
        read[pair] += share
        read[pair[::-1]] += 1 - share
    assert (read == wins).all()


async def test_a_chess_cross_table(league):
    file = "No,Player,1,2,3,Pts\n1,Ana,*,½,1,1½\n2,Ben,1/2,*,½,1\n3,Cy,0,½,*,½\n"
    await league.press(await league.asked("/import", file=file), "Import")
    assert records(await league.rows()) == {"Ana": (1, 0, 1), "Ben": (0, 0, 2), "Cy": (0, 1, 1)}


async def test_series_of_two_are_no_repeats(league):
    data = await league.data("/import confirm:yes", file=",A,B,C\nA,,2,2\nB,2,,2\nC,2,2,\n")
    assert data["added"] == 12


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (GRID.replace("5", "2-1"), "Row 3, under “C”: “2-1” is not a number"),
        (GRID.replace("5", "-5"), "“-5” is not a number of wins"),
        (GRID.replace("5", "0.7"), "“0.7” is not a number of wins"),
        (GRID.replace("5", "4.5"), "“B” has half a win against “C”"),
        (GRID.replace("A,,", "A,1,"), "does not play itself"),
        (GRID.replace("\nD,", "\nDee,"), "only one: “D” and “Dee”"),
        (GRID + "A,,1,1,1\n", "“A” twice"),
        (GRID.replace("3", "90000"), "270,013 games"),
    ],
)
async def test_a_grid_that_does_not_add_up_is_refused(league, file, cause):
    assert cause in await league.refused("/import confirm:yes", file=file)
    assert await league.games() == []


async def test_a_column_for_each_player_is_no_grid(chat):
    file = "Winner,Ana,Ben,Cy\nAna,54,40,33\nBen,41,50,38\nCy,30,35,47\n"
    await chat.ok("/league new Games preset:ladder")
    assert "grid" not in (await chat.say("/import", file=file)).text()


async def test_the_grid_is_shown_in_the_tables_order(league):
    await league.ok(RESULTS, "/league set system:points")
    reply = await league.ok("/rankings grid:yes")
    assert data_of(reply) == {
        "teams": ["Otters", "Herons", "Foxes", "Lynx"],
        "wins": [[None, 1.5, 0, 1], [0.5, None, 1, None], [1, 0, None, None], [0, *[None] * 3]],
    }
    assert "A Otters x 1½ 0 1" in reply.text() and "do not fit" not in reply.text()


async def test_an_exported_grid_gives_the_same_table_and_doubles_nothing(league):
    await league.ok(RESULTS, "/teams rename Lynx to =Lynx & Co")
    (file,) = (await league.press(await league.ok("/rankings grid:yes"), "Download all")).files
    assert b"\n'=Lynx & Co," in file.content
    other = league.where(channel="other")
    await other.ok("/league new Copy preset:college-hockey")
    await other.ok("/import confirm:yes", file=file.content)
    assert records(await other.rows()) == records(await league.rows())
    await league.say("/import confirm:yes", file=file.content)
    assert len(await league.games()) == 5


async def test_a_grid_adds_only_what_the_league_lacks(league):
    await league.ok("/result A 4, B 2; A 1, C 1; B 3, C 0")
    file = ",A,B,C\nA,,2,1\nB,1,,0\nC,1,1,\n"
    data = await league.data("/import confirm:yes", file=file)
    assert (data["added"], data["unchanged"]) == (3, 2)
    assert [row["reason"] for row in data["held"]] == [
        "C against B is 1-0 here and 0-1 in the league; see /games"
    ]
    assert records(await league.rows()) == {"A": (2, 1, 2), "B": (2, 2, 0), "C": (0, 1, 2)}
    await league.ok("/void 4")
    assert (await league.data("/import confirm:yes", file=file))["added"] == 0


async def test_a_grid_of_further_games_says_so(league):
    await league.ok("/import confirm:yes", file=GRID)
    assert (await league.data("/import confirm:yes edition:no", file=GRID))["added"] == 22


async def test_a_file_with_its_games_listed_does_not_count_the_grid_too(league):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("grid.csv", GRID)
        files.writestr("games.csv", "home,away,home_score,away_score\nA,B,2,1\n")
    assert (await league.data("/import confirm:yes", file=archive.getvalue()))["added"] == 1


async def test_there_is_no_grid_without_games(league):
    assert "empty" in await league.refused("/export grid")
