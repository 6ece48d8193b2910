"""A league's teams, looked up by name."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice, permutations, takewhile
from types import MappingProxyType

from bot.names import similarity
from bot.names.folding import fold, mention_of, words
from bot.names.known_names import KnownNames, known_names
from bot.names.similarity import NameFit, Spelling, Words, usual
from storage.records import Team

_RUN_TOGETHER = 6
"""From this many letters, Redwings is Red Wings; below it, Anna need not be Ann A."""
_FEW_NESTED = 3
_NESTED_SHARE = 0.03


class Roster:
    """Immutable. Each index is built when first needed. A division of None means any.

    The names of a merged team lead to the team that it was merged into.
    """

    def __init__(self, teams: Iterable[Team], sport: str = "") -> None:
        """With a sport, real teams are also found by the names that fans give them."""
        self.sport = sport
        self.teams: Mapping[int, Team] = MappingProxyType({team.number: team for team in teams})

    @cached_property
    def divisions(self) -> tuple[str, ...]:
        """In order, with "" among them if some team has no division."""
        names = {team.division for team in self.teams.values() if team.merged_into is None}
        return tuple(sorted(names, key=lambda name: (_by_numbers(name), name)))

    @cached_property
    def noun(self) -> str:
        """What replies call those who play here."""
        return noun_for(self.teams.values())

    def exact(self, name: str, division: str | None = None) -> list[Team]:
        """The teams with this name, alias or mention."""
        teams = self._by_key.get(fold(name)) if self.teams else None
        return _within(teams, division) if teams else []

    def knows(self, name: str) -> bool:
        """Whether it is some team's name, or short for one."""
        return bool(self.exact(name) or self.fitting(name)[1])

    def fitting(self, name: str, division: str | None = None) -> tuple[NameFit, list[Team]]:
        """The teams that a name is a short form of, best first, and how well the best fits."""
        if not self.teams:
            return NameFit.LOOSE, []
        typed = usual(words(name))
        found = [
            (self._trusted(fit, typed, team), team)
            for fit, team in self._fits(typed)
            if division in (None, team.division)
        ]
        if self._known:
            found = [
                p for p in self._known.amended(typed, found) if division in (None, p[1].division)
            ]
        found.sort(key=lambda pair: (pair[0], len(pair[1].name), pair[1].name, pair[1].division))
        best = found[0][0] if found else NameFit.LOOSE
        return best, _within(team for fit, team in found if best != NameFit.RESPELT or fit == best)

    def similar(self, name: str, division: str | None = None) -> list[Team]:
        """The teams that a new name may be a typo, a short form or a variant of, closest first."""
        if not self.teams:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typed = usual(words(name))
        if not typed or mention_of(name):
            return []
        if similarity.is_numbered(typed):
            fit, teams = self.fitting(name, division)
            return (
                teams
                if fit < NameFit.LOOSE
                else _within(self._by_initials.get("".join(typed), ()), division)
            )

        def slips(word: str, among: list[str], most: int) -> set[str]:
            close = process.extract(word, among, scorer=OSA.distance, score_cutoff=most, limit=None)
            return {
                other for other, edits, _ in close if similarity.is_typo(word, other, int(edits))
            }

        near = [
            {
                word,
                *slips(word, self._vocabulary, 2),
                *usual(slips(word, list(similarity.USUAL), 1)),
            }
            for word in typed
        ]
        if len(typed) == 1:
            near[0].update(
                word for word in self._vocabulary if similarity.is_nickname(typed[0], word)
            )
        telling = [near[at] for at, word in enumerate(typed) if not similarity.is_label(word)]
        alike = [
            spelling
            for spelling in self._holding(set().union(*telling))
            if similarity.resembles(typed, near, spelling.words)
        ]
        joined = "".join(words(name))
        for other in {joined} | slips(joined, self._joined_names, 1):
            alike += self._by_joined.get(other, ())
        for cut in range(2, len(joined) - 1):  # Two names that have lost the mark between them.
            if joined[:cut] in self._by_joined and joined[cut:] in self._by_joined:
                alike += self._by_joined[joined[:cut]]
        alike.sort(
            key=lambda s: (OSA.distance(joined, "".join(s.words)), s.team.name, s.team.number)
        )
        return _within([*self.fitting(name, division)[1], *(s.team for s in alike)], division)

    def complete(self, prefix: str, division: str | None = None, limit: int = 25) -> list[Team]:
        """For autocomplete: names that start so, then names with such a word, then near misses."""
        key = fold(prefix)
        listed = [(k, team) for k, team in self._alphabetical if division in (None, team.division)]
        starting = (team for k, team in listed if k.startswith(key))
        inside = (team for k, team in listed if f" {key}" in k)
        known = _within(self._known.teams(usual(words(prefix))), division) if self._known else []
        found = _within([*known, *islice(starting, 2 * limit), *islice(inside, 2 * limit)])
        return (found or self.similar(prefix, division))[:limit]

    @cached_property
    def runs(self) -> Mapping[Words, bool | None]:
        """Every run of words inside a name, and whether it is a whole name.

        None for one that only leads up to a name by which fans know a team.
        """
        runs = {
            name[start:end]: False
            for name in (spelling.words for spelling in self._spellings)
            for start in range(len(name))
            for end in range(start + 1, len(name) + 1)
        }
        phrases = list(self._known.phrases()) if self._known else []
        openings = {phrase[:end]: None for phrase in phrases for end in range(1, len(phrase))}
        whole = (*phrases, *(spelling.words for spelling in self._spellings))
        return {**openings, **runs, **dict.fromkeys(whole, True)}

    @cached_property
    def division_words(self) -> Mapping[Words, str]:
        return {usual(words(division)): division for division in self.divisions if words(division)}

    def _trusted(self, fit: NameFit, typed: Words, team: Team) -> NameFit:
        """Where Ohio plays beside Ohio St., Houston need not be Sam Houston."""
        is_nickname = team.member or similarity.is_plural(typed[-1])
        if fit is NameFit.SHORT and not is_nickname and self._has_nested_names:
            return NameFit.LOOSE
        return fit

    @cached_property
    def _has_nested_names(self) -> bool:
        names = {s.words: fold(s.team.name) for s in self._spellings}
        nested = {
            part
            for name, team in names.items()
            for size in range(1, len(name))
            for part in (name[:size], name[-size:])
            if names.get(part, team) != team and not similarity.is_label(name[-1])
        }
        return len(nested) >= max(_FEW_NESTED, _NESTED_SHARE * len(names))

    def _fits(self, typed: Words) -> Iterator[tuple[NameFit, Team]]:
        if not typed:
            return
        joined = "".join(typed)
        if len(joined) >= _RUN_TOGETHER and not any(map(str.isdigit, typed)):
            yield from ((NameFit.RESPELT, s.team) for s in self._by_joined.get(joined, ()))
        if len(typed) == 1:
            yield from ((NameFit.LOOSE, team) for team in self._by_initials.get(joined, ()))
        telling = similarity.essential(typed)
        if len(telling) > 1 and len(telling[0]) <= 3:
            telling = telling[1:]  # It may be initials.
        rarest = min(
            map(self._written_as, telling),
            key=lambda forms: sum(len(self._by_word[form]) for form in forms),
        )
        for spelling in self._holding(rarest):
            if (fit := similarity.fit(typed, spelling)) is not None:
                yield fit, spelling.team

    def _written_as(self, word: str) -> set[str]:
        """The roster's words that a typed word starts or spells out."""
        later = islice(self._vocabulary, bisect_left(self._vocabulary, word), None)
        longer = takewhile(lambda other: other.startswith(word), later)
        return {*longer, *(short for short in self._clipped if similarity.abbreviates(short, word))}

    def _holding(self, some: set[str]) -> Iterator[Spelling]:
        places = {place for word in some for place in self._by_word.get(word, ())}
        return (self._spellings[place] for place in places)

    def _names(self) -> Iterator[tuple[Team, str]]:
        for team in self.teams.values():
            survivor = team
            for _ in self.teams:
                if survivor.merged_into is None or survivor.merged_into not in self.teams:
                    break
                survivor = self.teams[survivor.merged_into]
            if survivor.merged_into is None:
                yield from (
                    (survivor, name) for name in (team.name, *team.aliases, team.member) if name
                )

    @cached_property
    def _known(self) -> KnownNames | None:
        return known_names(self.sport, list(self._names()))

    @cached_property
    def _by_key(self) -> dict[str, list[Team]]:
        index = defaultdict(list)
        for team, name in self._names():
            index[fold(name)].append(team)
        return index

    @cached_property
    def _alphabetical(self) -> list[tuple[str, Team]]:
        listed = [(key, team) for key, teams in self._by_key.items() for team in teams]
        return sorted(listed, key=lambda pair: (pair[1].retired, pair[0][:2] == "<@", pair[0]))

    @cached_property
    def _spellings(self) -> list[Spelling]:
        spellings = (
            Spelling.of(team, written)
            for team, name in self._names()
            if not mention_of(name)
            for written in _ways_to_write(name)
        )
        return [spelling for spelling in spellings if spelling.words]

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for place, spelling in enumerate(self._spellings):
            for word in spelling.words:
                index[word].append(place)
        return index

    @cached_property
    def _vocabulary(self) -> list[str]:
        return sorted(self._by_word)

    @cached_property
    def _clipped(self) -> set[str]:
        return {word for s in self._spellings for word in s.clipped if word in self._by_word}

    @cached_property
    def _by_joined(self) -> dict[str, list[Spelling]]:
        index = defaultdict(list)
        for spelling in self._spellings:
            for joined in spelling.joined:
                index[joined].append(spelling)
        return index

    @cached_property
    def _joined_names(self) -> list[str]:
        return list(self._by_joined)

    @cached_property
    def _by_initials(self) -> dict[str, list[Team]]:
        index = defaultdict(list)
        for spelling in self._spellings:
            for initials in spelling.initials():
                index[initials].append(spelling.team)
        return index


def _ways_to_write(name: str) -> list[str]:
    """A pair is the same pair in either order, and with either mark."""
    pair = similarity.PAIR.fullmatch(name)
    if pair is None:
        return [name]
    return [mark.join(order) for mark in (" & ", "/") for order in permutations(pair.groups())]


def noun_for(teams: Iterable[Team]) -> str:
    """One person among them makes it a league of players. A mentioned role is a team."""
    people = (team.member and not team.member.startswith("<@&") for team in teams)
    return "player" if any(people) else "team"


def _within(teams: Iterable[Team], division: str | None = None) -> list[Team]:
    """Each team of the division once, in order."""
    return list({t.number: t for t in teams if division in (None, t.division)}.values())


def _by_numbers(name: str) -> str:
    """Sorts 9U before 10U."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)
