import asyncio

import pytest
import sqlalchemy as sa

from storage import leagues, schema
from storage.copying import copy
from storage.opening import database_at
from tests.conversation import data_of, labels

pytestmark = pytest.mark.usefixtures("league")

SCHEDULE = "date,time,home,away,home_score,away_score\n2026-03-10,19:00,Otters,Voles,,\n"


@pytest.fixture
async def tonight(chat, league):
    """Game 31, at 23:00 UTC."""
    await chat.ok("/fixture Voles @ Otters today 7pm")


async def pick(chat, team, options=""):
    return await chat.press(await chat.ok(f"/picks {options}"), team)


async def table(chat, options=""):
    data = await chat.data(f"/picks table {options}")
    rows = {row["name"]: (row["right"], row["wrong"]) for row in data["rows"]}
    return rows | ({"Rankbot": tuple(data["rankbot"].values())} if rows else {})


async def stored(chat):
    return await chat.services.database.rows(sa.select(schema.picks))


async def test_a_pick_is_private_and_can_be_changed_until_the_start(chat, tonight, at):
    pat = chat.by("pat")
    card = await pick(pat, "Otters")
    assert card.private and card.replaces and labels(card)[:2] == ["Voles", "✓ Otters"]
    for show in ("", "table", "everyone"):
        seen = await chat.ok(f"/picks {show}")
        assert "pat" not in f"{seen.text()} {data_of(seen)}" and "✓" not in seen.text()
    at("03-09 22:59:59")
    card = await pat.press(card, "Voles")
    assert "You have picked 1 of 1 game." in card.text()
    at("03-09 23:00:00")
    assert (await pat.press(card, "Otters")).body[0].startswith("Too late")
    assert "Voles: pat\nOtters: Rankbot" in (await chat.ok("/picks everyone")).text()


async def test_a_game_with_no_time_locks_as_its_day_begins(chat, at):
    await chat.ok("/fixture Voles @ Otters tomorrow; Foxes @ Lynx today; Herons @ Badgers")
    card = await chat.ok("/picks")
    assert labels(card) == ["Voles", "Otters", "Pick'em table"] and "no time" in card.text()
    at("03-10 03:59")
    card = await chat.press(card, "Voles")
    at("03-10 04:00")
    assert "Too late" in (await chat.press(card, "Otters")).text()


async def test_a_result_typed_early_locks_its_game(chat, tonight):
    card = await pick(chat, "Otters")
    await chat.ok("/result Voles 60, Otters 50")
    assert "Too late" in (await chat.press(card, "Voles")).text()
    assert await table(chat) == {"ana": (0, 1), "Rankbot": (0, 1)}


async def test_a_result_that_arrives_during_a_pick_locks_it_too(chat, tonight, monkeypatch):
    from storage import picks

    card, save = await chat.ok("/picks"), picks.save

    async def overtaken(*arguments):
        await chat.ok("/result Voles 60, Otters 50")
        await save(*arguments)

    monkeypatch.setattr(picks, "save", overtaken)
    assert "Too late" in (await chat.press(card, "Voles")).text()
    assert await stored(chat) == []


async def test_a_correction_rescores_whichever_way_round_it_is_typed(chat, tonight, at):
    await pick(chat.by("pat"), "Voles")
    await pick(chat.by("lee"), "Otters")
    at("03-10 02:00")
    await chat.ok("/result Otters 60, Voles 50")
    assert await table(chat) == {"lee": (1, 0), "pat": (0, 1), "Rankbot": (1, 0)}
    await chat.ok("/edit 31 Voles 61, Otters 60")
    assert (await chat.ok("/picks table")).body[0].text().splitlines() == [
        "# Name    W-L ±Bot",
        "1 pat     1-0   +1",
        "2 lee     0-1    0",
        "  Rankbot 0-1",
    ]
    await chat.ok("/undo")
    assert (await table(chat))["lee"] == (1, 0)
    await chat.ok("/edit 31 Foxes 61, Otters 60")
    assert await table(chat) == {}


async def test_rankbot_keeps_the_pick_that_it_made_before_the_game(chat, tonight, at):
    await pick(chat, "Voles")
    at("03-10 02:00")
    await chat.ok("/result Voles 99, Otters 9")
    late_news = [f"2026-03-0{day} Voles 9{day}, Otters 9" for day in range(1, 6)]
    await chat.ok("/result " + "; ".join(late_news))
    assert (await chat.data("/matchup Voles vs Otters asof:2026-03-08"))["p_first"] > 0.5
    assert await table(chat) == {"ana": (1, 0), "Rankbot": (0, 1)}


@pytest.mark.parametrize(("day", "counts"), [("03-11", True), ("03-16", False)])
async def test_a_postponed_game_counts_only_if_played_within_the_week(
    chat, tonight, at, day, counts
):
    card = await pick(chat, "Voles")
    await chat.ok("/edit 31 postponed")
    assert "has changed" in (await chat.press(card, "Otters")).text()
    at("03-10 12:00")
    assert (await chat.data("/picks everyone"))["games"] == []
    await chat.ok(f"/edit 31 date:2026-{day}")
    assert ("✓ Voles" in labels(await chat.ok("/picks"))) is counts
    at(f"{day} 23:30")
    await chat.ok("/result Voles 60, Otters 50")
    assert bool(await table(chat)) is counts


async def test_a_pick_made_after_the_true_start_does_not_count(chat, tonight, at):
    await pick(chat.by("pat"), "Voles")
    at("03-09 22:00")
    await pick(chat.by("lee"), "Voles")
    await chat.ok("/edit 31 time:5pm", "/result Voles 60, Otters 50")
    assert set(await table(chat)) == {"pat", "Rankbot"}


