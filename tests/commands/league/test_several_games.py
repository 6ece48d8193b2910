"""An office with more than one game in its channel."""

import pytest

from bot.chat.reply import Status
from tests.conversation import data_of, expect, labels


@pytest.fixture
async def office(chat):
    await chat.ok("/result <@U1|Annika> beat Benedict 11-7; Benedict beat Cy 11-3")
    question = await chat.by("cy").asked("/result foosball: Annika beat Cy 10-4")
    expect(await chat.by("cy").press(question, "Start foosball"), Status.OK)
    return chat


async def divisions(chat):
    return [game["division"] for game in sorted(await chat.games(), key=lambda game: game["id"])]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("foosball: ana beat ben", "foosball"),
        ("Rocket League: ana beat ben 3-1", "Rocket League"),
        ("smash: ana beat ben 3-1", "smash"),
        ("ana beat ben 10-7 at foosball", "foosball"),
    ],
)
async def test_a_new_name_offers_to_start_its_game(chat, text, game):
    await chat.ok("/result ana beat ben 11-2")
    started = await chat.press(await chat.asked(f"/result {text}"), f"Start {game}")
    assert f"#2 {game}: ana beat ben" in started.title and "New" not in started.text()
    await chat.ok(f"/result {game.upper()}: ben beat ana 9-5", "/result ben beat ana 11-5")
    assert await divisions(chat) == ["", game, game, ""]
    assert game in (await chat.ok(f"/rankings {game}")).title


@pytest.mark.parametrize(
    "text",
    [
        "Final: ana beat ben 11-4",
        "yesterday: ana beat ben 11-4",
        "ana vs ben: 11-4",
        "Zed: 11, Yan: 4",
        "Winner: ana, Loser: ben",
        "court 2: ana beat ben 11-4",
        "game 2: ana beat ben 11-4",
    ],
)
async def test_other_openings_are_no_game(chat, text):
    await chat.ok("/result ana beat ben 11-2")
    assert "no table for" not in (await chat.say(f"/result {text}")).text()


async def test_the_first_result_names_its_game(chat):
    await chat.ok("/result foosball: ana beat ben", "/result ben beat ana")
    assert await divisions(chat) == ["foosball"] * 2


async def test_a_game_goes_with_the_undo_of_its_first_result(office):
    await office.by("cy").ok("/undo")
    assert "foosball" not in (await office.ok("/league show")).text()
    assert "Start foosball" in labels(await office.asked("/result foosball: Cy beat Annika"))


async def test_the_same_people_play_in_each(office):
    assert "<@U1>" in [row["team"] for row in await office.rows("foosball")]
    question = await office.asked("/result foosball: Benedikt beat Cy 10-1")
    reply = await office.press(question, "Benedict (foosball)")
    assert "Benedict beat Cy" in reply.title and "New" not in reply.text()


async def test_a_person_is_renamed_and_retired_in_every_game(office):
    await office.ok("/teams rename Cy to Cyrus", "/teams alias Cyrus as CJ", "/teams retire Annika")
    for game in ("foosball", "Main game"):
        names = [row["team"] for row in await office.rows(game)]
        assert "Cyrus" in names and "<@U1>" not in names
        await office.ok(f'/result CJ beat Benedict 11-1 division:"{game}"')
    assert len((await office.data("/teams list"))["teams"]) == 6


async def test_the_main_game_can_be_named(office):
    duel = await office.ok("/pair Annika, Benedict")
    started = await office.press(await office.asked("/result pool: Cy beat Annika"), "Start pool")
    question = await office.press(started, "Name the main game")
    assert "foosball" not in labels(question)
    await office.press(question, "ping pong")
    await office.press(duel, "Benedict beat Annika")
    question = await office.asked("/result Cy beat Benedict 11-9")
    await office.press(question, "ping pong")
    assert await divisions(office) == ["ping pong"] * 2 + ["foosball", "pool"] + ["ping pong"] * 2


async def test_look_ups_take_the_latest_game_and_offer_the_others(office):
    table = await office.ok("/rankings")
    assert data_of(table)["division"] == "foosball"
    assert data_of(await office.press(table, "Main game"))["division"] == ""
    card = await office.ok("/team Annika")
    assert "foosball" in card.text()
    assert "foosball" not in (await office.press(card, "Main game")).text()
    assert "foosball" not in (await office.ok("/team Benedict")).text()
    assert "foosball" in (await office.ok("/pair Annika, Cy")).title
    assert "foosball" not in (await office.ok("/pair Annika, Benedict")).title
    duel = await office.ok("/pair foosball: Annika, Benedict")
    assert "foosball: Benedict beat" in (await office.press(duel, "Benedict beat Annika")).title
    await office.ok("/result Cy beat Annika 11-0")
    for text, winner in ("Annika vs Cy", "Cy"), ("foosball: Annika vs Cy", "Annika"):
        assert f"{winner} beat" in (await office.ok(f"/matchup {text}")).text()


async def test_games_are_not_mixed(office):
    assert (await office.ok("/matchup Annika vs Cy")).title.startswith("foosball: ")
    assert "played that game" in await office.refused("/matchup foosball: Annika vs Benedict")
    assert "played that game" in await office.refused("/teams merge Cy foosball into Benedict")
    for line in ("/league show", "/teams list"):
        assert "3 players" in (await office.ok(line)).text()


async def test_an_office_never_reads_division(office):
    lines = """/rankings|/rankings darts|/rankings elo foosball|/team Cy|/team Cy foosball|/games
    |/pair|/help all
    |/why Cy|/why Cy vs Annika|/whatif Cy beat Annika|/league show|/teams list|/teams add Dee|/help
    |/result fooball: Cy beat Dee|/result Cy beat Dee division:fooball|/fixture Cy vs Benedict
    |/challenge Annika|/league game|/teams rename Cy to Cyrus|/odds|/league new Darts"""
    for line in lines.split("|"):
        reply = await office.say(line.strip())
        assert "division" not in " ".join([reply.text(), *labels(reply)]).lower(), line


async def test_a_new_league_is_first_offered_as_a_game(office):
    await office.press(await office.asked("/league new Darts"), "Add as another game")
    assert "Darts: Cy beat Annika" in (await office.ok("/result darts: Cy beat Annika")).title
    assert "/league game" in await office.by("zed").refused("/league new Pool")
    await office.press(await office.asked("/league new Pool"), "Start a new league")
    assert await office.games() == []
    await office.ok("/result Cy beat Dee", "/league new Chess confirm:yes", "/league new Empty")


async def test_singles_and_doubles_are_offered_only_in_a_game_that_has_both(chat):
    await chat.ok("/result foosball: ana beat ben", "/result foosball: ana & cy beat ben & dee")
    await chat.ok("/league game darts", "/result darts: ana beat ben")
    assert labels(await chat.ok("/rankings foosball")) == ["Singles", "Doubles", "darts"]
    assert labels(await chat.ok("/rankings darts")) == ["foosball"]


async def test_the_roster_has_each_person_once_with_their_games(chat):
    await chat.ok("/result foosball: ana beat ben", "/league game darts")
    await chat.ok("/result darts: cy beat ben")
    lines = (await chat.ok("/teams list")).text().splitlines()
    assert lines[1:] == ["ana (foosball)", "ben (darts, foosball)", "cy (darts)"]
