"""A column of groups."""

import pytest

from tests.imports.readers.reader import games, reading

GROUPS = "Group,Home,Away,Score\n{0}A,Otters,Herons,2-1\n{0}B,Foxes,Lynx,0-3\n"
TABLES = ["Otters/Group A 2-1 Herons/Group A", "Foxes/Group B 0-3 Lynx/Group B"]
ONE_TABLE = ["Otters 2-1 Herons", "Foxes 0-3 Lynx"]


@pytest.mark.parametrize("word", ["Group ", ""])
def test_groups_are_divisions(word):
    assert games(GROUPS.format(word)) == TABLES


def test_teams_keep_their_groups_in_the_knockout():
    file = GROUPS.format("") + "Final,Otters,Lynx,1-0\n"
    assert games(file) == [*TABLES, "Otters/Group A 1-0 Lynx/Group B postseason"]


@pytest.mark.parametrize("group", ["B", ""])
def test_groups_that_do_not_part_the_teams_share_a_table(group):
    file = GROUPS.format("") + f"{group},Otters,Lynx,1-0\n"
    assert games(file) == [*ONE_TABLE, "Otters 1-0 Lynx"]
    assert "“Otters” does not play in just one" in reading(file).notes[0]


def test_the_sender_can_have_one_table():
    assert games(GROUPS.format("Group "), "ignore=Group") == ONE_TABLE
