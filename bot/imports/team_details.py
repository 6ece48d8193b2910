"""What a file says of its teams: conferences, aliases, champions and who has retired."""

from collections import Counter
from collections.abc import Sequence

from bot.imports.matching.team_matching import TeamMatcher
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.rows import (
    RowIssue,
    TeamRow,
)
from bot.leagues.season import Season
from bot.names import fold
from storage.records import Team


def enter_details(rows: Sequence[TeamRow], teams: TeamMatcher, season: Season) -> list[RowIssue]:
    """Returns what cannot be saved."""
    details = _TeamDetails(rows, teams, season)
    return [*filter(None, map(details.enter, rows)), *details.set_champions(rows)]


class _TeamDetails:
    def __init__(self, rows: Sequence[TeamRow], teams: TeamMatcher, season: Season) -> None:
        self._teams, self._roster, self._season = teams, season.roster, season.number
        self._conferences = self._conference_spellings(rows)
        self._owners: dict[tuple[str, str], int] = {}
        """The team that has each name in each division."""

    def _conference_spellings(self, rows: Sequence[TeamRow]) -> dict[str, str]:
        """Lake and LAKE are one: as teams outside the file have it, or else as most rows do."""
        written = Counter(row.conference for row in rows if row.conference)
        placed = {self._teams.numbers.get(row.team) for row in rows if row.conference}
        others = {team.conference for n, team in self._roster.teams.items() if n not in placed}
        names = [*sorted(others), *(name for name, _ in written.most_common())]
        usual = {fold(name): name for name in reversed(names) if name}
        return {name: usual[fold(name)] for name in written}

    def enter(self, row: TeamRow) -> RowIssue | None:
        if row.team not in self._teams.numbers:
            reason = self._teams.ambiguous.get(row.team)
            return RowIssue(row.number, row.sheet, reason) if reason and row.listed else None
        team = self._teams.current[self._teams.numbers[row.team]]
        known = {fold(name) for name in (team.name, *team.aliases)}
        wanted = {fold(alias): alias for alias in row.aliases if fold(alias) not in known}
        taken = [alias for alias in wanted.values() if self._is_taken(alias, team)]
        retired_in = team.retired_in
        if row.retired is not None:
            retired_in = (retired_in or self._season) if row.retired else None
        self._teams.change(
            team._replace(
                conference=self._conferences.get(row.conference, team.conference),
                aliases=(*team.aliases, *(a for a in wanted.values() if a not in taken)),
                retired_in=retired_in,
                kept=team.kept or (row.listed and team.number in self._teams.new),
            )
        )
        if taken:
            reason = f"the alias {quoted(taken[0])} already means another team"
            return RowIssue(row.number, row.sheet, reason)
        return None

    def set_champions(self, rows: Sequence[TeamRow]) -> list[RowIssue]:
        """A conference has one champion a season. If a file gives it two, it stays as it was."""
        marked = {
            self._teams.numbers[row.team]: row
            for row in rows
            if row.champion is not None and row.team in self._teams.numbers
        }
        if not marked:
            return []
        season, teams = self._season, {**self._roster.teams, **self._teams.current}
        race = {n: (t.division, t.conference) if t.conference else n for n, t in teams.items()}
        claims = Counter(race[number] for number, row in marked.items() if row.champion)
        for number, team in teams.items():
            row, rivals = marked.get(number), claims[race[number]]
            if rivals == 1 and row and row.champion:
                self._teams.change(team._replace(champion_in=season))
            elif rivals < 2 and (row or rivals) and team.champion_in == season:
                self._teams.change(team._replace(champion_in=None))
        return [
            RowIssue(row.number, row.sheet, f"{teams[n].conference} has more than one champion")
            for n, row in marked.items()
            if row.champion and claims[race[n]] > 1
        ]

    def _is_taken(self, alias: str, team: Team) -> bool:
        if not self._owners:
            self._owners = {
                (t.division, fold(t.name)): t.number for t in self._teams.current.values()
            }
        owner = self._owners.setdefault((team.division, fold(alias)), team.number)
        others = self._roster.exact(alias, team.division)
        return owner != team.number or any(other.number != team.number for other in others)
