"""Finds the stretches of a message that may be names: the roster's first, then guesses."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from bot.names import Roster, mention_of
from bot.names.finding import SELF
from bot.names.folding import words
from bot.names.similarity import GENERIC, USUAL
from bot.parsing import costs, vocabulary
from bot.parsing.lexicon import Lexicon
from bot.parsing.name_cost import name_cost
from bot.parsing.pieces import SURE, Kind, Name, Naming, Piece
from bot.parsing.tokens import TokenKind, is_handle

SENDER = Name("I", Naming.SENDER, ("i",))
_MOST_TOKENS = 8
_IDLE = {Kind.NOISE, Kind.AND, Kind.FOR, Kind.WAS, Kind.AT}
"""Words that can be skipped with little risk."""
_NO_SCORERS = GENERIC | vocabulary.BEARING
_OUTSIDE = {TokenKind.END, TokenKind.MENTION, TokenKind.QUOTED}


class NameSpans:
    def __init__(self, lexicon: Lexicon, others: list[Piece], roster: Roster) -> None:
        self._lexicon = lexicon
        self._tokens = lexicon.tokens
        self._roster = roster
        self._keys = tuple(USUAL.get(token.key, token.key) for token in self._tokens)
        self._others: list[list[Piece]] = [[] for _ in self._tokens]
        for piece in others:
            self._others[piece.start].append(piece)
        self._known = [piece for at in range(len(self._tokens) - 1) for piece in self._listed(at)]
        self._inside = {at for piece in self._known for at in range(piece.start + 1, piece.end)}

    def known(self) -> list[Piece]:
        """The roster's names and parts of them, and names that need no guessing."""
        found = list(self._known)
        for at in range(len(self._tokens) - 1):
            found += self._marked(at)
            found += self._parts(at, cutting=False)
        return [*found, *self._with_divisions(found), *self._divisions()]

    def cut_names(self) -> list[Piece]:
        """The parts of names that cut through a stored one, as `Otters` does through `Otters 2`."""
        starts = range(len(self._tokens) - 1) if self._inside else ()
        found = [piece for at in starts for piece in self._parts(at, cutting=True)]
        return [*found, *self._with_divisions(found)]

    def strays(self) -> Iterator[Piece]:
        """Every token as one to skip: cheaply if it looks like chatter, dearly if it has a use."""
        named = {at for piece in self._known for at in range(piece.start, piece.end)}
        for at, token in enumerate(self._tokens[:-1]):
            telling = at in named or token.form is not TokenKind.WORD
            telling |= any(piece.kind not in _IDLE for piece in self._others[at])
            is_chatter = self._is_chatter(at) or {at - 1, at + 1} <= named
            cost = costs.STRAY_CHATTER if is_chatter else costs.STRAY_WORD
            cost = costs.STRAY_WITH_MEANING if telling else cost
            yield Piece(Kind.STRAY, at, at + 1, telling, cost, doubtful=True)

    def guesses(self) -> Iterator[Piece]:
        """Names that the roster lacks."""
        taken = {(piece.start, piece.end) for piece in self._known}
        for start in range(len(self._tokens) - 1):
            for end in self._stretches(start):
                if (start, end) not in taken:
                    yield self._guess(start, end, costs.NEW_NAME)

    def partners(self, pieces: list[Piece]) -> Iterator[Piece]:
        """Each name that can go on a side, as in `Ana and Ben`, `Ana/Ben` and `@ana @ben`."""
        tokens = self._tokens
        for piece in pieces:
            if piece.kind is not Kind.TEAM or piece.value.naming in (Naming.ODD, Naming.BYE):
                continue
            start = piece.start - is_handle(tokens, piece.start)
            gap, is_new = tokens[start].gap, piece.cost >= costs.NEW_NAME
            is_marked = start < piece.start or piece.value.naming in SURE
            if tokens[start - 1].key in vocabulary.JOINERS:
                start -= 1
            elif gap.strip(" ") not in ("/", ",") and not (gap == " " and is_marked):
                continue
            # A comma parts games and remarks more often than partners.
            cost = costs.PARTNER + piece.cost - costs.NEW_NAME * (is_new and "," not in gap)
            yield piece._replace(kind=Kind.PARTNER, start=start, cost=cost)

    def venues(self) -> Iterator[Piece]:
        """`at Millpond Rink 3`: a place, which is no team and holds no score."""
        tokens = self._tokens
        for at, token in enumerate(tokens[:-1]):
            if token.key not in ("at", "in", "@"):
                continue
            if is_handle(tokens, at + 1) and (
                is_handle(tokens, at - 1) or tokens[at - 1].key in vocabulary.JOINERS
            ):
                continue  # @cy @dee, @cy and @dee
            start = at + 1 + (tokens[at + 1].key == "the")
            for end in self._stretches(start):
                inside = tokens[start:end]
                kinds = {p.kind for p in self._held(start, end)}
                if kinds & {
                    Kind.STOP,
                    Kind.ENDING,
                    Kind.DATE,
                    Kind.SITE,
                    Kind.BEAT,
                    Kind.SCORE,
                    Kind.GAME,
                }:
                    break
                place = any(word.key in vocabulary.VENUES for word in inside)
                if inside[0].form is TokenKind.NUMBER or (
                    inside[-1].form is TokenKind.NUMBER and not place
                ):
                    continue
                sure = place or self._roster.runs.get(self._keys[start:end])
                sure = sure or not any(word.text.islower() for word in inside)
                sure = sure and (place or not is_handle(tokens, start))
                text = self._text(start, end) if token.key != "in" else ""
                yield Piece(Kind.VENUE, at, end, text, costs.UNLIKELY, doubtful=not sure)

    def scorers(self) -> Iterator[Piece]:
        """`(Brown 12, Ali 67)`, which ends a line in a sport of goals and names no team."""
        tokens, start = self._tokens, 0
        for end, token in enumerate(tokens if self._roster.sport in ("soccer", "hockey") else ()):
            if start and token.gap.startswith(")") and token.opens_line:
                inside = tokens[start:end]
                if (
                    all(word.text.istitle() or word.key.isdigit() for word in inside)
                    and any(word.key.isdigit() for word in inside[1:])
                    and not any((word.key,) in self._roster.runs for word in inside)
                    and _NO_SCORERS.isdisjoint(word.key for word in inside)
                    and all(piece.kind is Kind.NUMBER for piece in self._held(start, end))
                ):
                    yield Piece(Kind.NOISE, start, end)
            start = end if "(" in token.gap else start

    def _listed(self, start: int) -> Iterator[Piece]:
        tokens, runs, cost = self._tokens, self._roster.runs, 0
        run: tuple[str, ...] = ()
        if tokens[start + 1].gap == ", " and runs.get(
            turned := self._keys[start : start + 2][::-1]
        ):
            name = Name(f"{tokens[start + 1].text} {tokens[start].text}", Naming.KNOWN, turned)
            yield Piece(Kind.TEAM, start, start + 2, name, costs.UNUSUAL)  # Olsen, Magnus
        for at in range(start, len(tokens) - 1):
            if at > start and "\n" in tokens[at].gap:
                return
            cost += costs.UNUSUAL * (at > start and any(mark in tokens[at].gap for mark in ",;\t"))
            if run and tokens[at].key in "@<>":
                continue
            run = (*run, self._keys[at])
            if run not in runs:
                return
            if runs[run] and not self._lexicon.splits_score(start):
                name = Name(self._text(start, at + 1), Naming.KNOWN, run)
                yield Piece(Kind.TEAM, start, at + 1, name, cost)

    def _marked(self, at: int) -> Iterator[Piece]:
        token = self._tokens[at]
        if mention := token.form is TokenKind.MENTION and mention_of(token.text):
            stored = (words(team.name) for team in self._roster.exact(token.text))
            name = Name(token.text, Naming.MENTION, next(stored, ()) or (mention[0],))
        elif token.form is TokenKind.QUOTED:
            name = Name(token.text[1:-1], Naming.QUOTED, words(token.text))
        elif token.key in SELF:
            name = SENDER
        elif token.key in vocabulary.BROADCASTS and is_handle(self._tokens, at):
            name = Name(token.text, Naming.BROADCAST, (token.key,))
        elif token.key in vocabulary.PRONOUNS and token.text != "US":
            name = Name(token.text, Naming.PRONOUN, (token.key,))
        elif token.key == "bye":
            name = Name(token.text, Naming.BYE, (token.key,))
        else:
            return
        vague = name.naming in (Naming.BROADCAST, Naming.PRONOUN, Naming.BYE)
        yield Piece(Kind.TEAM, at, at + 1, name, costs.UNUSUAL * vague)

    def _parts(self, start: int, *, cutting: bool) -> Iterator[Piece]:
        runs, keys = self._roster.runs, self._keys
        ends = range(start + 1, len(keys))
        for end in takewhile(lambda end: keys[start:end] in runs, ends):
            is_part = runs[keys[start:end]] is False and self._cuts(start, end) == cutting
            if is_part and end in self._stretches(start):
                yield self._guess(start, end, costs.PART_OF_NAME)

    def _cuts(self, start: int, end: int) -> bool:
        return start in self._inside or end in self._inside

    @cached_property
    def _division_spans(self) -> list[Piece]:
        return [
            Piece(Kind.DIVISION, at, at + len(label), division)
            for label, division in self._roster.division_words.items()
            for at in range(len(self._keys))
            if self._keys[at : at + len(label)] == label
        ]

    def _divisions(self) -> Iterator[Piece]:
        """Likeliest as a heading: `12U:`."""
        for piece in self._division_spans:
            after = self._tokens[piece.end]
            is_heading = ":" in after.gap or after.opens_line
            is_set_off = is_heading or self._lexicon.bracketed(piece.start, piece.end)
            yield piece._replace(cost=costs.UNUSUAL if is_set_off else costs.RARE)

    def _with_divisions(self, names: list[Piece]) -> Iterator[Piece]:
        """`Otters (12U)` and `12U Otters` as names."""
        if not self._division_spans:
            return
        beside = defaultdict(list)
        for division in self._division_spans:
            beside["after", division.start].append(division)
            beside["before", division.end].append(division)
        for name in names:
            for division in (*beside["after", name.end], *beside["before", name.start]):
                if self._tokens[max(division.start, name.start)].gap in (" ", " ("):
                    start, end = min(division.start, name.start), max(division.end, name.end)
                    value = name.value._replace(text=self._text(start, end))
                    yield name._replace(start=start, end=end, value=value)

    def _stretches(self, start: int) -> Iterator[int]:
        """Where a name that starts here could end."""
        tokens = self._tokens
        if tokens[start].form not in (
            TokenKind.WORD,
            TokenKind.NUMBER,
        ) or self._lexicon.splits_score(start):
            return
        if not tokens[start].gap and tokens[start - 1].form in (TokenKind.WORD, TokenKind.NUMBER):
            return
        lettered = opened = False
        for at in range(start, min(start + _MOST_TOKENS, len(tokens) - 1)):
            token, after = tokens[at], tokens[at + 1]
            if token.form in _OUTSIDE or token.key in "@<>":
                return
            before = tokens[at - 1].key
            if at > start and token.gap == ". " and len(before) > (2 if before.isdigit() else 4):
                return  # The end of a sentence, and no abbreviation.
            if at > start and not token.follows_on:
                if opened or token.gap != " (":
                    return
                opened = True
            lettered |= token.form is TokenKind.WORD
            whole = after.gap or after.form not in (TokenKind.WORD, TokenKind.NUMBER)
            closed = not opened or after.gap.startswith(")")
            ends = lettered and whole and closed and token.form is not TokenKind.SYMBOL
            if ends and not self._lexicon.splits_score(at + 1):
                yield at + 1

    def _held(self, start: int, end: int) -> Iterator[Piece]:
        return (p for at in range(start, end) for p in self._others[at] if p.end <= end)

    def _guess(self, start: int, end: int, cost: float) -> Piece:
        inside = self._tokens[start:end]
        if is_handle(self._tokens, start) and not any(" " in token.gap for token in inside[1:]):
            odd = 0.0
        else:
            odd = name_cost(self._tokens, start, end, list(self._held(start, end)))
        if cost == costs.PART_OF_NAME and end - start > 1:
            # Words that stand together in a stored name belong together; a last number may not.
            odd = min(odd, costs.ODD_WORD) * (inside[-1].form is TokenKind.NUMBER)
        cost += odd + costs.BREAKS_STORED_NAME * self._cuts(start, end)
        name = Name(
            self._text(start, end), Naming.ODD if odd else Naming.PLAIN, self._keys[start:end]
        )
        is_noun = cost >= costs.NEW_NAME and not odd and self._describes(start, end)
        return Piece(Kind.TEAM, start, end, name, cost, doubtful=is_noun)

    def _describes(self, start: int, end: int) -> bool:
        """Whether the words describe someone, as in `Ana & friend` and `Ben's kid`."""
        first = self._tokens[start]
        if first.text.endswith(("'s", "’s")) and self._roster.exact(first.text[:-2]):
            return True
        is_lower = self._text(start, end).islower() and not is_handle(self._tokens, start)
        is_thing = self._tokens[start - 1].key == "the" and self._roster.noun == "player"
        return is_lower and (is_thing or self._capitalises)

    @cached_property
    def _capitalises(self) -> bool:
        """Whether the sender gives names a capital, where a phone would not have."""
        firsts = [self._tokens[piece.start] for piece in self._known]
        inside = [token.text for token in firsts if not token.opens_line]
        return len(inside) > 1 and all(text[0].isupper() for text in inside)

    def _is_chatter(self, at: int) -> bool:
        token, tokens = self._tokens[at], self._tokens
        beside_capital = tokens[at - 1].text[:1].isupper() or tokens[at + 1].text[:1].isupper()
        return token.key in vocabulary.EVERYDAY or (token.text.islower() and beside_capital)

    def _text(self, start: int, end: int) -> str:
        first, *rest = self._tokens[start:end]
        text = first.text + "".join(token.gap + token.text for token in rest)
        after = self._tokens[end].gap
        if text.count("(") > text.count(")"):
            return f"{text})"
        return f"{text}." if after.startswith(".") and self._keys[end - 1] in ("st", "jr") else text
