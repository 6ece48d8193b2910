"""What the commands' pictures say, and that all of it is drawn legibly."""

import io
import itertools
from dataclasses import replace

import pytest
from PIL import Image

from bot.chat.context import Context
from bot.chat.request import Call
from bot.frontends.terminal.demo import fill
from bot.leagues.tables import rating_history
from bot.views.pictures.drawing.canvas import Canvas
from bot.views.pictures.drawing.lettering import SCALE
from bot.views.pictures.worker import drawer
from rating.systems import SYSTEMS
from storage import leagues
from tests.conversation import data_of, labels
from tests.fonts import needs_noto

CLUB = "Northern Minnesota Lakeland Junior Hockey Association Premier Select Squad"
AWKWARD = [f"{CLUB} Black", f"{CLUB} White", "北京首钢" * 12, "نادي الهلال", "Ca$h `x` 🔥"]


@pytest.fixture
async def demo(chat):
    await fill(chat.services, chat.request)


@pytest.fixture(scope="module")
def draw():
    return drawer()


@pytest.fixture
def lettered(draw, monkeypatch):
    """Draws a card, checks that no text is tiny, cut off or overlapped, and returns the text."""
    written, write = [], Canvas.text

    def recording(canvas, x, y, text, style, *rest, **named):
        width = write(canvas, x, y, text, style, *rest, **named)
        left = x - width * named.get("align", rest[1] if len(rest) > 1 else 0)
        if text:
            written.append((text, style.size, left, left + width, y))
        return width

    def check(card):
        written.clear()
        width, height = (side / SCALE for side in Image.open(io.BytesIO(draw(card))).size)
        for text, size, left, right, y in written:
            assert 0 < left < right < width and 0 < y < height, text
            assert size * 360 / width >= 8.5, text
        for one, other in itertools.combinations(written, 2):
            is_level = abs(one[4] - other[4]) < 0.4 * (one[1] + other[1])
            assert not (is_level and one[2] < other[3] and other[2] < one[3]), (one, other)
        return [text for text, *_ in written]

    monkeypatch.setattr(Canvas, "text", recording)
    return check


async def card_of(chat, line):
    return await (await chat.ok(line)).picture.card()


async def test_the_table_has_the_moves_the_lines_and_every_column(demo, chat, lettered):
    reply = await chat.ok("/rankings")
    card, rows = await reply.picture.card(), data_of(reply)["rows"]
    assert [(row.rank, row.name, row.movement) for row in card.rows] == [
        (row["rank"], row["team"], row["movement"]) for row in rows
    ]
    assert card.lines == {2: "Bye", 6: "Playoffs"}
    assert "SOS" not in reply.text()
    assert {"BYE", "PLAYOFFS", "SOS", "Win%", f"{rows[0]['sos']:.1f}"} <= set(lettered(card))
    assert f"1 {rows[0]['team']} ({rows[0]['wins']}-{rows[0]['losses']}" in reply.picture.alt
    marked = [
        row.name for row in (await card_of(chat, "/rankings around:Pike")).rows if row.is_marked
    ]
    assert marked == ["Pike"]


async def test_the_trend_is_the_rating_that_each_days_table_had(demo, chat, lettered):
    card = await card_of(chat, "/team Otters")
    for day, (_, rating) in (
        (card.trend.start, card.trend.points[0]),
        ("today", card.trend.points[-1]),
    ):
        assert rating == pytest.approx((await chat.data(f'/team Otters asof:"{day}"'))["rating"])
    assert f"#{(await chat.data('/team Otters'))['rank']}" in lettered(card)
    assert (await card_of(chat, "/team Otters asof:2026-02-11")).trend.end == "Feb 11"


async def test_the_trend_is_worked_out_only_when_drawn_and_once(demo, chat, monkeypatch):
    fits, rate = [], rating_history.rate
    monkeypatch.setattr(rating_history, "rate", lambda *given: fits.append(1) or rate(*given))
    picture = (await chat.ok("/team Otters")).picture
    assert picture.alt.startswith("Team card of Otters, No. ")
    assert not fits
    await picture.card()
    count = len(fits)
    await card_of(chat, "/team Herons")
    assert len(fits) == count > 5


@pytest.mark.parametrize("system", ["krach", "pairwise", "net-classic", "elo"])
async def test_ratings_of_every_kind_are_charted_with_better_upward(demo, chat, lettered, system):
    await chat.ok(f"/league set system:{system}")
    best = (await chat.rows())[0]["team"]
    card = await card_of(chat, f"/team {best}")
    assert card.trend.lower_is_better == (system == "net-classic")
    assert f"{SYSTEMS[system].rating.heading} over the season".upper() in lettered(card)


async def test_a_ladder_of_one_day_is_charted_by_game(chat, lettered):
    await chat.ok(*(f"/result @ana beat @{rival}" for rival in ("bo", "cy", "dee", "eli")))
    card = await card_of(chat, "/team @ana")
    assert (card.trend.start, card.trend.end) == ("League game 1", "League game 4")
    assert lettered(card).count("W") == 4
    assert "Provisional" in lettered(await card_of(chat, "/team @eli"))


