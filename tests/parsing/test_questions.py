"""What is asked, and what each button then records."""

import datetime as dt
from dataclasses import replace
from functools import partial

import pytest

from bot.errors import Answers, Question, Refusal
from bot.parsing import read_day, read_pairings
from storage.records import Home, Team
from tests.parsing.league import ANY, BASKETBALL, HOCKEY, brief, read, roster_of, winner_in

CLUBS = roster_of(
    Team(0, "Lynx", aliases=("LYX",)), "Puffins", "Adders", "Adders 2", "Bay Town Rays",
    "Vale (NY)", "Vale (NJ)", Team(0, "Moles", retired_in=1),
)  # fmt: skip
YOUTH = roster_of(
    *(Team(0, name, division) for name in ("Lynx", "Puffins") for division in ("12U", "14U")),
    Team(0, "Adders", "14U"),
)


@pytest.mark.parametrize(
    ("text", "button", "recorded"),
    [
        ("Lynx beat Puffins 1-5", "Lynx beat Puffins 5-1", "Lynx|Puffins|5-1|first"),
        ("Lynx beat Puffins 1-5", "Puffins beat Lynx 5-1", "Lynx|Puffins|1-5|second"),
        ("Lynx beat Puffins by 2", "Lynx beat Puffins", "Lynx|Puffins|first"),
        (
            "Lynx 1 Puffins 1 SO",
            "Puffins beat Lynx 1-1 in a shootout",
            "Lynx|Puffins|1-1|second|so",
        ),
        ("Lynx 4 Puffins 0 SO", "Lynx beat Puffins 4-0", "Lynx|Puffins|4-0|first"),
        ("Lynx v Puffins, FF", "Puffins beat Lynx by forfeit", "Lynx|Puffins|second|forfeit"),
        ("Lynx 51 Puffins 1", "Lynx beat Puffins 51-1", "Lynx|Puffins|51-1|first"),
        ("Lynx 2 at Puffins 1 (N)", "Neutral site", "Lynx|Puffins|2-1|first|@neutral"),
        ("Lynx 2 Puffins 1 at home", "Puffins at home", "Lynx|Puffins|2-1|first|@second"),
        ("1/2 Lynx 2 Puffins 1", "Sun 1 February 2026", "Lynx|Puffins|2-1|first|02-01"),
        ("Adders 2 def Lynx", "Adders 2 beat Lynx", "Adders 2|Lynx|first"),
        ("Pufins 2 Lynx 1", "Puffins", "Puffins|Lynx|2-1|first"),
        ("Pufins 2 Lynx 1", "New team: Pufins", "Pufins|Lynx|2-1|first"),
        ("Bay Town Bolts 2 Lynx 1", "New team: Bay Town Bolts", "Bay Town Bolts|Lynx|2-1|first"),
        ("Vale 2 Lynx 1", "Vale (NJ)", "Vale (NJ)|Lynx|2-1|first"),
        ("Lynx beat Moles 3-1, loser buys", "Lynx beat Moles 3-1", "Lynx|Moles|3-1|first"),
        ("Lynx 3 Moles 1, called due to ice", "Lynx beat Moles 3-1", "Lynx|Moles|3-1|first"),
        ("Lynx mauled Puffins 3-1", "Lynx beat Puffins 3-1", "Lynx|Puffins|3-1|first"),
        ("beat Lynx 3-1", "Sam beat Lynx 3-1", "Sam|Lynx|3-1|first"),
        ("Lynx 2 Moles 1; Moles 1 Lynx 2", "The same game", "Lynx|Moles|2-1|first"),
        (
            "Lynx lost to Moles 3-1, 5-2",
            "2 games: Lynx 1-3, 2-5 Moles",
            "Lynx|Moles|1-3|second + Lynx|Moles|2-5|second",
        ),
        (
            "Lynx beat Moles 3-1 and lost to Puffins 2-0",
            "Puffins beat Lynx 2-0",
            "Lynx|Moles|3-1|first + Lynx|Puffins|0-2|second",
        ),
    ],
)
def test_a_button_settles_the_doubt(text, button, recorded):
    assert " + ".join(map(brief, read(text, CLUBS, button, rules=HOCKEY))) == recorded


def test_each_game_of_a_list_has_its_own_question():
    text = "Lynx 1 Moles 1 SO\nLynx 2 Moles 2 SO"
    presses = ["Lynx beat Moles 1-1 in a shootout", "Moles beat Lynx 2-2 in a shootout"]
    assert [winner_in(report) for report in read(text, CLUBS, *presses)] == ["first", "second"]


def test_a_name_that_fits_two_teams_is_asked_about_each_time():
    (report,) = read("Vale 3, Vale 1", CLUBS, "Vale (NJ)", "Vale (NY)")
    assert brief(report) == "Vale (NJ)|Vale (NY)|3-1|first"


def test_an_alias_cannot_play_its_own_team():
    with pytest.raises(Refusal, match="Lynx on both sides"):
        read("Lynx 4, LYX 2", CLUBS)


