"""Turns a file's games into a plan."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Answers
from bot.imports.checks import (
    allowed,
    oddities,
    possible_repeats,
    still_counted,
    taken_for,
    unsettled,
)
from bot.imports.matching.edition_evidence import later_results
from bot.imports.matching.game_matching import match_games, said
from bot.imports.matching.listings import Listing
from bot.imports.matching.team_matching import TeamMatcher
from bot.imports.matching.unpaired import Matches, Paired
from bot.imports.plan import EVERY_DOUBT, Difference, Origin, Plan, Verdict, verdict_key
from bot.imports.readers.rows import FileContents, GameRow, RowIssue, each_of, members_of
from bot.imports.reconciling import reconcile
from bot.imports.row_games import faults, games_of
from bot.imports.team_details import enter_details
from bot.imports.totals import beyond_stored
from bot.leagues.change_set import ChangeSet
from bot.leagues.recording import meetings
from bot.leagues.same_game import is_drawn_bye, sides_key
from bot.parsing import Rules
from storage.records import Game, SourceRow, State


class _FileGames(NamedTuple):
    rows: list[GameRow]
    games: list[Game]
    """One for each of the rows."""
    called_off: list[tuple[GameRow, Game]]


def make_plan(
    contents: FileContents,
    change_set: ChangeSet,
    rules: Rules,
    answers: Answers,
    *,
    origin: Origin,
    as_typed: Sequence[Game],
) -> Plan:
    """`as_typed` holds other forms by which stored games are known."""
    season = change_set.season
    decided, undecided = allowed(contents.rows, rules)
    teams = TeamMatcher(change_set, replace(contents, rows=decided), answers)
    held = contents.held + enter_details(contents.teams, teams, season)
    plan = Plan(change_set, teams, held, list(contents.notes))
    file, stored = _file_games(decided, plan), [*as_typed, *season.games.values()]
    if contents.is_totals and origin.is_edition is not False:
        file, stored = _beyond_stored(file, plan), [game for game in stored if game.is_fixture]
    canonical_ids = season.teams.canonical_ids.tolist()
    matches = match_games(file.games, stored, canonical_ids, origin.is_edition, origin.source)
    source = origin.source or matches.source
    settled = _update_stored(file, matches, source, answers, plan)
    new = [at for at in range(len(file.games)) if at not in settled]
    _add(file, new, source, plan)
    _call_off([game for _, game in file.called_off], matches.unmatched, plan)
    if not contents.is_partial:
        listed = set(settled.values())
        dropped = [game for game in matches.dropped if game.number not in listed]
        _drop(dropped, plan, rules.today if contents.held or undecided else None)
    would_alter = plan.updated or plan.cancelled or plan.fixtures or plan.dropped
    if would_alter and not (plan.added or plan.filled or origin.source):
        known = [season.games[n] for at, n in settled.items() if file.games[at].is_played]
        plan.later = later_results(known, season.live_games())
    plan.results += len(file.rows) - list(each_of(file.rows, "result.winner")).count(None)
    plan.undated_repeats, plan.aged = matches.undated_repeats, matches.aged
    _warn(file, new, matches, rules, plan)
    _hold_undecided(undecided, matches.unmatched, rules, plan)
    plan.held.sort(key=lambda issue: (issue.sheet, issue.row))
    return plan


def _beyond_stored(file: _FileGames, plan: Plan) -> _FileGames:
    surplus = beyond_stored(file.rows, file.games, plan.change_set.season)
    plan.results = plan.unchanged = surplus.known
    plan.held += surplus.held
    return file._replace(rows=surplus.rows, games=surplus.games)


def _from_source(game: Game, source: int | None) -> Game:
    return game if source in (None, game.source) else game._replace(source=source)


def _update_stored(
    file: _FileGames, matches: Matches, source: int | None, answers: Answers, plan: Plan
) -> Paired:
    """Returns the rows that are no new games."""
    stored = plan.change_set.season.games
    for at, number in sorted((matches.found | matches.assumed).items()):
        old, game = stored[number], file.games[at]
        if old.source and old.state is State.LIVE and said(old) == said(game):
            plan.unchanged += 1
        else:
            reconcile(file.rows[at], _from_source(game, source), old, plan)
    plan.unchanged += len(matches.untouched) + len(matches.elsewhere)
    settled = matches.untouched | matches.found | matches.assumed | matches.elsewhere
    for at, number in sorted(matches.doubtful.items()):
        doubt = Difference(file.rows[at], stored[number], _from_source(file.games[at], source))
        if _is_settled(doubt, answers, plan):
            settled[at] = number
    return settled


def _add(file: _FileGames, new: list[int], source: int | None, plan: Plan) -> None:
    games = [file.games[at] for at in new]
    added = plan.change_set.add_games([_from_source(g, source) for g in games] if source else games)
    for at, game in zip(new, added, strict=True):
        (plan.added if file.rows[at].result.winner else plan.fixtures).append(game)


def _warn(file: _FileGames, new: list[int], matches: Matches, rules: Rules, plan: Plan) -> None:
    rows, stored = file.rows, plan.change_set.season.games
    saved = [rows[at] for at in new] + [change.row for change in plan.updated]
    plan.warnings += oddities(saved, rows, rules)
    taken = sorted((matches.elsewhere | matches.assumed).items())
    plan.warnings += [taken_for(rows[at], stored[number]) for at, number in taken]
    if matches.unmatched:
        fresh = [(rows[at], file.games[at]) for at in new]
        fresh += [(c.row, c.filed) for c in plan.updated if c.filed.sides != c.stored.sides]
        plan.warnings += possible_repeats(fresh, matches.unmatched, matches.other_weeks)
        plan.warnings += still_counted(file.called_off, matches.unmatched)


def _hold_undecided(
    rows: list[GameRow], unmatched: list[Listing], rules: Rules, plan: Plan
) -> None:
    if rows:
        known = plan.teams.known(m for row in rows for side in row.sides for m in members_of(side))
        waiting = unsettled(rows, known, unmatched, rules)
        plan.held += waiting
        plan.unchanged += len(rows) - len(waiting)


def _is_settled(doubt: Difference, answers: Answers, plan: Plan) -> bool:
    """False if the row is a new game."""
    row, stored, game = doubt.row, doubt.stored, doubt.filed
    verdict = answers.given.get(verdict_key(doubt)) or answers.given.get(EVERY_DOUBT)
    if verdict == Verdict.FILED:
        reconcile(row, game, stored._replace(corrected=False), plan)
    elif verdict == Verdict.STORED:
        filed = SourceRow(game.date, game.sides)
        plan.change_set.change_game(
            stored._replace(
                corrected=True, source=game.source, source_id=game.source_id, source_row=filed
            )
        )
        plan.unchanged += 1
    elif verdict != Verdict.ANOTHER:
        plan.doubts.append(doubt)
    return verdict != Verdict.ANOTHER


def _file_games(rows: list[GameRow], plan: Plan) -> _FileGames:
    """Of the rows that can be saved. The others are held."""
    games = games_of(rows, plan.teams, plan.change_set.season.league.version + 1)
    held = faults(rows, games, plan.teams)
    plan.held += [RowIssue(rows[at].number, rows[at].sheet, reason) for at, reason in held.items()]
    called_off, left_out = [], set(held)
    for at in [at for at, row in enumerate(rows) if row.result.cancelled or len(row.order) == 1]:
        if at not in held and rows[at].result.cancelled:
            called_off.append((rows[at], games[at]))
            left_out.add(at)
        elif at not in held and _is_drawn(games[at], plan):
            plan.unchanged += 1
            left_out.add(at)
    if not left_out:
        return _FileGames(rows, games, called_off)
    kept = [at for at in range(len(rows)) if at not in left_out]
    return _FileGames([rows[at] for at in kept], [games[at] for at in kept], called_off)


def _is_drawn(bye: Game, plan: Plan) -> bool:
    season = plan.change_set.season
    return any(is_drawn_bye(stored, bye) for stored in meetings(season, bye))


def _call_off(games: list[Game], unmatched: list[Listing], plan: Plan) -> None:
    if not games:
        return
    wanted = Counter((game.date, sides_key(game.sides)) for game in games)
    for old in unmatched:
        if not old.is_played and wanted[old.date, old.sides]:
            wanted[old.date, old.sides] -= 1
            _cancel(old.number, plan)
    plan.notes.append(f"Cancelled games are left out: {len(games):,}.")


def _drop(games: list[Game], plan: Plan, held_until: dt.date | None) -> None:
    """A fixture due by `held_until` may be one of the rows that could not be read."""
    gone = {game.number for game in plan.cancelled}
    for game in games:
        if game.is_played:
            plan.dropped.append(game)
        elif game.number not in gone and (not held_until or (game.date or held_until) > held_until):
            gone.add(game.number)
            _cancel(game.number, plan)


def _cancel(number: int, plan: Plan) -> None:
    fixture = plan.change_set.season.games[number]
    if not fixture.corrected:
        plan.change_set.change_game(fixture._replace(state=State.UNDONE))
        plan.cancelled.append(fixture)
