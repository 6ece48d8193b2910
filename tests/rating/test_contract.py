"""What every system promises, under each of its models."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.seasons import generate_league
from docs.generate_systems import PAGE, render
from rating.games import Games, StageCode
from rating.seasons import Seasons
from rating.system import Options, Unsuitable, ranks
from rating.systems import SYSTEMS, own_table, rate, rate_one_more, rate_seasons
from tests.rating.leagues import league

VARIANTS = [(name, model) for name, system in SYSTEMS.items() for model in (None, *system.models)]


def with_tournament(games):
    """A last game in the national tournament, so that no system lacks anything."""
    last = np.arange(len(games)) == len(games) - 1
    return replace(games, stage=np.where(last, StageCode.NCAA, StageCode.REGULAR))


def scored(results, **given):
    return with_tournament(league(results, **{"first_score": 70, "second_score": 60, **given}))


@pytest.fixture(params=VARIANTS, ids=lambda variant: "-".join(filter(None, variant)))
def variant(request):
    name, model = request.param
    return SYSTEMS[name], Options(model=model)


@pytest.fixture
def fit(variant):
    """Fits, and checks what must hold of any fit."""
    system, options = variant

    def checked(games):
        with np.errstate(divide="raise", invalid="raise", over="raise"):
            result = rate(system, games, options)
        assert np.isfinite(result.merit).all()
        assert {column.key for column in system.columns} <= set(result.columns)
        for values in (result.merit, result.rating, *result.columns.values()):
            assert values.shape == (games.teams,)
            assert not np.isinf(values).any()
        assert np.isfinite(list(result.figures.values())).all()
        if result.chance:
            one, other = games.first, games.second
            forth, back = (
                result.chance(one, other, games.site),
                result.chance(other, one, -games.site),
            )
            assert ((forth >= 0) & (forth <= 1)).all()
            assert forth + back == pytest.approx(np.ones(len(games)))
        return result

    return checked


def needs_stages(variant):
    """The poll needs both a regular season and a tournament."""
    return variant[0].name == "poll"


@pytest.mark.parametrize("teams", [0, 3])
def test_no_games(fit, variant, teams):
    if needs_stages(variant):
        with pytest.raises(Unsuitable):
            fit(Games.of(teams, [], []))
    else:
        assert (ranks(fit(Games.of(teams, [], [])).merit) == 1).all()


def test_one_game(fit, variant):
    games = scored("AB AB" if needs_stages(variant) else "AB")
    assert ranks(fit(games).merit).tolist() == [1, 2]


def test_a_tie_leaves_two_teams_level(fit):
    games = scored("AB CD", second_score=[70, 60])
    place = ranks(fit(games).merit)
    assert place[0] == place[1]


def test_unbeaten_and_winless(fit):
    place = ranks(fit(scored("BC CB BD CD AD AB AC")).merit)
    assert (place[0], place[3]) == (1, 4)


def test_equal_teams_share_a_rank(fit):
    place = ranks(fit(scored("AC BD CE DF EA FB AD BC AE BF GH")).merit)
    assert (place[0:6:2] == place[1:6:2]).all()
    assert place[0] != place[2]


def test_unlinked_groups_are_rated_and_named(fit, variant):
    result = fit(scored("AB CD"))
    assert result.merit[0] > result.merit[1]
    assert result.merit[2] > result.merit[3]
    is_estimate = variant[0].name != "points" and not needs_stages(variant)
    assert not is_estimate or any("not met" in note for note in result.notes)


def test_a_team_without_games(fit):
    result = fit(replace(scored("AB BC AC"), teams=4))
    assert result.merit[0] > result.merit[2]


@pytest.mark.parametrize(("teams", "count"), [(6, 9), (14, 200), (120, 150), (120, 1_500)])
def test_order_of_entry_and_of_names_is_irrelevant(fit, variant, teams, count):
    games = with_tournament(generate_league(teams, count, seed=teams, ties=0.1))
    if variant[0].name == "elo":
        games = replace(games, day=games.day[0] + np.arange(count))
    random = np.random.default_rng(0)
    renamed = random.permutation(teams)
    mixed = games.select(random.permutation(count))
    mixed = replace(mixed, first=renamed[mixed.first], second=renamed[mixed.second])
    before, after = fit(games), fit(mixed)
    np.testing.assert_allclose(after.rating[renamed], before.rating, rtol=1e-7, atol=1e-7)
    assert (ranks(after.merit)[renamed] == ranks(before.merit)).all()


def test_which_side_is_named_first_is_irrelevant(fit):
    games = with_tournament(generate_league(14, 120, ties=0.1))
    swapped = replace(
        games,
        first=games.second,
        second=games.first,
        first_score=games.second_score,
        second_score=games.first_score,
        outcome=1 - games.outcome,
        credit=1 - games.credit,
        site=-games.site,
    )
    np.testing.assert_allclose(fit(swapped).rating, fit(games).rating, rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("seed", range(4))
def test_lopsided_divisions(fit, seed):
    games = with_tournament(generate_league(12 + 40 * seed, 150 + 500 * seed, seed=seed, spread=6))
    lead = games.per_team(games.outcome - 0.5, 0.5 - games.outcome)
    uninvited = np.setdiff1d(np.arange(games.teams), [games.first[-1], games.second[-1]])
    assert np.corrcoef(ranks(fit(games).merit)[uninvited], lead[uninvited])[0, 1] < -0.6


def test_games_without_scores_are_rated_or_refused_by_name(fit):
    try:
        result = fit(with_tournament(league("AB BC AC")))
    except Unsuitable as refusal:
        assert "score" in str(refusal)
    else:
        assert ranks(result.merit).tolist() == [1, 2, 3]


def test_a_fit_can_cross_to_another_process(fit):
    result = fit(scored("AB BC CA AB"))
    assert (pickle.loads(pickle.dumps(result)).merit == result.merit).all()


def reversals(games, flip):
    """A season for each row of `flip`, in which those games went the other way."""
    outcome = np.where(flip, 1 - games.outcome, games.outcome)
    results = {
        "outcome": outcome,
        "credit": outcome,
        "first_score": np.where(flip, games.second_score, games.first_score),
        "second_score": np.where(flip, games.first_score, games.second_score),
    }
    return Seasons(games, results)


def assert_together_as_alone(variant, seasons):
    system, options = variant
    together = rate_seasons(system, seasons, options)
    alone = [ranks(rate(system, seasons[n], options).merit) for n in range(len(seasons))]
    assert ranks(together).tolist() == np.array(alone).tolist()


@pytest.mark.parametrize(("played", "count"), [(0, 25), (70, 5)])
def test_seasons_together_rank_as_each_does_alone(variant, played, count):
    games = with_tournament(generate_league(8, 20 + played, spread=0.5, ties=0.1))
    random, left = np.random.default_rng(1), np.arange(len(games)) >= played
    unscored, boxed = np.arange(len(games)) % 7 == 1, np.arange(len(games)) % 3 == 0
    games = replace(
        games,
        teams=9,
        first_score=np.where(unscored, np.nan, games.first_score),
        site=random.integers(-1, 2, len(games)).astype(float),
        box=np.where(boxed[:, None, None], [[62, 9, 11, 20], [58, 12, 13, 24]], np.nan),
    )
    flip = left & (random.random((count, len(games))) < 0.5)
    assert_together_as_alone(variant, reversals(games, flip))


def test_equal_teams_share_a_rank_in_seasons_together(variant):
    games = scored("AC BD CE DF EA FB AD BC AE BF GH", site=1)
    mirrored = np.random.default_rng(0).random((24, 6)).repeat(2, axis=1)[:, :-1] < 0.5
    place = ranks(rate_seasons(variant[0], reversals(games, mirrored), variant[1]))
    assert (place[:, 0:6:2] == place[:, 1:6:2]).all()


def test_seasons_may_differ_in_their_winners_alone(variant):
    games = with_tournament(generate_league(6, 30))
    credit = np.random.default_rng(0).integers(2, size=(3, 30)).astype(float)
    assert_together_as_alone(variant, Seasons(games, {"outcome": credit, "credit": credit}))


def test_the_last_stack_of_seasons_may_be_short(monkeypatch):
    monkeypatch.setattr("rating.seasons.STACK_TEAMS", 20)
    flip = np.random.default_rng(0).random((7, 12)) < 0.5
    assert_together_as_alone((SYSTEMS["krach"], Options()), reversals(generate_league(6, 12), flip))


def test_each_season_keeps_or_drops_the_npi_bonus_on_its_own():
    flip = np.random.default_rng(0).random((20, 15)) < np.linspace(0, 0.5, 20)[:, None]
    seasons = reversals(generate_league(3, 15, seed=1), flip)
    fits = [rate(SYSTEMS["npi"], seasons[n], Options()) for n in range(len(seasons))]
    assert {bool(fit.notes) for fit in fits} == {True, False}
    together = rate_seasons(SYSTEMS["npi"], seasons, Options())
    np.testing.assert_allclose(together, [fit.merit for fit in fits], atol=1e-7)


@pytest.mark.parametrize("name", [name for name in SYSTEMS if own_table(name).one_more])
@pytest.mark.parametrize(("teams", "count"), [(4, 9), (12, 30), (12, 200), (100, 1_000)])
def test_one_more_game_ends_at_the_ranks_of_a_fresh_fit(name, teams, count):
    system = own_table(name)
    for seed in range(4):
        games = generate_league(teams, count, seed=seed, ties=0.1).compact()[0]
        if seed == 3:  # The last to be entered was not the last to be played.
            games = games.select(np.roll(np.arange(count), count // 2))
        before = rate(system, games.select(slice(-1)), Options())
        quick, fresh = (
            rate_one_more(system, games, Options(), before),
            rate(system, games, Options()),
        )
        assert ranks(quick.merit).tolist() == ranks(fresh.merit).tolist()
        if name in ("elo", "skill"):
            assert quick.rating == pytest.approx(fresh.rating, abs=1e-6)


def test_newtons_method_ends_where_the_rounds_of_the_npi_do(monkeypatch):
    leagues = [generate_league(14, 14 + 2 * seed, seed=seed, ties=0.1) for seed in range(40)]
    quick = [rate(SYSTEMS["npi"], games, Options()) for games in leagues]
    monkeypatch.setattr("rating.systems.npi.NEWTON_STEPS", 0)
    for games, fit in zip(leagues, quick, strict=True):
        plain = rate(SYSTEMS["npi"], games, Options())
        assert fit.notes == plain.notes
        assert fit.merit == pytest.approx(plain.merit, abs=1e-7)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_entry_is_complete(system):
    keys = [column.key for column in system.columns]
    assert len(set(keys)) == len(keys)
    assert not set(keys) & {"rank", "team", "rating", "wins", "losses", "ties"}
    for column in (system.rating, *system.columns):
        assert len(column.heading) <= 7
        assert float(format(1.0, column.format).rstrip("%")) > 0
    assert all(hasattr(Options(), setting) for setting in system.settings)
    assert all((system.rewards, system.pick_when, system.formula, system.source))


def test_an_unknown_model_is_refused_with_the_choices():
    with pytest.raises(Unsuitable, match="winloss"):
        rate(SYSTEMS["margin"], league("AB"), Options(model="other"))


def test_too_many_teams_are_refused_with_the_limit():
    with pytest.raises(Unsuitable, match="1,000 teams"):
        rate(SYSTEMS["pairwise"], Games.of(1_001, [0], [1]), Options())


def test_the_page_matches_the_registry():
    assert PAGE.read_text(encoding="utf-8") == render(), "run: python -m docs.generate_systems"
