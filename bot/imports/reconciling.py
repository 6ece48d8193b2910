"""Brings a stored game up to date from the row that stands for it. A correction stays."""

from bot.imports.checks import (
    emptied,
)
from bot.imports.plan import Difference, Plan
from bot.imports.readers.rows import GameRow
from bot.leagues.recording import is_turned
from bot.leagues.same_game import has_scores, is_filed_result, sides_key
from storage.records import Game, Home, SourceRow, State

_DETAILS = {"home": Home.UNSTATED} | dict.fromkeys(
    ("date", "start", "venue", "round", "box", "sets")
)
"""A game that only gains one of these is not counted as changed."""


def reconcile(row: GameRow, game: Game, stored: Game, plan: Plan) -> None:
    season = plan.change_set.season
    current = season.merged(stored)
    if stored.is_played and not game.is_played:
        plan.unchanged += 1
        is_withdrawn = stored.source == game.source and is_filed_result(stored)
        if is_withdrawn and stored.state is State.LIVE and not stored.corrected:
            plan.warnings.append(emptied(row, stored))
        return
    filed = _as_filed(row, game, current)
    is_news = any(
        old != new and (name not in _DETAILS or old != _DETAILS[name])
        for name, old, new in zip(Game._fields, current, filed, strict=True)
        if not name.startswith("source")
    )
    if stored.state is State.LIVE and stored.corrected and filed.is_played and not stored.is_played:
        filed = filed._replace(
            date=stored.date or filed.date, home=stored.home, source_row=filed.as_filed
        )
    elif stored.state is State.VOID or stored.corrected:
        plan.unchanged += 1
        if is_news or stored.state is State.VOID:
            plan.conflicts.append(Difference(row, stored, filed))
        return
    if is_news:
        plan.updated.append(Difference(row, stored, filed))
    else:
        plan.unchanged += 1
        plan.completed += any(getattr(filed, name) != getattr(current, name) for name in _DETAILS)
    if filed != current:
        # A game keeps the numbers of merged teams, so that the merge can be undone.
        if filed.members == current.members:
            filed = filed.renumbered(dict(zip(current.members, stored.members, strict=True)))
        plan.change_set.change_game(filed)


def _each(game: Game, field: str) -> list[object]:
    return [getattr(side, field) for side in game.sides]


def _as_filed(row: GameRow, game: Game, stored: Game) -> Game:
    """The stored game with all that the row says of it. What the row leaves open stays."""
    calls_home = row.home is None
    if is_turned(game, stored):
        game = game.flipped()
    if sides_key(game.sides) == sides_key(stored.sides):
        # The order in which partners or finishers are named changes nothing.
        sides = {frozenset(side.members): side for side in game.sides}
        members = (side.members for side in stored.sides)
        game = game._replace(sides=tuple(sides[frozenset(m)]._replace(members=m) for m in members))
    filed = SourceRow(game.date, game.sides)
    was = stored.as_filed
    is_as_before = was and was.date == filed.date and set(was.sides) == set(filed.sides)
    keeps_scores = not has_scores(game) or _each(game, "score") == _each(stored, "score")
    if game.is_contested and keeps_scores and _each(game, "place") == _each(stored, "place"):
        scored = zip(game.sides, stored.sides, strict=True)
        game = game._replace(
            sides=tuple(side._replace(score=old.score) for side, old in scored),
            ending=row.result.ending or stored.ending,
            sets=game.sets or stored.sets,
        )
    keeps_home = game.home is Home.UNSTATED or (calls_home and stored.home is Home.NEUTRAL)
    date = game.date or stored.date
    return stored._replace(
        sides=game.sides,
        ending=game.ending,
        sets=game.sets,
        home=stored.home if keeps_home else game.home,
        stage=row.stage or stored.stage,
        date=date,
        start=game.start or (stored.start if date == stored.date else None),
        venue=game.venue or stored.venue,
        round=stored.round if stored.competition else game.round or stored.round,
        postponed=game.postponed,
        box=game.box or stored.box,
        source=stored.source if is_as_before else game.source,
        source_id=game.source_id or stored.source_id,
        source_row=None if filed == SourceRow(date, game.sides) else filed,
    )
