"""A display name alone gives nobody a record."""

import pytest

from bot.chat.reply import Status
from tests.conversation import expect, labels


@pytest.fixture
async def chat(chat):
    await chat.ok("/league new Club", "/league set min_games:0", "/league role @sam scorer")
    await chat.ok("/result Otters 3, Foxes 1; Herons 2, Otters 0")
    return chat.where(names={"<@u7>": "Otters"})


@pytest.fixture
def namesake(chat):
    return chat.by("u7", name="Otters")


async def played(chat):
    return {row["name"]: row["wins"] + row["losses"] for row in await chat.rows()}


@pytest.mark.parametrize(
    ("sender", "line"),
    [
        ("u7", "/result I beat Herons"),
        ("u7", "/fixture me vs Herons"),
        ("u7", "/teams add <@u7>"),
        ("pat", "/result <@u7> beat Herons"),
        ("pat", "/result <@u8|Otters> beat Herons"),
        ("pat", "/teams add <@u8|otters>"),
        ("pat", "/edit 3 <@u7> beat Herons"),
    ],
)
async def test_every_way_into_a_record_waits_for_a_scorer(chat, sender, line):
    await chat.by("pat").ok("/result Foxes 1, Herons 0")
    member = chat.by(sender, name="Otters" if sender == "u7" else sender)
    request = await member.asked(line)
    assert "take over the record of Otters (2 games" in request.text()
    assert not request.private
    for label in ("Approve", "As a new player"):
        expect(await member.press(request, label), Status.ERROR)
    await chat.by("u7", name="Ducks").ok("/result I beat Foxes")
    assert await played(chat) == {"Otters": 2, "Foxes": 3, "Herons": 2, "Ducks": 1}


@pytest.mark.parametrize("reporting", ["everyone", "scorers"])
async def test_games_that_wait_with_a_claim_take_one_press_each(chat, namesake, reporting):
    await chat.ok(f"/league set reporting:{reporting}")
    requests = [await namesake.asked(f"/result I beat {name} 9-0") for name in ("Herons", "Foxes")]
    for request in requests:
        expect(await chat.by("sam").press(request, "Approve"), Status.OK)
    assert await played(chat) == {"Otters": 4, "Foxes": 2, "Herons": 2}
    assert len(await namesake.games("<@u7>")) == 4


async def test_a_real_namesake_gets_a_record_of_their_own(chat, namesake):
    await namesake.asked("/result I beat Herons")
    listing = await chat.ok("/games show:pending")
    assert labels(listing) == ["Approve 1", "As a new player 1", "Reject 1"]
    expect(await chat.press(listing, "As a new player 1"), Status.OK)
    await namesake.ok("/result I beat Foxes")
    assert await played(chat) == {"Otters": 2, "Otters (u7)": 2, "Foxes": 2, "Herons": 2}


async def test_a_scorer_who_mentions_a_namesake_is_asked_once(chat):
    question = await chat.by("sam").asked("/result <@u7> beat Herons")
    assert question.private
    expect(await chat.by("sam").press(question, "Yes, the same"), Status.OK)
    await chat.by("sam").ok("/result <@u7> beat Foxes 9-0")
    assert (await played(chat))["Otters"] == 4


async def test_a_scorer_takes_their_own_record_at_once(chat):
    await chat.by("sam", name="otters").ok("/result I beat Herons")
    assert len(await chat.games("<@sam>")) == 3


async def test_games_of_an_earlier_season_guard_a_record_too(chat, namesake):
    await chat.ok("/league season Next")
    await namesake.asked("/result I beat Herons")


async def test_a_record_without_games_is_joined_at_once_but_keeps_its_name(chat):
    await chat.ok("/teams add Lynx")
    await chat.by("u9", name="Lynx").ok("/result I beat Herons")
    await chat.by("u9", name="Ducks").ok("/result I beat Foxes")
    assert (await played(chat))["Lynx"] == 2


@pytest.mark.parametrize("name", ["OTTERS", "Ötters", "OTT", "<@ben>"])
async def test_a_new_display_name_cannot_draw_another_records_games(chat, name):
    await chat.ok("/teams alias Otters as OTT")
    await chat.by("u9", name="Ducks").ok("/result I beat Herons")
    await chat.by("u9", name=name).ok("/result I beat Foxes")
    await chat.ok("/result Otters 7, Foxes 0", "/result OTT 8, Foxes 0")
    await chat.by("ben").ok("/result I beat Foxes 9-0")
    assert len(await chat.games("<@u9>")) == 2


async def test_a_record_keeps_its_old_name_and_gets_it_back_with_an_undo(chat, namesake):
    recorded = await chat.press(await namesake.asked("/result I beat Herons 9-0"), "Approve")
    await chat.by("u7", name="Ducks").ok("/result I beat Foxes 9-0")
    assert len(await chat.games("Otters")) == 4
    expect(await chat.press(recorded, "Undo"), Status.OK)
    assert await played(chat) == {"Otters": 3, "Foxes": 2, "Herons": 1}


@pytest.mark.parametrize("word", ["I", "me"])
async def test_nobody_can_make_the_word_for_oneself_mean_a_team(chat, word):
    await chat.by("pat").asked(f"/teams add {word}")
    await chat.by("u9", name=word).ok("/result <@u9> beat Herons 9-0")
    await chat.by("lee").ok(f"/result {word} beat Foxes 9-0")
    assert (await played(chat))["lee"] == 1


async def test_a_first_report_by_someone_already_mentioned_needs_no_remark(chat):
    await chat.by("mia").ok("/result I beat @raj 21-17")
    assert not (await chat.by("raj").ok("/result I beat @mia 21-15")).notes
