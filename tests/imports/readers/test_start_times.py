"""Times with no am or pm."""

import datetime as dt

import pytest

from tests.imports.readers.reader import answered, reading


def schedule(*times, score=","):
    rows = (f"2026-04-0{day},{time},Otters,Herons,{score}" for day, time in enumerate(times, 1))
    return "\n".join(["Date,Time,Home,Away,Home score,Away score", *rows])


def starts(contents):
    return [row.start and f"{row.start:%H:%M}" for row in contents.rows]


@pytest.mark.parametrize(
    ("times", "label", "expected"),
    [
        (["7:30"], "7:30 pm", ["19:30"]),
        (["7:30", "9:00"], "7:30 am to 9:00 am", ["07:30", "09:00"]),
        (["9:00", "12:15", "1:30"], "9:00 am to 1:30 pm", ["09:00", "12:15", "13:30"]),
        (["7:30", "10:30", "2:00"], "7:30 am to 2:00 pm", ["07:30", "10:30", "14:00"]),
        (["9:15 pm", "10:30"], "10:30 pm", ["21:15", "22:30"]),
        (["7:30", "8pm"], "Leave the times out", [None, "20:00"]),
    ],
)
def test_a_fixtures_bare_time_is_asked_about_once(times, label, expected):
    prompt, contents = answered(schedule(*times), label)
    assert "no am or pm" in prompt
    assert (starts(contents), contents.notes) == (expected, [])
    assert starts(reading(schedule(*times), agreed=contents.agreed, unattended=True)) == expected


def test_the_answer_says_nothing_of_other_hours():
    _, contents = answered(schedule("7:30"), "7:30 pm")
    assert starts(reading(schedule("9:00"), agreed=contents.agreed, unattended=True)) == [None]


def test_a_time_in_the_dates_cell_is_asked_about_too():
    _, contents = answered("Date,Home,Away\n2026-04-01 7:30,Otters,Herons", "7:30 pm")
    assert (contents.rows[0].date, starts(contents)) == (dt.date(2026, 4, 1), ["19:30"])


@pytest.mark.parametrize(
    ("file", "unattended", "named"),
    [
        (schedule("7:30", "TBD"), True, "“7:30”"),
        (schedule("7:30", score="4,2"), False, "“7:30”"),
        (schedule("19:30", "20:00", "25:00"), False, "“25:00”"),
    ],
)
def test_a_time_that_is_left_out_is_named(file, unattended, named):
    assert reading(file, unattended=unattended).notes == [
        f"Start times left out: {named}. Write them as 7:30pm or 19:30."
    ]


@pytest.mark.parametrize("when", ["2026-04-01T10:30", "2026-04-01 10:30:00"])
def test_a_time_that_a_program_wrote_is_on_the_24_hour_clock(when):
    assert starts(reading(f"Date,Home,Away\n{when},Otters,Herons")) == ["10:30"]
