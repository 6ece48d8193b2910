"""The working of a points table: how a team's points add up, and what parts two teams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.errors import Refusal
from bot.leagues.points_season import PointsSeason
from bot.leagues.season import Season
from bot.leagues.standings import Row, Standings, points_standings
from bot.leagues.tables.head_to_head import HeadToHead, head_to_head
from rating.points.points_table import StepTaken
from rating.rule_book import Step
from storage.records import Team


class Earning(NamedTuple):
    kind: str
    """Such as "win" or "overtime loss"."""
    times: int
    each: float


@dataclass(frozen=True)
class Parting:
    upper: Row
    lower: Row
    steps: Sequence[StepTaken]
    """With the upper team's value first."""


@dataclass(frozen=True)
class PointsWorking:
    season: Season
    table: Standings
    points: PointsSeason

    def row(self, team: Team) -> Row:
        if row := self.table.row(team):
            return row
        cause = "is retired" if team.retired else "is not in this table"
        raise Refusal(f"{team.name} {cause}, so there is no place to explain.")

    def names(self, among: Sequence[int]) -> list[str]:
        return [self.season.team(number).name for number in self.points.numbers[list(among)]]

    def parting(self, one: Row, other: Row) -> Parting:
        upper, lower = sorted((one, other), key=lambda row: row.rank or 0)
        indices = (self.points.index(row.team.number) for row in (upper, lower))
        return Parting(upper, lower, self.points.table.working(*indices))

    def neighbours(self, row: Row) -> list[Parting]:
        """With the team above it, and the one below."""
        rows = self.table.rows
        at = [each.team.number for each in rows].index(row.team.number)
        beside = rows[max(at - 1, 0) : at] + rows[at + 1 : at + 2]
        return [self.parting(row, other) for other in beside]

    def meetings(self, parting: Parting) -> HeadToHead:
        upper, lower = (parting.upper.team,), (parting.lower.team,)
        return head_to_head(self.season, upper, lower, among=self.points.played_ids)

    def earnings(self, row: Row) -> list[Earning]:
        table, rules = self.points.table, self.points.rules
        index = self.points.index(row.team.number)
        late_win, late_loss = rules.after_regulation
        outright = int(table.total(Step.REGULATION_WINS)[index])
        wins = row.wins if late_win == rules.win else outright
        byes = int(np.take(table.tally.byes, index))
        every = [
            Earning("win", wins, rules.win),
            Earning("overtime win", row.wins - wins, late_win),
            Earning("tie", row.ties, rules.tie),
            Earning("overtime loss", row.ot_losses, late_loss),
            Earning("loss", row.losses, rules.loss),
            Earning("bye", byes, rules.win if rules.bye is None else rules.bye),
            Earning("half-point bye", int(table.tally.half_byes[index]), rules.tie),
        ]
        return [earning for earning in every if earning.times and earning.each]


async def points_working(
    season: Season, teams: Sequence[Team], conference: str | None = None
) -> PointsWorking:
    division, *others = {team.division for team in teams}
    if others:
        raise Refusal("Those two are in different divisions' tables. /matchup compares them.")
    table = await points_standings(season, division, conference=conference)
    assert table.points
    return PointsWorking(season, table, table.points)