def test_the_leagues_rules_decide_level_scores():
    (report,) = read("Lynx 2 Moles 2 SO", CLUBS, rules=replace(HOCKEY, shootouts_decide=False))
    assert brief(report) == "Lynx|Moles|2-2|tie|so"
    with pytest.raises(Refusal, match="no ties"):
        read("Lynx 61 Moles 61", CLUBS, rules=BASKETBALL)


def test_sets_are_told_from_the_first_side():
    for text in ("Lynx lost to Moles 11-4, 8-11, 11-6", "Lynx v Moles 1-2 (4-11, 11-8, 6-11)"):
        (report,) = read(text, CLUBS)
        assert report.scores == (1, 2)
        assert report.sets == ((4, 11), (11, 8), (6, 11))


def test_scores_in_brackets_are_not_taken_for_records():
    reports = read("Lynx beat Moles (4-2), Puffins beat Adders (3-1)", CLUBS)
    assert [report.scores[0] for report in reports] == [4, 3]


def divisions(reports):
    return [(side.division, bool(side.number)) for r in reports for side in r.teams]


def test_the_division_is_typed_or_bound_or_follows_from_the_opponent_or_is_asked():
    both = [("14U", True)] * 2
    assert divisions(read("14U: Lynx 2 Puffins 1", YOUTH)) == both
    assert divisions(read("Lynx 14U 2 Puffins 1", YOUTH)) == both
    assert divisions(read("Lynx 2 Puffins 1", YOUTH, division="14U")) == both
    assert divisions(read("Lynx 2 Adders 1", YOUTH)) == both
    assert divisions(read("Lynx 2 Puffins 1", YOUTH, "14U")) == both


def test_a_new_team_joins_the_division_of_its_game():
    assert divisions(read("Storks 2 Adders 1", YOUTH)) == [("14U", False), ("14U", True)]
    assert divisions(read("Storks 2 Voles 1", YOUTH, "12U")) == [("12U", False)] * 2
    assert divisions(read("Adders 2 Lynx 1", YOUTH, division="12U")) == [
        ("12U", False),
        ("12U", True),
    ]


def test_a_game_across_divisions_is_confirmed():
    reports = read("Lynx 2 Lynx (14U) 1", YOUTH, "Count it in both", division="12U")
    assert divisions(reports) == [("12U", True), ("14U", True)]


def test_a_new_team_is_one_team_however_a_list_spells_it():
    one, other = read("Storks 2 Lynx 1; Moles 3 STORKS 0", CLUBS)
    assert one.teams[0] == other.teams[1] == Team(0, "Storks")


def test_members_are_known_by_id_and_not_by_label():
    roster = roster_of(Team(0, "Ana", member="<@U1>"), "Bo")
    (report,) = read("<@U1|renamed> beat <@U2|Ana>", roster)
    assert (report.teams[0].number, report.teams[1]) == (1, Team(0, "Ana", member="<@U2>"))
    (report,) = read("<@U3|bo> beat me", roster)
    assert (report.teams[0], report.teams[1].member) == (Team(2, "Bo", member="<@U3>"), "<@U9SAM>")


def pairings(text, *presses, new_teams=False, roster=CLUBS):
    reader = partial(read_pairings, new_teams=new_teams)
    found = read(text, roster, *presses, reader=reader)
    return [(*(t.name for t in p.teams), p.home, p.date and f"{p.date:%m-%d}") for p in found]


@pytest.mark.parametrize(
    ("text", "home", "date"),
    [
        ("Lynx vs Adders 2", Home.UNSTATED, None),
        ("lynx, adders 2?", Home.UNSTATED, None),
        ("Lynx Adders 2", Home.UNSTATED, None),
        ("LYX @ Adders 2", Home.SECOND, None),
        ("Lynx host Adders 2 on Saturday at 7:30pm", Home.FIRST, "03-14"),
        ("Lynx @ Adders 2 in 3 days", Home.SECOND, "03-12"),
        ("Lynx @ Adders 2 in two weeks' time at 7pm", Home.SECOND, "03-23"),
        ("Lynx @ Adders 2 a week from today", Home.SECOND, "03-16"),
        ("Lynx @ Adders 2 a week from Friday", Home.SECOND, "03-20"),
        ("Lynx @ Adders 2 a week on Saturday", Home.SECOND, "03-21"),
        ("Lynx @ Adders 2, 2 weeks from tomorrow", Home.SECOND, "03-24"),
        ("Lynx @ Adders 2 the day after tomorrow", Home.SECOND, "03-11"),
        ("Dec 1: Lynx v Adders 2 (neutral)", Home.NEUTRAL, "12-01"),
        ("Lynx will play Adders 2 tomorrow", Home.UNSTATED, "03-10"),
    ],
)
def test_pairings(text, home, date):
    assert pairings(text) == [("Lynx", "Adders 2", home, date)]


def starts(text, *presses):
    found = read(text, CLUBS, *presses, reader=partial(read_pairings, new_teams=True))
    return [pairing.start and f"{pairing.start:%H:%M}" for pairing in found]


