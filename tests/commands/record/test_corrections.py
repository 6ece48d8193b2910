import pytest

from bot.chat.reply import Status
from tests.conversation import data_of, expect, labels


@pytest.fixture
async def chat(chat):
    await chat.ok("/result Otters 3, Foxes 1; Foxes 2, Badgers 0; Badgers 4, Otters 3 OT")
    return chat


@pytest.mark.parametrize("correction", ["/void 4", "/undo"])
async def test_a_game_taken_back_leaves_no_trace_in_table_or_roster(chat, correction):
    before = await chat.rows(), await chat.data("/teams list")
    await chat.ok("/result Otters 4-2 Herons", correction)
    assert (await chat.rows(), await chat.data("/teams list")) == before
    assert "New team: HERONS." in (await chat.ok("/result Otters 4-2 HERONS")).notes


async def test_undo_takes_back_only_the_senders_change(chat):
    await chat.by("cy").ok("/result Otters 4, Herons 2")
    await chat.by("ben").ok("/result Foxes 5, Herons 0")
    await chat.by("cy").ok("/undo")
    assert [game["id"] for game in await chat.games()] == [1, 2, 3, 5]
    assert "no change to undo" in await chat.by("cy").refused("/undo")


async def test_the_undo_button_works_once_and_for_its_author_or_a_scorer(chat):
    ben = chat.by("ben")
    reply = await ben.ok("/result Otters 4, Herons 2")
    await ben.ok("/result Otters 1, Herons 0")
    expect(await chat.by("cy").press(reply, "Undo"), Status.ERROR)
    expect(await chat.press(reply, "Undo"), Status.OK)
    assert "undone already" in (await ben.press(reply, "Undo")).text()
    assert [game["id"] for game in await chat.games()] == [1, 2, 3, 5]


async def test_an_old_game_is_edited_as_if_entered_right(chat, clock):
    fresh = chat.where(workspace="terminal:other")
    await fresh.ok("/result Otters 3, Foxes 1; Foxes 0, Badgers 2; Badgers 4, Otters 3 OT")
    clock.advance(days=30)
    await chat.by("ben", admin=True).ok("/edit 2 Foxes 0, Badgers 2")
    assert await chat.rows() == await fresh.rows()
    assert await chat.games() == await fresh.games()
    assert (await chat.ok("/games id:2")).body[0].splitlines() == [
        "Mar 9, 2026 12:00, ana entered it: Foxes beat Badgers 2-0, Mar 9, 2026",
        "Apr 8, 2026 12:00, ben changed it to: Badgers beat Foxes 2-0, Mar 9, 2026",
    ]


async def test_an_edit_keeps_the_site_when_the_sides_are_swapped(chat):
    await chat.ok("/result Otters 4 @ Herons 2 yesterday")
    (game,) = (await chat.data("/edit #4 Herons 2, Otters 5"))["games"]
    assert (game["home"], game["date"]) == ("first", "2026-03-08")
    (game,) = (await chat.data("/edit 4 date:2026-03-01 stage:postseason"))["games"]
    assert (game["date"], game["stage"], game["second_score"]) == ("2026-03-01", "postseason", 5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/edit 99 Otters 1, Foxes 0", "no game #99"),
        ("/edit 1", "Say what #1 should be"),
        ("/edit Otters 1, Foxes 0", "whole number"),
        ("/edit 1 Otters 1, Foxes 0; Otters 2, Foxes 0", "one game"),
        ("/edit 1 date:2027-01-01", "future"),
        ("/void 99999999999999999999", "whole number"),
        ("/void", "For example: /void 1"),
        ("/team Nobody", "No team is called"),
    ],
)
async def test_a_bad_correction_changes_nothing(chat, line, cause):
    before = await chat.games()
    assert cause in await chat.refused(line)
    assert await chat.games() == before


async def test_undos_peel_back_one_change_at_a_time(chat):
    states = []
    for line in (
        "/edit 1 Otters 0, Foxes 1",
        "/void 1",
        "/league set ot_win:0.6",
        "/teams retire Foxes",
    ):
        states.append((await chat.rows(), await chat.games()))
        await chat.ok(line)
    for state in reversed(states):
        await chat.ok("/undo")
        assert (await chat.rows(), await chat.games()) == state


async def test_an_undo_does_not_wipe_out_a_later_correction(chat):
    ben = chat.by("ben")
    reply = await ben.ok("/result Otters 4, Herons 2")
    await chat.ok("/edit 4 Otters 2, Herons 4")
    assert "Corrected #4" in await ben.refused("/undo")
    await ben.refused("/edit 4 Otters 4, Herons 2")
    await ben.refused("/void 4")
    question = expect(await chat.press(reply, "Undo"), Status.ASK)
    await chat.press(question, "Undo anyway")
    assert len(await chat.games()) == 3