async def test_a_new_time_zone_takes_no_old_pick_away(chat, tonight, at):
    at("03-09 22:00")
    await pick(chat, "Voles")
    await chat.ok("/result Voles 60, Otters 50", "/league set timezone:UTC")
    assert (await table(chat))["ana"] == (1, 0)


@pytest.mark.parametrize("result", ["Voles 50, Otters 50", "Voles beat Otters by forfeit"])
async def test_a_forfeit_or_a_tie_that_could_not_be_picked_counts_for_nobody(chat, tonight, result):
    await pick(chat, "Voles")
    await chat.ok(f"/result {result}")
    assert await table(chat) == {}


async def test_soccer_can_pick_a_draw_with_the_home_side_first(chat, tonight):
    await chat.ok("/league set sport:soccer")
    assert labels(await pick(chat, "Draw"))[:3] == ["Otters", "✓ Draw", "Voles"]
    await chat.ok("/result Voles 1, Otters 1")
    assert (await table(chat))["ana"] == (1, 0)


async def test_a_pick_outlives_an_import_that_is_undone_and_made_again(chat, at):
    await chat.ok("/import confirm:yes", file=SCHEDULE)
    await pick(chat, "Voles")
    await chat.ok("/undo")
    await chat.ok("/import confirm:yes", file=SCHEDULE)
    await pick(chat.by("pat"), "Otters")
    await chat.press(await chat.ok("/picks"), "✓ Voles")
    at("03-11 12:00")
    await chat.ok("/import confirm:yes", file=SCHEDULE.replace(",,", ",50,60"))
    assert await table(chat) == {"ana": (1, 0), "pat": (0, 1), "Rankbot": (0, 1)}


async def test_a_pick_follows_its_team_through_a_merge(chat):
    await chat.ok("/teams add Mice", "/fixture Mice @ Otters today 7pm")
    card = await pick(chat, "Mice")
    await chat.ok("/teams merge Mice into Voles")
    assert "✓ Voles" in labels(await chat.by("pat").press(card, "✓ Mice"))
    await chat.ok("/result Voles 60, Otters 50")
    assert await table(chat) == {"ana": (1, 0), "pat": (1, 0), "Rankbot": (0, 1)}


async def test_a_dropped_half_of_a_double_header_does_not_pass_its_picks_on(chat, tonight):
    await pick(chat, "Voles")
    await chat.ok("/fixture Voles @ Otters tomorrow 9pm", "/edit 32 date:today", "/void 31")
    assert "✓ Voles" not in labels(await chat.ok("/picks"))


async def test_a_pick_is_no_change_to_the_league(chat, tonight):
    async def season():
        league, _ = await leagues.seen_from(chat.services.database, "terminal:club", "general")
        return await chat.services.season_cache.season(league)

    card = await chat.ok("/picks")
    before = await season()
    computed = len(before.memo)
    await chat.press(card, "Voles")
    assert await season() is before and len(before.memo) == computed > 0
    assert "Added fixture" in (await chat.ok("/undo")).text()


async def test_a_long_days_best_games_are_paged_within_five_rows_and_a_press_keeps_its_page(chat):
    rows = "".join(f"2026-03-14,19:00,Home {n},Away {n},,\n" for n in range(150))
    await chat.ok("/import confirm:yes", file=SCHEDULE + rows)
    card = await chat.press(await chat.press(await chat.ok("/picks"), "Later games"), "Next")
    card = await chat.press(card, labels(card)[2])
    assert "Page 2 of 5" in card.notes and labels(card)[2].startswith("✓")
    assert sum(button.starts_row for button in card.buttons) == 5
    assert len(card.buttons) == 12 and "1 of 20 games. They are the best of 150." in card.text()
    assert len((await chat.data("/picks day:week"))["games"]) == 151


async def test_any_other_game_can_be_picked_and_then_stays_on_the_card(chat):
    rows = "".join(f"2026-03-14,19:00,Home {n},Away {n},,\n" for n in range(21))
    await chat.ok("/import confirm:yes", file=SCHEDULE + rows)
    card = await chat.press(await chat.ok("/picks saturday"), "All 21")
    while "Next" in labels(card):
        card = await chat.press(card, "Next")
    assert "Page 6 of 6" in (await chat.press(card, labels(card)[0])).notes
    assert "picked 1 of 21 games" in (await chat.ok("/picks saturday")).text()


async def test_picks_at_once_are_each_stored_once(chat, tonight):
    card = await chat.ok("/picks")
    fans = [chat.by(f"fan{n}") for n in range(30)]
    await asyncio.gather(*(fan.press(card, team) for fan in fans for team in ("Voles", "Otters")))
    assert sorted(row.member for row in await stored(chat)) == sorted(f"fan{n}" for n in range(30))


async def test_each_season_and_each_week_has_its_own_table(chat, tonight, at):
    await pick(chat, "Voles")
    await chat.ok("/result Voles 60, Otters 50")
    assert await table(chat, "day:week")
    at("03-17 12:00")
    assert not await table(chat, "day:week") and await table(chat, "day:2026-03-09")
    await chat.ok("/league season Next")
    assert not await table(chat) and await table(chat, 'season:"Season 1"')


async def test_picks_are_copied_restored_and_erased_with_their_league(chat, tonight):
    await pick(chat, "Voles")
    async with database_at("copy.db") as target:
        copy(chat.services.database, target)
        assert await target.rows(sa.select(schema.picks)) == await stored(chat) != []
    await chat.press(await chat.asked("/league delete"), "Delete")
    assert "✓ Voles" in labels(await chat.ok("/league restore", "/picks"))
    await chat.press(await chat.asked("/league delete"), "Delete")
    await chat.press(await chat.asked("/league erase"), "Erase")
    assert await stored(chat) == []
