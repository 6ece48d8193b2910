import pytest

from bot.imports.readers.formats.file_kinds import read_tables
from bot.leagues.settings import checked
from bot.views.table import PHONE_WIDTH, Table

HEADER = "date,home,away,home_score,away_score\n"
PLAYED = """\
2026-02-01,Otters,Herons,2,0
2026-02-01,Foxes,Badgers,5,0
2026-02-08,Otters,Foxes,1,0
2026-02-08,Herons,Badgers,1,0
2026-02-15,Badgers,Otters,0,1
2026-02-15,Foxes,Herons,1,1
2026-02-22,Herons,Otters,0,3
2026-02-22,Badgers,Foxes,2,2
2026-03-01,Foxes,Otters,0,1
2026-03-01,Badgers,Herons,0,0
"""
TO_PLAY = "2026-03-15,Herons,Foxes,,\n2026-03-15,Otters,Badgers,,\n"


@pytest.fixture
async def soccer(chat):
    """Otters have 15 points, Foxes and Herons 5 and Badgers 2, with a round to play."""
    await chat.ok("/league new Sunday preset:soccer")
    await chat.ok("/import confirm:yes", file=HEADER + PLAYED + TO_PLAY)
    await chat.ok('/league set lines:"Cup 2, Relegation bottom 1"')
    return chat


async def table(chat, options=""):
    return {row["team"]: row for row in (await chat.data(f"/standings {options}"))["rows"]}


async def column(chat, key, options=""):
    return {team: row[key] for team, row in (await table(chat, options)).items()}


async def test_a_soccer_table_reads_as_usual_and_names_its_tiebreak(soccer):
    assert (await soccer.ok("/standings")).text().splitlines()[1:] == [
        "#  Team    P W-D-L GF GA GD Pts",
        "1* Otters  5 5-0-0  8  0 +8  15",
        "2  Foxes   5 1-2-2  8  5 +3   5",
        "- Cup ↑ -----------------------",
        "3  Herons  5 1-2-2  2  6 -4   5",
        "- Relegation ↓ ----------------",
        "4  Badgers 5 0-2-3  2  9 -7   2",
        "Points, games through Mar 1.",
        "Settled: * sure to finish first.",
        "Places 2–3 by goal difference.",
    ]
    rows = await table(soccer)
    assert rows["Otters"]["settled"] == {"first": "in", "Cup": "in", "Relegation": "out"}
    assert rows["Foxes"]["settled"] == {"first": "out", "Cup": None, "Relegation": None}
    assert [row["decided_by"] for row in rows.values()] == [None, *["difference"] * 2, None]


async def test_every_command_has_the_same_table(soccer, clock):
    clock.advance(days=6)
    assert (await soccer.ok("/rankings")).text() == (await soccer.ok("/standings")).text()
    assert "No. 2 of 4, W-D-L 1-2-2\nPts 5 · GD +3" in (await soccer.ok("/team Foxes")).text()
    imagined = (await soccer.data("/whatif Herons 1, Foxes 0"))["rows"][1]
    assert (imagined["team"], imagined["points"], imagined["settled"]["Cup"]) == ("Herons", 8, "in")
    reply = await soccer.ok("/result Foxes 0, Herons 1")
    assert "Herons 1-0 Foxes" in reply.title
    assert "Herons (2-2-2): up 1 to No. 2, 8 points" in reply.text()
    sheet, *_ = read_tables((await soccer.ok("/export xlsx")).files[0].content)
    header, *rows = sheet.rows
    assert (header[2], [row[2] for row in rows]) == ("points", ["15", "8", "5", "2"])
    assert (rows[0][-1], rows[-1][-1]) == ("Cup", "Relegation")


async def test_any_league_has_standings_in_which_nobody_is_provisional(chat):
    await chat.ok("/result Otters 2, Herons 1", "/teams add Foxes")
    assert await column(chat, "rank") == {"Otters": 1, "Foxes": 2, "Herons": 3}
    assert set((await column(chat, "settled"))["Otters"].values()) == {None}


async def test_a_deduction_is_shown_lasts_a_season_and_can_be_undone(soccer):
    await soccer.ok('/teams deduct Foxes points:4 reason:"Ineligible player"')
    assert list(await column(soccer, "points")) == ["Otters", "Herons", "Badgers", "Foxes"]
    assert "Foxes: 4 points deducted (Ineligible player)." in (await soccer.ok("/standings")).text()
    assert "4 points deducted" in (await soccer.ok("/team Foxes")).text()
    await soccer.ok("/league season Next")
    assert (await column(soccer, "points"))["Foxes"] == 0
    assert (await column(soccer, "deducted", 'season:"Season 1"'))["Foxes"] == 4
    await soccer.ok("/undo", "/undo", "/teams deduct Foxes points:-0.5 fair play")
    assert (await column(soccer, "points"))["Foxes"] == 5.5
    assert "points:3" in await soccer.refused("/teams deduct Foxes points:many")


