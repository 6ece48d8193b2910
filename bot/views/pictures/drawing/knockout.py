"""A knockout's games as boxes, a column to a round. A box stays empty until a result fills it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from bot.views.cards import KnockoutCard, MatchBox, MatchSide
from bot.views.pictures.drawing.bracket import WIDE, draw_champion, draw_favourites
from bot.views.pictures.drawing.canvas import (
    BLUE,
    GOLD,
    LABEL,
    MARGIN,
    MUTED,
    PANEL,
    PHONE,
    RIGHT,
    RULE,
    TEXT,
    Canvas,
)
from bot.views.pictures.drawing.fonts import Weight
from bot.views.pictures.drawing.lettering import Lettering, TextStyle

MOST_COLUMNS = 3
"""More could not be read on a phone, so the later rounds go on below."""
TALLEST_ROUND = 16
"""A round with more games is drawn as a grid, and only until it is over."""
GAP = 12
LINE = 18
ROW = 2 * LINE + 15
TINY = TextStyle(9.5)


def draw(lettering: Lettering, card: KnockoutCard) -> bytes:
    bands = [band for final in card.parts for band in _bands(final)]
    columns = max([2, *(MOST_COLUMNS if _is_crowded(b) else len(_rounds(b)) for b in bands)])
    canvas = Canvas(lettering, WIDE if columns == MOST_COLUMNS else PHONE)
    width = (canvas.inner + GAP) / columns - GAP
    y = canvas.section(
        canvas.header(card.frame) - 14, "Champion" if card.is_over else "To win it all"
    )
    if card.is_over:
        y = draw_champion(canvas, y, card.favourites[0])
    elif card.favourites:
        y = draw_favourites(canvas, y, card.favourites, card.favourites[0].team)
    names = [side.name for final in card.parts for box in _boxes(final) for side in box.sides]
    for band in bands:
        rounds = _rounds(band)
        lefts = {name: MARGIN + column * (width + GAP) for column, name in enumerate(rounds)}
        for name, left in lefts.items():
            canvas.block(left, y + 20, lettering.fit(name, LABEL, width), BLUE)
        part = _Part(canvas, lefts, width, sorted(set(names)), y + 31)
        if _is_crowded(band):
            y = part.grid(band) - 8
            continue
        fed = {id(feeder) for box in band for feeder in box.feeders}
        for box in band:
            if id(box) not in fed:
                part.grow(box)
        y = part.y - 8
    return canvas.finished(y + 4, card.frame)


def _boxes(box: MatchBox) -> Iterator[MatchBox]:
    yield box
    for feeder in box.feeders:
        yield from _boxes(feeder)


def _rounds(boxes: Iterable[MatchBox]) -> list[str]:
    return list(dict.fromkeys(box.name for box in sorted(boxes, key=lambda box: box.round)))


def _is_crowded(band: list[MatchBox]) -> bool:
    return len(band) > TALLEST_ROUND and len(_rounds(band)) == 1


def _bands(final: MatchBox) -> list[list[MatchBox]]:
    """Its boxes, a few rounds at a time. Of several bands, those that nobody has reached wait."""
    boxes = list(_boxes(final))
    by_round = {name: [box for box in boxes if box.name == name] for name in _rounds(boxes)}
    rounds = [name for name, own in by_round.items() if not _is_crowded(own)]
    count = -(-len(rounds) // MOST_COLUMNS)
    cuts = [len(rounds) * band // count for band in range(count + 1)]
    bands = [[box for box in boxes if box.name in rounds[a:b]] for a, b in pairwise(cuts)]
    crowded = filter(_is_crowded, by_round.values())
    if grids := [own for own in crowded if not all(map(_is_decided, own))]:
        return [*grids, *(band for band in bands if any(map(_is_decided, band)))]
    return [b for b in bands if count == 1 or any(side.seed for box in b for side in box.sides)]


def _is_decided(box: MatchBox) -> bool:
    return any(side.won for side in box.sides)


@dataclass
class _Part:
    canvas: Canvas
    lefts: dict[str, float]
    """Of each round's column."""
    width: float
    names: list[str]
    y: float

    def grow(self, box: MatchBox) -> float:
        """Draw a box with all that leads to it, and return the height of its middle."""
        canvas, left = self.canvas, self.lefts[box.name]
        fed = [(each, self.grow(each)) for each in box.feeders if each.name in self.lefts]
        if fed:
            middle = sum(level for _, level in fed) / len(fed)
        else:
            middle, self.y = self.y + LINE, self.y + ROW
        for feeder, level in fed:
            start, bend = self.lefts[feeder.name] + self.width, left - GAP / 2
            colour = GOLD if any(side.won and side.is_marked for side in feeder.sides) else RULE
            canvas.box(start, level - 0.5, bend - start, 1, colour)
            canvas.box(bend, min(level, middle) - 0.5, 1, abs(level - middle) + 1, colour)
            canvas.box(bend, middle - 0.5, left - bend, 1, colour)
        self._box(box, left, middle)
        return middle

    def grid(self, boxes: list[MatchBox]) -> float:
        """Draw one round down the columns, and return the height of its foot."""
        rows = -(-len(boxes) // MOST_COLUMNS)
        for at, box in enumerate(boxes):
            column, row = divmod(at, rows)
            self._box(box, MARGIN + column * (self.width + GAP), self.y + LINE + row * ROW)
        return self.y + rows * ROW

    def _box(self, box: MatchBox, left: float, middle: float) -> None:
        canvas = self.canvas
        canvas.box(left, middle - LINE, self.width, 2 * LINE, PANEL, 4)
        canvas.box(left, middle - 0.25, self.width, 0.5, RULE)
        for side, way in zip(box.sides, (-1, 1), strict=True):
            self._side(side, left, middle + way * LINE / 2)
        canvas.text(left + self.width, middle + LINE + 6.5, box.caption, TINY, MUTED, RIGHT)

    def _side(self, side: MatchSide, left: float, y: float) -> None:
        canvas, fit = self.canvas, self.canvas.lettering.fit
        if side.seed is None:
            if side.name:
                canvas.block(left + 5, y, fit(side.name, TINY, self.width - 10), MUTED)
            return
        colour = GOLD if side.is_marked else MUTED if side.won is False else TEXT
        style = TextStyle(11.5, Weight.HEAVY if side.won else Weight.PLAIN)
        canvas.text(left + 17, y, str(side.seed), TINY, MUTED, RIGHT)
        score = canvas.text(left + self.width - 5, y, side.score, style, colour, RIGHT)
        name = fit(side.name, style, self.width - 30 - score, others=self.names)
        canvas.block(left + 21, y, name, colour)
