import re

import pytest

from bot.chat import syntax
from bot.commands.record.result import result
from bot.leagues.settings import PRESETS
from bot.views.guides import guide_for
from tests.lineups import season_of


async def test_an_office_is_spared_what_it_has_no_use_for(chat):
    await chat.ok("/result I beat @ben 11-7")
    overview = (await chat.ok("/help")).text()
    assert "/pair" in overview and "/challenge" in overview and "foosball" in overview
    assert not re.search("/odds|/bracket|/standings|/backtest|Otters", overview)
    for topic in ("", "result", "edit", "fixture", "rankings", "team", "pair", "league set"):
        text = (await chat.ok(f"/help {topic}")).text()
        assert not re.search(r"ncaa|box score|FGA|conference|division(?!:)", text), topic


@pytest.mark.parametrize(
    ("preset", "first"),
    [("soccer", "/teams add"), ("youth-hockey", "/import"), ("college-hockey", "/league follow")],
)
async def test_each_kind_of_league_has_its_own_first_steps(chat, preset, first):
    await chat.ok(f"/league new Club preset:{preset}")
    overview = await chat.ok("/help")
    assert overview.body[0].startswith(first) and "/pair" not in overview.text()


@pytest.mark.parametrize("preset", PRESETS)
async def test_only_a_college_league_meets_its_stages(chat, preset):
    await chat.ok(f"/league new Club preset:{preset}")
    offered = await chat.dispatcher.suggest(chat.request, result.options["stage"], "")
    assert "postseason" in offered
    for shown in (offered, (await chat.ok("/help result")).text()):
        assert ("ncaa-playin" in shown) == preset.startswith("college")
    guide, commands = guide_for(await season_of(chat)), chat.dispatcher.commands
    for line in [*guide.first_steps, *(line for own in guide.examples.values() for line in own)]:
        syntax.parse(line.partition(" – ")[0], commands)


async def test_a_league_is_shown_only_the_settings_of_its_own_system(chat):
    await chat.ok("/league new Club preset:soccer")
    assert not re.search("alpha|elo_k|rpi_weights", (await chat.ok("/help league set")).text())
    await chat.ok("/league set system:elo")
    assert "elo_k" in (await chat.ok("/help league set")).text()
