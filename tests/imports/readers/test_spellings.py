"""One small season, saved in the many ways in which people save it."""

import csv
import datetime as dt
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Answers, Question, Refusal
from bot.imports.readers.cells.date_cells import DateOrder
from bot.imports.readers.extract import extract
from bot.imports.readers.lists.named_columns import read_list
from tests.imports.readers.reader import games, reading, workbook

HEADER = ["date", "home", "away", "home_score", "away_score", "ending"]
MOST_ROWS = [
    ["2026-01-05", "Montréal Otters", "St. John's", "4", "2", ""],
    ["2026-01-31", "Québec, Foxes", "Montréal Otters", "1", "2", "OT"],
]
EXPECTED = [
    "2026-01-05 Montréal Otters 4-2 St. John's",
    "2026-01-31 Québec, Foxes 1-2 Montréal Otters ot",
]


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def dated(*dates):
    return "date,home,away,score\n" + "".join(f'"{date}",A,B,1-0\n' for date in dates)


def days(file, **hints):
    return [game.split()[0] for game in games(file, **hints)]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    ("encoding", "lineterminator"),
    [
        ("utf-8", "\n"),
        ("utf-8", "\r"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r\n"),
    ],
)
def test_encodings_separators_and_line_ends(encoding, delimiter, lineterminator):
    rows = [["Winter league"], [], HEADER, *MOST_ROWS]
    file = saved(rows, delimiter=delimiter, lineterminator=lineterminator)
    assert games(file.encode(encoding)) == EXPECTED


def test_titles_gaps_totals_and_other_columns_change_nothing():
    header = [" Date ", "HOME TEAM", "Away-Team", "Home Score", "away.score", "Ending", "Coach"]
    rows = [
        ["Season", "2025-26"],
        ["Home of the Otters"],
        header,
        MOST_ROWS[0],
        [],
        ["", ""],
        MOST_ROWS[1],
    ]
    result = reading(saved([*rows, ["Total", "", "", "5", "4"]]))
    assert [row.number for row in result.rows] == [4, 7]
    assert (result.held, result.notes) == ([], ["No game in row 8."])


def test_a_workbook_reads_as_its_csv_does():
    cells = [
        [None, dt.date.fromisoformat(r[0]), *r[1:3], int(r[3]), float(r[4]), r[5]]
        for r in MOST_ROWS
    ]
    file = workbook(Notes=[["Read me"]], Games=[[], [None, *HEADER], *cells], Table=[["Team", "W"]])
    assert games(file) == EXPECTED
    assert [row.number for row in reading(file).rows] == [3, 4]


def test_sheets_are_divisions_only_where_their_names_say_so():
    sheet = [["home", "away", "score"], ["A", "B", "1-0"]]
    assert games(workbook(**{"12U": sheet, "14U": sheet})) == ["A/12U 1-0 B/12U", "A/14U 1-0 B/14U"]
    assert games(workbook(October=sheet, November=sheet)) == ["A 1-0 B"] * 2
    with pytest.raises(Question, match="Are they divisions"):
        reading(workbook(Gold=sheet, Silver=sheet))
    split = games(workbook(Gold=sheet, Silver=sheet), answers=Answers({"sheets": "yes"}))
    assert split == ["A/Gold 1-0 B/Gold", "A/Silver 1-0 B/Silver"]


def test_a_game_on_two_sheets_counts_once():
    sheet = [HEADER, MOST_ROWS[0], MOST_ROWS[0]]
    assert games(workbook(All=sheet, Otters=sheet)) == EXPECTED[:1] * 2


@pytest.mark.parametrize(
    "written",
    [
        ("5/1/2026", "31/1/2026"),
        ("1/5/26", "1/31/26"),
        ("05.01.2026", "31.01.2026 19:30"),
        ("2026/01/05", "2026-01-31 23:30:00-08:00"),
        ("Monday, January 5th, 2026", "31-Jan-26"),
        ("46027", "46053.8"),
        ("20260105", "Sat 31 Jan 2026 7:30 PM"),
        ("Jan 5", "Sat, Jan 31"),
        ("1/5", "1/31"),
    ],
)
def test_date_spellings(written):
    assert days(dated(*written)) == ["2026-01-05", "2026-01-31"]


def test_short_years_can_come_first():
    assert days(dated("26-01-05", "26-01-06", "26-01-20"))[-1] == "2026-01-20"


