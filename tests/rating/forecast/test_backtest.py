from dataclasses import replace

import numpy as np
import pytest

from rating.forecast.backtest import accuracy, backtest, calibration, in_order_of_play, log_loss
from rating.games import Games
from rating.system import Options
from rating.systems import SYSTEMS
from tests.rating.forecast.leagues import weekly_league


def scores(games, *names):
    last = list(backtest(games, [(SYSTEMS[name], Options()) for name in names]))[-1]
    return {score.name: score for score in last.scores}


def test_the_measures():
    chance, outcome = np.array([0.75, 0.25, 0.5, 0.75]), np.array([1, 1, 0, 0.5])
    assert log_loss(chance, outcome) == pytest.approx(0.80103, abs=1e-5)
    assert accuracy(chance, outcome) == 0.5
    seventy = calibration(chance, outcome)[-1]
    assert (seventy.low, seventy.games, seventy.said, seventy.happened) == (0.7, 3, 0.75, 0.5)


def test_a_day_is_never_predicted_from_itself():
    games = weekly_league(1, "goals").select(slice(None, None, -1))
    ordered, cuts = in_order_of_play(games)
    assert len(cuts) > 5
    assert all(ordered.day[:cut].max() < ordered.day[cut:].min() for cut in cuts[:-1])


def test_nobody_predicts_coin_flips():
    games = weekly_league(2, "winners", teams=30, weeks=20)
    flips = np.random.default_rng(0).integers(2, size=len(games)).astype(float)
    found = scores(replace(games, outcome=flips, credit=flips), "federation", "rpi")
    assert min(score.log_loss for score in found.values()) > 0.685


def test_the_forecast_beats_the_tables_and_unsuitable_systems_are_left_out():
    found = scores(weekly_league(3, "points", teams=30, weeks=20), "krach", "rpi", "elo", "poll")
    assert next(iter(found)) == "forecast"
    assert set(found) == {"forecast", "krach", "rpi", "elo"}
    assert [name for name, score in found.items() if score.converted] == ["rpi"]


@pytest.mark.parametrize("count", [0, 1])
def test_nothing_comes_of_too_few_games(count):
    assert list(backtest(Games.of(2, [0] * count, [1] * count), [])) == []
