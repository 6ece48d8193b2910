"""The systems that read scores, and Elo."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.seasons import generate_league
from rating.games import UNDATED
from rating.solver.losses import ChanceSquares, Logistic
from rating.system import Unsuitable, ranks
from rating.systems.margin import PENALTY
from tests.rating.leagues import league, table


@pytest.mark.parametrize(
    ("loss", "cost"),
    [
        (ChanceSquares, lambda chance, target: (chance - target) ** 2 / 2),
        (Logistic, lambda p, target: -target * np.log(p) - (1 - target) * np.log(1 - p)),
    ],
)
def test_derivatives(loss, cost):
    edge, target, step = np.linspace(-5, 5, 41), np.linspace(1, 0, 41), 1e-4
    below, at, above = (cost(expit(edge + shift), target) for shift in (-step, 0, step))
    slope, curvature = loss(target).derivatives(edge)
    np.testing.assert_allclose(slope, (above - below) / (2 * step), atol=1e-7)
    np.testing.assert_allclose(curvature, (above - 2 * at + below) / step**2, atol=1e-5)


@pytest.mark.parametrize("model", [None, "winloss"])
@pytest.mark.parametrize("spread", [1, 4])
@pytest.mark.parametrize(
    ("teams", "count"), [(4, 3), (12, 30), (20, 300), (120, 900), (470, 4_000)]
)
def test_margin_agrees_with_a_general_optimiser(model, spread, teams, count):
    games = generate_league(teams, count, spread=spread).compact()[0]
    target = games.outcome if model else expit((games.margin - 3.5 * games.site) / 7)

    def cost(strength):
        chance = expit(strength[games.first] - strength[games.second])
        slope = 2 * (chance - target) * chance * (1 - chance)
        value = np.sum((chance - target) ** 2) + PENALTY * strength @ strength
        return value, games.per_team(slope, -slope) + 2 * PENALTY * strength

    limits = {"ftol": 0, "gtol": 1e-9}
    best = minimize(cost, np.zeros(games.teams), jac=True, method="L-BFGS-B", options=limits)
    rating = table("margin", games, model=model, basketball=True).rating
    np.testing.assert_allclose(np.log(rating), best.x, atol=1e-4)


@pytest.mark.parametrize("name", ["margin", "power"])
@pytest.mark.parametrize("basketball", [False, True])
@pytest.mark.parametrize(("teams", "count"), [(2, 1), (3, 4), (5, 8), (8, 40)])
def test_a_bigger_win_never_lowers_the_winner(name, basketball, teams, count):
    games = generate_league(teams, count, seed=count).compact()[0]
    before = table(name, games, basketball=basketball).rating
    for game in range(count):
        won = games.outcome[game]
        extra = 25 * (np.arange(count) == game)
        bigger = replace(
            games,
            first_score=games.first_score + extra * won,
            second_score=games.second_score + extra * (1 - won),
        )
        winner = (games.first if won else games.second)[game]
        assert table(name, bigger, basketball=basketball).rating[winner] >= before[winner] - 1e-9


def test_margin_learns_the_unit_of_scoring():
    games = generate_league(20, 600)
    tenfold = replace(
        games, first_score=10 * games.first_score, second_score=10 * games.second_score
    )
    assert table("margin", tenfold).rating == pytest.approx(table("margin", games).rating, rel=0.05)


def test_power_is_mean_margin_plus_mean_opponent():
    fit = table("power", generate_league(30, 200))
    assert fit.rating == pytest.approx(fit.columns["mean_margin"] + fit.columns["sos"])
    assert fit.rating.mean() == pytest.approx(100)
    two_pairs = league("AB CD", first_score=[5, 9], second_score=1)
    assert table("power", two_pairs).rating == pytest.approx([102, 98, 104, 96])


@pytest.mark.parametrize("name", ["margin", "power"])
def test_games_without_a_score_are_left_out(name):
    fit = table(name, league("AB CA", first_score=[3, np.nan], second_score=[1, np.nan]))
    assert ranks(fit.merit).tolist() == [1, 2, 3]
    assert np.isnan(fit.rating[2])
    assert fit.notes == ("1 game has no score and is left out.",)
    with pytest.raises(Unsuitable, match="needs scores"):
        table(name, league("AB"))


def test_elo_by_hand():
    assert table("elo", league("AB")).rating.tolist() == [1516, 1484]
    assert table("elo", league("AB"), elo_k=10).rating.tolist() == [1505, 1495]
    expected = 1 / (1 + 10 ** (-32 / 400))
    assert table("elo", league("AB BA")).rating[0] == pytest.approx(1516 - 32 * expected)
    chance = table("elo", league("AB")).chance(np.array([0]), np.array([1]), np.array([1.0]))
    assert chance == pytest.approx([expected])


def test_elo_goes_by_date_and_undated_games_keep_their_place():
    entered = league("AB BC CA BA", day=[9, UNDATED, 3, 9])
    assert (table("elo", entered).rating == table("elo", league("CA AB BC BA")).rating).all()
