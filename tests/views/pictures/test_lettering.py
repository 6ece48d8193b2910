import itertools
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.cli import app
from bot.views.pictures.drawing.canvas import NAME
from bot.views.pictures.drawing.lettering import Lettering
from tests.fonts import needs_noto

SCRIPTS = [
    "Łódź Nguyễn İzmir",
    "Спартак Ολυμπιακός",
    "北京 東京ユース 臺灣",
    "서울",
    "نادي الهلال",
    "מכבי חיפה",
    "मुंबई क्षत्रिय",
    "บุรีรัมย์",
    "🔥 👨\u200d👩\u200d👧 🇧🇷 ❤\ufe0f 👍🏽",
]


@pytest.fixture(scope="module")
def lettering():
    return Lettering()


@needs_noto
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SCRIPTS)
def test_the_systems_fonts_cover(name, lettering):
    """matplotlib warns whenever it draws a box."""
    assert lettering.inks(name, NAME)[0].mask.getbbox()


@needs_noto
def test_an_emoji_is_in_colour_on_the_side_where_it_is_read(lettering):
    assert [ink.has_colours for ink in lettering.inks("Team 1 🔥", NAME)] == [False, True]
    fire, _ = lettering.inks("الهلال 🔥", NAME)
    red, _, blue, _ = fire.mask.resize((1, 1)).getpixel((0, 0))
    assert red > 2 * blue


@needs_noto
def test_the_doctor_finds_the_fonts():
    assert "ok  Fonts\n" in CliRunner().invoke(app, ["doctor"]).stdout


async def test_with_no_font_for_a_name_the_reply_is_text(chat, monkeypatch):
    monkeypatch.setenv("MPL_IGNORE_SYSTEM_FONTS", "1")
    draw = chat.services.painter.draw
    assert await draw((await chat.ok("/result Łódź 4, Спартак 2", "/rankings")).picture)
    table = await chat.ok("/result 北京 4, Łódź 2", "/rankings")
    assert ("北京" in table.text(), await draw(table.picture)) == (True, None)


def test_the_doctor_names_the_packages(monkeypatch):
    monkeypatch.setenv("MPL_IGNORE_SYSTEM_FONTS", "1")
    advice = "apt install fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core libfribidi0\n"
    assert advice in CliRunner().invoke(app, ["doctor"]).stdout


def test_no_font_packages_code_is_run():
    script = (
        "import sys; from bot.views.pictures.worker import drawer; drawer(); "
        "sys.exit(any(name.startswith('fontpkg') for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@needs_noto
@pytest.mark.parametrize("joined", ["بببب", "क्ष", "👨\u200d👩\u200d👧", "🇧🇷"])
def test_characters_are_shaped_together(lettering, joined):
    apart = sum(
        lettering.width(each, NAME) for each in joined if unicodedata.category(each) != "Mn"
    )
    assert lettering.width(joined, NAME) < 0.8 * apart


def test_hebrew_runs_from_the_right(lettering):
    # Only the first letter, lamed, is tall.
    mask = lettering.inks("לססס", NAME)[0].mask
    left, *_ = mask.crop((0, 0, mask.width, mask.height // 6)).getbbox()
    assert left > mask.width / 2


@pytest.mark.parametrize("name", ["Ca$h Mone$y", r"$\frac$", "`x`", "=1+1"])
def test_markup_stays_text(lettering, name):
    widths = [lettering.width(name[:length], NAME) for length in range(1, len(name) + 1)]
    assert all(longer > shorter + 1 for shorter, longer in itertools.pairwise(widths))


def test_long_names_that_differ_still_differ(lettering):
    club = "Northern Lakeland Junior Hockey Association"
    names = [f"{club} {team} Premier {n} Squad" for team in ("Black", "White") for n in (1, 2)]
    assert len({tuple(lettering.fit(name, NAME, 90, 2, names).lines) for name in names}) == 4


@needs_noto
@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(st.text(st.sampled_from("".join(SCRIPTS) + "Wil$`"), min_size=1, max_size=80))
def test_any_name_fits_its_room(lettering, name):
    lines, style = lettering.fit(name, NAME, 100, lines=2)
    assert len(lines) <= 2
    assert max(lettering.width(line, style) for line in lines) <= 101


@pytest.mark.parametrize(
    ("name", "short"), [("Northwestern", "N'western"), ("@ Massachusetts", "@ UMass")]
)
def test_a_schools_short_name_comes_before_a_cut(name, short, lettering):
    assert lettering.fit(name, NAME, 56).lines == [short]
