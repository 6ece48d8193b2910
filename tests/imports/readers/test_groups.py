"""A column of groups."""

import pytest

from tests.imports.readers.reader import games, reading

GROUPS = "Group,Home,Away,Score\n{0}A,Otters,Herons,2-1\n{0}B,Foxes,Lynx,0-3\n"
TABLES = ["Otters/Group A 2-1 Herons/Group A", "Foxes/Group B 0-3 Lynx/Group B"]
ONE_TABLE = ["Otters 2-1 Herons", "Foxes 0-3 Lynx"]


@pytest.mark.parametrize("word", ["Group ", ""])
def test_groups_are_divisions(word):
    assert games(GROUPS.format(word)) == TABLES


@pytest.mark.parametrize("name", ["Final", "QF", "SF 2", "R16", "3rd place", "Knockout"])
def test_teams_keep_their_groups_in_the_knockout(name):
    file = GROUPS.format("") + f"{name},Otters,Lynx,1-0\n"
    assert games(file) == [*TABLES, "Otters/Group A 1-0 Lynx/Group B postseason"]


@pytest.mark.parametrize(
    "sides",
    ["Winner Group A,Runner-up Group B", "1st Pool A,Group B winner", "1A,2B", "W49,Loser #10"],
)
def test_a_knockouts_open_places_are_no_teams(sides):
    assert games(GROUPS.format("") + f"Final,{sides},\n") == TABLES


def test_a_school_class_with_a_group_is_a_team():
    file = "Group,Home,Away,Score\nA,1A,2B,2-1\nFinal,2B,1A,"
    assert games(file) == ["1A/Group A 2-1 2B/Group A", "2B/Group A v 1A/Group A postseason"]


def test_a_league_that_has_the_groups_is_told_that_a_game_across_them_counts():
    file = GROUPS.format("") + ",Otters,Lynx,1-0\n"
    [note] = reading(file, divisions=["Group A", "Group B"]).notes
    assert "counts in the groups' tables" in note


@pytest.mark.parametrize("group", ["B", ""])
def test_groups_that_do_not_part_the_teams_share_a_table(group):
    file = GROUPS.format("") + f"{group},Otters,Lynx,1-0\n"
    assert games(file) == [*ONE_TABLE, "Otters 1-0 Lynx"]
    assert "“Otters” does not play in just one" in reading(file).notes[0]


def test_the_sender_can_have_one_table():
    assert games(GROUPS.format("Group "), "ignore=Group") == ONE_TABLE