async def test_an_admin_settles_only_what_is_level(chat):
    await chat.ok("/league new Cup preset:soccer", "/result A 1, B 1; B 1, C 1; C 1, A 1; A 0, D 0")
    await chat.ok("/league points tiebreak:none")
    assert "not level" in (await chat.ok("/teams settle A, B")).text()
    await chat.ok("/teams deduct A points:1")
    assert "Also level with them: A" in await chat.refused("/teams settle C, B")
    await chat.ok("/teams settle B, C, A", "/teams settle C, A, B")
    assert await column(chat, "rank") == {"C": 1, "A": 2, "B": 3, "D": 4}
    assert "An admin's decision puts A ahead." in (await chat.ok("/why B vs A")).text()
    await chat.ok("/undo")
    assert list(await table(chat)) == ["B", "C", "A", "D"]


async def test_why_shows_each_step(soccer):
    await soccer.ok("/league points tiebreak:h2h-points,wins,scored")
    assert (await soccer.ok("/why Herons vs Foxes")).body[0].splitlines() == [
        "Points: level at 5.",
        "Head-to-head points: skipped, as they have not finished meeting.",
        "Wins: level at 1.",
        "Goals scored: Foxes 8, Herons 2.",
    ]
    text = (await soccer.ok("/why Herons")).text()
    assert "1 win at 3: 3\n2 draws at 1: 2" in text
    assert "behind Foxes by goals scored.\n3 points ahead of Badgers." in text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("tiebreak:goal-difference", "Did you mean difference?"),
        ("3-1", "/league points 3-1-0"),
        ("0-1-3", "worth more than a loss"),
        ("3-1-0 overtime:1-2", "winner first"),
        ("cap:0", "above 0"),
        ("forfeit:3", "forfeit:3-0"),
    ],
)
async def test_bad_rules_are_refused_with_the_cause(soccer, typed, cause):
    assert cause in await soccer.refused(f"/league points {typed}")


async def test_hockey_keeps_overtime_losses_apart_and_caps_a_rout(chat):
    await chat.ok("/league new Ice preset:hockey", "/league points cap:8")
    await chat.ok("/result Otters 3, Herons 2 OT", "/result Herons 12, Foxes 0")
    herons = (await table(chat))["Herons"]
    keys = ("points", "played", "wins", "losses", "ot_losses", "scored", "difference")
    assert [herons[key] for key in keys] == [3, 2, 1, 0, 1, 14, 7]
    assert (await chat.rows())[0]["losses"] == 1
    assert "W-L-OTL" in (await chat.ok("/standings")).text()


async def test_chess_shows_halves_and_its_tiebreak_values(chat):
    await chat.ok("/league new Club preset:chess", "/result Ana beat Ben; Ana tied Cy")
    assert (await chat.ok("/standings")).text().splitlines()[1:4] == [
        "# Player Pts BH-1  BH   SB P",
        "1 Ana     1½  0.5 0.5 0.25 2",
        "2 Cy       ½    0 1.5 0.75 1",
    ]


async def test_a_forfeit_has_the_awarded_score_unless_it_has_its_own(chat):
    await chat.ok("/league new Cup preset:soccer", "/result Otters beat Herons by forfeit")
    await chat.ok("/result Foxes beat Badgers 5-0 by forfeit")
    assert await column(chat, "scored") == {"Foxes": 5, "Otters": 3, "Herons": 0, "Badgers": 0}


async def test_byes_and_double_forfeits_count(chat):
    await chat.ok("/league new Cup preset:soccer", "/league points bye:2")
    await chat.ok("/teams add Otters", "/teams add Herons", "/teams add Foxes")
    game, *_ = (await chat.data("/schedule swiss confirm:yes"))["games"]
    await chat.ok(f"/result {game['first']} and {game['second']} both forfeited")
    rows = await table(chat)
    assert [rows["Foxes"][key] for key in ("points", "played")] == [2, 0]
    assert [rows["Otters"][key] for key in ("points", "losses", "conceded")] == [0, 1, 3]


