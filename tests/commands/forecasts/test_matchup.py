import pytest

from tests.commands.forecasts.conftest import HEADER, SEASON

CHANCES = ("p_first", "p_tie", "p_second", "margin")


async def chances(chat, text):
    data = await chat.data(f"/matchup {text}")
    return [data[key] for key in CHANCES]


async def test_either_order_gives_the_same_chances_which_sum_to_one(league):
    data = await league.data("/matchup Otters vs Badgers")
    win, tie, loss, margin = (data[key] for key in CHANCES)
    assert (data["first"], data["second"]) == ("Otters", "Badgers")
    assert win > 0.6 > loss and tie > 0 and margin > 1
    assert win + tie + loss == pytest.approx(1)
    assert await chances(league, "Badgers vs Otters") == pytest.approx([loss, tie, win, -margin])


async def test_at_means_the_second_side_is_at_home(league):
    away, neutral = [await chances(league, f"Otters {word} Foxes") for word in ("@", "vs")]
    host = await chances(league, "Foxes @ Otters")
    assert away[0] < neutral[0] < host[2]


async def test_equal_teams_get_equal_chances(chat):
    await chat.ok("/result Otters 3, Foxes 1", "/result Herons 3, Foxes 1")
    win, _, loss, margin = await chances(chat, "Otters vs Herons")
    assert (win, margin) == pytest.approx((loss, 0), abs=1e-9)


async def test_no_game_after_asof_changes_a_forecast(chat):
    await chat.ok("/import confirm:yes", file=HEADER + SEASON.replace("2026-", "2025-"))
    await chat.ok("/league season Next")
    await chat.ok("/import confirm:yes", file=HEADER + SEASON[: SEASON.index("2026-02-22")])
    asked = [f"Otters @ Foxes asof:{day}" for day in ("2026-01-01", "2026-02-08", "2026-02-15")]
    before = [await chances(chat, text) for text in asked]
    later = "".join(f"2026-02-16,Foxes,{rival},90,0\n" for rival in ("Otters", "Moles", "Wrens"))
    await chat.ok("/import confirm:yes", file=HEADER + later)
    for text, was in zip(asked, before, strict=True):
        assert await chances(chat, text) == pytest.approx(was, abs=1e-12)
    assert (await chances(chat, "Otters @ Foxes asof:2026-02-16"))[0] < before[-1][0] - 0.01


async def test_last_season_counts_until_there_are_games_but_not_before_it_was_played(league):
    await league.ok("/league season Next")
    assert (await chances(league, "Otters vs Badgers"))[0] > 0.55
    win, _, loss, _ = await chances(league, "Otters vs Badgers asof:2026-01-01")
    assert win == pytest.approx(loss)


async def test_the_best_against_the_worst_is_never_certain(chat):
    games = "".join(f"2026-01-{day:02},Otters,Moles,{12 + day % 2},0\n" for day in range(1, 31))
    await chat.ok("/import confirm:yes", file=HEADER + games)
    text = (await chat.ok("/matchup Otters vs Moles")).text()
    assert "Otters >99%, Moles <1%" in text
    assert "100%" not in text


async def test_the_stakes_are_the_ranks_that_those_results_would_give(league):
    stakes = (await league.data("/matchup Foxes vs Herons"))["stakes"]
    for result, mine, theirs in (
        ("beat", "after_win", "after_loss"),
        ("lost to", "after_loss", "after_win"),
    ):
        rows = (await league.data(f"/whatif Foxes {result} Herons"))["rows"]
        rank = {row["team"]: row["rank"] for row in rows}
        assert (stakes["first"][mine], stakes["second"][theirs]) == (rank["Foxes"], rank["Herons"])
    assert stakes["first"]["after_win"] < stakes["first"]["rank"]


async def test_it_tells_of_past_meetings_and_leads_to_the_reason_for_the_order(league):
    reply = await league.ok("/matchup Foxes vs Otters")
    assert "Head to head: 2-0 to Otters." in reply.text()
    assert "Against 2 common opponents: Foxes 3-1, Otters 2-1." in reply.text()
    assert (await league.press(reply, "Why this order?")).title == "Otters above Foxes"


