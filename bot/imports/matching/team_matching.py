"""Which of the league's teams each name in a file is. Names are taken as written."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property
from itertools import chain

from bot.errors import Answers
from bot.imports.matching.renaming import renamed
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.rows import (
    FileContents,
    TeamKey,
    members_by,
    members_of,
    numbered_sides,
    sides_in,
)
from bot.leagues.change_set import ChangeSet
from bot.leagues.same_game import result_key
from bot.names import fold
from bot.names.finding import pick
from bot.words import either
from storage.records import Team

NEW = "new"
_MOST_LOOKED_UP = 400
_MOST_RENAMED = 30
_FEWEST_MOVED = 5
"""Fewer results than this could agree in two divisions by chance."""


def name_key(side: TeamKey) -> str:
    """The key of the question whether this name is a stored team."""
    return f"name:{fold(side.division)}:{fold(side.name)}"


class TeamMatcher:
    """Resolves every side of a file, and puts new and changed teams into the change set."""

    def __init__(self, change_set: ChangeSet, contents: FileContents, answers: Answers) -> None:
        self._change_set, self._answers = change_set, answers
        self._roster = change_set.season.roster
        self._rows, self._has_exact_names = contents.rows, contents.has_exact_names
        self._exact = cache(self._roster.exact)
        self._divisions = {fold(division): division for division in self._roster.divisions}
        self._division = cache(lambda name: self._divisions.setdefault(fold(name), name))
        self.current: dict[int, Team] = {}
        self.new: dict[int, Team] = {}
        self.changed: set[int] = set()
        self.numbers: dict[TeamKey, int] = {}
        self.ambiguous: dict[TeamKey, str] = {}
        """Why a side has no number."""
        sides = [entry.team for entry in contents.teams if entry.listed]
        self._listed = set(sides)
        self.playing = sides_in(contents.rows)
        self._sides = list(dict.fromkeys(chain(sides, *map(members_of, self.playing))))
        self._usual = self._usual_division()
        self._moved = {**self._teams_of_renamed_divisions(), **self._teams_without_division()}
        self.renamed = self._renamed_teams()
        """By their new names, as they were."""
        for side in self._sides:
            self._resolve(side)
        self.members = members_by(self.numbers)

    def lookalikes(self, new: Collection[int]) -> dict[TeamKey, list[Team]]:
        """The new names that are close to a stored team which they do not play."""
        if not self._roster.teams:
            return {}
        sides = {self.numbers[side]: side for side in self._sides if self.numbers.get(side) in new}
        found = {}
        for number, side in list(sides.items())[:_MOST_LOOKED_UP]:
            similar = self._roster.similar(side.name, self.new[number].division)
            played = {self.numbers.get(other) for other in self._opponents[side]} if similar else ()
            if close := [team for team in similar if team.number not in played]:
                found[side] = close
        return found

    def known(self, sides: Iterable[TeamKey]) -> dict[TeamKey, int]:
        """The stored teams among sides that are not to be added."""
        found = {s: self._exact(s.name, self._division(s.division) or self._usual) for s in sides}
        return {side: teams[0].number for side, teams in found.items() if len(teams) == 1}

    def _usual_division(self) -> str | None:
        """For a file that names no divisions: the one that has all the teams that it names."""
        if any(division for _, division in self._sides) or not any(self._roster.divisions):
            return ""
        homes = [{team.division for team in self._roster.exact(name)} for name, _ in self._sides]
        known = [divisions for divisions in homes if divisions]
        common = sorted(set.intersection(*known)) if known else [""]
        if len(common) < 2 or "" in common:
            return next(iter(common), None)
        prompt = "Which division is this file for? You can also add division:NAME."
        return pick(self._answers, "division", prompt, {name: name for name in common})

    def _teams_without_division(self) -> Mapping[TeamKey, Team]:
        """Those that the file puts into one, if it is plainly about the same teams."""
        if "" not in self._roster.divisions:
            return {}
        uses = Counter(fold(name) for name, _ in self._sides)
        moved = {
            side: teams[0]
            for side in self._sides
            if side.division and uses[fold(side.name)] == 1
            if (teams := self._roster.exact(side.name, ""))
        }
        numbers = {side: team.number for side, team in moved.items()}
        if not moved or self._has_their_games(numbers):
            return moved
        return {side: team for side, team in moved.items() if side in self._listed}

    def _teams_of_renamed_divisions(self) -> Mapping[TeamKey, Team]:
        """A new division that has the teams and results of one that the file no longer names."""
        stored = {fold(division): division for division in self._roster.divisions if division}
        filed = defaultdict(list)
        for side in self._sides if stored else ():
            filed[fold(side.division)].append(side)
        moved: dict[TeamKey, Team] = {}
        gone = [stored[key] for key in stored if key not in filed][:_MOST_RENAMED]
        for sides in [filed[key] for key in filed if key and key not in stored][:_MOST_RENAMED]:
            for old in gone:
                found = {s: teams[0] for s in sides if (teams := self._roster.exact(s.name, old))}
                numbers = {side: team.number for side, team in found.items()}
                if 2 * len(found) > len(sides) and self._has_their_games(numbers, _FEWEST_MOVED):
                    moved |= found
                    gone.remove(old)
                    break
        return moved

    def _renamed_teams(self) -> Mapping[TeamKey, Team]:
        known = self.known(self._sides) | {side: t.number for side, t in self._moved.items()}
        if len(known) == len(self._sides):
            return {}
        return {
            side: team
            for side, team in renamed(self._change_set.season, self._rows, known).items()
            if team.division == (self._division(side.division) or self._usual)
            or self._usual is None
            if not self._roster.exact(side.name, team.division)
        }

    def _has_their_games(self, numbers: Mapping[TeamKey, int], fewest: int = 0) -> bool:
        """A club's 14U side has the name of its 12U side, but none of its results."""
        season, teams = self._change_set.season, set(numbers.values())
        filed = set(map(result_key, numbered_sides(self._rows, members_by(numbers))))
        stored = [
            result_key(game.sides)
            for game in map(season.merged, season.live_games())
            if teams.intersection(game.members) and (game.is_played or not fewest)
        ]
        return 2 * sum(game in filed for game in stored) >= len(stored) >= fewest

    def _resolve(self, side: TeamKey) -> None:
        name, division = side.name, self._division(side.division) or self._usual
        teams = self._exact(name, division)
        if self._has_exact_names:
            teams = [team for team in teams if team.name == name or fold(team.name) != fold(name)]
        if len(teams) > 1 and (named := [team for team in teams if fold(team.name) == fold(name)]):
            # Members can be called Sam and sam, which only their very spelling tells apart.
            in_one_division = len({team.division for team in named}) == 1
            teams = [team for team in named if in_one_division and team.name == name] or named
        if len(teams) > 1:
            where = either(team.division or team.name for team in teams)
            self.ambiguous[side] = f"{quoted(name)} could be {where}; add a division column"
            return
        answer = self._answers.given.get(name_key(side), NEW) if self._answers.given else NEW
        if teams:
            team = self.current.setdefault(teams[0].number, teams[0])
        elif side in self._moved:
            team = self.change(self._moved[side]._replace(division=division or ""))
        elif old := self.renamed.get(side):
            # A member's record goes on by their display name.
            name, alias = (old.name, name) if old.member else (name, old.name)
            team = self.change(old._replace(name=name, aliases=(*old.aliases, alias)))
        elif answer.isdecimal() and int(answer) in self._roster.teams:
            team = self.current.get(int(answer)) or self._roster.teams[int(answer)]
            team = self.change(team._replace(aliases=(*team.aliases, name)))
        else:
            team = Team(0, name, division or self._opponents_division(side))
            team = self._change_set.team(team, by_spelling=self._has_exact_names)
            self.current[team.number] = self.new[team.number] = team
        self.numbers[side] = team.number

    def _opponents_division(self, side: TeamKey) -> str:
        """For a new team in a file that spans divisions without naming them."""
        opponents = self._opponents[side] if self._usual is None else ()
        known = (self._roster.exact(name) for name, _ in opponents)
        return next((teams[0].division for teams in known if len(teams) == 1), "")

    @cached_property
    def _opponents(self) -> Mapping[TeamKey, list[TeamKey]]:
        """With partners, who are just as surely other people."""
        opponents: defaultdict[TeamKey, list[TeamKey]] = defaultdict(list)
        for sides in dict.fromkeys(row.sides for row in self._rows):
            members = [member for side in sides for member in members_of(side)]
            for member in members:
                opponents[member] += members
        return opponents

    def change(self, team: Team) -> Team:
        if team != self.current.get(team.number):
            self._change_set.change_team(team)
            self.current[team.number] = team
            self.changed |= {team.number} - self.new.keys()
        return team
