"""Two ratings against each other, with as many teams named as there is room for."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.views.cards import Dot, ScatterCard, isolated
from bot.views.pictures.drawing.axes import Axis
from bot.views.pictures.drawing.canvas import (
    BLUE,
    CENTRE,
    GOLD,
    LABEL,
    MARGIN,
    MUTED,
    PANEL,
    RIGHT,
    RULE,
    SMALL,
    Canvas,
    Point,
    blend,
)
from bot.views.pictures.drawing.lettering import Lettering

LOWEST, TALLEST, HEIGHT_A_TEAM = 240, 760, 21
RADIUS = 3.2
LABEL_HEIGHT = 11
LABEL_ROOM = 100


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[Point], padding: float = 0) -> "Area":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - padding, min(ys) - padding, max(xs) + padding, max(ys) + padding)

    def nearest(self, point: Point) -> Point:
        x, y = point
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def meets(self, other: "Area") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Area") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def draw(lettering: Lettering, card: ScatterCard) -> bytes:
    canvas = Canvas(lettering)
    top = canvas.header(card.frame) + 16
    named = [dot for dot in card.dots if dot.name]
    height = min(max(HEIGHT_A_TEAM * len(named), LOWEST), TALLEST)
    plot = Area(MARGIN + 20, top, canvas.right, top + height)
    across = Axis.around([dot.x for dot in named], plot.left + 4, plot.right - 4)
    up = Axis.around([dot.y for dot in named], plot.bottom - 4, plot.top + 4)
    canvas.box(plot.left, plot.top, plot.right - plot.left, height, PANEL, 7)
    for x, text in across.ticks():
        canvas.box(x, plot.top, 0.4, height, RULE)
        canvas.text(x, plot.bottom + 10, text, SMALL, MUTED, CENTRE)
    for y, text in up.ticks():
        canvas.box(plot.left, y, plot.right - plot.left, 0.4, RULE)
        canvas.text(plot.left - 5, y, text, SMALL, MUTED, RIGHT)
    canvas.text(MARGIN, top - 11, f"↑ {card.up}", LABEL, MUTED)
    canvas.text(canvas.right, plot.bottom + 26, f"{card.across} →", LABEL, MUTED, RIGHT)
    for dot in card.dots:
        if not dot.name and across.holds(dot.x) and up.holds(dot.y):
            canvas.dot(across(dot.x), up(dot.y), 2.2, blend(PANEL, MUTED, 0.35))
    crowded = _name(canvas, plot, named, [(across(dot.x), up(dot.y)) for dot in named])
    key = " · ".join(f"{dot.rank} {isolated(dot.name)}" for dot in crowded if dot.rank)
    frame = (
        card.frame._replace(note=f"{key.removesuffix('.')}. {card.frame.note}")
        if key
        else card.frame
    )
    return canvas.finished(plot.bottom + 30, frame)


def _name(canvas: Canvas, plot: Area, dots: Sequence[Dot], points: Sequence[Point]) -> list[Dot]:
    """The best team chooses first. Returns those with no room for a name: they show their rank."""
    names = [dot.name for dot in dots]
    taken: list[Area] = []
    crowded = []
    for dot, point in zip(dots, points, strict=True):
        rank = str(dot.rank or "")
        indent = canvas.lettering.width(rank, LABEL) + 2.5 * bool(rank)
        (name,), style = canvas.lettering.fit(dot.name, LABEL, LABEL_ROOM, others=names)
        # A label that all but touches another dot would seem to be that one's.
        others = [each for each in points if each != point]
        roomy, tight = ([Area.around([at], RADIUS + gap) for at in others] for gap in (2.5, 0))
        free = (
            (spot, text)
            for text, dots_near in ((name, roomy), ("", roomy), ("", tight))
            for spot in _spots(*point, indent + canvas.lettering.width(text, style))
            if plot.holds(spot)
            and not any(map(spot.meets, [*taken, *dots_near]))
            and not any(map(Area.around([point, spot.nearest(point)]).meets, taken))
        )
        found = next(free, None)
        if not found or not found[1]:
            crowded.append(dot)
        if found:
            spot, text = found
            pointer = [point, spot.nearest(point)]
            taken += [spot, Area.around(pointer)]
            if math.dist(*pointer) > 2 * RADIUS:
                canvas.line(pointer, MUTED, 0.6)
            canvas.text(spot.left, spot.top + LABEL_HEIGHT / 2, rank, LABEL, GOLD)
            canvas.text(spot.left + indent, spot.top + LABEL_HEIGHT / 2, text, style)
    for point in points:
        canvas.dot(*point, RADIUS, BLUE)
    return crowded


def _spots(x: float, y: float, width: float) -> Iterator[Area]:
    """Places for a label, the nearest first."""
    for reach in (RADIUS + 2, 12, 20, 30, 42, 56):
        rise = reach + LABEL_HEIGHT / 2 - 1
        lefts = (x + 0.8 * reach, x - 0.8 * reach - width)
        beside = [(x + reach, y), (x - reach - width, y)]
        corners = [(left, y + share * rise) for share in (0.4, -0.4, 0.7, -0.7) for left in lefts]
        over = [(x - width / 2, y - rise), (x - width / 2, y + rise)]
        for left, middle in (*beside, *corners, *over):
            yield Area(left, middle - LABEL_HEIGHT / 2, left + width, middle + LABEL_HEIGHT / 2)
