"""Nothing in a file is saved on a guess. The games are invented."""

import datetime as dt
import re

import pytest

from bot.errors import Refusal
from tests.imports.readers.reader import answered, games, held, reading, short

SCORES = "home,away,home_score,away_score"
READ = {
    "level sets under Winner": ("winner,loser,score\nA,B,4-6 6-2", ["A > B unstated"]),
    "a shootout's columns": (f"{SCORES},home_penalty,away_penalty\nA,B,2,2,3,5", ["A 2-2< B so"]),
    "a shootout beside one cell": (
        "away,home,score,away_pens,home_pens\nA,B,2-2,3,5",
        ["B 2-2> A so"],
    ),
    "a shootout in a service's words": (
        f"{SCORES},penaltyHomeScore,penaltyAwayScore,duration\n"
        "A,B,0,0,5,4,PENALTY_SHOOTOUT\nA,C,1,0,,,REGULAR",
        ["A 0-0> B so", "A 1-0 C"],
    ),
    "kicks before the score": (f"{SCORES}\nA,B,(2) 1,1 (3)", ["A 1-1< B so"]),
    "a flag for finished": (
        f"{SCORES},matchIsFinished\nA,B,0,0,true\nA,C,0,0,false",
        ["A 0-0 B", "A v C"],
    ),
    "chess as one number": (
        "white,black,result\nA,B,0\nB,C,0.5\nC,A,1",
        ["A < B unstated", "B = C unstated", "C > A unstated"],
    ),
    "chess as White's score": (
        "White Player,Black Player,White Score\nA,B,½\nB,C,0",
        ["A = B unstated", "B < C unstated"],
    ),
    "plus and minus one, from both sides": (
        "Verein,Gegner,Heim,Ausgang\nA,B,0,1\nB,A,1,-1\nA,B,1,0\nB,A,0,0",
        ["B < A", "A = B"],
    ),
    "1, X and 2": ("home,away,result\nA,B,2\nB,C,X\nC,A,1", ["A < B", "B = C", "C > A"]),
    "a column for each set": (
        "player1,player2,set1,set2,set3\nA,B,6-2,1-6,4-6\nA,C,6-0,6-4,",
        ["A 1-2 B unstated ((6, 2), (1, 6), (4, 6))", "A 2-0 C unstated ((6, 0), (6, 4))"],
    ),
    "a tie-break that decides only level sets": (
        "spieler1,spieler2,satz1,satz2,tiebreak\nA,B,4:1,0:4,5:7\nA,C,5:4,4:2,7:3",
        ["A 1-2 B unstated ((4, 1), (0, 4), (5, 7))", "A 2-0 C unstated ((5, 4), (4, 2))"],
    ),
    "a suspended game on both its days": (
        f"id,date,{SCORES}\n8,2026-01-05,A,B,3,1\n8,2026-01-06,A,B,3,1\n9,2026-01-06,A,B,3,1",
        ["2026-01-06 A 3-1 B"] * 2,
    ),
    "ids that number a day's games": (
        f"game_number,date,{SCORES}\n1,2026-01-05,A,B,3,1\n1,2026-01-06,A,B,3,1",
        ["2026-01-05 A 3-1 B", "2026-01-06 A 3-1 B"],
    ),
    "TBA among three-letter names": (
        f"{SCORES}\nTBA,OTT,1,0\nHER,TBA,,",
        ["TBA 1-0 OTT", "HER v TBA"],
    ),
    "no result in cricket": (
        "team1,team2,result,winner\nA,B,normal,B\nA,C,no result,\nB,C,tie,",
        ["A < B unstated", "A v C unstated cancelled", "B = C unstated"],
    ),
    "the season gives the year": (
        f"season,date,{SCORES}\n2011,Nov 5,A,B,1,0\n2011,Feb 2,B,A,1,0",
        ["2011-11-05 A 1-0 B", "2012-02-02 B 1-0 A"],
    ),
    "a month's name and a day": (f"month,day,{SCORES}\nFeb,2.0,A,B,1,0", ["2026-02-02 A 1-0 B"]),
    "the time before the date": (
        f"date,{SCORES}\n19:00 - 02 FEB 2026,A,B,1,0",
        ["2026-02-02 A 1-0 B"],
    ),
    "a date without dashes": (f"date_set,{SCORES}\n20260202,A,B,1,0", ["2026-02-02 A 1-0 B"]),
    "slashes": ("home,away,score\nA,B,4/2\nA,C,1/2", ["A 4-2 B", "A 1-2 C"]),
    "a winner and its opponent": (
        "winner,opponent,winner_goals,opponent_goals\nA,B,5,4",
        ["A 5-4 B unstated"],
    ),
    "a tick for each side": (
        "player_a,player_b,player_a_winner,player_b_winner\nA,B,False,True\nA,C,False,False",
        ["A < B unstated", "A v C unstated"],
    ),
    "the loser's outcome has the ending": (
        f"{SCORES},home_outcome,away_outcome\nA,B,3,2,win,overtime_loss",
        ["A 3-2 B ot"],
    ),
    "a place after a name": (
        f"{SCORES}\nMiami,A,1,0\nMiami (OH),A,2,0",
        ["Miami 1-0 A", "Miami (OH) 2-0 A"],
    ),
    "columns that only sound like a result's": (
        f"{SCORES},entry_status,home_penalty_scorer,state\nA,B,1,0,Q,Ida,NV\nA,C,1,1,,,OH",
        ["A 1-0 B", "A 1-1 C"],
    ),
}
HELD = {
    "a minus for a disqualification": ("home,away,score\nA,B,1-0\nC,D,-1-0", "minus"),
    "under way": (f"{SCORES},status\nA,B,1,0,Final\nC,D,1,0,3rd Period", "its status"),
    "an unknown status": (f"{SCORES},status\nA,B,1,0,Final\nC,D,1,0,Rain delay", "do not know"),
    "not finished": (f"{SCORES},completed\nA,B,1,0,yes\nC,D,1,0,no", "not finished"),
    "final without a result": (f"{SCORES},status\nA,B,1,0,Final\nC,D,,,Final", "no result"),
    "an unheaded status": (f"{SCORES},x\nA,B,1,0,Finished\nC,D,1,0,Live", "its status"),
    "a bye with a score": ("white,black,result\nA,B,1-0\nC,bye,3-2", "a bye"),
    "two scores with two winners": (f"{SCORES},score\nA,B,1,0,1-0\nC,D,3,0,0-2", "disagree"),
    "a draw with a winning score": (f"{SCORES},draw\nA,B,1,1,1\nC,D,3,0,1", "disagree"),
    "a result not confirmed": (f"{SCORES},confirmed\nA,B,1,0,true\nC,D,3,0,false", "not finished"),
    "several games in a row": ("winner,loser,count\nA,B,1\nC,D,3\nA,C,1", "“count”"),
    "a score against nobody": (f"{SCORES}\nA,B,1,0\nC,?,3,0", "a bye"),
    "TBA among names": (f"{SCORES}\nOtters,Herons,1,0\nOtters,TBA,1,0", "to be decided"),
    "a double forfeit in the notes": (
        f"{SCORES},notes\nA,B,1,0,\nC,D,3,0,Double forfeit",
        "double",
    ),
    "a slip among chess points": ("white,black,result\nA,B,1.0\nC,D,11\nA,C,0", "“11”"),
    "who retired?": ("first,second,score\nA,B,6-1 6-1\nC,D,6-1 0-3 ret.", "retired"),
    "a level score under Winner": ("winner,loser,score\nA,B,2-1\nC,D,2-2", "level"),
    "one score the wrong way round": (
        "winner,loser,score\nA,B,2-1\nC,D,1-2\nA,C,2-1\nA,D,3-1\nB,D,4-0",
        "disagree",
    ),
    "two winners": ("home,away,result,winner\nA,B,H,A\nC,D,H,D", "disagree"),
    "a tick against the score": (f"{SCORES},home_win\nA,B,1,0,1\nC,D,1,0,0", "disagree"),
    "a score that a note calls off": (f"{SCORES},notes\nA,B,1,0,\nC,D,1,0,abandoned", "a note"),
    "numbers that only level games have": (
        f"{SCORES},elfmeter\nA,B,1,0,\nC,D,1,1,4:3\nA,C,2,0,",
        "column 5, “elfmeter”",
    ),
    "extra time's goals": (f"{SCORES},home_et,away_et\nA,B,1,0,0,0\nC,D,1,1,2,1", "“home_et”"),
    "a tick for a game under way": (f"{SCORES},is_live\nA,B,1,0,no\nC,D,1,1,yes", "“is_live”"),
    "an unread tick": (f"{SCORES},is_void\nA,B,1,0,0\nC,D,1,0,1", "column 5"),
    "a telling word": (f"{SCORES},info\nA,B,1,0,windy\nC,D,3,0,D disqualified", "column 5"),
    "an ending in a name": (f"{SCORES}\nA,B,1,0\nA (OT),B,3,2", "ending in it"),
}


