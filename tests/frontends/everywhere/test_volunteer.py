"""A volunteer's seasons: a soccer league from its fixtures to its cup, and a chess club's Swiss."""

import re
from itertools import permutations

from bot.imports.readers.formats.file_kinds import read_tables

CLUBS = ["Athletico Mince", "Real Sociable", "Park Rangers", "Dynamo Chicken"]
"""From the best to the worst."""


def scoreline(home, away):
    return f"{home} {'2-0' if CLUBS.index(home) < CLUBS.index(away) else '1-3'} {away}"


async def test_a_soccer_season(people, clock):
    say, press = people.say, people.press
    await say("/league new Sunday preset:soccer", "schedule round-robin")
    await say(f"/teams add {', '.join(CLUBS)}", "Added")
    preview = await say("/schedule round-robin meetings:2 start:tomorrow every:1", "12 fixtures")
    await press(preview, "Save", "The home side is named first")
    await say('/league set lines:"Cup 2, Relegation bottom 1"', "Relegation")
    await say("/schedule Park Rangers", "6 fixtures", "pat")
    assert "No." not in (await say("/edit 1 time:2pm", "14:00")).text

    clock.advance(days=7)
    last = CLUBS[2], CLUBS[3]
    games = [scoreline(*pair) for pair in permutations(CLUBS, 2) if pair != last]
    await say(f"/result {'; '.join(games)}", "Recorded 11 games")
    await say("/teams deduct Park Rangers points:3 reason:no referee", "3 points deducted")
    table = await say("/standings", "sure to finish first", "pat")
    assert re.search(r"Team +P .*GD Pts", table.text)
    assert re.search(r"Mince +6 .*\+12 +18", table.text)
    await say(f"/matchup {last[1]} vs {last[0]}", "draw", "pat")
    await say("/result Park Rangers beat Dynamo by forfeit", "Recorded #")

    await say("/schedule knockout name:Cup confirm:yes", "Athletico Mince v Real Sociable")
    level = await say("/result Athletico 1-1 Sociable", "Who won the shootout")
    assert "No. 1" not in (await press(level, "Real Sociable", "Real Sociable won Cup!")).text
    (book,) = (await say("/export xlsx", "13 games")).files.items()
    (draw,) = (sheet.rows for sheet in read_tables(book[1]) if sheet.name == "Knockouts")
    assert list(draw[1][1:4]) == ["Final", f"(1) {CLUBS[0]}, (2) {CLUBS[1]}", CLUBS[1]]
    await say("/import", "13 unchanged", file=book)


async def test_a_swiss_evening(people):
    say = people.say
    await say("/league new Club preset:chess", "schedule swiss")
    await say("/teams add Ada, Ben, Cy, Dee, Eli", "Added")
    drawn = await say("/schedule swiss rounds:3 confirm:yes", "5 players")
    assert "Ada v Cy" in drawn.text and "White is named first" in drawn.text
    await say("/result Ada 1-0 Cy; Dee ½-½ Ben", "½ point")
    await say("/result Ben half-point bye", "Half-point bye for Ben")
    await say("/schedule swiss without:Ben confirm:yes", "round 2 of 3")
    await say("/odds", "not the final places", "pat")
    await say("/why Ben", "1 half-point bye at ½", "pat")
