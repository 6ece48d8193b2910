"""The favourites, and the likeliest bracket, in which a team's line runs as far as it goes.

A solid line and a score are a result. A prediction has a dashed line, a dim name and a chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.views.cards import BracketCard, BracketSlot
from bot.views.pictures.drawing.canvas import (
    BLUE,
    CENTRE,
    GOLD,
    GROUND,
    LABEL,
    LEFT,
    MARGIN,
    MUTED,
    NAME,
    PANEL,
    PHONE,
    RIGHT,
    RULE,
    SMALL,
    TEXT,
    TITLE,
    Canvas,
    Colour,
)
from bot.views.pictures.drawing.fonts import Weight
from bot.views.pictures.drawing.lettering import Lettering, TextStyle
from bot.words import percent

ONE_SIDED_ROUNDS = 4
"""A larger bracket is drawn from both sides, with no room to name each game's winner."""
WIDE = 400
DASH = 3
TINY = TextStyle(8.5, Weight.STRONG)
SEED_ROOM = 17
FAVOURITE_ROW = 25


def draw(lettering: Lettering, card: BracketCard) -> bytes:
    final, rounds = card.final, _rounds(card.final)
    canvas = Canvas(lettering, WIDE if rounds == ONE_SIDED_ROUNDS else PHONE)
    is_over = final.score is not None
    y = canvas.section(canvas.header(card.frame) - 14, "Champion" if is_over else "To win it all")
    if is_over:
        y = draw_champion(canvas, y, final)
    else:
        y = draw_favourites(canvas, y, card.favourites, final.team)
    y = canvas.section(
        y, "How it went" if is_over else "The likeliest bracket: dashes are predictions"
    )
    tree_of = partial(Tree, canvas, final.team, _names(final), y=y)
    if rounds <= ONE_SIDED_ROUNDS:
        step = min(canvas.inner / (rounds + 1.7), 84)
        room = canvas.inner - rounds * step
        tree = tree_of(edge=MARGIN, way=1, room=room, step=step, row=30 if rounds < 4 else 25)
        tree.grow(final, rounds)
        return canvas.finished(tree.y, card.frame)
    step, row = (14, 25) if rounds == ONE_SIDED_ROUNDS + 1 else (11, 17)
    room = canvas.inner / 2 - (rounds - 0.5) * step
    ends, bottom = [], y
    for half, edge, way in zip(final.feeders, (MARGIN, canvas.right), (1, -1), strict=True):
        tree = tree_of(edge=edge, way=way, room=room, step=step, row=row, is_tight=True)
        x, level = tree.grow(half, rounds - 1)
        ends.append((x, level, tree.colour(half, final)))
        bottom = max(bottom, tree.y)
    middle = (canvas.width / 2, (ends[0][1] + ends[1][1]) / 2)
    for x, level, colour in ends:
        _elbow(canvas, (x, level), middle, colour, is_played=is_over)
    canvas.dot(*middle, 4, GOLD if is_over else RULE)
    return canvas.finished(bottom, card.frame)


def _rounds(slot: BracketSlot) -> int:
    return 1 + max(map(_rounds, slot.feeders)) if slot.feeders else 0


def _names(slot: BracketSlot) -> list[str]:
    return [name for feeder in slot.feeders for name in _names(feeder)] or [slot.name]


def draw_champion(canvas: Canvas, y: float, final: BracketSlot) -> float:
    canvas.block(MARGIN, y + 12, canvas.lettering.fit(final.name, TITLE, canvas.inner), GOLD)
    return y + 24


def draw_favourites(
    canvas: Canvas, y: float, favourites: Sequence[BracketSlot], pick: int
) -> float:
    names = [each.name for each in favourites]
    start, length = MARGIN + 160, canvas.inner - 160 - 38
    for place, team in enumerate(favourites):
        middle = y + 9 + place * FAVOURITE_ROW
        colour = GOLD if team.team == pick else BLUE
        canvas.text(MARGIN + 12, middle, str(team.seed), SMALL, MUTED, RIGHT)
        name = canvas.lettering.fit(team.name, NAME, 154 - SEED_ROOM, 2, names)
        canvas.block(MARGIN + SEED_ROOM, middle, name)
        canvas.box(start, middle - 5, length, 10, PANEL, 3)
        canvas.box(start, middle - 5, max(team.chance * length, 2), 10, colour, 3)
        canvas.text(canvas.right, middle, percent(team.chance), NAME, colour, RIGHT)
    return y + FAVOURITE_ROW * len(favourites) - 6