@pytest.mark.parametrize("name", READ)
def test_it_is_read_without_a_question(name):
    file, expected = READ[name]
    assert games(file) == expected


@pytest.mark.parametrize("name", HELD)
def test_the_row_is_held_with_its_cause_and_the_rest_is_read(name):
    file, cause = HELD[name]
    saved, reasons = held(file)
    assert list(reasons) == [3]
    assert cause in reasons[3]
    assert len(saved) == file.count("\n") - 1


def test_one_name_with_two_ids_is_a_question():
    file = "winner_id,winner,loser_id,loser\n7,Ana,8,Ben\n9,Cy,12,Ana"
    prompt, contents = answered(file, "Different")
    assert "“Ana” has the ids “7” and “12”" in prompt
    assert list(map(short, contents.rows)) == ["Ana > Ben unstated", "Cy > Ana (12) unstated"]
    assert short(answered(file, "The same")[1].rows[1]) == "Cy > Ana unstated"


def test_a_name_with_a_remark_is_a_question():
    file = "winner,loser\nAna,Ben\nAna (not confirmed),Ben"
    assert {row.first[0] for row in answered(file, "The same")[1].rows} == {"Ana"}
    assert len({row.first for row in answered(file, "Different")[1].rows}) == 2


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("away,home,theirs,ours\nA,B,1,4", ["B 4-1 A"]),
        ("home,away,how\nA,B,1-4", ["A 1-4 B"]),
        ("home,away,half,zwyciezca\nA,B,1-0,B\nA,C,0-0,A", ["A < B", "A > C"]),
        ("home,away,home_q1_goals,home_behinds,away_q1_goals,away_behinds\nA,B,9,1,8,12", None),
        ("home,away,one,two,three\nA,B,6-1,1-6,2-6", None),
        ("home,away,home_elo,away_elo\nA,B,1500,1480", None),
    ],
)
def test_columns_are_suggested_by_number_only_where_they_read_the_file_rightly(file, expected):
    with pytest.raises(Refusal) as refused:
        reading(file)
    suggested = re.search(r'columns:"(.*?)"', str(refused.value))[1]
    assert (None if "=N" in suggested else games(file, suggested)) == expected