async def test_a_schedule_that_was_drawn_here_is_whole(chat):
    await chat.ok("/league new Cup preset:soccer", *(f"/teams add {name}" for name in "ABCD"))
    await chat.ok("/schedule round-robin confirm:yes", "/fixture A vs B 2026-12-01")
    await chat.ok("/teams deduct D points:20")
    assert (await column(chat, "settled"))["D"] == {"first": "out"}
    await chat.ok("/void 1", "/void 2")
    assert (await column(chat, "settled"))["D"] == {"first": None}


@pytest.mark.parametrize(("rounds", "verdict"), [(1, "out"), (2, None)])
async def test_a_swiss_is_whole_once_its_last_round_is_drawn(chat, rounds, verdict):
    await chat.ok("/league new Open preset:chess", *(f"/teams add {name}" for name in "ABCD"))
    await chat.ok(f"/schedule swiss rounds:{rounds} confirm:yes", "/teams deduct D points:5")
    assert (await column(chat, "settled"))["D"] == {"first": verdict}


async def test_long_names_fit_a_phone(chat):
    names = [f"{town} Wanderers Athletic FC" for town in ("Northampton", "Southampton")]
    for preset in ("soccer", "hockey", "chess"):
        await chat.ok(f"/league new {preset} preset:{preset}")
        await chat.ok("/import confirm:yes", file=f"{HEADER}2026-02-01,{','.join(names)},1,0\n")
        (shown,) = (part for part in (await chat.ok("/standings")).body if isinstance(part, Table))
        assert max(map(len, shown.text().splitlines())) <= PHONE_WIDTH
        assert "Pts" in shown.text()


async def test_nothing_is_settled_until_the_schedule_is_known_to_be_whole(soccer):
    async def first():
        return (await column(soccer, "settled"))["Otters"]["first"]

    await soccer.ok("/fixture Herons vs Badgers 2026-03-22")
    assert await first() is None
    assert "/league schedule whole" in (await soccer.ok("/odds")).text()
    await soccer.ok("/league schedule whole")
    assert await first() == "in"
    await soccer.ok("/undo", "/undo", "/league points meetings:4")
    assert await first() is None
    await soccer.ok("/undo", "/league schedule open")
    assert await first() is None


async def test_as_of_a_day_later_games_are_fixtures(soccer):
    assert (await column(soccer, "settled", "asof:2026-02-15"))["Otters"]["first"] is None
    assert (await column(soccer, "settled", "asof:2026-02-22"))["Otters"]["first"] == "in"


async def test_a_conference_counts_only_its_own_games(soccer):
    roster = "team,conference\nOtters,West\nBadgers,West\nFoxes,East\nHerons,East\n"
    await soccer.ok("/import confirm:yes", file=roster)
    assert await column(soccer, "points", "conference:east") == {"Foxes": 1, "Herons": 1}
    rows = (await soccer.data("/odds conference:east"))["rows"]
    assert {row["team"] for row in rows} == {"Foxes", "Herons"}
    assert sum(row["p_first"] for row in rows) == pytest.approx(1)
    assert "not in East" in await soccer.refused("/odds Otters conference:East")
    why = await soccer.data("/why Foxes vs Herons conference:East")
    assert why["common_opponents"]["count"] == 0


async def test_a_playoff_game_is_no_part_of_a_tables_head_to_head(soccer):
    await soccer.ok("/result Otters 0, Foxes 3 stage:postseason")
    why = await soccer.data("/why Otters vs Foxes")
    assert (why["head_to_head"]["wins"], why["head_to_head"]["losses"]) == (2, 0)


async def test_odds_mark_settled_places_and_say_what_is_needed(soccer):
    assert "Otters  100%  100%    0%" in (await soccer.ok("/odds")).text()
    rows = (await soccer.data("/odds"))["rows"]
    assert sum(row["p_lines"]["Relegation"] for row in rows) == pytest.approx(1)
    assert max(rows, key=lambda row: row["p_lines"]["Relegation"])["team"] == "Badgers"
    text = (await soccer.ok("/odds Herons")).text()
    assert "First: 0%. Out of reach." in text
    assert "Needs 3 points of the 3 left to be sure." in text
    assert "Needs 1 point of the 3 left to be safe." in text
    assert "Needs help" in (await soccer.ok("/odds Badgers")).text()


