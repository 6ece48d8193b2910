"""The rankings, and the season's odds: a row for each team, crossed by the playoff lines."""

from typing import NamedTuple

from bot.views.cards import BELOW, TableCard, TableLine
from bot.views.pictures.drawing.canvas import (
    BLUE,
    BODY,
    CENTRE,
    GOLD,
    GROUND,
    LABEL,
    MARGIN,
    MUTED,
    NAME,
    PANEL,
    PHONE,
    RIGHT,
    TEXT,
    Canvas,
    blend,
)
from bot.views.pictures.drawing.lettering import Lettering

WIDEST = 420
"""Any wider, and a phone shrinks the figures to less than 11 points."""
NAME_ROOM = 104
"""What names keep before a further column is let in."""
ROW = 26
LINE = 18
GAP = 9
CHANCE = 42


class ColumnPositions(NamedTuple):
    width: float
    rank_right: float
    name_left: float
    name_room: float
    columns: list[tuple[int, float, float]]
    """Each shown column's place among the headings, its right edge and its width."""


def draw(lettering: Lettering, card: TableCard) -> bytes:
    layout = _layout(lettering, card)
    canvas = Canvas(lettering, layout.width)
    y = canvas.header(card.frame)
    cells = len(card.rows[0].cells)
    for place, right, width in layout.columns:
        x, align = (right, RIGHT) if place < cells else (right - width / 2, CENTRE)
        canvas.block(x, y + 8, lettering.fit(card.headings[place], LABEL, width, 2), MUTED, align)
    canvas.text(MARGIN - 3, y + 8, card.rank_heading, LABEL, MUTED)
    y = _line_if_any(canvas, y + 21, card.lines.get(0))
    for place, row in enumerate(card.rows):
        if row.is_marked or place % 2 == 0:
            shade = blend(PANEL, BLUE, 0.22) if row.is_marked else PANEL
            canvas.box(MARGIN - 6, y, canvas.inner + 12, ROW, shade, 5)
        _row(canvas, y + ROW / 2, row, card, layout)
        y = _line_if_any(canvas, y + ROW, card.lines.get(place + 1))
    return canvas.finished(y, card.frame)


def _layout(lettering: Lettering, card: TableCard) -> ColumnPositions:
    rows, measure = card.rows, lettering.width
    cells = len(rows[0].cells)
    rank_right = MARGIN + max(measure(str(row.rank or "–"), NAME) for row in rows)
    moves = [measure(str(abs(row.movement)), LABEL) + 12 for row in rows if row.movement]
    name_left = rank_right + _sign_room(card) + GAP + max(moves, default=0)
    widths = {
        place: max(measure(heading, LABEL), *(measure(row.cells[place], BODY) + 1 for row in rows))
        if place < cells
        else min(max(CHANCE, measure(heading, LABEL)), 1.5 * CHANCE)
        for place, heading in enumerate(card.headings)
    }
    longest = max(measure(row.name, NAME) for row in rows)

    def besides_names() -> float:
        return name_left + sum(widths.values()) + GAP * len(widths) + MARGIN

    for place in reversed(range(card.needed, cells)):
        if besides_names() + min(longest, NAME_ROOM) > WIDEST:
            del widths[place]
    # Names may be set a little smaller before the whole picture is.
    wanted = min(besides_names() + 0.85 * longest, WIDEST)
    width = round(max(PHONE, wanted, besides_names() + min(longest, NAME_ROOM)))
    spare = min(max(width - besides_names() - longest, 0) / max(len(widths), 1), GAP)
    columns, right = [], float(width - MARGIN)
    for place in reversed(widths):
        columns.append((place, right, widths[place]))
        right -= widths[place] + GAP + (spare if place <= cells else -GAP / 2)
    return ColumnPositions(width, rank_right, name_left, right - name_left, columns)


def _sign_room(card: TableCard) -> float:
    return GAP if any(row.sign for row in card.rows) else 0


def _row(
    canvas: Canvas, y: float, row: TableLine, card: TableCard, layout: ColumnPositions
) -> None:
    colour = TEXT if row.rank or row.chances else MUTED
    canvas.text(layout.rank_right, y, str(row.rank or "–"), NAME, MUTED, RIGHT)
    canvas.text(layout.rank_right + 2, y, row.sign, BODY, GOLD)
    if row.movement:
        canvas.movement(layout.rank_right + _sign_room(card) + 6, y, row.movement)
    names = [each.name for each in card.rows]
    name = canvas.lettering.fit(row.name, NAME, layout.name_room, 2, names)
    canvas.block(layout.name_left, y, name, colour)
    strong = BODY._replace(weight=NAME.weight)
    for place, right, width in layout.columns:
        if place >= len(row.cells):
            chance = row.chances[place - len(row.cells)]
            shade = blend(PANEL, (36, 118, 204), 0.1 + 0.9 * chance)
            canvas.box(right - width, y - 11, width, 22, shade, 4)
            ink = TEXT if chance >= 0.05 else MUTED
            canvas.text(
                right - width / 2, y, row.percents[place - len(row.cells)], strong, ink, CENTRE
            )
        elif place == (card.needed - 1 if card.lead is None else card.lead) and not row.chances:
            canvas.text(right, y, row.cells[place], strong, BLUE if row.rank else MUTED, RIGHT)
        else:
            ink = colour if place < card.needed else MUTED
            canvas.text(right, y, row.cells[place], BODY, ink, RIGHT)


def _line_if_any(canvas: Canvas, y: float, name: str | None) -> float:
    """Returns where the next row starts."""
    if name is None:
        return y
    _line(canvas, y + LINE / 2, name)
    return y + LINE


def _line(canvas: Canvas, y: float, name: str) -> None:
    (label,), style = canvas.lettering.fit(
        name.removesuffix(BELOW).upper(), LABEL, canvas.inner - 40
    )
    width = canvas.text(canvas.width / 2 + 5, y, label, style, GOLD, CENTRE) + 10
    canvas.arrow((canvas.width - width) / 2, y, GOLD, up=not name.endswith(BELOW))
    reach = (canvas.inner - width) / 2 - 2
    for left in (MARGIN - 6, canvas.right + 6 - reach):
        canvas.box(left, y - 0.5, reach, 1, blend(GROUND, GOLD, 0.75))
