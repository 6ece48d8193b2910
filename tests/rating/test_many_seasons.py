"""Seasons rated at once, and roughly, against each one fitted alone."""

from dataclasses import replace
from operator import attrgetter

import numpy as np
import pytest

from benchmarks.seasons import generate_league, simulation_of
from rating.forecast.simulation import draw_results, simulate
from rating.games import Games
from rating.seasons import Seasons, spread
from rating.solver import Prior, minimise, minimise_many
from rating.solver.losses import ChanceSquares, Logistic, Squares
from rating.system import Options, ranks
from rating.systems import SYSTEMS, own_table, rate, rate_seasons

AT_ONCE = [name for name, system in SYSTEMS.items() if system.merits and name != "points"]


def drawn_seasons(games, left, count):
    season = simulation_of(games, left, SYSTEMS["krach"])
    drawn = draw_results(season, count, np.random.default_rng(0))
    scores = {name: drawn[name].astype(float) for name in ("first_score", "second_score")}
    return season.seasons(drawn | scores)


def alone(system, seasons):
    return seasons.one_by_one(lambda games: rate(system, games, Options()).merit)


@pytest.mark.parametrize("name", AT_ONCE)
def test_odds_are_those_of_ranking_each_season_exactly(name):
    """Both play the same seasons, so sampling error excuses nothing."""
    system, lines = own_table(name), (1, 4, 8)
    season = simulation_of(generate_league(16, 130, spread=0.7, ties=0.05), 70, system)
    one_at_a_time = replace(system, merits=lambda seasons, _: alone(system, seasons))
    *_, quick = simulate(season, lines, seasons=40)
    *_, exact = simulate(replace(season, system=one_at_a_time), lines, seasons=40)
    assert np.abs(quick.chances - exact.chances).mean() <= 0.001
    assert quick.chances == pytest.approx(exact.chances, abs=1.01 / 40)


@pytest.mark.parametrize("name", ["net", "npi", "federation", "margin"])
def test_odds_hold_where_seasons_are_fitted_loosely(name, monkeypatch):
    """In batches that share their groundwork. Sampling error would be up to two points."""
    monkeypatch.setattr("rating.forecast.simulation.BATCH_DRAWS", 100_000)
    system, lines = SYSTEMS[name], (1, 20, 40)
    season = simulation_of(generate_league(80, 1_400), 500, system)
    assert season.seasons(draw_results(season, 1, np.random.default_rng(0))).loose

    def exactly(seasons, options):
        return system.merits(replace(seasons, rough=False, groundwork=None), options)

    *_, quick = simulate(season, lines, seasons=600)
    *_, exact = simulate(
        replace(season, system=replace(system, merits=exactly)), lines, seasons=600
    )
    assert np.abs(quick.chances - exact.chances).mean() <= 0.001
    assert quick.chances == pytest.approx(exact.chances, abs=0.01)


@pytest.mark.parametrize("name", ["net", "npi", "power"])
def test_a_league_too_large_for_an_inverse_is_within_a_fiftieth_of_its_spread(name):
    seasons = drawn_seasons(generate_league(460, 7_000), 2_000, 32)
    exact = alone(SYSTEMS[name], seasons)
    error = rate_seasons(SYSTEMS[name], seasons, Options()) - exact
    assert 1e-4 < error.std() / spread(exact) < 0.02


def loose_error(name, games, left):
    """The worst team's, as a share of the spread."""
    seasons = replace(drawn_seasons(games, left, 30), seldom_level=True)
    exact = rate_seasons(SYSTEMS[name], replace(seasons, rough=False, groundwork=None), Options())
    error = rate_seasons(SYSTEMS[name], seasons, Options()) - exact
    return (error - error.mean(axis=1, keepdims=True)).std(axis=0).max() / spread(exact)


@pytest.mark.parametrize("name", ["power", "krach-home"])
def test_teams_that_meet_only_their_neighbours_are_not_left_short_of_their_optimum(name):
    first = np.random.default_rng(0).integers(199, size=8_000)
    games = replace(generate_league(200, 8_000, spread=0.3), first=first, second=first + 1)
    assert loose_error(name, games, 1_000) < 0.01


def test_npi_settles_a_pair_whose_few_games_feed_their_own_bonus():
    pair = replace(generate_league(2, 3), first=np.full(3, 60), second=np.full(3, 61), teams=62)
    assert loose_error("npi", generate_league(60, 720).extended(pair), 240) < 0.01


