from tests.commands.forecasts.conftest import HEADER


async def test_the_games_that_lift_and_sink_a_team_are_worth_what_voiding_them_shows(league):
    data = await league.data("/why Herons")
    best, worst = data["lifts"][0], data["sinks"][0]
    assert (best["id"], worst["rating_change"] < 0) == (7, True)
    await league.ok("/void 7")
    row = next(row for row in await league.rows() if row["team"] == "Herons")
    assert abs(data["rating"] - row["rating"] - best["rating_change"]) < 1e-6
    assert row["rank"] == best["rank_without"]


async def test_a_team_that_moved_without_playing_is_told_why(league):
    await league.ok("/league set system:federation")
    text = (await league.ok("/why Otters")).text()
    assert "Without playing since Mar 1: rating" in text
    assert "Past opponent" in text
    assert "Without playing" not in (await league.ok("/why Foxes")).text()


async def test_reversing_the_named_result_flips_the_order(league):
    data = await league.data("/why Foxes vs Herons")
    assert [row["team"] for row in data["rows"]] == ["Herons", "Foxes"]
    assert data["flips"][0]["id"] == 6
    await league.ok("/edit 6 Foxes 3, Herons 2")
    order = [row["team"] for row in await league.rows()]
    assert order.index("Foxes") < order.index("Herons")


async def test_a_wide_gap_has_no_such_result(league):
    text = (await league.ok("/why Badgers vs Otters")).text()
    assert "No single result would put Badgers ahead" in text
    assert "Otters: better results" in text


async def test_the_pairwise_shows_its_comparison(league):
    text = (await league.ok("/why Otters vs Herons system:pairwise")).text(width=60)
    assert "The comparison goes to Otters" in text
    assert "Common opponents" in text


async def test_a_provisional_team_is_below_because_it_is_provisional(league):
    await league.ok("/result Cameo 9, Otters 0")
    reply = await league.ok("/why Cameo vs Badgers")
    assert reply.title == "Badgers above Cameo"
    assert "It takes 3 games to be ranked." in reply.text()


async def test_a_name_with_a_joining_word_in_it_is_one_team(chat):
    await chat.ok("/import confirm:yes", file=HEADER + "2026-03-01,Rage at Dawn,Otters,2,1\n")
    assert (await chat.data("/why Rage at Dawn"))["team"] == "Rage at Dawn"


async def test_a_team_without_a_game_has_no_rank_to_explain(league):
    await league.ok("/teams add Moles")
    assert "no rated game" in await league.refused("/why Moles")


async def test_a_rank_is_placed_against_the_nearest_line(league):
    await league.ok('/league set lines:"Bye 1, Playoffs 3"')
    assert "Inside Bye (top 1)." in (await league.ok("/why Otters")).text()
    assert "1 place outside Playoffs (top 3)." in (await league.ok("/why Badgers")).text()


async def test_a_system_that_leaves_games_out_says_so_and_shows_no_empty_figure(chat):
    await chat.ok("/result Ana beat Ben; Ben beat Cy", "/result Ben & Cy beat Ana & Dee")
    for asked in ("Ana", "Ana vs Ben"):
        text = (await chat.ok(f"/why {asked} system:krach")).text()
        assert "1 game is left out" in text
        assert "SOS" not in text


async def test_games_that_a_system_leaves_out_are_not_in_its_head_to_head(chat):
    await chat.ok("/result Ana beat Ben", "/result Ben beat Cy", "/result Ben & Cy beat Ana & Dee")
    met = (await chat.data("/why Ana vs Ben system:rpi"))["head_to_head"]
    assert met["wins"] + met["losses"] == 1