async def test_a_ladder_without_scores_hears_nothing_of_margins_ties_or_sites(chat):
    await chat.ok("/result @ana beat @ben")
    reply = await chat.ok("/matchup @ana vs @ben")
    assert reply.data["margin"] is None
    assert 0.5 < reply.data["p_first"] < 0.7
    assert not any(word in reply.text() for word in ("margin", "tie", "site", "home"))


async def test_teams_that_no_game_links_are_said_to_be_a_guess(chat):
    games = [
        f"{a} {n}, {b} 0" for a, b in (("Otters", "Foxes"), ("Moles", "Wrens")) for n in (1, 2, 3)
    ]
    await chat.ok(*(f"/result {game}" for game in games))
    assert "No chain of games links" in (await chat.ok("/matchup Otters vs Moles")).text()


async def test_teams_of_two_divisions_are_forecast_from_both(chat):
    await chat.ok("/result Otters 9, Foxes 0 division:12U", "/result Moles 9, Wrens 0 division:14U")
    reply = await chat.ok("/matchup Otters vs Wrens")
    assert reply.title == "Otters (12U) vs Wrens (14U)"
    assert reply.data["p_first"] > 0.55


@pytest.mark.parametrize(
    "text", ["Otters", "Otters vs Otters", "Otters vs Zebras", "Otters vs Foxes; Herons vs Foxes"]
)
async def test_anything_but_two_known_teams_gets_no_forecast(league, text):
    assert (await league.say(f"/matchup {text}")).status != "ok"


async def test_the_projected_score_is_shown_and_agrees_with_the_margin(league):
    reply = await league.ok("/matchup Otters vs Badgers")
    first, second = reply.data["first_expected"], reply.data["second_expected"]
    assert first - second == pytest.approx(reply.data["margin"])
    assert f"Projected score: Otters {first:.1f}, Badgers {second:.1f}" in reply.text()


async def test_a_league_without_scores_has_no_projected_score(chat):
    await chat.ok("/result Otters beat Foxes")
    reply = await chat.ok("/matchup Otters vs Foxes")
    assert (reply.data["first_expected"], reply.data["second_expected"]) == (None, None)
    assert "Projected" not in reply.text()


async def test_every_earlier_season_is_remembered_and_a_change_to_one_is_seen(league):
    await league.ok("/league season Second", "/result Herons 3, Foxes 2", "/league season Third")
    await league.ok("/result Herons 2, Foxes 3")
    before = await chances(league, "Otters vs Badgers")
    assert before[0] > before[2] + 0.1
    await league.ok("/void 1")
    assert await chances(league, "Otters vs Badgers") != before


async def test_the_games_of_a_set_count(chat):
    await chat.ok("/result Ana beat Cy 6-0 6-1", "/result Ben beat Cy 7-6 7-5")
    win, _, loss, _ = await chances(chat, "Ana vs Ben")
    assert win > loss + 0.05


@pytest.mark.parametrize("system", ["skill", "elo", "krach", "npi", "net", "rpi"])
@pytest.mark.parametrize("rule", ["min_games:6", "idle_days:3"])
async def test_stakes_are_those_of_a_table_made_anew(league, monkeypatch, system, rule):
    await league.ok("/result Moles beat Foxes by forfeit", f"/league set system:{system} {rule}")
    games = ["Otters @ Badgers", "Herons vs Foxes asof:2026-02-23", "Otters & Foxes vs Herons"]

    async def replies():
        return [(await league.ok(f"/matchup {game}")).text() for game in games]

    quick = await replies()
    monkeypatch.setattr("bot.leagues.forecasts.prospects._only_adds_to", lambda *_: False)
    await league.ok("/league set min_games:2", "/undo")  # Nothing stays cached.
    assert await replies() == quick
    assert "with a win" in "".join(quick) or "win or lose" in "".join(quick)
