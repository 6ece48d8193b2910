"""Why a team stands where it does in a points table."""

import datetime as dt
from typing import Any

from bot import words
from bot.leagues.standings import Row
from bot.leagues.tables.points_working import Earning, Parting, PointsWorking
from bot.views.listing import row_data
from bot.views.meetings import head_to_head_data, head_to_head_paragraphs
from bot.views.points_table import deductions_of, figure, points_in_words, signed_figure, step_name
from bot.views.view import View, paragraphs
from rating.points.points_table import StepTaken
from rating.rule_book import ADMIN, H2H, Step
from storage.records import Team


def place_view(working: PointsWorking, team: Team) -> View:
    row, sport = working.row(team), working.season.settings.sport
    total = f"{points_in_words(row.rating, sport)} from {words.counted(row.played, 'game')}"
    return View(
        title=f"{team.name}: No. {row.rank}",
        body=paragraphs(
            [
                f"{total}, {row.record_form} {row.record_text}.",
                *(_earning(earning, sport) for earning in working.earnings(row)),
                *deductions_of(working.points, row.team),
            ],
            [_beside(working, parting, row) for parting in working.neighbours(row)],
        ),
        notes=[_order_of_steps(working)],
        data={**row_data(row), "lifts": [], "sinks": []},
    )


def parting_view(working: PointsWorking, one: Team, other: Team, today: dt.date) -> View:
    parting = working.parting(working.row(one), working.row(other))
    upper, lower, past = parting.upper, parting.lower, working.meetings(parting)
    is_level = upper.rank == lower.rank
    last = ["Nothing separates them. An admin can, with /teams settle."] if is_level else []
    return View(
        title=f"{upper.team.name} {'level with' if is_level else 'above'} {lower.team.name}",
        body=[
            *paragraphs(
                [*(_step(working, parting, taken) for taken in parting.steps), *last],
                [
                    *deductions_of(working.points, upper.team),
                    *deductions_of(working.points, lower.team),
                ],
            ),
            *head_to_head_paragraphs(past, today),
        ],
        notes=[_order_of_steps(working)],
        data={
            "rows": [row_data(upper), row_data(lower)],
            "steps": [_step_data(working, taken) for taken in parting.steps],
            "flips": [],
            **head_to_head_data(past),
        },
    )


def _earning(earning: Earning, sport: str) -> str:
    kind = "draw" if earning.kind == "tie" and sport in ("soccer", "chess") else earning.kind
    times = words.counted(earning.times, kind, f"{kind}es" if kind.endswith("s") else "")
    worth = figure(earning.times * earning.each, sport)
    return f"{times} at {figure(earning.each, sport)}: {worth}"


def _beside(working: PointsWorking, parting: Parting, row: Row) -> str:
    is_upper, sport = parting.upper is row, working.season.settings.sport
    other = parting.lower if is_upper else parting.upper
    if other.rank == row.rank:
        return f"Level with {other.team.name} after every tiebreak."
    relation = f"{'ahead of' if is_upper else 'behind'} {other.team.name}"
    if len(parting.steps) == 1:
        gap = abs((row.rating or 0) - (other.rating or 0))
        return f"{points_in_words(gap, sport)} {relation}."
    return f"Level on points, and {relation} by {step_name(parting.steps[-1].step, sport)}."


def _step(working: PointsWorking, parting: Parting, taken: StepTaken) -> str:
    name = step_name(taken.step, working.season.settings.sport)
    name = name[0].upper() + name[1:]
    if taken.step == ADMIN:
        return f"{name} puts {parting.upper.team.name} ahead."
    if taken.step.startswith(H2H) and len(taken.among) > 2:
        name += f" among {words.listed(working.names(taken.among), 6)}"
    if taken.values is None:
        return f"{name}: skipped, as they have not finished meeting."
    show = signed_figure if taken.step.endswith(Step.DIFFERENCE) else figure
    upper, lower = map(show, taken.values)
    if not taken.parted:
        return f"{name}: level at {upper}."
    return f"{name}: {parting.upper.team.name} {upper}, {parting.lower.team.name} {lower}."


def _step_data(working: PointsWorking, taken: StepTaken) -> dict[str, Any]:
    among = working.names(taken.among)
    return {"step": taken.step, "among": among, "values": taken.values, "parted": taken.parted}


def _order_of_steps(working: PointsWorking) -> str:
    points, sport = working.points, working.season.settings.sport
    steps = ", then ".join(["points", *(step_name(step, sport) for step in points.rules.steps)])
    within = f" in games within {points.conference}" if points.conference else ""
    cap = points.rules.cap
    capped = f" A game adds at most {figure(cap)} to a difference." if cap else ""
    return f"The order{within} is by {steps}.{capped}"
