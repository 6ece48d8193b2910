"""An office ladder's first season: nine players, no set-up, and no patience."""

import re

import pytest

JARGON = re.compile(r"(?<!/)\b(teams?|SOS|Federation|krach|home|ice|alpha)\b", re.I)
FIRST_WEEK = "ana ben, ana cy, ana dee, ben cy, ben eli, cy fay, dee gus, eli fay, gus hal, dee eli"


async def test_a_ladder_from_its_first_game_to_its_second_season(people):
    at, heard = people.mention, []

    async def say(user, line, wanted):
        heard.append(await people.say(line, wanted, user))
        return heard[-1]

    async def press(user, shown, label, wanted):
        heard.append(await people.press(shown, label, wanted, user))
        return heard[-1]

    # Nobody registers, and whoever reports first runs the ladder.
    await say("ben", f"/result I beat {at('hal')} 11-6", "New players: ben and hal")
    pairs = [pair.split() for pair in FIRST_WEEK.split(",")]
    week = "; ".join(f"{at(winner)} beat {at(loser)} 11-7" for winner, loser in pairs)
    await say("ana", f"/result {week}", "Recorded 10 games")

    typo = await say("fay", "/result I beat gsu 11-9", "No player is called")
    await press("fay", typo, "gus", "#12 fay beat gus 11-9")
    twin = await say("gus", f"/result lost to {at('fay')} 9-11", "already in")
    await press("gus", twin, "Same game", "Already in: #12")
    await say("gus", f"/result beat {at('fay')} 11-9 in the rematch", "#13 gus beat fay 11-9")
    await say("hal", f"/result I beat {at('cy')} 11-2", "#14")
    await say("hal", "/undo", "Undone: Recorded #14")

    upset = await say("ivy", f"/result I beat {at('ana')} 11-1", "ivy (1-0): ranked after 2 more")
    table = await say("cy", "/rankings", "ivy")
    assert not re.search(r"^ ?\d+ +ivy|<@", table.text, re.M), table.text
    await press("dee", upset, "Dispute", "dee disputes #15")
    await say("dee", "/void 15", "Someone else entered")
    await say("ivy", "/edit 15 11-9", "That settles the dispute")

    await say("cy", "/team me", "1-2")
    await say("cy", f"/matchup me vs {at('dee')}", "%")
    await say("cy", f"/why {at('ana')}", "3-1")
    await say("ben", f"/teams retire {at('eli')}", "Their games still count")
    assert "eli" not in (await say("cy", "/rankings", "ivy")).text
    await say("cy", "/league show", "9 players, 14 games")

    await say("ben", "/league season Spring", "Everyone starts afresh")
    await say("ivy", "/undo", "Season 1, which is over")
    await say("cy", f"/result I beat {at('ana')} 11-8", "cy (1-0)")
    await say("cy", '/rankings season:"Season 1"', "ivy")
    assert not [seen.text for seen in heard if JARGON.search(" ".join([seen.text, *seen.buttons]))]


@pytest.mark.parametrize("people", ["discord", "slack"], indirect=True)
async def test_right_to_left_names_keep_the_winner_first_in_chat(people):
    winner, loser = (f"\u200e{name}\u200e" for name in ("יוסי", "عبد الله"))
    await people.say("/result יוסי beat عبد الله 11-4", f"{winner} beat {loser} 11-4")
    await people.say("/rankings", loser)
    question = await people.say(f"/result {winner} beat {loser} 4-11", "Who won?")
    await people.press(question, f"{loser} beat {winner} 11-4", "Recorded #2")


@pytest.mark.parametrize("people", ["discord", "slack"], indirect=True)
async def test_an_office_gets_a_second_game_a_board_and_a_digest(people, clock):
    say, at = people.say, people.mention
    await say(f"/result I beat {at('cy')} 11-7 and {at('dee')} 11-9", "Recorded 2 games", "ben")
    await say(f"/result me and {at('dee')} lost to {at('ben')} and {at('eli')}", "#3", "cy")
    card = await say("/team me", "Streak: 3 wins", "ben")
    assert "Best streak" not in card.text and "Toughest rival" not in card.text
    other = await say(f"/result foosball: I beat {at('eli')} 10-4", "Start one?", "dee")
    await people.press(other, "Start foosball", "its own table", "dee")
    await say("/help", "a table that stays up to date", "ben")
    which = await say("/league board", "Which game?", "ben")
    await people.press(which, "Main game", "The board is up", "ben")
    await say("/league digest friday 5pm", "every Friday", "ben")
    clock.advance(days=5)
    await people.run_jobs()
    board, *_, digest = people.posts()
    assert re.search(r"1 +ben +3-0", board.text) and "Main game · No. 1: ben" in digest.text
