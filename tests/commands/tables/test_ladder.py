"""What a ladder's players see: changes, idling, other tables, cards and forecasts."""

import datetime as dt
import random

import pytest

from bot.leagues.forecasts.matchup import forecast_field, forecast_matchup
from bot.leagues.tables.moves import rank_moves
from bot.views.forecasts.finishers import finishers_view
from bot.views.forecasts.matchup import matchup_view
from bot.views.moves import move_lines
from tests.conversation import NOON, data_of
from tests.lineups import season_of, store

DOUBLES = [
    *[("Ana+Ben=10 > Cy+Dee=4", days) for days in (9, 8, 7)],
    *[("Dee+Ben=10 > Ana+Cy=8", days) for days in (6, 5)],
    ("Ana > Ben > Cy > Dee", 4),
    ("Dee=11 > Ana=9", 3),
]


@pytest.fixture
async def ladder(chat):
    await chat.ok("/league new Office preset:ladder")
    return chat


async def moves_of(chat, game):
    before, after = await season_of(chat), await store(chat, game)
    teams = after.teams_in(after.games[after.league.last_game])
    return move_lines(await rank_moves(before, after, teams))


async def ranks(chat, options=""):
    return {row["team"]: row["rank"] for row in await chat.rows(options)}


async def test_a_first_result_starts_a_skill_league_and_shows_each_change(chat):
    text = (await chat.ok("/result Ana beat Ben 11-7")).text()
    assert "1514, +14" in text
    assert "1486, -14" in text
    assert (await chat.data("/table"))["system"] == "skill"
    assert (await chat.data("/leaderboard system:elo"))["system"] == "elo"


async def test_each_player_of_a_big_game_has_a_change(ladder):
    lines = await moves_of(ladder, "A+B+C+D+E > F+G+H+J+K")
    assert [line[-2:] for line in lines] == ["+3"] * 5 + ["-3"] * 5
    (paragraph,) = await moves_of(ladder, " > ".join(f"P{n}" for n in range(40)))
    assert paragraph.count(" · ") == 39


async def test_a_streak_and_its_end_in_an_upset(ladder):
    await store(ladder, *[("Ana > Ben", 1)] * 5)
    assert (await moves_of(ladder, "Ana > Ben"))[2:] == ["6 wins in a row for Ana."]
    upset, ended = (await moves_of(ladder, "Ben > Ana"))[2:]
    assert upset.startswith("An upset")
    assert ended == "A run of 6 wins ends for Ana."


async def test_a_win_after_a_long_pause_does_not_lower_a_rating(ladder, clock):
    await store(ladder, *["Ana > Ben"] * 12)
    fresh = (await ladder.rows())[0]["rating"]
    clock.advance(days=700)
    faded = (await ladder.rows())[0]["rating"]
    await ladder.ok("/result Ana beat Ben")
    assert faded < (await ladder.rows())[0]["rating"] < fresh


async def test_someone_who_stopped_playing_waits_below_the_table(chat):
    await chat.ok("/league new Office")
    await store(chat, *[("Ana > Ben", 41)] * 3, *[("Ben > Cy", 10)] * 3)
    assert list((await ranks(chat)).items()) == [("Ben", 1), ("Cy", 2), ("Ana", None)]
    assert "- Idle ↓" in (await chat.ok("/rankings")).text()
    assert "Idle since Jan 27" in (await chat.ok("/team Ana")).text()
    for rule in ("idle_days:31", "idle_days:off", "idle_days:auto system:federation"):
        await chat.ok(f"/league set {rule}")
        assert (await ranks(chat))["Ana"] == 1


async def test_singles_and_doubles_together_or_apart(ladder):
    await store(ladder, *DOUBLES)
    singles = data_of(await ladder.press(await ladder.ok("/rankings"), "Singles"))["rows"]
    for rows, games in (
        (singles, 2),
        (await ladder.rows("games:doubles"), 5),
        (await ladder.rows(), 7),
    ):
        assert [row["wins"] + row["losses"] for row in rows if row["team"] == "Ana"] == [games]