def test_a_game_of_team_1_and_team_2_is_not_taken_for_a_header():
    with pytest.raises(Refusal, match="no header row"):
        reading("2026-01-05,Team 1,7,Team 2,5\n2026-01-06,Team 2,3,Team 1,4")


def test_dates_that_are_not_read_are_named():
    file = f"{SCORES},created,updated\nA,B,1,0,2026-01-05,2026-01-09"
    assert "5 “created” or 6 “updated”" in reading(file).notes[0]


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (("7:30 PM", "12:05am", "9 pm"), [(19, 30), (0, 5), (21, 0)]),
        (("19:30", "09:00:00", "00:00"), [(19, 30), (9, 0), None]),
        (("10:00", "09:15", "2:30 PM"), [(10, 0), (9, 15), (14, 30)]),
        (("7:30", "2:41", "TBD"), [None] * 3),
    ],
)
def test_start_times_are_taken_where_they_are_plain(times, expected):
    file = "\n".join([f"time,rink,{SCORES}", *(f"{time},North,A,B,1,0" for time in times)])
    rows = reading(file).rows
    assert [row.start for row in rows] == [time and dt.time(*time) for time in expected]
    assert {row.venue for row in rows} == {"North"}


@pytest.mark.parametrize(
    ("note", "ending"),
    [
        ("Won in overtime", " ot"),
        ("Great game, OT", " ot"),
        ("decided on penalties", " so"),
        ("Herons forfeit", " forfeit"),
        ("Forfeit - too few players", " forfeit"),
        ("ref wants overtime pay", None),
        ("Last goal avoided overtime", None),
        ("next forfeit means expulsion", None),
    ],
)
def test_a_note_that_only_mentions_an_ending_is_asked_about(note, ending):
    played, reasons = held(f'{SCORES},notes\nA,B,2,1,"{note}"')
    assert played == ([f"A 2-1 B{ending}"] if ending else [])
    assert ending or "may bear on the result" in reasons[2]


