from dataclasses import replace

import numpy as np
import pytest

from benchmarks.calibrate_net import bubble_error, differing_quadrants
from rating.basketball.sheet import quadrant_records, quadrants, wins_above_bubble
from rating.games import Games
from rating.systems.efficiency import adjusted_efficiency


@pytest.mark.parametrize(
    ("site", "last"), [(1, [30, 75, 160]), (0, [50, 100, 200]), (-1, [75, 135, 240])]
)
def test_quadrant_limits(site, last):
    sites = np.full(3, float(site))
    assert quadrants(np.array(last), sites).tolist() == [1, 2, 3]
    assert quadrants(np.array(last) + 1, sites).tolist() == [2, 3, 4]


def test_each_side_has_its_own_quadrant():
    games = Games.of(3, [0, 0], [1, 1], site=[1, 0], outcome=[1, 0.5])
    records = quadrant_records(games, np.array([60, 40, 1]))
    assert records[0].tolist() == [[0, 0, 1], [1, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert records[1].tolist() == [[0, 1, 0], [0, 0, 1], [0, 0, 0], [0, 0, 0]]
    assert not records[2].any()


def test_no_games_make_an_empty_sheet():
    games, ranks = Games.of(50, [], []), np.ones(50, np.intp)
    assert not quadrant_records(games, ranks).any()
    assert not wins_above_bubble(games, ranks, np.zeros(50)).any()


def test_beating_the_bubble_team_is_worth_half_a_win_and_more_away():
    games = Games.of(50, [0, 1, 2], [44] * 3, site=[1, 0, -1])
    home, neutral, away = wins_above_bubble(games, np.arange(1, 51), -np.arange(50.0))[:3]
    assert home < neutral == 0.5 < away
    assert home + away == pytest.approx(1)


def test_a_small_league_has_no_bubble():
    assert np.isnan(wins_above_bubble(Games.of(2, [0], [1]), np.array([1, 2]), np.zeros(2))).all()


def test_quadrant_records_are_the_official_ones_but_for_one_games_site(sundays):
    assert [len(differing_quadrants(table)) for table in sundays] == [0, 0, 1]
    table = sundays[-1]
    games, names = table.games, [row["team"] for row in table.rows]
    (team,) = map(names.index, differing_quadrants(table))
    neutral = np.flatnonzero((games.first == team) & (games.site == 0))
    as_away = (replace(games, site=games.site - (np.arange(len(games)) == n)) for n in neutral)
    assert any(not differing_quadrants(replace(table, games=moved)) for moved in as_away)


def test_wins_above_bubble_are_near_the_official_ones(sundays):
    for table in sundays[1:]:
        assert bubble_error(table, adjusted_efficiency(table.games)[0]) < 0.1
