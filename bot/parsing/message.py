"""Cuts a message into games, each with the claims that it can be read as."""

from collections import Counter
from itertools import pairwise, starmap
from typing import NamedTuple

from bot.names import Roster, Scope
from bot.parsing import costs, grammar
from bot.parsing.claims import Claim, claim_of
from bot.parsing.lexicon import Lexicon
from bot.parsing.listed_names import named_winners, without_listed_words
from bot.parsing.name_spans import NameSpans
from bot.parsing.pieces import Kind, Naming, Piece, Pieces
from bot.parsing.remarks import remarks
from bot.parsing.rules import PAIRINGS, Rule
from bot.parsing.tokens import Token, excerpt, tidied, tokenize
from bot.parsing.vocabulary import JOINERS
from storage.records import Ending

_HEDGES = frozenset("?~%")
"""A question, words struck through, or chances."""
_PLAIN_BEAM = costs.NEW_NAME
"""A plain reading costs less than this, so the search for one need look no further."""


class GameText(NamedTuple):
    """One game of a message."""

    place: int
    """Tells its questions from those of the other games."""
    quote: str
    unclear_start: bool
    claims: list[Claim]
    """The likeliest first."""
    is_hedged: bool = False


class Message(NamedTuple):
    games: list[GameText]
    fields: list[GameText]
    """The same message as games of many sides, if it is names with a score each."""
    can_be_duels: bool = True


def read_message(
    text: str, scope: Scope, rules: tuple[Rule, ...], *, has_fields: bool = False
) -> Message:
    text, roster = tidied(text), scope.roster
    tokens = tokenize(text)
    games = _search(Lexicon(text, tokens), scope, rules, has_fields)

    def game_text(place: int, game: grammar.GameSpan) -> GameText:
        quote = excerpt(text[tokens[game.start].start : tokens[game.end].start].rstrip(" ,;(\n"))
        claims = [_claim(tokens, reading.pieces, roster) for reading in game.readings]
        hedges = [_is_hedged(tokens, game, reading.pieces[-1]) for reading in game.readings]
        for claim, is_hedged in zip(claims, hedges, strict=True):
            claim.doubtful |= is_hedged
        return GameText(place, quote, game.unclear_start, claims, hedges[0])

    found = list(starmap(game_text, enumerate(games)))
    fields = _fields(tokens, games) if rules is not PAIRINGS else []
    can_be_duels = all(len(entry.claims[0].names) == 2 for entry in found) and all(
        sum(piece.kind is Kind.TEAM for piece in game.readings[0].pieces) % 2 == 0
        for game in fields
    )
    return Message(found, list(starmap(game_text, enumerate(fields))), can_be_duels)


def _is_hedged(tokens: list[Token], game: grammar.GameSpan, last: Piece) -> bool:
    looks_ahead = last.kind is Kind.REMARK and last.value and last.value.looks_ahead
    end = last.start if looks_ahead else game.end
    return any(_HEDGES & set(token.gap) for token in tokens[game.start + 1 : end + 1])


def _search(
    lexicon: Lexicon, scope: Scope, rules: tuple[Rule, ...], has_fields: bool
) -> list[grammar.GameSpan]:
    """With the pieces that need no guessing, and only if that leaves a doubt, with all."""
    tokens, pieces = lexicon.tokens, lexicon.pieces()
    if rules is PAIRINGS:  # Where no score is due, 10:30 is a time.
        starts = {(start.start, start.end): start for start in lexicon.starts()}
        pieces = [
            piece._replace(cost=0) if piece.kind is Kind.TIME else piece
            for piece in pieces
            if piece.kind is not Kind.TIME or (piece.start, piece.end) not in starts
        ]
        pieces += starts.values()
    spans = NameSpans(lexicon, pieces, scope.roster)
    names = spans.known()
    pieces += [*names, *spans.venues(), *spans.scorers()]
    if rules is not PAIRINGS:
        pieces = without_listed_words(tokens, pieces, has_fields, scope.answers)
        pieces += list(named_winners(tokens, pieces))
    if games := _plain_lineup(tokens, pieces, spans, rules):
        return games
    games = grammar.parse(tokens, pieces, rules, _PLAIN_BEAM) if names else []
    if games and _is_plain(tokens, games):
        return games
    pieces += spans.cut_names()
    if rules is not PAIRINGS:
        pieces += list(remarks(tokens, pieces))
    pieces += [*spans.guesses(), *spans.strays()]
    return grammar.parse(tokens, [*pieces, *spans.partners(pieces)], rules)


