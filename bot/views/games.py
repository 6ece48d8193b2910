"""Lists of games, one game's history, and a season's corrections."""

import datetime as dt
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from bot import limits, words
from bot.leagues.game_history import GameAction, GameEdit, GameEvent, GameHistory
from bot.leagues.game_search import GameKind
from bot.leagues.season import Season
from bot.leagues.tables.game_efficiency import GameEfficiency
from bot.views import describe
from bot.views.competitions.fixtures import by_round, who_is_first
from bot.views.view import View
from storage.prompts import Unsettled
from storage.records import Change, Game, State, Team

MOST_EVENTS = 12
LONGEST_PROPOSAL = 500

_NOUNS = {
    GameKind.RESULTS: "game",
    GameKind.FIXTURES: "fixture",
    GameKind.DISPUTED: "disputed game",
    GameKind.VOID: "void game",
}
_ACTIONS = {
    GameAction.ENTERED: "entered it: {game}",
    GameAction.IMPORTED: "imported it: {game}",
    GameAction.CHANGED: "changed it to: {game}",
    GameAction.CHANGED_BACK: "changed it back to: {game}",
    GameAction.VOIDED: "voided it",
    GameAction.UNDONE: "undid it",
    GameAction.RESTORED: "restored it: {game}",
    GameAction.DISPUTED: "disputed it{reason}",
    GameAction.LET_STAND: "let it stand",
    GameAction.DISPUTE_REOPENED: "reopened the dispute",
    GameAction.DISPUTE_WITHDRAWN: "withdrew the dispute",
}


def games_view(
    season: Season,
    ids: Sequence[int],
    page: slice,
    today: dt.date,
    *,
    kind: GameKind,
    teams: Sequence[Team],
    division: str | None,
) -> View:
    shown = [season.games[number] for number in ids[page]]
    lines = [
        describe.line(season, game, today) + (" (disputed)" if game.disputed else "")
        for game in shown
    ]
    body, notes = ["\n".join(lines)], []
    if kind is GameKind.FIXTURES and any(season.games[number].round for number in ids):
        body, notes = by_round(season, shown, today), [who_is_first(season)]
    elif kind is GameKind.FIXTURES and not ids and not teams:
        notes = ["/schedule round-robin makes a season's fixtures, and /fixture adds one."]
    named = (describe.label(team) if season.game_names else team.name for team in teams)
    subject = " vs ".join(named) or division or season.league.name
    return View(
        title=f"{subject}: {words.counted(len(ids), _NOUNS[kind])}",
        body=body,
        notes=notes,
        data={"games": lambda: [describe.game_data(season, season.games[n]) for n in sorted(ids)]},
    )


def pending_view(requests: Unsettled, page: slice, now: dt.datetime) -> View:
    waiting, lapsed = requests
    lines = []
    for place, request in list(enumerate([*waiting, *lapsed], 1))[page]:
        end = dt.datetime.fromtimestamp(request.expires, now.tzinfo).date()
        day, proposal = words.day(end, now.date()), request.state["proposal"][:LONGEST_PROPOSAL]
        if place <= len(waiting):
            lines.append(f"{place}. {proposal}\nIt lapses on {day}.")
        else:
            lines.append(f"Lapsed on {day}, and not saved: {proposal}")
    title = f"{words.counted(len(waiting), 'request')} waiting for a scorer"
    if not lapsed:
        return View(title, lines)
    note = (
        f"A lapsed request is listed for {limits.LAPSED_REQUEST_DAYS} days. "
        "If it still holds, send it again with its date."
    )
    return View(f"{title}, {len(lapsed):,} lapsed", lines, [note])


def history_view(history: GameHistory, efficiency: GameEfficiency | None) -> View:
    season, game = history.season, history.game
    events = [(event.change, _action(season, event)) for event in history.events]
    lines = [f"{_when(season, change)}, {_who(change)} {action}" for change, action in events]
    if len(lines) > MOST_EVENTS:
        lines[1 : 2 - MOST_EVENTS] = [f"({len(lines) - MOST_EVENTS + 1} changes between)"]
    state = "" if game.state is State.LIVE else f" ({game.state.value})"
    return View(
        title=describe.line(season, game) + state + (" (disputed)" if game.disputed else ""),
        body=[*_efficiency(season, game, efficiency), "\n".join(lines)],
        notes=[f"Times are in {season.settings.timezone}."],
        data={
            "games": [describe.game_data(season, game)],
            "efficiency": efficiency.lead if efficiency else None,
            "history": [
                {"time": change.time, "by": change.author_name, "what": action}
                for change, action in events
            ],
        },
    )


def _efficiency(season: Season, game: Game, found: GameEfficiency | None) -> list[str]:
    if found is None:
        return []
    names = [team.name for team in season.sides(game)]
    about = "about " if found.is_estimate else ""
    lines = [f"Efficiency: {names[found.lead < 0]} by {abs(found.lead):.2f} per 100 possessions"]
    lines += [
        f"{name}: {side.points_per_100:.1f}, on {about}{side.possessions:.1f} possessions"
        for name, side in zip(names, (found.first, found.second), strict=True)
    ]
    if found.is_estimate:
        lines.append("Possessions are estimated, with no usable box score.")
    return ["\n".join(lines)]


def _action(season: Season, event: GameEvent) -> str:
    game, reason = event.game, event.change.summary.partition(":")[2]
    box = f", box {','.join(map(str, game.box))}" if game.box else ""
    return _ACTIONS[event.action].format(
        game=describe.told(season, game, in_full=True) + box,
        reason=reason and f":{reason}",
    )


def _who(change: Change) -> str:
    approval = f" (approved by {change.approver_name})" if change.approver_name else ""
    return change.author_name + approval


def _when(season: Season, change: Change) -> str:
    moment = _moment(season, change)
    return f"{words.day(moment.date())} {moment:%H:%M}"


def _moment(season: Season, change: Change) -> dt.datetime:
    return dt.datetime.fromtimestamp(change.time, ZoneInfo(season.settings.timezone))


def correction_rows(season: Season, edits: Sequence[GameEdit]) -> list[Sequence[object]]:
    """For a spreadsheet, under a row of headings. An edit that reads the same is left out."""
    rows: list[Sequence[object]] = [
        ("changed at", "changed by", "command", "game no.", "before", "after")
    ]
    for edit in edits:
        before, after = _in_a_cell(season, edit.before), _in_a_cell(season, edit.after)
        if before != after:
            change, time = edit.change, f"{_moment(season, edit.change):%Y-%m-%d %H:%M}"
            rows.append(
                (time, change.author_name, change.command, edit.after.number, before, after)
            )
    return rows


def _in_a_cell(season: Season, game: Game) -> str:
    if game.state is not State.LIVE:
        return game.state.value
    box = f", box score {' '.join(map(str, game.box))}" if game.box else ""
    text = describe.told(season, game, in_full=True)
    return text + box + (", disputed" if game.disputed else "")
