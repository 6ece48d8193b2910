"""The team-by-team grid, with each series coloured by who leads it."""

import math

from bot.views.cards import GridCard
from bot.views.pictures.drawing.canvas import (
    CENTRE,
    GOLD,
    GREEN,
    GROUND,
    MARGIN,
    PANEL,
    PHONE,
    RED,
    RULE,
    Canvas,
    blend,
)
from bot.views.pictures.drawing.fonts import Weight
from bot.views.pictures.drawing.lettering import Lettering, TextStyle

NAME_ROOM = 92
LETTER_ROOM = 14
LARGEST_CELL, NARROWEST_CELL, LOWEST_ROW = 36, 16, 21
GAP = 1


def draw(lettering: Lettering, card: GridCard) -> bytes:
    count, besides = len(card.names), 2 * MARGIN + LETTER_ROOM + NAME_ROOM
    canvas = Canvas(lettering, max(PHONE, besides + NARROWEST_CELL * count))
    width = min((canvas.width - besides) / count, LARGEST_CELL)
    height, left = max(0.8 * width, LOWEST_ROW), canvas.right - count * width
    style = TextStyle(12, Weight.STRONG)
    y = canvas.header(card.frame) + 16
    for at, letter in enumerate(card.letters):
        canvas.text(left + (at + 0.5) * width, y - 9, letter, style, GOLD, CENTRE)
    room = left - MARGIN - LETTER_ROOM - 4
    for row, (letter, name) in enumerate(zip(card.letters, card.names, strict=True)):
        middle = y + height / 2
        canvas.text(MARGIN + 4, middle, letter, style, GOLD, CENTRE)
        canvas.block(MARGIN + LETTER_ROOM, middle, lettering.fit(name, style, room, 1, card.names))
        for at, cell in enumerate(card.cells[row]):
            x, shade = left + at * width, RULE if cell.wins else PANEL
            if cell.wins and cell.lead:
                shade = blend(GROUND, GREEN if cell.lead > 0 else RED, 0.4)
            if at != row:
                canvas.box(x + GAP / 2, y + GAP / 2, width - GAP, height - GAP, shade, 2)
            shrink = min((width - 2 * GAP) / max(lettering.width(cell.wins, style), 1), 1)
            small = style._replace(size=math.floor(2 * style.size * shrink) / 2)
            canvas.text(x + width / 2, middle, cell.wins, small, align=CENTRE)
        y += height
    return canvas.finished(y + 4, card.frame)