async def test_a_void_game_can_be_found_and_restored(chat):
    await chat.ok("/void 1")
    assert "void already" in await chat.refused("/void 1")
    assert [game["id"] for game in await chat.games("show:void")] == [1]
    await chat.ok("/edit 1 Otters 3, Foxes 1")
    deeds = [step["what"].split()[0] for step in (await chat.data("/games 1"))["history"]]
    assert deeds == ["entered", "voided", "restored"]


async def test_a_dispute_flags_a_game_until_a_scorer_settles_it(chat):
    ben = chat.by("ben")
    recorded = await chat.ok("/result Otters 4, Herons 2")
    flagged = await ben.press(recorded, "Dispute")
    assert flagged.title == "ben disputes #4"
    assert not flagged.private
    assert "already flagged" in (await ben.press(recorded, "Dispute")).text()
    assert "1 disputed" in labels(await chat.ok("/league show"))
    expect(await ben.press(flagged, "Let it stand"), Status.ERROR)
    expect(await ben.press(flagged, "Void it"), Status.ERROR)
    await chat.press(flagged, "Let it stand")
    assert await chat.games("show:disputed") == []
    await ben.ok("/dispute 4 it was 4-3")
    assert "ben disputed it: it was 4-3" in (await chat.ok("/games id:4")).text()
    await chat.ok("/edit 4 Otters 4, Herons 3")
    assert await chat.games("show:disputed") == []


async def test_disputing_a_list_asks_which_game(chat):
    recorded = await chat.ok("/result Otters 4, Herons 2; Foxes 1, Herons 0")
    question = await chat.press(recorded, "Dispute")
    assert "disputes #5" in (await chat.press(question, labels(question)[1])).title


async def test_games_are_paged_and_filtered(chat):
    await chat.ok("/result " + "; ".join(f"Otters {n}, Herons 0" for n in range(1, 16)))
    first = await chat.ok("/games Otters opponent:herons")
    assert len(data_of(first)["games"]) == 15
    assert first.body[0].startswith("#18 Otters beat Herons 15-0")
    second = await chat.press(first, "Next")
    assert second.replaces
    assert (len(second.body[0].splitlines()), labels(second)) == (3, ["Previous"])


async def test_a_score_alone_corrects_a_game(chat):
    assert (await chat.ok("/edit 1 5-1")).title == "Corrected #1 Otters beat Foxes 5-1"
    question = await chat.asked("/edit 1 1-5")
    assert labels(question)[:2] == ["Foxes beat Otters 5-1", "Otters beat Foxes 5-1"]
    await chat.press(question, "Foxes beat Otters 5-1")
    assert (await chat.games())[0]["winner"] == "second"
    await chat.asked("/edit 1 6-1")
    assert (await chat.ok("/edit 3 5-4")).title.endswith("Badgers beat Otters 5-4 in overtime")
    assert "whole result" in await chat.refused("/edit 1 2-2")


async def test_a_dispute_outlasts_an_edit_that_leaves_the_result_alone(chat):
    ben = chat.by("ben")
    await ben.ok("/result Otters 9, Herons 0")
    await chat.by("cy").ok("/dispute 4")
    for edit in ("date:yesterday", "Herons 0, Otters 9"):
        assert (await ben.data(f"/edit 4 {edit}"))["games"][0]["disputed"]
    assert not (await ben.data("/edit 4 Otters 1, Herons 0"))["games"][0]["disputed"]


async def test_withdrawing_an_old_dispute_leaves_a_new_one_up(chat):
    await chat.by("ben").ok("/dispute 1")
    await chat.ok("/dispute 1 dismiss:yes")
    await chat.by("cy").ok("/dispute 1")
    assert "cy has disputed it since" in await chat.by("ben").refused("/undo")


async def test_undo_releases_a_team_that_a_namesake_has_taken_over(chat):
    request = await chat.by("u7", name="Otters").asked("/result I beat Foxes 9-0")
    reply = await chat.press(request, "Approve")
    assert "earlier games of Otters" in reply.text()
    await chat.press(reply, "Undo")
    await chat.by("u7", name="Ducks").ok("/result I beat Foxes 8-0")
    assert {row["name"] for row in await chat.rows()} == {"Otters", "Foxes", "Badgers", "Ducks"}


async def test_a_dispute_without_an_id_offers_the_senders_latest_games(chat):
    mia, raj = chat.by("mia"), chat.by("raj")
    await mia.ok("/result I beat <@raj|raj> 4-3", "/result I beat <@tom|tom> 4-1")
    question = await raj.asked("/dispute")
    assert question.buttons[0].label.endswith("mia beat raj 4-3") and len(question.buttons) == 2
    assert "raj disputes" in (await raj.press(question, question.buttons[0].label)).title
    assert "Say which game" in await chat.by("zoe").refused("/dispute")
