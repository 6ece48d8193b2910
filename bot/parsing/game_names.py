"""Which of a league's several games a message is about: "foosball: ana beat ben"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Answers
from bot.names import Roster, Scope, fold
from bot.names.finding import SELF, pick
from bot.names.folding import MENTION, words
from bot.parsing import vocabulary
from bot.parsing.lexicon import Lexicon
from bot.parsing.pieces import Kind
from bot.parsing.tokens import tidied, tokenize
from storage.records import Team

_PREFIX = re.compile(r"\s*(?P<name>[^\W_][^:\n,;<>\"“@]{0,39}):\s+(?P<rest>\S.*)", re.DOTALL)
_SCORE = re.compile(r"\d+(?![\d.)]|st|nd|rd|th)")
_LONGEST_NAME = 4
"""In words."""
_NO_GAMES = vocabulary.OPENERS | vocabulary.BEARING
_START, _IN = "start ", "in "


class Prefix(NamedTuple):
    name: str
    rest: str


def prefix_of(text: str) -> Prefix | None:
    match = _PREFIX.fullmatch(text)
    return match and Prefix(" ".join(match["name"].split()), match["rest"])


def game_called(typed: str, names: Sequence[str]) -> str | None:
    key = "".join(words(typed))
    return next((name for name in names if name and "".join(words(name)) == key), None)


def is_usual_game(name: str) -> bool:
    return any(sense.kind is Kind.GAME for sense in vocabulary.phrases().get(words(name), ()))


def may_be_game(prefix: Prefix, roster: Roster) -> bool:
    """Not a player before their score, a pairing, a day, "Final" or "Court 2"."""
    name = tidied(prefix.name)
    if roster.exact(name) or is_usual_game(name):
        return not roster.exact(name)
    tokens = tokenize(name)
    pieces = Lexicon(name, tokens).pieces()
    count = len(tokens) - 1
    understood = {at for at in range(count) if tokens[at].key in _NO_GAMES}
    for piece in pieces:
        if piece.kind is not Kind.BEAT:  # Smash and Blitz are games too.
            understood.update(range(piece.start, piece.end))
    has_verb = any(piece.kind.is_core and 0 < piece.start < count - 1 for piece in pieces)
    is_result = has_verb or _SCORE.match(prefix.rest) or any(map(roster.exact, name.split()))
    is_place = name[-1].isdigit() or any(token.key in vocabulary.VENUES for token in tokens)
    return len(understood) < count <= _LONGEST_NAME and not (is_result or is_place)


def ask_new_game(name: str, scope: Scope) -> str | None:
    """The division for a game that has no table, or else the one to count it in."""
    others = {f"{_IN}{each}": each for each in scope.roster.divisions if each}
    offered = {f"{_START}{name}": f"Start {name}"} | others
    if not others or "" in scope.roster.divisions:
        offered[_IN] = "Main game" if others else "Count it with the other games"
    prompt = f"There is no table for {name}. Start one? The same people can play in each."
    answer = pick(scope.answers, f"game:{fold(name)}", prompt, offered)
    if answer.startswith(_START):
        return name
    return answer.removeprefix(_IN) if others else None


def newly_started(answers: Answers) -> list[str]:
    given = (answer for key, answer in answers.given.items() if key.startswith("game:"))
    return [answer.removeprefix(_START) for answer in given if answer.startswith(_START)]


def names_usual_game(text: str) -> bool:
    return any(map(is_usual_game, _runs(text)))


def _runs(text: str) -> list[str]:
    found = words(re.sub(MENTION, " ", text))
    sizes = range(1, _LONGEST_NAME + 1)
    return [" ".join(found[at : at + n]) for at in range(len(found)) for n in sizes]


def games_named(text: str, names: Sequence[str], roster: Roster) -> list[str]:
    found = (game_called(run, names) for run in _runs(text) if not roster.exact(run))
    return list(dict.fromkeys(filter(None, found)))


def people_named(text: str, scope: Scope) -> list[list[Team]]:
    """The records of each person whose whole name or mention is in the text."""
    roster, sender = scope.roster, scope.sender
    names = dict.fromkeys([*(match[0] for match in re.finditer(MENTION, text)), *_runs(text)])
    own = roster.exact(sender.member or sender.name) or roster.exact(sender.name)
    people = (
        own if name in SELF or name == sender.member else roster.exact(name) for name in names
    )
    return [records for records in people if records]
