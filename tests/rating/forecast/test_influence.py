from dataclasses import replace

import numpy as np
import pytest

from benchmarks.ladders import generate_ladder
from benchmarks.seasons import generate_league
from rating.forecast import influence
from rating.forecast.influence import Standing, effects, flips, opponents_games, own_games
from rating.games import Games
from rating.solver.left_out import MANY_GAMES
from rating.system import Options
from rating.systems import SYSTEMS, own_table, rate
from tests.rating.forecast.leagues import weekly_league


def standing(games, name="federation"):
    system, options = own_table(name), Options(today=int(games.day.max()))
    return Standing(
        games, system, options, rate(system, games, options), np.ones(games.teams, bool)
    )


def game_effects(table, team):
    return effects(table, team, own_games(table, team))


def test_beating_the_best_lifts_most_and_losing_to_the_worst_sinks_most():
    games = Games.of(4, [0, 0, 3, 1, 1, 1, 2, 2], [1, 2, 0, 2, 3, 3, 3, 3])
    effects = game_effects(standing(games), 0)
    assert [effect.cause for effect in effects] == [0, 1, 2]
    assert effects[0].rating > effects[1].rating > 0 > effects[2].rating


def test_a_long_record_keeps_its_extremes_when_not_every_game_is_tried(monkeypatch):
    table = standing(weekly_league(1, "winners", weeks=30))
    every = game_effects(table, 0)
    monkeypatch.setattr(influence, "MOST_REFITS", 8)
    some = game_effects(table, 0)
    assert len(some) == 8
    assert [some[0].merit, some[-1].merit] == pytest.approx([every[0].merit, every[-1].merit])


def test_an_idle_team_moves_with_its_past_opponents():
    table = standing(Games.of(5, [0, 0, 1, 4], [1, 2, 3, 2]))
    up, down = effects(table, 0, opponents_games(table, 0, np.arange(4) >= 2))
    assert (up.cause, down.cause) == (1, 2)
    assert up.rating > 0 > down.rating


@pytest.mark.parametrize("name", ["federation", "krach", "power", "net", "npi"])
def test_flips_are_exactly_the_results_that_change_the_order(name):
    games = weekly_league(2, "points", teams=6, weeks=8)
    table = standing(games, name)
    order = np.argsort(-table.fit.merit)
    closest = np.diff(table.fit.merit[order]).argmax()
    upper, lower = order[closest : closest + 2]
    expected = set()
    for game in range(len(games)):
        this = np.arange(len(games)) == game
        sides = np.where(this, [games.second, games.first], [games.first, games.second])
        site = np.where(this, -games.site, games.site)
        merit = standing(replace(games, first=sides[0], second=sides[1], site=site), name).fit.merit
        if merit[lower] > merit[upper] + 1e-7:
            expected.add(game)
    found = flips(table, upper, lower)
    assert expected
    assert found.exhaustive
    assert set(found.games) == expected


REFITTED = [name for name, system in SYSTEMS.items() if system.refitter]


def choices_of(games):
    """Single games, many games, and all of one team's."""
    random, count = np.random.default_rng(0), len(games)
    some = [random.choice(count, size, replace=False) for size in (1, 1, 1, 2, count // 5)]
    return [tuple(sorted(each)) for each in (*some, np.flatnonzero(games.involving(0)))]


def assert_refits_match_fresh_fits(table, within=1e-8):
    wanted, afresh = choices_of(table.games), replace(table.system, refitter=None)
    expected = replace(table, system=afresh).without(wanted)
    for fit, other in zip(table.without(wanted), expected, strict=True):
        np.testing.assert_allclose(fit.merit, other.merit, atol=within)
        np.testing.assert_allclose(fit.rating, other.rating, rtol=within, atol=within)


@pytest.mark.parametrize(("teams", "count"), [(6, 14), (12, 200), (100, 2_000), (120, 4_500)])
@pytest.mark.parametrize("name", REFITTED)
def test_refits_together_match_fresh_fits(name, teams, count):
    games = generate_league(teams, count, spread=0.5, ties=0.1)
    unscored = np.where(np.arange(count) % 9 == 4, np.nan, games.first_score)
    within = 1e-5 if count > MANY_GAMES else 1e-8
    assert_refits_match_fresh_fits(standing(replace(games, first_score=unscored), name), within)


@pytest.mark.parametrize(("many_games", "within"), [(MANY_GAMES, 1e-8), (0, 1e-5)])
@pytest.mark.parametrize("sizes", [(2, 2), (1, 2), (1, 1, 1, 1), (2, 1, 3)])
def test_refits_of_a_ladder_match_fresh_fits(sizes, many_games, within, monkeypatch):
    monkeypatch.setattr("rating.solver.left_out.MANY_GAMES", many_games)
    games = generate_ladder(20, 150, sizes).extended(generate_ladder(20, 30, (1, 1)))
    assert_refits_match_fresh_fits(standing(games, "skill"), within)


@pytest.mark.parametrize("name", REFITTED)
def test_a_well_linked_league_needs_no_fresh_fit(name, monkeypatch):
    table = standing(generate_league(12, 300, spread=0.5), name)
    monkeypatch.setattr(influence, "rate", None)
    assert len(game_effects(table, 0)) == table.games.involving(0).sum()


def test_level_teams_share_a_rank_in_single_precision():
    random = np.random.default_rng(0)
    guests, won = random.integers(1, 360, MANY_GAMES + 1), random.integers(2, size=MANY_GAMES + 1)
    table = standing(Games.of(360, guests, 0 * guests, outcome=won))
    afresh = replace(table, system=replace(table.system, refitter=None))
    for team in range(1, 4):
        found, expected = (
            {effect.cause: effect.rank_without for effect in game_effects(each, team)}
            for each in (table, afresh)
        )
        assert found == expected


def test_a_refit_that_does_not_settle_is_fitted_afresh(monkeypatch):
    monkeypatch.setattr("rating.solver.left_out.MOST_ROUNDS", 1)
    assert_refits_match_fresh_fits(standing(generate_league(12, 200), "krach"))
