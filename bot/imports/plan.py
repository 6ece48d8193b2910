"""Turns a file's games into a change set, and counts what it would do."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from bot.errors import Answers
from bot.imports.checks import (
    allowed,
    doubts,
    emptied,
    possible_repeats,
    still_counted,
    taken_for,
    unsettled,
)
from bot.imports.editions import later_results
from bot.imports.listings import Listing
from bot.imports.matching import IsEdition, Matching, said
from bot.imports.readers.rows import FileContents, GameRow, RowIssue, TeamKey, members_of
from bot.imports.row_games import faults, games_of
from bot.imports.team_matching import TeamMatcher
from bot.imports.totals import beyond_stored
from bot.leagues.change_set import ChangeSet
from bot.leagues.long_work import give_way
from bot.leagues.recording import is_turned, meetings
from bot.leagues.same_game import has_scores, is_drawn_bye, is_filed_result, sides_key
from bot.parsing import Rules
from storage.records import Ending, Game, Home, SourceRow, State, Team

_DETAILS = {"home": Home.UNSTATED} | dict.fromkeys(
    ("date", "start", "venue", "round", "box", "sets")
)
"""A game that only gains one of these is not counted as changed."""
EVERY_DOUBT = "doubt:rest"
"""The key of an answer for all rows in doubt that have none of their own."""


class Difference(NamedTuple):
    row: GameRow
    stored: Game
    filed: Game


class Verdict(StrEnum):
    """A scorer's word on a row that may be a stored game."""

    FILED = "filed"
    STORED = "stored"
    ANOTHER = "another"


@dataclass(frozen=True)
class Origin:
    """What is known of where a file comes from."""

    is_edition: IsEdition | bool
    source: int | None = None
    """Of a followed address, which is proof of it."""


@dataclass
class Plan:
    change_set: ChangeSet
    teams: TeamMatcher
    held: list[RowIssue]
    notes: list[str]
    added: list[Game] = field(default_factory=list)
    fixtures: list[Game] = field(default_factory=list)
    updated: list[Difference] = field(default_factory=list)
    """Filled fixtures too."""
    conflicts: list[Difference] = field(default_factory=list)
    """Games corrected or voided in chat, which stay as they are and count as unchanged."""
    results: int = 0
    """How many played games the file has."""
    unchanged: int = 0
    cancelled: list[Game] = field(default_factory=list)
    """Stored fixtures that the file calls off or no longer lists."""
    dropped: list[Game] = field(default_factory=list)
    """Results that this edition no longer lists. They stay."""
    doubts: list[Difference] = field(default_factory=list)
    """Rows that may be a stored game. They are held until a scorer says."""
    aged: int = 0
    """Results of its source that lie before a file of recent weeks."""
    later: int = 0
    """Results that its source has given since, if the file has no new one."""
    completed: int = 0
    """Unchanged games that gain a detail, such as a start time."""
    undated_repeats: int = 0
    warnings: list[RowIssue] = field(default_factory=list)

    @property
    def is_idle(self) -> bool:
        return self.change_set.is_empty

    @property
    def looks_older(self) -> bool:
        return self.later > 1

    @cached_property
    def new_teams(self) -> list[Team]:
        """A name that only held or cancelled rows have does not join the roster."""
        games = (*self.added, *self.fixtures, *(change.filed for change in self.updated))
        sides = chain.from_iterable(map(attrgetter("sides"), games))
        playing = set(chain.from_iterable(map(attrgetter("members"), sides)))
        teams = (self.teams.current[number] for number in self.teams.new)
        return [team for team in teams if team.kept or team.number in playing]

    @cached_property
    def lookalikes(self) -> dict[TeamKey, list[Team]]:
        return self.teams.lookalikes({team.number for team in self.new_teams})

    def team(self, number: int) -> Team:
        return self.teams.current.get(number) or self.change_set.season.team(number)

    @property
    def filled(self) -> int:
        return sum(1 for _, old, new in self.updated if new.is_played and not old.is_played)

    @property
    def endings(self) -> Counter[Ending]:
        played = (change.filed for change in self.updated if change.filed.is_played)
        return Counter([game.ending for game in (*self.added, *played)])