async def test_odds_say_when_fixtures_are_overdue(soccer, clock):
    assert "overdue" not in (await soccer.ok("/odds")).text()
    clock.advance(days=30)
    assert "2 fixtures are overdue, since Mar 15" in (await soccer.ok("/odds")).text()


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Relegation bottom 3", {"Relegation": -3}),
        ("Down last 2, Europe 4, Playoff -3", {"Europe": 4, "Playoff": -3, "Down": -2}),
        ("bottom 3", {"Bottom 3": -3}),
        ("bottom 2 Down; Top 3", {"Top": 3, "Down": -2}),
        ("Blast 3", {"Blast": 3}),
    ],
)
def test_lines_can_count_from_the_foot(typed, lines):
    assert list(checked({"lines": typed})["lines"].items()) == list(lines.items())


async def test_a_line_from_the_foot_holds_under_a_rating_system(soccer):
    await soccer.ok("/league set system:margin")
    assert (await soccer.ok("/rankings")).text().splitlines()[6].startswith("- Relegation ↓")
    assert "Inside Relegation (bottom 1)" in (await soccer.ok("/why Badgers")).text()
    assert "Relegation bottom 1" in (await soccer.ok("/league")).text()


@pytest.mark.parametrize(
    ("preset", "stands"), [("youth-hockey", True), ("soccer", True), ("college-hockey", False)]
)
async def test_playoff_games_leave_a_seeding_table_as_it_stands(chat, preset, stands):
    await chat.ok(f"/league new Cup preset:{preset}")
    await chat.ok("/import confirm:yes", file=HEADER + PLAYED)

    async def state():
        rows = [(row["team"], row["rating"], row["wins"]) for row in await chat.rows()]
        return rows, (await chat.data("/matchup Badgers vs Otters"))["p_first"]

    rows, chance = await state()
    await chat.ok("/result Badgers 4, Otters 0 stage:postseason")
    later_rows, later_chance = await state()
    assert (later_rows == rows) == stands
    assert later_chance > chance


async def test_a_stored_playoff_game_has_its_own_site_and_no_tie(soccer):
    usual = await soccer.data("/matchup Badgers @ Herons")
    await soccer.ok("/fixture Badgers @ Herons 2026-03-29 stage:postseason")
    playoff = await soccer.ok("/matchup Badgers vs Herons")
    assert playoff.title == "Herons v Badgers"
    assert usual["p_tie"] > 0.05
    assert playoff.data["p_tie"] == pytest.approx(0, abs=1e-9)
    assert playoff.data["margin"] == pytest.approx(usual["margin"], abs=0.2)


async def test_a_matchup_finishes_the_head_to_head_that_it_stands_for(soccer):
    await soccer.ok(
        "/league points tiebreak:h2h-points,difference", "/teams deduct Herons points:3"
    )
    stakes = (await soccer.data("/matchup Foxes @ Herons"))["stakes"]["second"]
    assert stakes["after_win"] == 2


async def test_a_relegated_team_leaves_the_next_seasons_table(chat):
    await chat.ok("/league new Top preset:soccer", "/result Otters 1, Moles 0")
    await chat.ok("/league season Next", "/result Otters 1, Herons 0")
    assert len((await chat.data("/standings"))["rows"]) == 3
    await chat.ok("/result Otters 2, Herons 0", "/result Otters 3, Herons 0")
    assert [row["team"] for row in (await chat.data("/standings"))["rows"]] == ["Otters", "Herons"]


async def test_lines_are_drawn_only_on_the_table_that_decides_them(soccer):
    await soccer.ok('/league set lines:"Cup 3" min_games:1')
    assert "- Cup -" in (await soccer.ok("/rankings")).text()
    assert "Cup" not in (await soccer.ok("/rankings system:elo")).text()
    await soccer.ok("/league set system:elo")
    assert "- Cup -" in (await soccer.ok("/rankings")).text()
    text = (await soccer.ok("/standings")).text()
    assert "Cup" not in text and "go by /rankings" in text
    assert (await table(soccer))["Otters"]["settled"] == {"first": "in", "Cup": "in"}


async def test_lines_among_level_teams_still_point_at_their_own_rows(chat):
    await chat.ok("/league new Sunday preset:soccer", "/teams add Otters, Herons, Foxes, Moles")
    await chat.ok('/league set lines:"Cup 2, Drop bottom 3"')
    assert "Drop" not in (await chat.ok("/standings")).text()
    await chat.ok('/league set lines:"Cup 2, Drop bottom 1"')
    await chat.ok("/result Otters 1, Herons 0; Foxes 0, Moles 0")
    assert "- Cup ↑ · Drop ↓ -" in (await chat.ok("/standings")).text()
