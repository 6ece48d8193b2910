"""Puts into words what a rank rests on, and what stands between two teams."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import Any

from bot import words
from bot.leagues.season import Season
from bot.leagues.settings import places_of
from bot.leagues.standings import Row
from bot.leagues.tables.explanation import GameEffect, OrderExplanation, RankExplanation
from bot.views import describe
from bot.views.krach_working import chain_line, expected_wins_data, expected_wins_line
from bot.views.listing import (
    MEAN_PLACE,
    cell,
    columns_of,
    record_in_words,
    row_data,
    unranked_state,
)
from bot.views.meetings import head_to_head_data, head_to_head_paragraphs
from bot.views.naming import system_name
from bot.views.table import Heading, Table, shortened
from bot.views.view import View, headed, paragraphs
from rating.system import System
from rating.systems.pairwise import Criterion
from storage.records import Game

NAME_WIDTH = 10


def rank_view(why: RankExplanation, today: dt.date) -> View:
    row = why.row
    rating = "" if row.rating is None else f", rated {cell(row.rating, why.system.rating)}"
    wins = expected_wins_line(why.wins) if why.wins else ""
    provisional = [] if row.rank else [_games_needed(why.season, row)]
    return View(
        title=f"{row.team.name}: " + (f"No. {row.rank}" if row.rank else unranked_state(row)),
        body=paragraphs(
            [f"{record_in_words(row)}{rating}.{_nearest_line(why)}", wins],
            headed("Lifted most by", [_game_line(why, effect, today) for effect in why.lifts]),
            headed("Sunk most by", [_game_line(why, effect, today) for effect in why.sinks]),
            [] if why.lifts or why.sinks else ["No single game changes it."],
            _while_idle(why, today),
        ),
        notes=[_rewards(why.season, why.system), *provisional],
        data={
            **row_data(row),
            "lifts": _effects_data(why.season, why.lifts),
            "sinks": _effects_data(why.season, why.sinks),
            **(expected_wins_data(why.wins) if why.wins else {}),
        },
    )


def order_view(why: OrderExplanation, today: dt.date) -> View:
    relation = "level with" if why.is_level else "above"
    reversed_games = why.reversals.games if why.reversals else []
    return View(
        title=f"{why.upper.team.name} {relation} {why.lower.team.name}",
        body=[
            *paragraphs(_advantages(why)),
            _side_by_side(why),
            *_pairwise(why),
            *head_to_head_paragraphs(why.past, today),
            *paragraphs(_chains(why)),
            _verdict(why, today),
        ],
        notes=[_rewards(why.season, why.system)],
        data={
            "rows": [row_data(why.upper), row_data(why.lower)],
            "flips": [describe.game_data(why.season, game) for game in reversed_games],
            "chains": why.chains and [[link.game.number for link in each] for each in why.chains],
            **head_to_head_data(why.past),
        },
    )


def _rewards(season: Season, system: System) -> str:
    return f"{system_name(season, system)}. {system.rewards}"


def _games_needed(season: Season, row: Row) -> str:
    if row.idle_since:
        return f"No game since {words.day(row.idle_since)}, so no rank until the next."
    return f"It takes {words.counted(season.settings.min_games, 'game')} to be ranked."


def _nearest_line(why: RankExplanation) -> str:
    line, rank = why.nearest_line, why.row.rank
    if not line or not rank:
        return ""
    short_by = rank - line.last_rank if line.places > 0 else line.last_rank + 1 - rank
    where = f"{words.counted(short_by, 'place')} outside" if short_by > 0 else "Inside"
    return f" {where} {line.name} ({places_of(line.places)})."


def _game_line(why: RankExplanation, effect: GameEffect, today: dt.date) -> str:
    text = describe.line(why.season, effect.game, today)
    remarks = [_own_place(why, effect.game)] if len(effect.game.sides) > 2 else []
    # A rating that is rescaled to a fixed total can move against the order.
    if (effect.rating_change or 0) * effect.merit_change > 0:
        remarks.append(_change(effect.rating_change, why.system))
    if why.row.rank not in (None, effect.rank_without):
        remarks.append(f"No. {effect.rank_without} without it")
    remark = ", ".join(filter(None, remarks))
    return f"{text} ({remark})" if remark else text


def _own_place(why: RankExplanation, game: Game) -> str:
    """A field that is cut short may not show it."""
    own = next(s for s in why.season.merged(game).sides if why.row.team.number in s.members)
    return f"came {words.ordinal(own.place or 0)}"


def _change(change: float | None, system: System) -> str:
    """Empty if there is no rating to compare, or the change is too small to show."""
    text = "" if change is None else format(change, "+" + system.rating.format.lstrip("+"))
    return text if text.strip("+-0.,%") else ""


def _effects_data(season: Season, effects: Sequence[GameEffect]) -> list[dict[str, Any]]:
    return [
        describe.game_data(season, effect.game)
        | {"rating_change": effect.rating_change, "rank_without": effect.rank_without}
        for effect in effects
    ]


def _while_idle(why: RankExplanation, today: dt.date) -> list[str]:
    idle, row = why.while_idle, why.row
    if idle is None:
        return []
    was, changes = idle.row_then, []
    if was.rank and row.rank and was.rank != row.rank:
        changes.append(f"No. {was.rank} to {row.rank}")
    old, new = cell(was.rating, why.system.rating), cell(row.rating, why.system.rating)
    if old and new and old != new:
        changes.append(f"rating {old} to {new}")
    if not changes:
        return []
    lines = [f"Without playing since {words.day(idle.since, today)}: {', '.join(changes)}."]
    for effect in idle.opponents:
        if change := _change(effect.rating_change, why.system):
            record = effect.record.text(row.record_form)
            lines.append(f"Past opponent {effect.opponent.name} went {record} ({change}).")
    for verb, teams in (("Passed by", idle.passed_by), ("Moved past", idle.moved_past)):
        if teams:
            lines.append(f"{verb} {words.listed((team.name for team in teams), 4)}.")
    return lines


def _advantages(why: OrderExplanation) -> list[str]:
    """Who has the better of the two things that every table weighs."""
    holders = {"better results": why.better_results, "tougher opponents": why.tougher_opponents}
    return [
        f"{team.name}: {words.listed(own)}."
        for team in (why.upper.team, why.lower.team)
        if (own := [name for name, holder in holders.items() if holder == team])
    ]


def _chains(why: OrderExplanation) -> list[str]:
    if why.chains is None:
        return []
    upper, lower, (down, up) = why.upper.team, why.lower.team, why.chains
    return headed("Chains of wins", [chain_line(upper, lower, down), chain_line(lower, upper, up)])


def _verdict(why: OrderExplanation, today: dt.date) -> str:
    lower, found = why.lower.team.name, why.reversals
    if found is None:
        return f"{lower}: {unranked_state(why.lower)}. {_games_needed(why.season, why.lower)}"
    if not found.tried and why.upper.mean_place is not None:
        return "A finishing order has no one reverse, so none was tried."
    if not found.games:
        limit = "" if found.exhaustive else f" (the {found.tried:,} that matter most were tried)"
        return f"No single result would put {lower} ahead if reversed{limit}."
    closest, *others = found.games
    lines = [
        f"Reversing this one result would put {lower} ahead:",
        describe.line(why.season, closest, today),
    ]
    if others:
        more = words.counted(len(others), "other")
        lines.append(f"So would {'' if found.exhaustive else 'at least '}{more}.")
    return "\n".join(lines)


def _side_by_side(why: OrderExplanation) -> Table:
    rows, rating = (why.upper, why.lower), why.system.rating
    cells = [
        ["Rank", *(str(row.rank or "-") for row in rows)],
        ["Record", *(row.record_text for row in rows)]
        if why.upper.mean_place is None
        else ["Avg place", *(cell(row.mean_place, MEAN_PLACE) for row in rows)],
        [rating.heading, *(cell(row.rating, rating) for row in rows)],
        *(
            [column.heading, *(cell(row.columns[column.key], column) for row in rows)]
            for column in columns_of(why.season, why.system)
        ),
    ]
    return Table(_headings(why), [line for line in cells if any(line[1:])])


def _pairwise(why: OrderExplanation) -> list[str | Table]:
    """Criterion by criterion."""
    found, winner = why.pairwise, why.pairwise_winner
    if found is None:
        return []
    most, fewest = max(found.points), min(found.points)
    result = f"The comparison {f'goes to {winner.name}' if winner else 'is level'}, {most}-{fewest}"
    if winner and most == fewest:
        result += f" with the better {found.tiebreak}"
    if not all(found.considered):
        result += f", but counts only when both have {found.par}"
    table = Table(_headings(why), list(map(_criterion_cells, found.criteria)))
    return [f"{result}. A star marks who takes each point.", table]


def _criterion_cells(criterion: Criterion) -> list[str]:
    def text(value: float) -> str:
        return "perfect" if math.isinf(value) else format(value, criterion.format)

    values = (
        "-" if math.isnan(value) else f"{'*' if points else ''}{text(value)}"
        for value, points in zip(criterion.values, criterion.points, strict=True)
    )
    return [criterion.title, *values]


def _headings(why: OrderExplanation) -> list[Heading]:
    names = shortened([why.upper.team.name, why.lower.team.name], NAME_WIDTH)
    return [Heading("", is_name=True), *map(Heading, names)]