def _is_plain(tokens: list[Token], games: list[grammar.GameSpan]) -> bool:
    """Most messages read so well that no reading with a guess, partner or remark could compete."""
    best = games[-1].readings[0]
    return best.cost <= costs.SLIGHT or (
        len(games) == 1
        and best.cost + costs.MARGIN < costs.NEW_NAME
        and all(piece.kind.is_core or not piece.cost for piece in best.pieces)
        and JOINERS.isdisjoint(token.key for token in tokens)
    )


def _plain_lineup(
    tokens: list[Token], pieces: list[Piece], spans: NameSpans, rules: tuple[Rule, ...]
) -> list[grammar.GameSpan]:
    """Nor need they be tried on `Ana and Ben beat Cy and Dee 11-7`, where all are known."""
    kinds = Counter(piece.kind for piece in pieces if not piece.cost)
    if kinds[Kind.TEAM] < 4 or not (kinds[Kind.BEAT] and kinds[Kind.SCORE] == 1):
        return []
    games = grammar.parse(tokens, [*pieces, *spans.partners(pieces)], rules, _PLAIN_BEAM)
    if len(games) != 1 or len(games[0].readings) != 1:
        return []
    [only] = games[0].readings
    core = [piece.kind for piece in only.pieces if piece.kind is not Kind.PARTNER]
    is_plain = (
        core == [Kind.TEAM, Kind.BEAT, Kind.TEAM, Kind.SCORE]
        and only.cost <= costs.PARTNER * (len(only.pieces) - len(core)) / 2
        and sum(piece.end - piece.start for piece in only.pieces) == len(tokens) - 1
    )
    return games if is_plain else []


def _fields(tokens: list[Token], games: list[grammar.GameSpan]) -> list[grammar.GameSpan]:
    """`Ana 54, Ben 48, Cy 41, Dee 30`, cut into games only at the strongest marks that it has."""
    pieces = [piece for game in games for piece in game.readings[0].pieces]
    core = [piece for piece in pieces if piece.kind.is_core and piece.kind is not Kind.AND]
    is_tally = [piece.kind for piece in core] == [Kind.TEAM, Kind.NUMBER] * (len(core) // 2)
    if len(games) < 2 or not is_tally:
        return []
    marks = [
        max((_strength(tokens[at].gap), at) for at in range(score.end, name.start + 1))
        for score, name in zip(core[1::2], core[2::2], strict=False)
    ]
    strongest = max(marks)[0]
    cuts = [at for strength, at in marks if strength == strongest]
    if any(one[0] == other[0] == strongest for one, other in pairwise(marks)):
        cuts = []
    spans = []
    for start, end in pairwise([0, *cuts, len(tokens) - 1]):
        own = tuple(piece for piece in pieces if start <= piece.start < end)
        sides = sum(piece.kind is Kind.TEAM for piece in own)
        dates = sum(piece.kind is Kind.DATE for piece in own)
        has_endings = any(isinstance(piece.value, Ending) for piece in own)
        if sides < 2 or dates > 1 or (has_endings and sides > 2):
            return []
        spans.append(grammar.GameSpan(start, end, [grammar.Reading(0, start, own)], False))
    return spans if len(spans) != len(core) / 4 or len(spans) != len(games) else []


def _strength(gap: str) -> tuple[int, bool, bool, bool]:
    return gap.count("\n"), ";" in gap, "." in gap or "|" in gap, "," in gap


def _claim(tokens: list[Token], pieces: Pieces, roster: Roster) -> Claim:
    names = [piece.value for piece in pieces if piece.kind is Kind.TEAM]
    people = {
        name
        for name in names
        if any(piece.kind is Kind.AT for piece in pieces)
        and (name.naming is Naming.MENTION or any(t.member for t in roster.exact(name.text)))
    }
    return claim_of(tokens, pieces, people)
