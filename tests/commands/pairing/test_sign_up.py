import asyncio

from bot.chat.dispatcher import Dispatcher
from bot.chat.services import open_services
from bot.commands import COMMANDS
from tests.conversation import Chat, data_of, labels
from tests.lineups import season_of


def members(reply):
    return [sorted(side["members"]) for game in data_of(reply)["games"] for side in game["sides"]]


async def test_presses_at_once_in_two_processes_fill_it_exactly(club, config, clock):
    sign_up = await club.ok("/pair size:5")
    async with open_services(config, clock) as services:
        chats = club, Chat(Dispatcher(services, COMMANDS))
        presses = (chats[n % 2].by(f"user{n}").press(sign_up, "Join") for n in range(13))
        replies = await asyncio.gather(*presses)
    assert all(reply.replaces and not reply.private for reply in replies)
    assert sorted(len(r.data["players"]) for r in replies if not members(r)) == [*range(1, 10)]
    first, *later = filter(None, map(members, replies))
    assert later == [first] * 3 and len({*first[0], *first[1]}) == 10


async def test_it_is_no_change_to_the_league(club):
    before = await season_of(club)
    sign_up = await club.by("zed").ok("/pair size:1")
    for user in ("zed", "zed", "yan"):
        reply = await club.by(user).press(sign_up, "Join")
    assert members(reply) == [["zed"], ["yan"]]
    assert await season_of(club) is before
    assert "no change to undo" in await club.by("zed").refused("/undo")


async def test_its_opener_can_start_with_those_who_are_there(club):
    sign_up = await club.by("zed").ok("/pair size:5")
    for user in ("Ana", "Ben", "Cy"):
        sign_up = await club.by(user).press(sign_up, "Join")
    assert sorted(map(len, members(await club.by("zed").press(sign_up, "Start now")))) == [1, 2]


async def test_two_members_of_one_name_are_two_players(chat):
    sign_up = await chat.ok("/pair size:1")
    for user in ("U1001", "U1002"):
        reply = await chat.by(user, name="Sam").press(sign_up, "Join")
    assert labels(reply) == ["Sam beat Sam (1002)", "Sam (1002) beat Sam"]
    assert members(await chat.press(reply, labels(reply)[0])) == [["<@U1001>"], ["<@U1002>"]]


async def test_a_league_that_a_press_starts_is_run_by_whoever_opened_the_sign_up(chat):
    sign_up = await chat.by("host", timezone="Asia/Tokyo").ok("/pair size:2")
    for user in ("p1", "p2", "p3"):
        sign_up = await chat.by(user).press(sign_up, "Join")
    assert "Only whoever opened" in (await chat.by("p1").press(sign_up, "Start now")).text()
    sides = await chat.by("p2").press(await chat.by("p4").press(sign_up, "Join"), "Other sides")
    assert "with host as its admin" in (await chat.by("p3").press(sides, labels(sides)[0])).text()
    league = await chat.data("/league show")
    assert list(league["roles"]) == ["<@host>"] and league["settings"]["timezone"] == "Asia/Tokyo"


async def test_a_league_that_an_accepted_challenge_starts_is_the_challengers(chat):
    await chat.by("ben").press(await chat.by("cy").ok("/challenge @ben"), "Accept")
    assert list((await chat.data("/league show"))["roles"]) == ["<@cy>"]
