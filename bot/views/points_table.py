"""A points table as each sport prints it: its columns, marks, small print and data."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from bot import words
from bot.leagues.points_season import PointsSeason
from bot.leagues.settings import Settings
from bot.leagues.standings import Row
from bot.leagues.tables.rankings import Rankings
from bot.views.table import Heading, Table
from rating.rule_book import ADMIN, GOAL_COUNTS, POINTS, Step
from rating.system import Column
from storage.league_records import Deduction
from storage.records import Team

MOST_NOTED = 6

STEP_NAMES: Mapping[str, str] = {
    POINTS: "points",
    Step.H2H_POINTS: "head-to-head points",
    Step.H2H_DIFFERENCE: "head-to-head goal difference",
    Step.H2H_SCORED: "head-to-head goals scored",
    Step.H2H_WINS: "head-to-head wins",
    Step.DIFFERENCE: "goal difference",
    Step.SCORED: "goals scored",
    Step.CONCEDED: "goals conceded",
    Step.WINS: "wins",
    Step.REGULATION_WINS: "regulation wins",
    Step.NON_SHOOTOUT_WINS: "wins without a shootout",
    Step.BUCHHOLZ: "Buchholz",
    Step.BUCHHOLZ_CUT1: "Buchholz cut 1",
    Step.SONNEBORN_BERGER: "Sonneborn-Berger",
    Step.RATING: "rating",
    ADMIN: "an admin's decision",
}
_STEP_HEADINGS = {
    "regulation_wins": "RW",
    "non_shootout_wins": "ROW",
    "buchholz_cut1": "BH-1",
    "buchholz": "BH",
    "sonneborn_berger": "SB",
}
_GOAL_HEADINGS = {"soccer": ("GF", "GA", "GD"), "hockey": ("GF", "GA", "Diff")}


class PrintedColumn(NamedTuple):
    heading: Heading
    cells: Sequence[str]


def step_name(step: str, sport: str) -> str:
    name = STEP_NAMES[step]
    if sport in _GOAL_HEADINGS:
        return name
    return name.replace("goal ", "score ").replace("goals ", "total ")


def figure(value: float | None, sport: str = "") -> str:
    """Chess writes its halves as 8½."""
    text = f"{value or 0:z.3f}".rstrip("0").rstrip(".")
    if sport == "chess" and text.endswith(".5"):
        return text.removesuffix(".5").removesuffix("0" if abs(value or 0) < 1 else "") + "½"
    return text


def signed_figure(value: float) -> str:
    return f"+{figure(value)}" if value > 0 else figure(value)


def points_in_words(value: float | None, sport: str = "") -> str:
    text = figure(value, sport)
    return f"{text} point{'' if text in ('½', '1') else 's'}"


def deduction_in_words(name: str, deduction: Deduction) -> str:
    size = points_in_words(abs(deduction.points))
    text = f"{name}: {size} {'deducted' if deduction.points > 0 else 'added'}"
    return f"{text} ({deduction.reason})" if deduction.reason else text


def deductions_of(points: PointsSeason | None, team: Team) -> list[str]:
    own = (each for each in (points.deductions if points else ()) if each.team == team.number)
    return [deduction_in_words(team.name, each) for each in own]


def figure_columns(settings: Settings) -> list[Column]:
    """Besides the record and the points, the most telling first."""
    steps = settings.rule_book.steps
    keys = dict.fromkeys(step.replace("-", "_") for step in steps)
    own = [Column(key, _STEP_HEADINGS[key], ".10g") for key in keys if key in _STEP_HEADINGS]
    if settings.sport == "chess" and not set(steps) & set(GOAL_COUNTS):
        return own
    scored, conceded, difference = _GOAL_HEADINGS.get(settings.sport, ("For", "Agst", "Diff"))
    goals = [Column("scored", scored, ".10g"), Column("conceded", conceded, ".10g")]
    return [Column("difference", difference, "+.10g"), *own, *goals]


def printed_columns(
    rankings: Rankings, rows: Sequence[Row], *, whole_record: bool = True
) -> list[PrintedColumn]:
    """All that follows the name. A phone keeps the points, and what the sport looks at next."""
    settings, every = rankings.season.settings, rankings.rows()
    sport, form = settings.sport, every[0].record_form
    is_soccer = sport == "soccer"

    def column(heading: str, cells: Sequence[object], *, kept: bool) -> PrintedColumn:
        return PrintedColumn(Heading(heading, optional=not kept), list(map(str, cells)))

    def figures(of: Column, *, kept: bool) -> PrintedColumn:
        values = [row.columns[of.key] or 0 for row in rows]
        show = signed_figure if of.format.startswith("+") else figure
        return column(of.heading, list(map(show, values)), kept=kept)

    points = column("Pts", [figure(row.rating, sport) for row in rows], kept=True)
    played = column(
        "GP" if sport == "hockey" else "P", [row.played for row in rows], kept=is_soccer
    )
    heading = Heading(form, optional=sport == "chess", wanted=is_soccer)
    record = [PrintedColumn(heading, [row.record_text for row in rows])]
    if not whole_record:
        counts = zip(*(cell.split("-") for cell in record[0].cells), strict=True)
        record = [column(*of, kept=False) for of in zip(form.split("-"), counts, strict=True)]
    further = {of.key: of for of in figure_columns(settings)}
    if sport == "chess":
        if _is_round_robin(rankings):
            further = {key: of for key, of in further.items() if "buchholz" not in key}
        values = [figures(of, kept=at < 2) for at, of in enumerate(further.values())]
        return [points, *values, played, *record]
    goals = [figures(further.pop(key), kept=False) for key in ("scored", "conceded")]
    goals.append(figures(further.pop("difference"), kept=sport != "hockey"))
    values = [figures(of, kept=False) for of in further.values()]
    if not any(row.columns["scored"] for row in every):
        goals = []
    if sport == "hockey":
        return [played, *record, points, *values, *goals[-1:], *goals[:-1]]
    return [played, *record, *goals, points, *values]


def _is_round_robin(rankings: Rankings) -> bool:
    """Then Buchholz follows from the points, and says nothing."""
    points = rankings.now.points
    return bool(points and points.declared_whole is None and points.is_whole)


def table(rankings: Rankings, rows: Sequence[Row], lines: Mapping[int, str]) -> Table:
    columns, marked = printed_columns(rankings, rows), marks(rankings)
    moves = [f"{move:+}" if (move := rankings.movement(row)) else "" for row in rows]
    if any(moves):
        columns.append(PrintedColumn(Heading("±", optional=True), moves))
    signs = [sign_of(row, marked) for row in rows]
    no_sign = " " if any(signs) else ""
    ranks = [f"{row.rank}{sign or no_sign}" for row, sign in zip(rows, signs, strict=True)]
    names = [row.team.name for row in rows]
    return Table(
        headings=[
            Heading(f"#{no_sign}"),
            Heading(rankings.season.noun.title(), is_name=True),
            *(column.heading for column in columns),
        ],
        rows=list(zip(ranks, names, *(column.cells for column in columns), strict=True)),
        lines=lines,
        other_names=[row.team.name for row in rankings.rows()],
    )


class Mark(NamedTuple):
    sign: str
    meaning: str
    teams: frozenset[int]


def marks(rankings: Rankings) -> list[Mark]:
    """The marks of settled places. A team shows the first that it has earned."""
    points, named = rankings.now.points, rankings.drawn_lines
    if not points or not points.ledger.fixtures:
        return []

    def teams(line: int, verdict: str) -> frozenset[int]:
        return frozenset(team for team, of in rankings.settled.items() if of[line] == verdict)

    found = [Mark("*", "sure to finish first", teams(1, "in"))]
    # The narrower of two lines from the foot says more.
    for name, line in sorted(named.items(), key=lambda each: (each[1] < 0, abs(each[1]))):
        taken = {"x", *(mark.sign for mark in found)}
        letters = (c for c in f"{name.lower()}abcdef" if "a" <= c <= "z" and c not in taken)
        found.append(Mark(next(letters), f"sure of {name}", teams(line, "in")))
    if named and min(named.values()) > 0:
        widest = max(named, key=named.__getitem__)
        found.append(Mark("x", f"out of {widest}", teams(named[widest], "out")))
    return found


def sign_of(row: Row, marked: Sequence[Mark]) -> str:
    return next((mark.sign for mark in marked if row.team.number in mark.teams), "")


def notes(rankings: Rankings, points: PointsSeason, rows: Sequence[Row]) -> list[str]:
    names, marked = {row.team.number: row.team.name for row in rows}, marks(rankings)
    signs = {sign_of(row, marked) for row in rows}
    legend = "; ".join(f"{mark.sign} {mark.meaning}" for mark in marked if mark.sign in signs)
    deductions = [
        deduction_in_words(names[of.team], of) for of in points.deductions if of.team in names
    ]
    is_unofficial = rankings.named_lines and not rankings.drawn_lines
    lines = [
        "The league's places and seeds go by /rankings, not by points" if is_unofficial else "",
        f"Only games within {points.conference} count" if points.conference else "",
        f"Settled: {legend}" if legend else "",
        _few(deductions),
        _few(_tiebreaks(rankings, points, set(names))),
    ]
    return [f"{line}." for line in lines if line]


def _few(remarks: Sequence[str]) -> str:
    more = len(remarks) - MOST_NOTED
    return ". ".join([*remarks[:MOST_NOTED], *([f"And {more} more"] if more > 0 else [])])


def _tiebreaks(rankings: Rankings, points: PointsSeason, shown: set[int]) -> list[str]:
    """A sentence for each step, with the neighbours in the table that it separates."""
    separated: dict[str, list[list[Row]]] = {}
    for _, level in groupby(rankings.rows(), lambda row: round(row.rating or 0, 6)):
        for upper, lower in pairwise(level):
            if upper.rank != lower.rank and shown & {upper.team.number, lower.team.number}:
                pair = points.index(upper.team.number), points.index(lower.team.number)
                runs = separated.setdefault(points.table.working(*pair)[-1].step, [])
                if runs and runs[-1][-1].rank == upper.rank:
                    runs[-1].append(lower)
                else:
                    runs.append([upper, lower])

    def places(run: Sequence[Row]) -> str:
        return f"{run[0].rank}–{run[-1].rank}"

    sport = rankings.season.settings.sport
    return [
        f"Places {words.listed(map(places, runs))} by {step_name(step, sport)}"
        for step, runs in separated.items()
    ]


def row_data(row: Row) -> dict[str, Any]:
    """What a points table adds to any table's row."""
    return {
        "points": row.rating,
        "played": row.played,
        "ot_losses": row.ot_losses,
        "decided_by": row.decided_by,
    }


def settled_data(rankings: Rankings, row: Row) -> dict[str, str | None]:
    own = rankings.settled.get(row.team.number, {})
    return {name: own.get(line) for name, line in {"first": 1, **rankings.named_lines}.items()}
