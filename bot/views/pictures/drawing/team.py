"""The team card."""

from collections.abc import Sequence

from bot.views.cards import Figure, GameLine, TeamCard, Trend
from bot.views.pictures.drawing.axes import Axis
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
    OUTCOMES,
    PANEL,
    RIGHT,
    RULE,
    SMALL,
    Canvas,
    blend,
)
from bot.views.pictures.drawing.fonts import Weight
from bot.views.pictures.drawing.lettering import Lettering, TextStyle

RANK = TextStyle(40, Weight.HEAVY)
FIGURE = TextStyle(19, Weight.HEAVY)
GAP = 6
CHART_HEIGHT = 96
FACT_HEIGHT = 25
FORM_PLACES = 5
LOG_SPAN = 4
"""Ratios that differ by this factor get a log scale."""


def draw(lettering: Lettering, card: TeamCard) -> bytes:
    canvas = Canvas(lettering)
    y = max(canvas.header(card.frame, canvas.inner - _rank(canvas, card) - 14), 80)
    for figures in card.figures:
        y = _tiles(canvas, y, figures)
    y -= GAP
    if card.facts:
        y = _facts(canvas, y + GAP, card.facts)
    if card.trend:
        y = _trend(canvas, canvas.section(y, card.trend.heading) + 3, card.trend)
    if card.form:
        y = _form(canvas, canvas.section(y, "Recent form, latest last"), card.form)
    if card.best_wins:
        y = _wins(canvas, canvas.section(y, "Best wins"), card.best_wins)
    return canvas.finished(y + 4, card.frame)


def _rank(canvas: Canvas, card: TeamCard) -> float:
    """Returns the width that it takes."""
    width = canvas.text(canvas.right, 37, f"#{card.rank}" if card.rank else "–", RANK, GOLD, RIGHT)
    under = canvas.text(canvas.right, 65, card.under_rank, SMALL, MUTED, RIGHT)
    if card.movement:
        under += canvas.lettering.width(str(abs(card.movement)), LABEL) + 15
        canvas.movement(canvas.right - under, 65, card.movement)
    return max(width, under)


def _tiles(canvas: Canvas, y: float, figures: Sequence[Figure]) -> float:
    width = (canvas.inner + GAP) / len(figures) - GAP
    fit = canvas.lettering.fit
    for place, (label, value) in enumerate(figures):
        x = MARGIN + place * (width + GAP)
        canvas.box(x, y, width, 48, PANEL, 7)
        canvas.block(x + width / 2, y + 18, fit(value, FIGURE, width - 8), align=CENTRE)
        canvas.block(x + width / 2, y + 37, fit(label, SMALL, width - 6), MUTED, CENTRE)
    return y + 48 + GAP


def _facts(canvas: Canvas, y: float, facts: Sequence[Figure]) -> float:
    canvas.box(MARGIN, y, canvas.inner, FACT_HEIGHT * len(facts), PANEL, 7)
    for place, (label, value) in enumerate(facts):
        if place:
            canvas.box(MARGIN, y, canvas.inner, 0.7, GROUND)
        middle = y + FACT_HEIGHT / 2
        room = canvas.inner - canvas.text(MARGIN + 10, middle, label, SMALL, MUTED) - 32
        canvas.block(
            canvas.right - 10, middle, canvas.lettering.fit(value, NAME, room), align=RIGHT
        )
        y += FACT_HEIGHT
    return y


def _trend(canvas: Canvas, y: float, trend: Trend) -> float:
    ratings = [rating for _, rating in trend.points]
    bottom = y + CHART_HEIGHT
    is_log = trend.is_ratio and max(ratings) > LOG_SPAN * min(ratings) > 0
    ends = (y, bottom) if trend.lower_is_better else (bottom, y)
    axis = Axis.around(ratings, *ends, is_log=is_log)
    ticks = axis.ticks()
    latest = format(ratings[-1], trend.format)
    left = MARGIN + max((canvas.lettering.width(text, SMALL) for _, text in ticks), default=0) + 6
    right = canvas.right - canvas.lettering.width(latest, NAME) - 9
    points = [(left + along * (right - left), axis(rating)) for along, rating in trend.points]
    canvas.polygon([(left, bottom), *points, (right, bottom)], blend(GROUND, BLUE, 0.14))
    for level, text in ticks:
        canvas.box(left, level, right - left, 0.4, RULE)
        canvas.text(left - 6, level, text, SMALL, MUTED, RIGHT)
    canvas.line(points, BLUE, 2.2)
    canvas.dot(*points[-1], 5.5, GROUND)
    canvas.dot(*points[-1], 4, BLUE)
    canvas.text(canvas.right, points[-1][1], latest, NAME, BLUE, RIGHT)
    canvas.text(left, bottom + 10, trend.start, SMALL, MUTED)
    canvas.text(right, bottom + 10, trend.end, SMALL, MUTED, RIGHT)
    return bottom + 14


def _form(canvas: Canvas, y: float, results: Sequence[GameLine]) -> float:
    width = (canvas.inner + GAP) / FORM_PLACES - GAP
    fit = canvas.lettering.fit
    names = [
        each.opponent if each.site == "vs" else f"{each.site} {each.opponent}" for each in results
    ]
    opponents = [fit(name, SMALL, width + 3, 2, names) for name in names]
    for place, (result, opponent) in enumerate(zip(results, opponents, strict=True)):
        x, colour = MARGIN + place * (width + GAP), OUTCOMES.get(result.letter, MUTED)
        letter = "" if result.site == "of" else result.letter
        text = fit(f"{letter} {result.score}".strip(), TextStyle(13, Weight.HEAVY), width - 6)
        canvas.box(x, y, width, 24, blend(GROUND, colour, 0.18), 6)
        canvas.block(x + width / 2, y + 12, text, colour, CENTRE)
        canvas.block(x + width / 2, y + 28.5 + 5.5 * len(opponent.lines), opponent, MUTED, CENTRE)
    return y + 27 + 11 * max(len(opponent.lines) for opponent in opponents)


def _wins(canvas: Canvas, y: float, wins: Sequence[GameLine]) -> float:
    measure = canvas.lettering.width
    ranks = [f"#{win.opponent_rank}" if win.opponent_rank else "–" for win in wins]
    if not any(win.opponent_rank for win in wins):
        ranks = [""] * len(wins)
    site = MARGIN + (18 if any(ranks) else 10) + max(measure(rank, NAME) for rank in ranks)
    score = canvas.right - 18 - max(measure(win.date, SMALL) for win in wins)
    room = score - max(measure(win.score, NAME) for win in wins) - site - 26
    canvas.box(MARGIN, y, canvas.inner, 27 * len(wins), PANEL, 7)
    for place, (win, rank) in enumerate(zip(wins, ranks, strict=True)):
        middle = y + 27 * place + 13.5
        if place:
            canvas.box(MARGIN, y + 27 * place, canvas.inner, 0.7, GROUND)
        canvas.text(MARGIN + 10, middle, rank, NAME, GOLD)
        canvas.text(site + 6, middle, win.site, BODY, MUTED, CENTRE)
        canvas.block(site + 18, middle, canvas.lettering.fit(win.opponent, NAME, room, 2))
        canvas.text(score, middle, win.score, NAME, align=RIGHT)
        canvas.text(canvas.right - 10, middle, win.date, SMALL, MUTED, RIGHT)
    return y + 27 * len(wins)
