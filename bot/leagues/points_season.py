"""What a points table is made from: a season's regular games, and the admins' rulings."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.leagues.season import Season, Selection
from rating.games import Flags, Games, Ints
from rating.points.points_table import PointsTable, points_table
from rating.rule_book import Ledger, Pairs, PointsRules
from rating.shapes import left_out_note, rated_by
from rating.sides import Shape
from rating.systems.points import POINTS
from storage.league_records import Competition, Deduction, Format
from storage.records import HALF_POINT, Game

FEWEST_IN_A_ROUND_ROBIN = 3
"""Any games between just two teams would pass for one."""


@dataclass(frozen=True, eq=False)
class PointsSeason:
    """Teams go by their places in `numbers`."""

    numbers: Ints
    """The teams' stored numbers, ascending. Guests are among them."""
    conference: str | None
    played: Games
    played_ids: Ints
    remaining: Selection
    """The fixtures and, as of an earlier day, the games played since."""
    rules: PointsRules
    ledger: Ledger
    final_ledger: Ledger
    """With the byes that are sure to come."""
    deductions: tuple[Deduction, ...]
    """Under the numbers that their teams go by after merges."""
    declared_whole: bool | None
    """By an admin, or by drawing a Swiss event's last round."""
    drawn_meetings: int | None
    """Of a round robin that was drawn here."""
    notes: tuple[str, ...]

    @cached_property
    def table(self) -> PointsTable:
        return points_table(self.played, self.rules, self.ledger)

    @cached_property
    def listed(self) -> Flags:
        return ~np.isin(np.arange(len(self.numbers)), self.ledger.guests)

    def index(self, number: int) -> int:
        return int(np.searchsorted(self.numbers, number))

    @cached_property
    def is_whole(self) -> bool:
        """No game is missing: that is declared, or all meet as drawn, or else equally often."""
        if self.declared_whole is not None:
            return self.declared_whole
        teams = int(self.listed.sum())
        if teams < FEWEST_IN_A_ROUND_ROBIN and not (self.ledger.fixtures or self.drawn_meetings):
            return False
        unplayed = np.array(self.ledger.fixtures + self.ledger.double_forfeits, np.intp)
        pairs = np.vstack(
            [np.column_stack([self.played.first, self.played.second]), unplayed.reshape(-1, 2)]
        )
        pairs = np.sort(pairs[self.listed[pairs].all(axis=1)])
        _, meetings = np.unique(pairs @ [len(self.numbers), 1], return_counts=True)
        if not len(meetings) == teams * (teams - 1) // 2 > 0:
            return False
        due = max(self.drawn_meetings or meetings.max(), self.rules.meetings)
        return bool(meetings.min() >= due)


def _of_other_seasons(season: Season, listed: Flags) -> Flags:
    """Teams carry over, relegated ones too. They have no game or fixture where most have three."""
    columns, canonical = season.columns, season.teams.canonical_ids
    members = canonical[columns.members(columns.live & columns.competitive)]
    games = np.bincount(members, minlength=len(canonical))
    return np.asarray((games == 0) & (2 * np.sum(games[listed] >= 3) > np.sum(games[listed] > 0)))


