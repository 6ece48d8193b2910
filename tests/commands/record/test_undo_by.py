import random

import pytest

from bot.chat.reply import Status
from tests.conversation import expect, labels


@pytest.fixture
async def chat(chat):
    await chat.ok("/league new Club", "/league role @sam scorer", "/result Otters 3, Foxes 1")
    await chat.ok("/fixture Otters vs Herons")
    return chat


async def take_back(chat, options="by:@pat"):
    return expect(await chat.press(await chat.asked(f"/undo {options}"), "Take back"), Status.OK)


async def state(chat):
    teams = (await chat.ok("/teams list")).text()
    return await chat.games(), await chat.games("show:fixtures"), teams


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_one_person_did_is_taken_back_as_one_change_that_can_be_undone(chat, seed):
    await chat.ok("/league role @pat admin")
    before, pat, chance = await state(chat), chat.by("pat"), random.Random(seed)
    for step in range(15):
        game = chance.randint(1, 4)
        lines = [
            f"/result Otters {step + 5}, Herons 0",
            f"/result Team {step} 1, Foxes 0",
            f"/edit {game} Foxes {step + 30}, Otters 2",
            f"/void {game}",
            f"/dispute {game}",
            f"/teams add Squad {step}",
            f"/teams rename Foxes to Vixens {step}",
            "/undo",
        ]
        await pat.say(chance.choice(lines))
    changed = await state(chat)
    assert changed != before
    taken_back = await take_back(chat)
    assert await state(chat) == before
    expect(await chat.press(taken_back, "Undo"), Status.OK)
    assert await state(chat) == changed
    await take_back(chat)
    assert await state(chat) == before
    assert "nothing to take back" in (await chat.ok("/undo by:@pat")).text()


async def test_what_others_have_changed_since_stays_and_is_named(chat):
    await chat.by("pat").ok("/result Lynx 1, Foxes 0; Lynx 2, Otters 0; Otters 9, Herons 0")
    await chat.by("sam").ok("/edit 3 Lynx 5, Foxes 0", "/edit 2 Otters 8, Herons 0")
    await chat.by("lee").ok("/result Lynx 4, Herons 0")
    preview = await chat.asked("/undo by:pat")
    assert "Corrected #3 Lynx beat Foxes 5-0" in preview.text()
    assert len(await chat.games()) == 5
    await chat.press(preview, "Take back")
    scores = {game["id"]: game["first_score"] for game in await chat.games()}
    assert scores == {1: 3, 2: 8, 3: 5, 5: 4}


async def test_a_preview_left_lying_takes_back_no_more_than_it_showed(chat):
    await chat.by("pat").ok("/result Lynx 1, Foxes 0")
    preview = await chat.asked("/undo by:@pat")
    await chat.by("pat").ok("/result Lynx 2, Foxes 0")
    assert "2 changes" in expect(await chat.press(preview, "Take back"), Status.ASK).title


async def test_only_an_admin_takes_back_a_persons_changes(chat):
    await chat.by("pat").ok("/result Lynx 1, Foxes 0")
    assert "Only the league's admins" in await chat.by("sam").refused("/undo by:@pat")
    expect(await chat.by("sam").press(await chat.asked("/undo by:@pat"), "Take back"), Status.ERROR)
    assert "Nobody of that name" in await chat.refused("/undo by:@kim")


async def test_their_waiting_requests_are_cleared_and_no_others(chat):
    await chat.ok("/league set reporting:scorers")
    request = await chat.by("pat").asked("/result Lynx 1, Foxes 0")
    await chat.by("lee").asked("/result Lynx 2, Foxes 0")
    preview = await chat.asked("/undo by:@pat")
    assert labels(preview) == ["Clear the requests", "Cancel"]
    assert "1 waiting request" in (await chat.press(preview, "Clear the requests")).text()
    expect(await chat.press(request, "Approve"), Status.ERROR)
    assert (await chat.data("/league show"))["pending"] == 1


async def test_a_finished_season_is_named_and_can_be_chosen(chat):
    await chat.by("pat").ok("/result Lynx 1, Foxes 0")
    await chat.ok("/league season Next")
    assert "Other seasons hold 1 change" in (await chat.ok("/undo by:@pat")).text()
    await take_back(chat, 'by:@pat season:"Season 1"')
    assert len(await chat.games('season:"Season 1"')) == 1


async def test_a_member_cannot_bring_back_what_was_taken_back(chat):
    pat = chat.by("pat")
    await pat.ok("/result Lynx 1, Foxes 0")
    await take_back(chat)
    await pat.refused("/edit 3 Lynx 1, Foxes 0")
    await pat.refused("/undo")


async def test_only_an_admin_undoes_it_and_the_changes_are_then_their_authors_again(chat):
    pat = chat.by("pat")
    await pat.ok("/result Lynx 1, Foxes 0")
    taken_back = await take_back(chat)
    expect(await chat.by("sam").press(taken_back, "Undo"), Status.ERROR)
    assert (await chat.ok("/undo")).title == "Undone: Took back 1 change by pat"
    assert len(await chat.games()) == 2
    await pat.ok("/undo")
    assert len(await chat.games()) == 1


async def test_a_knockout_that_was_taken_back_runs_on_once_that_is_undone(chat):
    sam = chat.by("sam")
    await sam.ok('/schedule knockout seeds:"Otters, Herons, Foxes" confirm:yes')
    await sam.ok("/result Foxes 2, Herons 1")
    drawn = await state(chat)
    await take_back(chat, "by:@sam")
    await chat.ok("/undo")
    assert await state(chat) == drawn
    assert "Foxes won Playoffs!" in (await sam.ok("/result Foxes 4, Otters 1")).text()


async def test_an_admin_can_name_themselves_as_me(chat):
    await take_back(chat, "by:me")
    assert await chat.games() == []
