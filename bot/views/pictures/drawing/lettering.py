"""Shapes text in any script, measures it, and fits it to a width. No text is ever markup."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from matplotlib.ft2font import FT2Font, LoadFlags
from PIL import Image
from wcwidth import iter_graphemes

from bot.views.cards import isolated
from bot.views.pictures.drawing.elision import Elision, distinct_forms
from bot.views.pictures.drawing.emoji import Emoji
from bot.views.pictures.drawing.fonts import Fonts, Weight, system_fonts, visible

SCALE = 3
"""Pixels to a point, as on a phone."""
SMALLEST = 10.0
LONGEST_WORD = 16

_SUBPIXELS = 64
_EMOJI_SIDE, _EMOJI_RISE = 1.15, 0.92
"""In ems: its size, and its top above the baseline."""
_AFTER_HYPHEN = re.compile(r"(?<=\w-)(?=[^\W\d])")
_FIGURES = re.compile(r"[\d.,+-]+")


class TextStyle(NamedTuple):
    size: float
    weight: Weight = Weight.PLAIN


class Ink(NamedTuple):
    mask: Image.Image
    left: int
    above_baseline: int
    has_colours: bool = False


class Run(NamedTuple):
    text: str
    is_emoji: bool = False


class Fitted(NamedTuple):
    lines: Sequence[str]
    style: TextStyle


class Lettering:
    def __init__(self) -> None:
        installed = system_fonts()
        self._fonts, self._emoji = Fonts(installed), Emoji(installed)
        self.width = lru_cache(8192)(self._width)
        self.inks = lru_cache(1024)(self._inks)

    def can_draw(self, cluster: str) -> bool:
        return self._emoji.has(cluster) or self._fonts.has(cluster)

    def _runs(self, text: str) -> list[Run]:
        """From left to right: each emoji, and the text between them."""
        if self._fonts.latin.issuperset(text):
            return [Run(text)]
        runs: list[Run] = []
        for whole in iter_graphemes(text):
            # A letter may have been given marks of another script, for decoration.
            cluster = whole if self.can_draw(whole) else whole[0]
            if not self._fonts.latin >= visible(cluster) and self._emoji.has(cluster):
                runs.append(Run(cluster, is_emoji=True))
            elif runs and not runs[-1].is_emoji:
                runs[-1] = Run(runs[-1].text + cluster)
            else:
                runs.append(Run(cluster))
        directions = (unicodedata.bidirectional(each) for each in text)
        first = next((each for each in directions if each in ("L", "R", "AL")), "L")
        if first == "L" or len(runs) == 1:
            return runs
        # The marks keep the spaces beside an emoji on that side of their run.
        return [run if run.is_emoji else Run(f"\u200f{run.text}\u200f") for run in runs[::-1]]

    def _set(self, text: str, style: TextStyle) -> tuple[FT2Font, float]:
        # Columns of figures line up, while the digits in a name keep their natural widths.
        features = ("tnum",) if _FIGURES.fullmatch(text) else ()
        # The closing space marks where the text ends, at the right whichever way it runs.
        closed = f"{isolated(text)} "
        font = self._fonts.covering(closed, style.weight)
        font.set_size(style.size, 72 * SCALE)
        places = font.set_text(closed, flags=LoadFlags.NO_HINTING, features=features)  # type: ignore[arg-type]
        return font, float(places[-1, 0]) / _SUBPIXELS / SCALE

    def _width(self, text: str, style: TextStyle) -> float:
        return sum(
            _EMOJI_SIDE * style.size if run.is_emoji else self._set(run.text, style)[1]
            for run in self._runs(text)
        )

    def _inks(self, text: str, style: TextStyle) -> list[Ink]:
        inks, left, em = [], 0.0, style.size * SCALE
        for run in self._runs(text):
            if run.is_emoji:
                image = self._emoji.image(run.text, round(_EMOJI_SIDE * em))
                inks.append(Ink(image, round(left), round(_EMOJI_RISE * em), has_colours=True))
                left += _EMOJI_SIDE * em
                continue
            font, width = self._set(run.text, style)
            font.draw_glyphs_to_bitmap()
            mask = Image.fromarray(font.get_image().copy())
            start = round(left + font.get_bitmap_offset()[0] / _SUBPIXELS)
            ascent = font.get_width_height()[1] - font.get_descent()
            inks.append(Ink(mask, start, ascent // _SUBPIXELS + 1))
            left += width * SCALE
        return inks

    def fit(
        self, text: str, style: TextStyle, room: float, lines: int = 1, others: Sequence[str] = ()
    ) -> Fitted:
        """Set smaller, wrapped, abbreviated, and only then cut, so as to differ from `others`."""
        small = style._replace(size=min(style.size, max(SMALLEST, round(0.72 * style.size))))
        width = self.width(text, style)
        if width <= room:
            return Fitted([text], style)
        size = int(2 * style.size * room / width) / 2
        if size >= small.size:
            return Fitted([text], style._replace(size=size))
        wrapped = self.wrap(text, small, room)
        if len(wrapped) > lines or " ".join(wrapped) != text:
            for form in distinct_forms(text, others):
                if self.width(form, small) <= room:
                    return self.fit(form, style, room)
        if len(wrapped) > lines:
            name = Elision(text, others)

            def wrapped_at(kept: int) -> list[str]:
                return self.wrap(name.keeping(kept), small, room)

            counts = range(1, len(name.clusters))
            wrapped = wrapped_at(max(bisect(counts, lines, key=lambda n: len(wrapped_at(n))), 1))
        return Fitted(wrapped[:lines], small)

    def wrap(self, text: str, style: TextStyle, room: float) -> list[str]:
        """At spaces, or hyphens. An overlong word is cut, unless its script has no spaces."""
        lines = [""]
        for gap, word in self._words(text, style, room):
            if word.rstrip("…").isascii() and len(word) <= LONGEST_WORD:
                word = self._cut(word, style, room)
            joined = f"{lines[-1]}{gap}{word}".lstrip()
            if self.width(joined, style) <= room:
                lines[-1] = joined
            elif self.width(word, style) <= room:
                lines.append(word)
            else:
                lines[-1:] = self._broken(joined, style, room)
        return lines

    def _words(self, text: str, style: TextStyle, room: float) -> Iterator[tuple[str, str]]:
        """Each with the gap before it."""
        for word in text.split():
            parts = [word] if self.width(word, style) <= room else _AFTER_HYPHEN.split(word)
            yield from (("" if place else " ", part) for place, part in enumerate(parts))

    def _broken(self, text: str, style: TextStyle, room: float) -> Iterator[str]:
        rest = list(iter_graphemes(text))

        def width_of(count: int) -> float:
            return self.width("".join(rest[:count]), style)

        while rest:
            count = max(bisect(range(1, len(rest) + 1), room, key=width_of), 1)
            yield "".join(rest[:count]).strip()
            del rest[:count]

    def _cut(self, word: str, style: TextStyle, room: float) -> str:
        forms = (word, *(f"{word[:length]}…" for length in range(len(word) - 2, 0, -1)))
        return next((form for form in forms if self.width(form, style) <= room), "…")