def test_dates_without_years_span_the_new_year_and_say_so():
    result = reading(dated("Oct 4", "Dec 30", "Feb 7"))
    assert [str(row.date) for row in result.rows] == ["2025-10-04", "2025-12-30", "2026-02-07"]
    assert "Oct 4, 2025 to Feb 7, 2026" in result.notes[0]


def test_day_and_month_are_asked_when_no_date_shows_the_order():
    file = dated("01/02/2026", "03/02/2026", "2026-01-04")
    with pytest.raises(Question, match="01/02/2026"):
        reading(file)
    assert days(file, order=DateOrder.DAY_FIRST) == ["2026-02-01", "2026-02-03", "2026-01-04"]
    answers = Answers({"dates": "month-first"})
    assert days(file, answers=answers) == ["2026-01-02", "2026-03-02", "2026-01-04"]


def test_a_column_in_both_orders_is_asked_about_and_its_strays_are_held():
    file = dated("13/01/2026", "01/14/2026", "02/01/2026")
    with pytest.raises(Question):
        reading(file)
    assert [held.row for held in reading(file, order=DateOrder.DAY_FIRST).held] == [3]


@settings(max_examples=40)
@given(
    st.lists(st.dates(dt.date(2020, 1, 1), dt.date(2026, 3, 1)), min_size=1, max_size=5),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%b %d, %Y", "%d %B %Y", "%Y%m%d"]),
)
def test_a_date_column_is_read_right_or_asked_about(dates, form):
    try:
        found = days(dated(*(date.strftime(form) for date in dates)))
    except Question:
        assert all(date.day <= 12 for date in dates)
    else:
        assert found == [str(date) for date in dates]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2026-02-30,A,B,1,0,", "cannot read the date “2026-02-30”"),
        ("March 2026,A,B,1,0,", "cannot read the date"),
        ("2026-01-05,A,,1,0,", "a team is missing"),
        ("2026-01-05,A,#REF!,1,0,", "a spreadsheet's error"),
        ("2026-01-05,A,BYE,2,1,", "one side is a bye"),
        ("2026-01-05,A,B,1,,", "only one side has a score"),
        ("2026-01-05,A,B,about 4,0,", "“about 4” is not a number"),
        ("2026-01-05,A,B,1.000,0,", "decimals or thousands"),
        ("2026-01-05,A,B,-1,0,", "has a minus"),
        ("2026-01-05,A,B,100000,0,", "limit of 99,999"),
        ("2026-01-05,A,B,#N/A,#N/A,", "is not a number"),
        ("2026-01-05,A,B,1,0,sudden", "the ending “sudden”"),
        ("2026-01-05,A,B,,,forfeit", "no score and no winner"),
        (f"2026-01-05,A,{'B' * 81},1,0,", "80 characters"),
    ],
)
def test_a_bad_row_is_held_with_its_number_and_the_rest_is_read(row, reason):
    result = reading(saved([HEADER, *MOST_ROWS]) + row)
    assert len(result.rows) == 2
    assert [held.row for held in result.held] == [4]
    assert reason in result.held[0].reason


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("home,away,score\nA,B,1-0\nA,B,02-Apr", "turned the score into the date"),
        ("home,away,score\nA,B,1-0\nA,B,1-0 (F)", "cannot read the score"),
        ("home,away,score,winner\nA,B,1-0,A\nA,B,1-0,B", "disagree"),
        ("home,away,winner\nA,B,A\nA,B,Foxes", "neither of the two teams"),
        ("winner,loser,wscore,lscore\nA,B,1,0\nA,B,0,1", "disagree"),
        ("home,away,score,status\nA,B,1-0,Final\nA,B,1-0,In progress", "its status"),
        ("home,away,score,neutral\nA,B,1-0,0\nA,B,1-0,maybe", "write yes or no"),
    ],
)
def test_columns_that_cannot_be_believed_hold_the_row(file, reason):
    (held,) = reading(file).held
    assert held.row == 3
    assert reason in held.reason


def test_two_sides_that_disagree_hold_the_game():
    rows = [f"2026-01-{day:02},{sides}" for day in range(1, 10) for sides in ("A,B,3,2", "B,A,2,3")]
    rows[1] = "2026-01-01,B,A,2,4"
    result = reading("\n".join(["date,team,opponent,points,opp_points", *rows]))
    assert len(result.rows) == 8
    assert [(held.row, held.reason) for held in result.held] == [
        (2, "row 3 gives the same game another result"),
        (3, "row 2 gives the same game another result"),
    ]


