"""A plan in words: the preview before it is saved, and the account afterwards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from bot.exports.safe_csv import csv_bytes
from bot.imports.plan import Difference, Plan
from bot.imports.readers.rows import RowIssue
from bot.leagues.season import Season
from bot.views.describe import label, line, outcome, sentence, side_names
from bot.views.view import File, View
from bot.words import counted, day, listed
from storage.records import Ending, Game, Stage, State

_LINES = 5
_ENDINGS = {
    Ending.REGULATION: "in regulation",
    Ending.OT: "in overtime",
    Ending.SO: "by shootout",
    Ending.FORFEIT: "by forfeit",
}


def summary(plan: Plan) -> str:
    counts = (
        (len(plan.added), "new game", ""),
        (len(plan.updated) - plan.filled, "changed game", ""),
        (plan.filled, "fixture now played", "fixtures now played"),
        (len(plan.fixtures), "new fixture", ""),
        (len(plan.cancelled), "fixture cancelled", "fixtures cancelled"),
        (plan.unchanged, "unchanged", "unchanged"),
        (len(plan.teams.changed), f"{plan.noun} updated", f"{plan.noun}s updated"),
        (len(plan.new_teams), f"new {plan.noun}", ""),
        (len(plan.held) + len(plan.doubts), "row held", "rows held"),
    )
    return ", ".join(counted(*count) for count in counts if count[0]) or "no games"


def describe(plan: Plan, title: str, how_to_settle: str) -> View:
    season, held = plan.change_set.season, _held(plan)
    sections = {
        "Held, not saved": _grouped(held),
        "Left as set in chat": [_conflict(plan, conflict) for conflict in plan.conflicts],
        "Renamed": _renamed(plan),
        "Changed": [
            _change(plan, change)
            for change in plan.updated
            if change.stored.is_played
            or not change.filed.is_played
            or change.stored.date not in (None, change.filed.date)
        ],
        "Fixtures taken off": [line(season, game) for game in plan.cancelled],
        "No longer listed, and kept": [line(season, game) for game in plan.dropped],
        f"New, but close to a {plan.noun} you have": _lookalikes(plan),
        "Worth a check": _grouped(plan.warnings),
    }
    body = [f"{summary(plan).capitalize()}.", *_overview(plan)]
    body += [_section(heading, lines) for heading, lines in sections.items() if lines]
    notes = list(plan.notes)
    if plan.doubts:
        notes.append(f"To settle a row that may be a stored game, {how_to_settle}, and I will ask.")
    if plan.dropped:
        number = plan.dropped[0].number
        notes.append(
            f"A scorer decides on each kept result: /void {number}, or /edit {number} keep:yes"
        )
    if plan.aged:
        notes.append(f"Earlier than this file, and kept: {counted(plan.aged, 'result')}.")
    if plan.undated_repeats:
        notes.append(
            f"Taken for earlier games, with no date to go by: {plan.undated_repeats:,}. "
            "If they are new games, import the file with edition:no"
        )
    is_cut = max(len(held), len(plan.warnings), *map(len, sections.values())) > _LINES
    files = [File("import-report.csv", _every_line(plan))] if is_cut else []
    return View(title, body, notes, files=files, data=_data(plan))


def edition_prompt(season: Season, numbers: Sequence[int]) -> str:
    """`numbers` are the games of an earlier file that rows of this one are like."""
    lines = [f"• {line(season, season.games[number])}" for number in numbers[:_LINES]]
    lead = f"This file is like an earlier one in {counted(len(numbers), 'game')}, such as:"
    question = "Is it a new edition of that file, or are these new games?"
    return "\n".join([lead, *lines, f"{question} You can also add edition:yes or edition:no"])


def doubt_prompt(plan: Plan, doubts: Sequence[Difference]) -> str:
    lines = [f"Row {doubt.row.number}: {_doubt(plan, doubt)}." for doubt in doubts[:_LINES]]
    many = f"{len(doubts):,} rows are in doubt so. Are they the same games, as the file has them?"
    return "\n".join([*lines, many if len(doubts) > 1 else "Is it the same game?"])


def _doubt(plan: Plan, doubt: Difference) -> str:
    return f"{_game(plan, doubt.filed)} may be {line(plan.change_set.season, doubt.stored)}"


def _held(plan: Plan) -> list[RowIssue]:
    doubts = [RowIssue(each.row.number, each.row.sheet, _doubt(plan, each)) for each in plan.doubts]
    return sorted(plan.held + doubts, key=lambda remark: (remark.sheet, remark.row))


def _renamed(plan: Plan) -> list[str]:
    return [
        f"{name} is taken to be the member {old.name}"
        if old.member
        else f"{old.name} is now {name}"
        for (name, _), old in plan.teams.renamed.items()
    ]


def _lookalikes(plan: Plan) -> list[str]:
    return [f"{side.name}: like {teams[0].name}" for side, teams in plan.lookalikes.items()]


def _overview(plan: Plan) -> Iterator[str]:
    if plan.looks_older:
        later = counted(plan.later, "later result")
        yield f"This looks like an older file: it lacks {later} that an earlier import brought."
    if plan.completed:
        yield f"Details such as a start time are added to {counted(plan.completed, 'game')}."
    if (endings := plan.endings).keys() - {Ending.REGULATION}:
        counts = [
            f"{endings[ending]:,} {words}" for ending, words in _ENDINGS.items() if endings[ending]
        ]
        yield f"Ended: {', '.join(counts)}."
    if exhibitions := [game.stage for game in plan.added].count(Stage.EXHIBITION):
        yield f"Not rated: {counted(exhibitions, 'exhibition')}."
    if plan.added:
        yield f"For example: {_game(plan, plan.added[0])}."
    if teams := plan.new_teams:
        divisions = sorted({team.division for team in teams} - {""})
        if len(divisions) > 1:
            yield f"New {plan.noun}s: {listed(map(label, teams), 4)}."
            yield f"They are in {listed(divisions, 12)}."
        else:
            where = f" in {divisions[0]}" if divisions else ""
            yield f"New {plan.noun}s{where}: {listed((team.name for team in teams), 8)}."


def _section(heading: str, lines: Sequence[str]) -> str:
    more = [f"and {len(lines) - _LINES:,} more in the report"] if len(lines) > _LINES else []
    return "\n".join([f"{heading}:", *(f"• {line}" for line in [*lines[:_LINES], *more])])


def _grouped(remarks: Sequence[RowIssue]) -> list[str]:
    rows = defaultdict(list)
    for row, sheet, reason in remarks:
        rows[sheet, reason].append(str(row))
    return [
        f"{'Rows' if len(numbers) > 1 else 'Row'} {listed(numbers, _LINES)}"
        f"{f' of {sheet}' if sheet else ''}: {reason}"
        for (sheet, reason), numbers in rows.items()
    ]


def _game(plan: Plan, game: Game, *, in_full: bool = True) -> str:
    teams = list(map(plan.team, game.members))
    names = side_names(game, (team.name for team in teams))
    home_first = plan.change_set.season.settings.home_first
    return sentence(game, teams, home_first=home_first) if in_full else outcome(game, *names)


def _both(plan: Plan, difference: Difference) -> tuple[str, str]:
    """With the date and venue only where the results alone read the same."""
    games = difference.stored, difference.filed
    in_full = len({_game(plan, game, in_full=False) for game in games}) == 1
    return _game(plan, games[0], in_full=in_full), _game(plan, games[1], in_full=in_full)


def _change(plan: Plan, difference: Difference) -> str:
    number, date = difference.stored.number, difference.filed.date
    old, new = _game(plan, difference.stored), _game(plan, difference.filed)
    if old == new:
        return f"#{number} {old}: new time, venue, box score or sets"
    short = _both(plan, difference)
    if date and date == difference.stored.date and short != (old, new):
        return f"#{number} {short[0]} → {short[1]}, {day(date)}"
    return f"#{number} {old} → {new}"


def _conflict(plan: Plan, difference: Difference) -> str:
    row, stored, filed = difference
    if stored.state is State.VOID:
        return (
            f"#{stored.number} stays void; row {row.number} has {_game(plan, filed, in_full=False)}"
        )
    kept, said = _both(plan, difference)
    return f"#{stored.number} was corrected to {kept}; row {row.number} has {said}"


def _every_line(plan: Plan) -> bytes:
    lines: list[Sequence[object]] = [("what", "sheet", "row", "detail")]
    for what, remarks in (("held", _held(plan)), ("check", plan.warnings)):
        lines += [(what, sheet, row, reason) for row, sheet, reason in remarks]
    for what, words, games in (
        ("conflict", _conflict, plan.conflicts),
        ("changed", _change, plan.updated),
    ):
        lines += [(what, game.row.sheet, game.row.number, words(plan, game)) for game in games]
    for what, gone in (("fixture taken off", plan.cancelled), ("no longer listed", plan.dropped)):
        lines += [(what, "", "", line(plan.change_set.season, game)) for game in gone]
    lines += [("renamed", "", "", words) for words in _renamed(plan)]
    lines += [("close name", "", "", words) for words in _lookalikes(plan)]
    return csv_bytes(lines)


def _data(plan: Plan) -> dict[str, Any]:
    return {
        "added": len(plan.added),
        "updated": len(plan.updated),
        "unchanged": plan.unchanged,
        "fixtures": len(plan.fixtures),
        "held": [remark._asdict() for remark in _held(plan)],
        "filled": plan.filled,
        "cancelled": len(plan.cancelled),
        "dropped": [game.number for game in plan.dropped],
        "conflicts": [
            {"row": c.row.number, "id": c.stored.number, "reason": _conflict(plan, c)}
            for c in plan.conflicts
        ],
        "warnings": [remark._asdict() for remark in plan.warnings],
        "endings": {ending.value: count for ending, count in plan.endings.items()},
        "new_teams": [team.name for team in plan.new_teams],
    }