@pytest.mark.parametrize(
    ("when", "presses", "start"),
    [
        ("Friday 7:30pm-9:00pm", [], "19:30"),
        ("Friday 7-9pm", [], "19:00"),
        ("Friday 11-1pm", [], "11:00"),
        ("Friday 19:00 to 21:00", [], "19:00"),
        ("Friday 7:30-9:00", ["7:30 am"], "07:30"),
        ("Friday at Rink 3 - 7pm", [], "19:00"),
        ("Friday 7pm, 9pm", ["19:00"], "19:00"),
        ("tonight 10:30", [], "22:30"),
        ("tomorrow morning 7:30", [], "07:30"),
        ("Sunday evening at 7", [], "19:00"),
        ("Friday night 1:00", ["1:00 am"], "01:00"),
        ("Friday at 7.30", ["7:30 pm"], "19:30"),
        ("Friday 7:30p", [], "19:30"),
        ("Friday 19h30", [], "19:30"),
        ("Friday at noon", [], "12:00"),
    ],
)
def test_when_a_fixture_starts(when, presses, start):
    assert starts(f"Lynx vs Puffins {when}", *presses) == [start]


def test_a_mistyped_time_is_no_span():
    with pytest.raises(Refusal, match="no such time"):
        starts("Lynx vs Puffins Friday 7-30pm")


@pytest.mark.parametrize("name", ["High Noon", "Storks 2A"])
def test_a_new_name_is_no_time(name):
    assert pairings(f"{name} vs Lynx", new_teams=True)[0][0] == name


@pytest.mark.parametrize("mark", ["\n", "; ", ", "])
def test_a_list_of_fixtures_can_end_each_with_its_time(mark):
    text = f"Lynx vs Puffins Apr 2 7:30pm{mark}Adders vs Lynx Apr 3 20:30"
    assert starts(text) == ["19:30", "20:30"]


def test_a_headings_evening_covers_the_games_under_it():
    text = "Friday night\n9:15 Lynx vs Puffins\n10:30 Adders vs Lynx"
    assert starts(text) == ["21:15", "22:30"]


def test_a_doubtful_fixtures_button_shows_the_date_that_it_saves():
    label = "Lynx vs Puffins, Sat 14 March 2026"
    assert pairings("Lynx vs Puffins Saturday week", label, new_teams=True)[0][-1] == "03-14"


def test_only_a_fixture_may_name_a_new_team():
    assert pairings("Lynx at Storks", new_teams=True) == [("Lynx", "Storks", Home.SECOND, None)]
    with pytest.raises(Refusal, match="Did you mean Puffins"):
        pairings("Lynx at Pufins")
    assert pairings("Vale vs Lynx", "Vale (NY)")[0][0] == "Vale (NY)"


@pytest.mark.parametrize("text", ["Lynx", "Lynx vs Moles 4-2", "Lynx beat Moles", "Bay Town", ""])
def test_what_is_no_fixture_is_not_stored_as_one(text):
    with pytest.raises((Refusal, Question)):
        pairings(text, new_teams=True)


@pytest.mark.parametrize(
    ("text", "order", "day"),
    [
        ("1994-03-13", None, "1994-03-13"),
        ("2031-01-02", "dmy", "2031-01-02"),
        ("yesterday", None, "2026-03-08"),
        ("Monday", None, "2026-03-09"),
        ("last Monday", None, "2026-03-02"),
        ("2 weeks ago", None, "2026-02-23"),
        ("a week ago yesterday", None, "2026-03-01"),
        ("a week from Friday", None, "2026-03-20"),
        ("Nov 30", None, "2025-11-30"),
        ("March 15", None, "2026-03-15"),
        ("1st of Feb 2020", None, "2020-02-01"),
        ("1/2/26", "dmy", "2026-02-01"),
        ("1/2/26", "mdy", "2026-01-02"),
        ("25/12/99", "mdy", "1999-12-25"),
    ],
)
def test_days(text, order, day):
    rules = replace(ANY, date_order=order)
    assert read_day(text, rules, Answers()) == dt.date.fromisoformat(day)


@pytest.mark.parametrize("text", ["2-1", "2026-13-01", "0000-01-01", "Fri March 5", "soon", ""])
def test_what_is_no_day_is_refused(text):
    with pytest.raises(Refusal):
        read_day(text, ANY, Answers())


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Stanton", "Harbour So."),
        ("Colby", "Col. of Harbour"),
        ("Pine", "Pine State"),
        ("Pine", "West Pine"),
        ("Pine", "Pine-Harbour"),
        ("Jackson St.", "Jacksonville St."),
        ("Lynx", "Lynx 2"),
        ("Dan", "Dana"),
    ],
)
def test_a_name_that_may_be_another_team_is_not_taken_for_a_short_form(typed, stored):
    try:
        (report,) = read(f"Moles 3-1 {typed}", roster_of(stored, "Moles"))
    except Question as question:
        assert f"New team: {typed}" in question.choices
    else:
        assert report.teams[1] == Team(0, typed)


def test_a_name_with_a_word_cut_to_its_letters_is_asked_about():
    roster = roster_of("Team Maryland", "Otters")
    [report] = read("Team MD 3, Otters 1", roster, "Team Maryland")
    assert brief(report) == "Team Maryland|Otters|3-1|first"