def _elbow(
    canvas: Canvas,
    start: tuple[float, float],
    end: tuple[float, float],
    colour: Colour,
    *,
    is_played: bool,
) -> None:
    """Across, and then up or down."""
    width = 1 if colour == RULE else 1.7
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))

    def strokes(low: float, high: float) -> list[tuple[float, float]]:
        if is_played or colour == RULE:
            return [(low - width / 2, high - low + width)]
        starts = (low + 2 * DASH * step for step in range(int((high - low) / (2 * DASH)) + 1))
        return [(at - width / 2, min(DASH, high - at + width)) for at in starts]

    for x, length in strokes(left, right):
        canvas.box(x, start[1] - width / 2, length, width, colour)
    for y, length in strokes(top, bottom):
        canvas.box(end[0] - width / 2, y, width, length, colour)


@dataclass
class Tree:
    canvas: Canvas
    champion: int
    names: list[str]
    edge: float
    way: int
    """1 to grow rightward, -1 leftward."""
    room: float
    """For the entrants' names."""
    step: float
    """A round's width."""
    row: float
    """An entrant's height."""
    y: float
    is_tight: bool = False

    def colour(self, feeder: BracketSlot, game: BracketSlot) -> Colour:
        if feeder.team != game.team:
            return RULE
        return GOLD if feeder.team == self.champion else BLUE

    def grow(self, slot: BracketSlot, round_: int) -> tuple[float, float]:
        """Draw a slot with all that leads to it, and return where its line goes on from."""
        fit, align = self.canvas.lettering.fit, LEFT if self.way > 0 else RIGHT
        if slot.region:
            self.canvas.block(
                self.edge, self.y + 11, fit(slot.region, LABEL, self.room), BLUE, align
            )
            self.y += 21
        if not slot.feeders:
            return self._entrant(slot, align)
        starts = [self.grow(feeder, round_ - 1) for feeder in slot.feeders]
        depth = round_ if self.is_tight else round_ - 1
        x = self.edge + self.way * (self.room + depth * self.step)
        meeting = (x, (starts[0][1] + starts[1][1]) / 2)
        feeders = zip(slot.feeders, starts, strict=True)
        for feeder, start in sorted(feeders, key=lambda each: each[0].team == slot.team):
            colour = self.colour(feeder, slot)
            _elbow(self.canvas, start, meeting, colour, is_played=slot.score is not None)
        if not self.is_tight:
            self._winner(slot, *meeting)
        elif slot.score and slot.score.count("-") == 1 and " " not in slot.score:
            upper_won = slot.feeders[0].team == slot.team
            self._score(slot.score.split("-", 1)[:: 1 if upper_won else -1], *meeting)
        return meeting

    def _entrant(self, slot: BracketSlot, align: float) -> tuple[float, float]:
        canvas, middle = self.canvas, self.y + self.row / 2
        self.y += self.row
        style = TextStyle(11.5 if self.is_tight else 13, Weight.STRONG)
        room = self.room - SEED_ROOM - (2 if self.is_tight else 10)
        name = canvas.lettering.fit(slot.name, style, room, int(self.row // 12), self.names)
        colour = GOLD if slot.team == self.champion else TEXT if slot.chance else MUTED
        canvas.text(self.edge + self.way * 6, middle, str(slot.seed), SMALL, MUTED, CENTRE)
        canvas.block(self.edge + self.way * SEED_ROOM, middle, name, colour, align)
        width = max(canvas.lettering.width(line, name.style) for line in name.lines)
        return self.edge + self.way * (SEED_ROOM + width + 5), middle

    def _score(self, scores: list[str], x: float, y: float) -> None:
        """Where there is no room beside a game, its two scores stand on its upright."""
        for part, way in zip(scores, (-1, 1), strict=False):
            width = self.canvas.lettering.width(part, TINY) + 1
            self.canvas.box(x - width / 2, y + way * 4.4 - 4, width, 8, GROUND)
            self.canvas.text(x, y + way * 4.4, part, TINY, TEXT, CENTRE)

    def _winner(self, slot: BracketSlot, x: float, y: float) -> None:
        canvas, is_played = self.canvas, slot.score is not None
        colour = MUTED if not is_played else GOLD if slot.team == self.champion else TEXT
        style = TextStyle(12, Weight.STRONG if is_played else Weight.PLAIN)
        name = canvas.lettering.fit(slot.name, style, self.step - 7, 2, self.names)
        canvas.block(x + 4, y - 3 - 5.6 * len(name.lines), name, colour)
        below = percent(slot.chance) if slot.score is None else slot.score
        canvas.text(x + 4, y + 8.5, below, SMALL, TEXT if is_played else MUTED)
        if slot.team == self.champion:
            _elbow(canvas, (x, y), (x + self.step, y), GOLD, is_played=is_played)