def verdict_key(doubt: Difference) -> str:
    return f"doubt:{doubt.stored.number}:{doubt.row.number}"


def plan(
    contents: FileContents,
    change_set: ChangeSet,
    rules: Rules,
    answers: Answers,
    *,
    origin: Origin,
    as_typed: Sequence[Game],
) -> Plan:
    """`as_typed` holds other forms by which stored games are known."""
    season, held = change_set.season, list(contents.held)
    decided, undecided = allowed(contents.rows, rules)
    sound = replace(contents, rows=decided, held=held)
    teams = TeamMatcher(change_set, sound, answers)
    made = Plan(change_set, teams, held, list(contents.notes))
    give_way()
    rows, games, called_off = _games(sound.rows, made)
    stored, canonical_ids = [*as_typed, *season.games.values()], season.teams.canonical_ids.tolist()
    if contents.is_totals and origin.is_edition is not False:
        rows, games, made.unchanged, disagreeing = beyond_stored(rows, games, season)
        stored, made.results = [game for game in stored if game.is_fixture], made.unchanged
        held += disagreeing
    give_way()
    matching = Matching(games, stored, canonical_ids, origin.is_edition, origin.source)
    source = origin.source or matching.source

    def filed(at: int) -> Game:
        return (
            games[at] if source in (None, games[at].source) else games[at]._replace(source=source)
        )

    for at, number in sorted((matching.found | matching.assumed).items()):
        old = season.games[number]
        if old.source and old.state is State.LIVE and said(old) == said(games[at]):
            made.unchanged += 1
        else:
            _reconcile(rows[at], filed(at), old, made)
    made.unchanged += len(matching.untouched) + len(matching.elsewhere)
    settled = matching.untouched | matching.found | matching.assumed | matching.elsewhere
    for at, number in sorted(matching.doubtful.items()):
        if _is_settled(Difference(rows[at], season.games[number], filed(at)), answers, made):
            settled[at] = number
    new = [at for at in range(len(games)) if at not in settled]
    give_way()
    added = change_set.add_games([filed(at) if source else games[at] for at in new])
    for at, game in zip(new, added, strict=True):
        (made.added if rows[at].result.winner else made.fixtures).append(game)

    unmatched = matching.unmatched
    _call_off([game for _, game in called_off], unmatched, made)
    if not contents.is_partial:
        listed = set(settled.values())
        dropped = [game for game in matching.dropped if game.number not in listed]
        _drop(dropped, made, rules.today if contents.held or undecided else None)
    made.results += len(rows) - [row.result.winner for row in rows].count(None)
    made.undated_repeats, made.aged = matching.undated_repeats, matching.aged
    would_alter = made.updated or made.cancelled or made.fixtures or made.dropped
    if would_alter and not (made.added or made.filled or origin.source):
        known_results = [season.games[n] for at, n in settled.items() if games[at].is_played]
        made.later = later_results(known_results, season.live_games())
    made.warnings += doubts([rows[at] for at in new] + [c.row for c in made.updated], rows, rules)
    taken = sorted((matching.elsewhere | matching.assumed).items())
    made.warnings += [taken_for(rows[at], season.games[number]) for at, number in taken]
    if unmatched:
        fresh = [(rows[at], games[at]) for at in new]
        fresh += [(c.row, c.filed) for c in made.updated if c.filed.sides != c.stored.sides]
        made.warnings += possible_repeats(fresh, unmatched, matching.other_weeks)
        made.warnings += still_counted(called_off, unmatched)
    if undecided:
        known = teams.known(m for row in undecided for side in row.sides for m in members_of(side))
        waiting = unsettled(undecided, known, unmatched, rules)
        held += waiting
        made.unchanged += len(undecided) - len(waiting)
    held.sort(key=lambda remark: (remark.sheet, remark.row))
    return made


