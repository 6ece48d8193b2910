"""A surface measured in points from its top left, and the look that all pictures share."""

import io
import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.views.cards import Frame
from bot.views.pictures.drawing.fonts import Weight
from bot.views.pictures.drawing.lettering import SCALE, Fitted, Lettering, TextStyle

Colour = tuple[int, int, int]
Paint = Colour | Image.Image
Point = tuple[float, float]

GROUND = (15, 22, 38)
PANEL = (26, 36, 58)
RULE = (52, 66, 96)
MUTED = (150, 165, 192)
TEXT = (241, 245, 252)
BLUE = (92, 184, 255)
GOLD = (255, 200, 87)
GREEN = (74, 214, 150)
RED = (255, 122, 122)
OUTCOMES = {"W": GREEN, "L": RED, "T": MUTED, "D": MUTED}

TITLE = TextStyle(26, Weight.HEAVY)
NAME = TextStyle(14, Weight.STRONG)
BODY = TextStyle(13)
SMALL = TextStyle(11)
LABEL = TextStyle(10.5, Weight.STRONG)

PHONE = 360
MARGIN = 16
ARROW = 6.5
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_CAPITAL = 0.7
_LEADING = 1.12
_FINE = 3
"""Pillow's shapes have hard edges, so they are drawn this much larger and then reduced."""


def blend(under: Colour, over: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


@lru_cache(64)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    disc = Image.new("L", (2 * radius * _FINE,) * 2)
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), fill=255)
    disc = disc.reduce(_FINE)
    mask = Image.new("L", (width, height), 255)
    for from_x, to_x in ((0, 0), (radius, width - radius)):
        for from_y, to_y in ((0, 0), (radius, height - radius)):
            mask.paste(disc.crop((from_x, from_y, from_x + radius, from_y + radius)), (to_x, to_y))
    return mask


class Canvas:
    """It keeps what is drawn until `finished`, when the height is known."""

    def __init__(self, lettering: Lettering, width: float = PHONE) -> None:
        self.lettering = lettering
        self.width = width
        self.right = width - MARGIN
        self.inner = width - 2 * MARGIN
        self._stamps: list[tuple[Paint, tuple[int, int, int, int], Image.Image | None]] = []

    def _stamp(self, colour: Paint, left: int, top: int, mask: Image.Image) -> None:
        self._stamps.append((colour, (left, top, left + mask.width, top + mask.height), mask))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        style: TextStyle,
        colour: Colour = TEXT,
        align: float = LEFT,
    ) -> float:
        """Centred on `y` by the height of its capitals. Returns its width."""
        if not text:
            return 0
        width = self.lettering.width(text, style)
        baseline = round((y + _CAPITAL * style.size / 2) * SCALE)
        left = round((x - align * width) * SCALE)
        for ink in self.lettering.inks(text, style):
            paint = ink.mask if ink.has_colours else colour
            self._stamp(paint, left + ink.left, baseline - ink.above_baseline, ink.mask)
        return width

    def block(
        self, x: float, y: float, fitted: Fitted, colour: Colour = TEXT, align: float = LEFT
    ) -> None:
        """Lines centred as a whole on `y`."""
        for place, line in enumerate(fitted.lines):
            offset = (place - (len(fitted.lines) - 1) / 2) * fitted.style.size * _LEADING
            self.text(x, y + offset, line, fitted.style, colour, align)

    def box(
        self, x: float, y: float, width: float, height: float, colour: Colour, radius: float = 0
    ) -> None:
        left, top = round(x * SCALE), round(y * SCALE)
        across, down = max(round(width * SCALE), 1), max(round(height * SCALE), 1)
        if corner := min(round(radius * SCALE), across // 2, down // 2):
            self._stamp(colour, left, top, _rounded(across, down, corner))
        else:
            self._stamps.append((colour, (left, top, left + across, top + down), None))

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._shape(points, 0, colour, lambda pen, fine: pen.polygon(fine, fill=255))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        thickness = round(width * SCALE * _FINE)
        self._shape(
            points, width, colour, lambda pen, fine: pen.line(fine, 255, thickness, "curve")
        )

    def _shape(
        self,
        points: Sequence[Point],
        padding: float,
        colour: Colour,
        trace: Callable[[ImageDraw.ImageDraw, list[Point]], None],
    ) -> None:
        xs, ys = zip(*points, strict=True)
        left, top = (math.floor((min(axis) - padding) * SCALE) for axis in (xs, ys))
        right, bottom = (math.ceil((max(axis) + padding) * SCALE) + 1 for axis in (xs, ys))
        mask = Image.new("L", ((right - left) * _FINE, (bottom - top) * _FINE))
        fine = [((x * SCALE - left) * _FINE, (y * SCALE - top) * _FINE) for x, y in points]
        trace(ImageDraw.Draw(mask), fine)
        self._stamp(colour, left, top, mask.reduce(_FINE))

    def arrow(self, x: float, y: float, colour: Colour, *, up: bool) -> None:
        tip = (-0.42 if up else 0.42) * ARROW
        self.polygon([(x, y - tip), (x + ARROW, y - tip), (x + ARROW / 2, y + tip)], colour)

    def movement(self, x: float, y: float, places: int) -> None:
        """An arrow as well as a colour, which not everyone can tell apart."""
        colour = GREEN if places > 0 else RED
        self.arrow(x, y, colour, up=places > 0)
        self.text(x + ARROW + 2, y, str(abs(places)), LABEL, colour)

    def outcome(self, x: float, y: float, letter: str) -> None:
        self.dot(x, y, 9, OUTCOMES[letter])
        self.text(x, y, letter, TextStyle(11, Weight.HEAVY), GROUND, CENTRE)

    def section(self, y: float, heading: str) -> float:
        """Returns where its content starts."""
        self.text(MARGIN, y + 20, heading.upper(), LABEL, MUTED)
        return y + 32

    def header(self, frame: Frame, room: float | None = None) -> float:
        """Returns its height."""
        room = room or self.inner
        self.box(0, 0, self.width, 4, BLUE)
        self.block(
            MARGIN, 24, self.lettering.fit(frame.label, TextStyle(12, Weight.STRONG), room), BLUE
        )
        title = self.lettering.fit(frame.title, TITLE, room, lines=3)
        height = max(len(title.lines) * title.style.size * _LEADING, TITLE.size + 4)
        self.block(MARGIN, 35 + height / 2, title)
        return 35 + height + 8

    def finished(self, y: float, frame: Frame) -> bytes:
        """The PNG, with the small print added below `y`."""
        brand = self.lettering.width("Rankbot", LABEL)
        for line in self.lettering.wrap(frame.note, SMALL, self.inner - brand - 12):
            y += 14
            self.text(MARGIN, y + 4, line, SMALL, MUTED)
        self.text(self.right, y + 4, "Rankbot", LABEL, BLUE, RIGHT)
        image = Image.new("RGB", (round(self.width * SCALE), round((y + 22) * SCALE)), GROUND)
        for colour, box, mask in self._stamps:
            image.paste(colour, box, mask)
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=2)
        return png.getvalue()