def test_a_run_of_goalless_games_may_be_fixtures():
    blank = "".join(f"\nA,{name},0,0" for name in "CDEF")
    assert games(SCORES + blank) == ["A v C", "A v D", "A v E", "A v F"]
    assert held(f"{SCORES}\nA,B,2,1{blank}")[1].keys() == {3, 4, 5, 6}
    assert short(answered(f"{SCORES}\nA,B,2,1{blank}", "Ties")[1].rows[1]) == "A 0-0 C"
    assert games(f"{SCORES}\nA,B,2,1\nA,C,0,0\nB,C,0,0")[1] == "A 0-0 C"
    assert games(f"{SCORES}\nA,C,0,0\nB,C,0,0") == ["A 0-0 C", "B 0-0 C"]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("A,2,win,B,1,loss", "A 2-1 B"),
        ("A,0,tie,B,0,tie", "A 0-0 B"),
        ("A,0,unreported,B,0,unreported", "A v B"),
        ("A,0,forfeit,B,0,win", "A 0-0< B forfeit"),
    ],
)
def test_each_sides_own_result_is_read_beside_its_score(row, expected):
    header = "home,home_score,home_result,away,away_score,away_result\nC,1,win,D,0,loss\n"
    assert games(header + row)[1] == expected


def test_an_unknown_word_beside_nil_nil_holds_the_row():
    assert held(f"{SCORES},result\nA,C,2,1,H\nA,B,0,0,no show")[1].keys() == {3}


@pytest.mark.parametrize(
    "header",
    [
        "player1,player2,set1_p1,set1_p2,set2_p1,set2_p2,set3_p1,set3_p2",
        "Team A,Team B,teamAGame1,teamBGame1,teamAGame2,teamBGame2,teamAGame3,teamBGame3",
        "Red,Blue,Red Set 1,Blue Set 1,Red Set 2,Blue Set 2,Red Set 3,Blue Set 3",
    ],
)
def test_a_column_for_each_side_of_each_set(header):
    assert games(f"{header}\nA,B,11,5,11,9,0,0") == ["A 2-0 B unstated ((11, 5), (11, 9))"]


def test_sets_by_side_follow_their_headings():
    file = "away,home,home g1,away g1,home g2,away g2\nA,B,25,20,25,18"
    assert games(file) == ["B 2-0 A ((25, 20), (25, 18))"]


@pytest.mark.parametrize(
    ("cell", "expected"), [("112.46-98.1", "A 112.46-98.1 B"), ("- - +", "A < B forfeit")]
)
def test_decimals_and_forfeit_signs_in_one_cell(cell, expected):
    assert games(f"home,away,result\nA,B,{cell}") == [expected]


def test_a_venue_is_spelt_as_any_name_may_be():
    name = "آزادی\u200cها"
    assert reading(f"rink,{SCORES}\n{name},A,B,1,0").rows[0].venue == name
