from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr

from benchmarks.ladders import generate_ladder, load_ladder, true_skills
from benchmarks.seasons import generate_league
from rating.forecast.backtest import backtest, log_loss, pair_results, predict
from rating.forecast.comparisons import SideComparisons
from rating.forecast.contest import contest
from rating.forecast.fitting import fit_forecast
from rating.forecast.influence import Standing, effects, flips, opponents_games, own_games
from rating.forecast.simulation import SimulationSetup, draw_results, simulate
from rating.games import Games
from rating.sides import Sides
from rating.system import Options
from rating.systems import SYSTEMS, rate
from tests.rating.leagues import ladder
from tests.reference import reference

SIZES = [(2, 2), (5, 5), (3, 2), (1, 1, 1, 1), (2, 2, 2), (1,) * 15]


def halves(games):
    return games.select(slice(len(games) // 2)), games.select(slice(len(games) // 2, None))


def test_the_rows_operations_agree_with_one_matrix():
    games = ladder("AB>C A>B>C>D D=A>BC B=C")
    rows = SideComparisons(games, np.zeros((len(games.sides.size), 0)))
    matrix, weight = rows.edges(np.eye(4)), np.array([1.0, 2, 3, 4])[rows.game]
    assert matrix[0].tolist() == [0.5, 0.5, -1, 0]
    assert matrix[1] == pytest.approx(np.sqrt(2) * np.array([0.75, -0.25, -0.25, -0.25]))
    assert rows.pull(np.eye(len(matrix))) == pytest.approx(matrix.T)
    assert rows.gram(weight) == pytest.approx(matrix.T * weight @ matrix)
    assert rows.squares(weight) == pytest.approx(rows.gram(weight).diagonal())


@pytest.mark.parametrize("scored", [False, True])
@pytest.mark.parametrize("sizes", SIZES)
def test_the_forecast_comes_close_to_knowing_the_true_skills(sizes, scored):
    past, coming = halves(generate_ladder(20, 1_200, sizes, scored=scored))
    one, other = coming.sides.pairs()
    truth = coming.sides.mean(true_skills(20))
    best = log_loss(ndtr(truth[one] - truth[other]), *pair_results(coming))
    assert log_loss(predict(fit_forecast(past), coming), *pair_results(coming)) < best + 0.025


@pytest.mark.parametrize("sizes", SIZES)
def test_a_game_of_luck_is_learnt_to_be_one(sizes):
    past, coming = halves(generate_ladder(20, 1_200, sizes, spread=0))
    said = predict(fit_forecast(past), coming)
    assert log_loss(said, np.full(len(said), 0.5)) < 0.702


def test_a_league_past_the_tuning_limits_does_about_as_well(monkeypatch):
    past, coming = halves(generate_ladder(120, 4_000))
    exact = log_loss(predict(fit_forecast(past), coming), *pair_results(coming))
    monkeypatch.setattr("rating.forecast.side_fitting.EXACT_TEAMS", 30)
    monkeypatch.setattr("rating.forecast.side_fitting.TUNING_SIDES", 2_000)
    assert log_loss(predict(fit_forecast(past), coming), *pair_results(coming)) < exact + 0.01


@pytest.mark.parametrize(
    "results", ["AB>CD", "AB=CD", "A>B>C", "A=B=C", "AB>C A>B", "AB>CD " * 200, "A>B>C " * 200]
)
@pytest.mark.parametrize(
    "scores", [{}, {"first_score": 0, "second_score": 0}, {"first_score": -3, "second_score": 2.5}]
)
def test_thin_and_lopsided_leagues_give_sound_chances(results, scores):
    games = replace(ladder(results, **scores), teams=6)
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        forecast = fit_forecast(games)
        for members in ([[0], [2]], [[0, 4], [2, 5]], [[0], [2], [4, 5]]):
            found = contest(forecast, members)
            assert found.first.sum() + found.tie == pytest.approx(1)
            assert ((found.first > 0) & (found.first < 1)).all()
    if games.margin[0] != 0:  # A level score says that the sides were level, whoever won.
        assert contest(forecast, [[0], [2]]).ahead[0, 1] >= 0.5 - 1e-9


def test_the_margin_is_in_the_leagues_points_whichever_way_they_run():
    games = generate_ladder(12, 600, scored=True)
    order, truth = np.argsort(true_skills(12)), np.sort(true_skills(12))
    golf = replace(
        games, first_score=100 - games.first_score, second_score=100 - games.second_score
    )
    for league in (games, golf):
        margin = contest(fit_forecast(league), [order[-2:], order[:2]]).margin
        assert margin == pytest.approx(10 * (truth[-2:].mean() - truth[:2].mean()), rel=0.15)


def test_scores_from_different_games_are_not_compared():
    games = generate_ladder(12, 200, scored=True)
    scale = np.random.default_rng(0).choice([0.1, 1, 100], 200)
    mixed = replace(
        games, first_score=games.first_score * scale, second_score=games.second_score * scale
    )
    assert contest(fit_forecast(mixed), [[0], [1]]).margin is None
    assert fit_forecast(mixed).strength == pytest.approx(
        fit_forecast(generate_ladder(12, 200)).strength
    )


def test_numbers_count_until_the_games_say_otherwise():
    uneven = [[0, 1], [2]]
    assert contest(fit_forecast(Games.of(3, [], [])), uneven).first[0] > 0.55
    level = fit_forecast(generate_ladder(10, 400, (2, 1), spread=0))
    assert contest(level, uneven).first[0] == pytest.approx(0.5, abs=0.08)


def test_a_newcomer_is_marked_down_and_less_well_known():
    forecast = fit_forecast(replace(generate_ladder(10, 300), teams=11))
    assert forecast.strength[10] < forecast.strength[:10].mean()
    assert forecast.covariance.own[10] > 5 * forecast.covariance.own[:10].max()
    stranger = forecast.renumbered(np.array([0, -1]))
    assert contest(stranger, [[0], [1]]).first == pytest.approx(
        contest(forecast, [[0], [10]]).first, abs=0.02
    )


def test_last_season_carries_over():
    past, coming = halves(generate_ladder(20, 1_000))
    opening, results = coming.select(slice(5)), pair_results(coming)
    carried = log_loss(predict(fit_forecast(opening, fit_forecast(past)), coming), *results)
    assert carried < log_loss(predict(fit_forecast(opening), coming), *results) - 0.1


def test_two_teams_are_forecast_the_same_as_sides_of_one():
    forecast = fit_forecast(generate_league(8, 100, ties=0.2))
    pair = np.array([2]), np.array([5]), np.array([1.0])
    found = contest(forecast, [[2], [5]], site=1)
    assert [found.first[0], found.tie, found.first[1]] == pytest.approx(
        np.ravel(forecast.chances(*pair))
    )
    assert found.margin == pytest.approx(forecast.margin(*pair)[0])


def season_with(played, remaining, system="skill"):
    listed = np.ones(played.teams, bool)
    return SimulationSetup(
        played, remaining, fit_forecast(played), SYSTEMS[system], Options(), listed
    )


def test_a_fields_chances_agree_with_drawn_games():
    members = [[0], [1, 2], [3], [4, 5], [10]]
    played = replace(generate_ladder(10, 25, (1, 1, 1), spread=0.5), teams=11)
    season = season_with(played, Games.of_sides(11, Sides.of([members])))
    place = draw_results(season, 40_000, np.random.default_rng(0))["place"]
    found = contest(season.forecast, members)
    assert found.first == pytest.approx(np.bincount(place.argmin(axis=1)) / 40_000, abs=0.012)
    assert found.ahead == pytest.approx(
        (place[:, :, None] < place[:, None]).mean(axis=0), abs=0.012
    )


@pytest.mark.parametrize("system", ["skill", "elo"])
@pytest.mark.parametrize("sizes", [(2, 2), (1, 1, 1, 1)])
def test_a_simulated_season_is_open_and_favours_the_best(system, sizes):
    season = season_with(*halves(generate_ladder(8, 40, sizes, spread=0.5)), system)
    chances = list(simulate(season, (1,), seasons=300))[-1].chances[0]
    assert chances.sum() == pytest.approx(1)
    assert chances.argmax() == season.forecast.strength.argmax()
    assert chances.max() < 1


def test_the_backtest_takes_any_mix_of_shapes():
    games = generate_ladder(12, 100).extended(generate_ladder(12, 100, (1, 1, 1)))
    systems = [(SYSTEMS[name], Options()) for name in ("skill", "elo", "federation", "rpi")]
    last = list(backtest(games, systems))[-1]
    assert last.games == 160
    assert [score.name for score in last.scores] == ["forecast", "elo", "skill"]
    assert last.scores[-1].log_loss < 0.66
    last = list(backtest(games.extended(generate_ladder(12, 100, (1, 1))), systems))[-1]
    assert {score.name for score in last.scores[-2:]} == {"federation", "rpi"}


def standing_of(games):
    fit = rate(SYSTEMS["skill"], games, Options())
    return Standing(games, SYSTEMS["skill"], Options(), fit, np.ones(games.teams, bool))


def test_influence_sees_every_member_of_a_side():
    standing = standing_of(ladder("AB>CD C>D>E>B CE>AD AD>CE AD>CE"))
    lift, sink = effects(standing, 1, own_games(standing, 1))
    assert (lift.cause, sink.cause) == (0, 1)
    assert lift.rating > 0 > sink.rating
    recent = np.arange(5) >= 2
    of_opponents = effects(standing, 1, opponents_games(standing, 1, recent))
    assert {effect.cause for effect in of_opponents} == {2, 3, 4}
    assert flips(standing_of(ladder("AB>CD A>E>F")), upper=1, lower=3).games == [0]


def test_a_busy_players_most_telling_games_are_the_ones_refitted(monkeypatch):
    standing = standing_of(generate_ladder(8, 80))
    every = effects(standing, 0, own_games(standing, 0))
    monkeypatch.setattr("rating.forecast.influence.MOST_REFITS", 20)
    some = effects(standing, 0, own_games(standing, 0))
    assert len(some) == 20 < len(every)
    assert (some[0], some[-1]) == (every[0], every[-1])


@pytest.mark.parametrize(("name", "peer"), [("foosball_office", 0.5329), ("nascar_2002", 0.6341)])
def test_real_ladders_are_forecast_better_than_by_the_best_tuned_peer(name, peer):
    games, _ = load_ladder(reference(f"data/lineups/{name}.csv"))
    assert list(backtest(games, []))[-1].scores[0].log_loss < peer