def test_one_season_is_taken_from_a_file_of_several():
    file = "season,home,away,score\n2024,A,B,1-0\n2025,A,B,2-0\n"
    with pytest.raises(Question, match="2 seasons"):
        reading(file)
    assert games(file, season="2024") == ["A 1-0 B"]
    assert games(file, season="latest") == ["A 2-0 B"]
    assert len(games(file, season="all")) == 2
    with pytest.raises(Refusal, match="only 2025 and 2024"):
        reading(file, season="1999")


def test_named_columns_are_read_and_can_be_remembered():
    file = b"Wir,Die,Eins,Zwei\nA,B,1,0\n"
    named = "home=wir, away=2, home_score=Eins, away_score=4"
    assert games(file, named) == ["A 1-0 B"]
    assert (
        extract(file, remembered=extract(file, named).named).sheets == extract(file, named).sheets
    )


def test_numbered_columns_drop_a_header_and_never_a_game():
    named = "home=1, home_score=2, away=3, away_score=4"
    assert games("Wir,Eins,Die,Zwei\nA,1,B,0\n", named) == ["A 1-0 B"]
    assert len(games("A,1,B,0,Final,\nA,2,B,1,Final,OT\nA,3,B,0,Final,\n", named)) == 3


def test_a_sheet_of_predictions_does_not_stop_the_games():
    odds = [["Team 1", "Team 2", "Chance", "Spread"], ["A", "B", 0.6, 2]]
    result = reading(workbook(Games=[HEADER, *MOST_ROWS], Odds=odds))
    assert len(result.rows) == 2
    assert result.notes[0].startswith("Odds is left out.")


def test_column_numbers_are_remembered_only_for_files_of_that_shape():
    remembered = extract(b"A,1,B,0\n", "away=1, away_score=2, home=3, home_score=4").named
    assert extract(b"C,2,D,5\n", remembered=remembered).sheets[0]["home"] == ["D"]
    with pytest.raises(Refusal, match="no header row"):
        extract(b"C,2,D,5,x\n", remembered=remembered)


def test_the_reduced_file_keeps_nothing_that_is_not_needed():
    file = b"By Ida Kidd\nhome,away,score,scorer,notes\nA,B,2-1,Ida Kidd,Ida Kidd scored in OT\n"
    assert b"Kidd" not in extract(file).reduced()
    assert games(file) == ["A 2-1 B ot"]


def test_a_roster_gives_conferences_and_aliases():
    (entry,) = reading('School,Conference,Division,Aliases\nOtters,Lake,12U,"OTT, Otts"\n').teams
    assert (entry.team, entry.conference, entry.aliases) == (
        ("Otters", "12U"),
        "Lake",
        ("OTT", "Otts"),
    )


def test_a_list_is_found_under_a_title():
    file = b"Bracket\n\nSeed;School;x\n1; Otters ;y\n;;\n2\n"
    found = read_list(file, {"seed": (), "team": ["school"], "region": ()}, ["seed", "team"])
    assert [(number, *cells.values()) for number, cells in found] == [
        (4, "1", "Otters", ""),
        (6, "2", "", ""),
    ]


MOST_CELLS = st.sampled_from(
    [
        *("date", "home", "away", "score", "team", "opponent", "winner", "loser", "result", "G"),
        *("id", "sets", "ot", "status", "match", "season", "site", "", "", "A", "B", "A vs B", "@"),
        *("1", "0", "²", "٣", "4-2", "6-4 6-7", "W", "OT", "1/2/2026", "Feb 29", "½", '"', "\0"),
    ]
)


@settings(max_examples=300)
@given(st.lists(st.lists(MOST_CELLS, max_size=6), max_size=5))
def test_any_table_is_read_refused_or_asked_about(rows):
    try:
        result = reading(saved([["home", "away", *rows[0]] if rows else [], *rows[1:]]))
    except (Refusal, Question) as stop:
        assert str(stop.args[0]).strip()
    else:
        assert all(row.first[0] and row.second[0] for row in result.rows)
        assert not {row.number for row in result.rows} & {held.row for held in result.held}