def _is_settled(doubt: Difference, answers: Answers, made: Plan) -> bool:
    """False if the row is a new game."""
    row, stored, game = doubt.row, doubt.stored, doubt.filed
    verdict = answers.given.get(verdict_key(doubt)) or answers.given.get(EVERY_DOUBT)
    if verdict == Verdict.FILED:
        _reconcile(row, game, stored._replace(corrected=False), made)
    elif verdict == Verdict.STORED:
        filed = SourceRow(game.date, game.sides)
        made.change_set.change_game(
            stored._replace(
                corrected=True, source=game.source, source_id=game.source_id, source_row=filed
            )
        )
        made.unchanged += 1
    elif verdict != Verdict.ANOTHER:
        made.doubts.append(doubt)
    return verdict != Verdict.ANOTHER


def _games(
    rows: list[GameRow], made: Plan
) -> tuple[list[GameRow], list[Game], list[tuple[GameRow, Game]]]:
    """The rows whose teams are known, their games, and the games that are called off."""
    games = games_of(rows, made.teams, made.change_set.season.league.version + 1)
    held = faults(rows, games, made.teams)
    made.held += [RowIssue(rows[at].number, rows[at].sheet, reason) for at, reason in held.items()]
    called_off, left_out = [], set(held)
    for at in [at for at, row in enumerate(rows) if row.result.cancelled or len(row.order) == 1]:
        if at not in held and rows[at].result.cancelled:
            called_off.append((rows[at], games[at]))
            left_out.add(at)
        elif at not in held and _is_drawn(games[at], made):
            made.unchanged += 1
            left_out.add(at)
    if not left_out:
        return rows, games, called_off
    kept = [at for at in range(len(rows)) if at not in left_out]
    return [rows[at] for at in kept], [games[at] for at in kept], called_off


def _is_drawn(bye: Game, made: Plan) -> bool:
    season = made.change_set.season
    return any(is_drawn_bye(stored, bye) for stored in meetings(season, bye))


def _reconcile(row: GameRow, game: Game, stored: Game, made: Plan) -> None:
    season = made.change_set.season
    current = season.merged(stored)
    if stored.is_played and not game.is_played:
        made.unchanged += 1
        is_withdrawn = stored.source == game.source and is_filed_result(stored)
        if is_withdrawn and stored.state is State.LIVE and not stored.corrected:
            made.warnings.append(emptied(row, stored))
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
        made.unchanged += 1
        if is_news or stored.state is State.VOID:
            made.conflicts.append(Difference(row, stored, filed))
        return
    if is_news:
        made.updated.append(Difference(row, stored, filed))
    else:
        made.unchanged += 1
        made.completed += any(getattr(filed, name) != getattr(current, name) for name in _DETAILS)
    if filed != current:
        # A game keeps the numbers of merged teams, so that the merge can be undone.
        if filed.members == current.members:
            filed = filed.renumbered(dict(zip(current.members, stored.members, strict=True)))
        made.change_set.change_game(filed)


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


def _call_off(games: list[Game], unmatched: list[Listing], made: Plan) -> None:
    if not games:
        return
    wanted = Counter((game.date, sides_key(game.sides)) for game in games)
    for old in unmatched:
        if not old.is_played and wanted[old.date, old.sides]:
            wanted[old.date, old.sides] -= 1
            _cancel(old.number, made)
    made.notes.append(f"Cancelled games are left out: {len(games):,}.")


def _drop(games: list[Game], made: Plan, held_until: dt.date | None) -> None:
    """A fixture due by `held_until` may be one of the rows that could not be read."""
    gone = {game.number for game in made.cancelled}
    for game in games:
        if game.is_played:
            made.dropped.append(game)
        elif game.number not in gone and not (
            held_until and (game.date or held_until) <= held_until
        ):
            gone.add(game.number)
            _cancel(game.number, made)


def _cancel(number: int, made: Plan) -> None:
    fixture = made.change_set.season.games[number]
    if not fixture.corrected:
        made.change_set.change_game(fixture._replace(state=State.UNDONE))
        made.cancelled.append(fixture)