def test_net_takes_no_shortcut_that_fails_a_few_teams():
    games = generate_league(130, 1_560)
    goals = np.random.default_rng(0).poisson([[3], [2.6]], (2, len(games)))
    games = Games.of(
        130, games.first, games.second, first_score=goals[0], second_score=goals[1], site=games.site
    )
    assert loose_error("net", games, 520) < 0.1


def test_krach_ranks_seasons_that_fall_into_many_groups():
    seasons = replace(drawn_seasons(generate_league(60, 720, spread=8), 240, 200), rough=False)
    system = SYSTEMS["krach-home"]
    expected = alone(system, seasons) * 59
    np.testing.assert_allclose(rate_seasons(system, seasons, Options()), expected, atol=1e-5)


def test_a_large_round_robin_keeps_its_level_teams_level():
    first, second = np.triu_indices(60, 1)
    order = np.random.default_rng(0).permutation(len(first))
    games = Games.of(60, first[order], second[order], first_score=order % 2, second_score=0.5)
    seasons = drawn_seasons(games, 500, 12)
    exact = ranks(alone(SYSTEMS["federation"], seasons))
    assert ranks(rate_seasons(SYSTEMS["federation"], seasons, Options())).tolist() == exact.tolist()


def test_net_takes_every_step_where_strides_would_overshoot():
    hosts = np.arange(0, 100, 2).repeat(12)
    games = Games.of(100, hosts, hosts + 1, site=1)
    credit = np.random.default_rng(0).integers(2, size=(30, len(games))).astype(float)
    seasons = Seasons(games, {"outcome": credit, "credit": credit}, rough=True, seldom_level=True)
    together = rate_seasons(SYSTEMS["net"], seasons, Options())
    np.testing.assert_allclose(together, alone(SYSTEMS["net"], seasons), atol=1e-3)


@pytest.mark.parametrize("name", ["federation", "krach", "npi", "net", "pairwise-krach", "value"])
def test_rough_seasons_keep_level_teams_level(name):
    games = Games.of(6, *np.tile(np.triu_indices(6, 1), 2))
    credit = np.random.default_rng(0).integers(2, size=(25, len(games))).astype(float)
    results = {"outcome": credit[:, 15:], "credit": credit[:, 15:]}
    played = replace(games, outcome=credit[0], credit=credit[0])
    seasons = Seasons(played, results, varied=np.arange(15, 30), rough=True)
    exact = ranks(alone(SYSTEMS[name], seasons))
    assert any(len(set(row)) < 6 for row in exact)
    assert ranks(rate_seasons(SYSTEMS[name], seasons, Options())).tolist() == exact.tolist()


@pytest.mark.parametrize("name", [name for name in SYSTEMS if SYSTEMS[name].leaves_out])
def test_each_season_may_leave_out_games_of_its_own(name):
    seasons = drawn_seasons(generate_league(10, 90), 30, 6)
    counted = np.random.default_rng(0).random((6, 30)) < 0.8
    seasons = replace(seasons, counted=counted, rough=False)
    assert [len(seasons[n]) for n in range(6)] == (60 + counted.sum(axis=1)).tolist()
    together = rate_seasons(SYSTEMS[name], seasons, Options())
    np.testing.assert_allclose(together, alone(SYSTEMS[name], seasons), atol=1e-7)


@pytest.mark.parametrize(("teams", "rounds"), [(8, 60), (100, 60), (8, 1)])
@pytest.mark.parametrize(
    ("loss", "target"), [(Logistic, "credit"), (Squares, "margin"), (ChanceSquares, "credit")]
)
def test_the_solver_finds_each_seasons_own_optimum(teams, rounds, loss, target, monkeypatch):
    monkeypatch.setattr("rating.solver.many.MAX_ROUNDS", rounds)
    seasons = replace(drawn_seasons(generate_league(teams, 8 * teams), 3 * teams, 4), rough=False)
    prior = Prior(0.5, centre=0.2, home=1.0, home_centre=0.3)
    each = (minimise(seasons[n], loss(getattr(seasons[n], target)), prior) for n in range(4))
    expected = [[*found.strength, found.home] for found in each]
    together = minimise_many(seasons, loss, attrgetter(target), prior)
    np.testing.assert_allclose(together, expected, atol=1e-7)