async def test_the_matchup_shows_the_texts_own_percentages(demo, chat, lettered):
    await chat.ok("/result " + "\n".join(f"Otters {goals}, Herons {goals}" for goals in range(4)))
    reply = await chat.ok("/matchup Otters @ Herons")
    card = await reply.picture.card()
    away, home = card.sides
    assert f"Otters {away.percent}, {card.tie.lower()}, Herons {home.percent}" in reply.text()
    assert (away.detail, home.detail, away.form[1:]) == ("Away", "Home", "TTTT")
    assert card.tie in lettered(card)
    assert f"Herons {home.percent}" in reply.picture.alt


async def test_the_odds_are_the_replys(demo, chat, lettered):
    reply = await chat.ok("/odds")
    card = await reply.picture.card()
    assert [(row.name, row.chances[0], row.chances[-1]) for row in card.rows] == [
        (row["team"], row["p_first"], row["p_top"]) for row in data_of(reply)["rows"]
    ]
    assert {"First", "Top 2", "Top 6"} <= set(lettered(card))


@pytest.mark.parametrize("teams", [2, 6, 16, 23, 68])
async def test_the_bracket_is_the_likeliest_one(chat, lettered, teams):
    rows = [f"Team {n},Team {n + 1},{3 + n % 4},1" for n in range(1, max(teams, 3))]
    await chat.ok("/import confirm:yes", file="\n".join(["home,away,home_score,away_score", *rows]))
    reply = await chat.ok(f"/bracket top:{teams}")
    card, data = await reply.picture.card(), data_of(reply)
    final = data["likeliest"][-1]
    assert (card.final.name, card.final.chance) == (final["winner"], final["p"])
    assert {feeder.name for feeder in card.final.feeders} == {final["winner"], final["loser"]}
    assert card.favourites[0].chance == data["rows"][0]["p_champion"]
    named = {row["team"] for row in data["rows"]} & set(lettered(card))
    assert len(named) >= min(teams, 64)


@pytest.mark.parametrize("options", ["third_place:yes", "double:yes", "best_of:3"])
async def test_a_knockout_holds_results_and_no_prediction(chat, lettered, options):
    await chat.ok("/teams add Otters, Herons, Foxes, Badgers, Moles, Pike")
    await chat.ok(f"/schedule knockout {options} confirm:yes", "/result Moles 17, Badgers 14")
    card = await card_of(chat, "/bracket")
    drawn = lettered(card._replace(favourites=[]))
    assert drawn.count("Otters") == drawn.count("Pike") == 1
    if options == "best_of:3":
        assert drawn.count("Moles") == 1 and "17" not in drawn
    else:
        assert drawn.count("Moles") == 2 and {"17", "14"} <= set(drawn)


@pytest.mark.parametrize(("teams", "double"), [(16, "no"), (23, "yes"), (64, "no")])
async def test_a_large_knockout_can_be_read_on_a_phone(chat, lettered, teams, double):
    names = [f"Team {n}" for n in range(1, teams + 1)]
    await chat.ok(
        f"/teams add {', '.join(names)}", f"/schedule knockout double:{double} confirm:yes"
    )
    assert set(names) <= set(lettered(await card_of(chat, "/bracket")))


async def test_basketball_turns_between_table_and_chart(demo, chat, lettered):
    assert "sport:basketball" in await chat.refused("/rankings chart:yes")
    assert not labels(await chat.ok("/rankings"))
    await chat.ok("/league set sport:basketball system:net")
    chart = await chat.press(await chat.ok("/rankings conference:River"), "Chart")
    card = await chart.picture.card()
    assert not chart.replaces
    assert [(dot.name, dot.x, dot.y) for dot in card.dots if dot.name] == [
        (row["team"], row["value"], row["efficiency"]) for row in data_of(chart)["rows"]
    ]
    assert len(card.dots) == 12
    assert {"Otters", "Herons", "Pike"} <= set(lettered(card))
    assert (await chat.press(chart, "Table")).picture.name == "rankings.png"
    assert (await chat.ok("/rankings value")).picture.name == "efficiency.png"


@needs_noto
async def test_awkward_names_overlap_nothing(chat, lettered):
    pairs = list(itertools.permutations(AWKWARD, 2))
    rows = [
        f"2026-02-{n + 1:02},{one},{other},{100 + n % 3},99" for n, (one, other) in enumerate(pairs)
    ]
    rows.append(f"2026-03-20,{AWKWARD[0]},{AWKWARD[1]},,")
    await chat.ok(f"/league new {CLUB}", "/league set sport:basketball")
    await chat.ok(
        "/import confirm:yes", file="\n".join(["date,home,away,home_score,away_score", *rows])
    )
    first, second = AWKWARD[:2]
    for line in (
        "/rankings",
        "/rankings chart:yes",
        "/rankings grid:yes",
        f'/team "{first}"',
        f'/team "{second}" show:schedule',
        f'/matchup "{first}" vs "{second}"',
        "/odds",
        "/bracket",
    ):
        assert "Black" in " ".join(lettered(await card_of(chat, line))), line


async def test_pictures_credit_the_source_of_their_games(demo, chat):
    season = await chat.services.season_cache.season(
        (await leagues.in_workspace(chat.services.database, chat.request.workspace))[0]
    )
    context = Context(chat.services, replace(chat.request, event="credit"), Call("import"), season)
    change_set = context.change_set()
    change_set.change_league(credits=("Data: Pond Stats.",))
    await context.commit(change_set, "Credited")
    for line in ("/rankings", "/team Otters", "/matchup Otters vs Pike", "/bracket"):
        assert (await card_of(chat, line)).frame.note.count("Data: Pond Stats.") == 1
