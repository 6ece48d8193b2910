"""The matchup card."""

from bot.views.cards import MatchupCard
from bot.views.pictures.drawing.canvas import (
    BLUE,
    BODY,
    CENTRE,
    GOLD,
    GROUND,
    LEFT,
    MARGIN,
    MUTED,
    NAME,
    PANEL,
    RIGHT,
    SMALL,
    Canvas,
)
from bot.views.pictures.drawing.fonts import Weight
from bot.views.pictures.drawing.lettering import Lettering, TextStyle

SIDE = TextStyle(21, Weight.HEAVY)
CHANCE = TextStyle(44, Weight.HEAVY)
ROW = 28
SHORTEST_BAR = 4


def draw(lettering: Lettering, card: MatchupCard) -> bytes:
    canvas = Canvas(lettering)
    y = _bar(canvas, _sides(canvas, canvas.header(card.frame), card), card)
    if card.verdict:
        verdict = lettering.fit(card.verdict, NAME, canvas.inner, 2)
        canvas.block(canvas.width / 2, y + 18, verdict, align=CENTRE)
        y += 22
    y = _comparison(canvas, y + 14, card)
    if card.meetings:
        y = canvas.section(y, "Head to head") - 4
        for date, outcome in card.meetings:
            room = canvas.inner - canvas.text(canvas.right, y + 11, date, SMALL, MUTED, RIGHT) - 10
            canvas.block(MARGIN, y + 11, lettering.fit(outcome, BODY, room, 2))
            y += 26
    return canvas.finished(y, card.frame)


def _sides(canvas: Canvas, y: float, card: MatchupCard) -> float:
    fit, room = canvas.lettering.fit, canvas.inner / 2 - 8
    names = [side.name for side in card.sides]
    fitted = [fit(name, SIDE, room, 3, names) for name in names]
    height = max(24, *(1.12 * each.style.size * len(each.lines) for each in fitted))
    below = y + height + (12 if any(side.detail for side in card.sides) else 0)
    for side, name, x, colour, align in zip(
        card.sides, fitted, (MARGIN, canvas.right), (BLUE, GOLD), (LEFT, RIGHT), strict=True
    ):
        canvas.block(x, y + 4 + height / 2, name, align=align)
        canvas.block(x, y + height + 14, fit(side.detail, SMALL, room), MUTED, align)
        canvas.text(x, below + 34, side.percent, CHANCE, colour, align)
    if card.tie:
        canvas.text(canvas.width / 2, below + 45, card.tie, BODY, MUTED, CENTRE)
    return below + 60


def _bar(canvas: Canvas, y: float, card: MatchupCard) -> float:
    first, second = (side.chance for side in card.sides)
    parts = [(first, BLUE), *([(1 - first - second, MUTED)] if card.tie else []), (second, GOLD)]
    x, room = float(MARGIN), canvas.inner + 2 - (SHORTEST_BAR + 2) * len(parts)
    for chance, colour in parts:
        width = SHORTEST_BAR + chance * room
        canvas.box(x, y, width, 12, colour, 3)
        x += width + 2
    return y + 12


def _comparison(canvas: Canvas, y: float, card: MatchupCard) -> float:
    first, second = (side.form for side in card.sides)
    rows = [*card.comparison, *([("", "Form", "")] if first or second else [])]
    if rows:
        canvas.box(MARGIN, y, canvas.inner, ROW * len(rows), PANEL, 7)
    for place, (left, label, right) in enumerate(rows):
        if place:
            canvas.box(MARGIN, y, canvas.inner, 0.7, GROUND)
        canvas.text(MARGIN + 10, y + ROW / 2, left, NAME)
        canvas.text(canvas.width / 2, y + ROW / 2, label, SMALL, MUTED, CENTRE)
        canvas.text(canvas.right - 10, y + ROW / 2, right, NAME, align=RIGHT)
        y += ROW
    for form, start in ((first, MARGIN + 19), (second, canvas.right + 2 - 21 * len(second))):
        for place, letter in enumerate(form):
            canvas.outcome(start + 21 * place, y - ROW / 2, letter)
    return y