async def test_tables_for_a_month_and_for_all_time(ladder):
    await store(ladder, *[("Ana > Ben", 20)] * 4)
    await ladder.ok("/league season Spring")
    await store(ladder, *[("Ben > Ana", 1)] * 3)
    assert await ranks(ladder) == await ranks(ladder, "month:march") == {"Ben": 1, "Ana": 2}
    assert await ranks(ladder, "season:all") == {"Ana": 1, "Ben": 2}
    assert (await ladder.rows("season:all month:last"))[0]["losses"] == 0
    assert "No games in January 2026" in (await ladder.ok("/rankings month:2026-01")).text()
    assert "2026-03" in await ladder.refused("/rankings month:soon")


async def test_a_card_has_partner_rival_streaks_and_peak(ladder):
    await store(ladder, *DOUBLES)
    card = await ladder.data("/team Ana")
    assert card["best_partner"] == {"team": "Ben", "wins": 3, "losses": 0, "ties": 0}
    assert card["toughest_rival"] == {"team": "Ben", "wins": 1, "losses": 2, "ties": 0}
    assert (card["streak"], card["best_streak"]) == ({"outcome": "L", "games": 1}, 3)
    days = [NOON.date() - dt.timedelta(days) for days in range(3, 10)]
    then = [(await ladder.data(f"/team Ana asof:{day}"))["rating"] for day in days]
    assert card["peak"]["rating"] == pytest.approx(max(then), abs=0.01)


async def test_line_ups_and_fields_are_forecast_with_a_newcomer(ladder):
    await store(ladder, *DOUBLES)
    await ladder.ok("/teams add Eve")
    season, cache, today = await season_of(ladder), ladder.services.season_cache, NOON.date()
    ana, ben, cy, dee, eve = map(season.team, range(1, 6))
    pairs = await forecast_matchup(season, cache, [(ana, ben), (cy, dee)], today)
    view = matchup_view(pairs, today)
    assert (view.title, view.data["head_to_head"]["wins"]) == ("Ana & Ben vs Cy & Dee", 3)
    assert view.data["p_first"] > view.data["p_second"]
    assert pairs.first.swing.with_win > 0 > pairs.first.swing.with_loss
    assert (await view.picture.card()).comparison
    view = finishers_view(await forecast_field(season, cache, [(cy,), (ben,), (eve,)]), today)
    assert sum(row["p_first"] for row in view.data["rows"]) == pytest.approx(1)
    assert view.data["ahead"][1][0] == pytest.approx(1 - view.data["ahead"][0][1])
    assert view.data["ahead"][1][0] > 0.5
    assert "0 rated games for Eve" in view.text()


@pytest.mark.parametrize("system", ["skill", "federation"])
async def test_every_look_up_works_on_games_of_mixed_shapes(ladder, system):
    rng, names = random.Random(3), ["Ana", "Ben", "Cy", "Dee", "Eve"]
    shapes = ["{}+{} > {}+{}", "{} > {} ~ {} > {}", "{} > {}", "{}+{} > {}"]
    games = [(shapes[n % 4].format(*rng.sample(names, 4)), 16 - n) for n in range(16)]
    await store(
        ladder, *games, "Ana", "> Ana ~ Ben", ("Ana+Ben | Cy+Dee", -1), ("Ana | Cy | Eve", -2)
    )
    await ladder.ok(f"/league set system:{system}")
    assert (await ladder.data("/why Ana"))["team"] == "Ana"
    assert len((await ladder.data("/why Ana vs Ben"))["rows"]) == 2
    assert sum(row["p_first"] for row in (await ladder.data("/odds Ana"))["rows"]) == pytest.approx(
        1
    )
    assert (await ladder.data("/backtest"))["games"] > 10
    assert "games played" in (await ladder.ok("/league digest")).text()
    assert "Ana" in (await ladder.ok("/league board")).text()