def points_season(
    season: Season, division: str, asof: dt.date | None = None, conference: str | None = None
) -> PointsSeason:
    """Raises Unsuitable if there are games, and none is one against one."""
    columns, canonical = season.columns, season.teams.canonical_ids
    own = season.teams.in_division(division)
    which = columns.live & columns.regular & columns.involving(own[canonical])
    listed = np.zeros(len(canonical), bool)
    listed[[team.number for team in season.roster.teams.values() if not team.merged_into]] = True
    if conference:
        inside = np.zeros(len(canonical), bool)
        stored = season.teams.stored.values()
        inside[[team.number for team in stored if team.conference == conference]] = True
        which &= ~columns.involving(~inside[canonical])
        listed &= inside
    listed &= own & ~season.teams.retired_by(season.number)
    if len(season.league.seasons) > 1:
        listed &= ~_of_other_seasons(season, listed)
    by_then = columns.day <= (asof.toordinal() if asof else np.inf)

    results = season.select(which & columns.played & by_then)
    is_duel = rated_by(POINTS, results.games)
    played = _with_forfeit_scores(season, results.only(is_duel))
    remaining = season.select(which & (columns.to_play | columns.played & ~by_then))
    remaining = remaining.only(remaining.games.shape == Shape.TEAMS)
    uncontested = which & ~columns.played & ~columns.to_play & columns.singles
    past, later = (
        [season.merged(season.games[number]) for number in columns.numbers(of).tolist()]
        for of in (uncontested & by_then, uncontested & ~by_then)
    )

    present = listed | (played.per_team() + remaining.games.per_team() > 0)
    present[[member for game in past + later for member in game.members]] = True
    numbers = np.flatnonzero(present)
    deductions = tuple(
        each._replace(team=int(canonical[each.team]))
        for each in season.league.deductions
        if each.season == season.number and listed[canonical[each.team]]
    )
    to_play = zip(remaining.games.first.tolist(), remaining.games.second.tolist(), strict=True)
    ledger = Ledger(
        deductions=tuple((each.team, each.points) for each in deductions),
        double_forfeits=_pairs(past),
        fixtures=(*to_play, *_pairs(later)),
        orders=tuple(
            tuple(dict.fromkeys(canonical[list(order.teams)].tolist()))
            for order in season.league.tie_orders
            if order.season == season.number
        ),
        guests=tuple(np.flatnonzero(~listed).tolist()),
    )
    drawn = {
        each.format: each
        for each in season.league.competitions
        if (each.season, each.division) == (season.number, division)
    }
    round_robin = drawn.get(Format.ROUND_ROBIN)
    return PointsSeason(
        numbers=numbers,
        conference=conference,
        played=played.renumbered(numbers),
        played_ids=results.numbers[is_duel],
        remaining=Selection(remaining.games.renumbered(numbers), remaining.numbers),
        rules=season.settings.rule_book,
        ledger=_with_byes(ledger, past).renumbered(numbers.tolist()),
        final_ledger=_with_byes(ledger, past + later).renumbered(numbers.tolist()),
        deductions=deductions,
        declared_whole=_declared_whole(season, division, drawn.get(Format.SWISS)),
        drawn_meetings=round_robin.meetings if round_robin else None,
        notes=() if is_duel.all() else (left_out_note(results.games, is_duel),),
    )


def _declared_whole(season: Season, division: str, swiss: Competition | None) -> bool | None:
    for state in season.league.schedule_states:
        if (state.season, state.division) == (season.number, division):
            return state.is_whole
    if swiss is None or swiss.rounds is None:
        return None
    rounds = {game.round for game in season.live_games() if game.competition == swiss.label}
    return swiss.rounds in rounds


def _with_byes(ledger: Ledger, uncontested: list[Game]) -> Ledger:
    alone = [game.sides[0] for game in uncontested if len(game.sides) == 1]
    return replace(
        ledger,
        byes=tuple(side.members[0] for side in alone if side.score not in (0, HALF_POINT)),
        half_byes=tuple(side.members[0] for side in alone if side.score == HALF_POINT),
    )


def _pairs(uncontested: list[Game]) -> Pairs:
    return tuple((game.first, game.second) for game in uncontested if game.is_duel)


def _with_forfeit_scores(season: Season, results: Selection) -> Games:
    """Ratings ignore a forfeit's score. A table takes it, unless it does not show the winner."""
    games = results.games
    scores = np.array([games.first_score, games.second_score])
    for at in np.flatnonzero(games.forfeit).tolist():
        typed = np.array(season.games[int(results.numbers[at])].scores, float)
        if np.sign(typed[0] - typed[1]) == 2 * games.outcome[at] - 1:
            scores[:, at] = typed
    return replace(games, first_score=scores[0], second_score=scores[1])
