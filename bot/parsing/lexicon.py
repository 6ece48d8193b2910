"""Finds the pieces that are not names: known phrases, numbers, scores and dates."""

import re
from collections.abc import Iterator
from functools import cache

from bot.parsing import costs, vocabulary
from bot.parsing.costs import RARE, SLIGHT, UNLIKELY, UNUSUAL
from bot.parsing.dates import START, dates_at
from bot.parsing.pieces import Kind, Piece
from bot.parsing.remarks import looks_ahead
from bot.parsing.tokens import Token, TokenKind
from bot.parsing.vocabulary import BOTH_FORFEIT, UNFINISHED, Sense
from storage.records import Ending, Score

Pair = tuple[Score, Score]

_FRACTION = "Scores are whole numbers or halves. Type it like Otters 4, Herons 2"
_SCORE = r"\d+ ?[-:] ?\d+"
_NTH = r"(?:\d(?:st|nd|rd|th)|first|second|third|fourth)"
_HALF = r"(?:ht|half[- ]?time|(?:the )?half|the break)"
_SCORERS = (
    r"(?<=\()(?![^()]*(?:aband|susp|live|\b(?:aet|et|ot|ht|pens)\b))"
    r"(?=[^\W\d][^()]*\d['’])[^()]*[^\W_](?=[^\w()]*\))"
)
"""A bracket of names and minutes, as in (Smith 12', Jones 78'), that says nothing of the ending."""
_NUMBERED = {
    Sense(Kind.ENDING, Ending.OT): r"(?:f/)?[1-9] ?(?:x ?)?(?:ots?|overtimes?)|ot ?x?[1-9]"
    r"|f/[12]\d|[12]\d innings",
    Sense(Kind.TIME): r"(?:@ ?)?\d\d?(?:[:.]\d\d)? ?[ap]\.?m(?: [ecmp][sd]?t)?|at \d\d?:\d\d",
    Sense(Kind.TIME, None, UNLIKELY): r"(?:@ ?)?(?:[01]?\d|2[0-3]):[0-5]\d",
    Sense(Kind.NOISE): rf"""{_SCORERS}|(?<=\()\d\d?(?:-\d\d?){{2,3}}(?=\),? ?\d)|in [3-5](?= \()
        |after (?:being down|going down|trailing) {_SCORE}
        |(?<=\()\d{{4}}(?=\))|\d\d?\+\d\d?(?: (?:blitz|rapid|bullet))?
        |(?:was|were) (?:up|down|leading|trailing) {_SCORE},? (?:but|and)
        |(?:came back|comes back|rallied) from (?:down )?{_SCORE}(?: down)? (?:to|and)
        |no\.? ?\d\d?|\d\d?(?:st|nd|rd|th)?[- ](?:seed(?:ed)?|ranked)|bo\d|best[- ]of[- ]\d
        |scores(?!!)|\d+:\d\d\.\d+|\+\d+\.\d+s?|([2-9])v\1(?=:)|(?:(?<![^\n(])|(?<=\d ))\dv\d
        |\d\d?[- ]players?|(?:got|had)(?= \d+\b(?! ?[-:/]))
        |\w+ (?:sat|sits|sitting) out
        |1v1|1[- ]on[- ]1|[89][- ]?ball
        |in \d (?:sets|games)|(?<=\()(?:table|court|board) \d\d?
        |{_HALF}:? {_SCORE}|{_SCORE} (?:at )?{_HALF}
        |(?:shots|sog|agg|aggregate)[.:]? {_SCORE}|{_SCORE} (?:on )?(?:agg|aggregate)""",
    Sense(
        Kind.NOISE, None, SLIGHT
    ): r"""(?<!after )(?:game|race|heat|gm|match|week|wk|round|rd|matchday|md|gw|day|leg) ?#?
        \d\d?|(?:map|court|table|board|bd|r|bo) ?\d\d?(?=:| - \D)|(?:court|ct)\.? ?\d\d?""",
    Sense(Kind.NOISE, None, UNUSUAL): r"r\d\d?",
    Sense(Kind.BEAT, None, UNUSUAL): r"got(?= me\b)",
    Sense(Kind.BEAT, Ending.FORFEIT): r"1f ?- ?0f",
    Sense(Kind.LOST, Ending.FORFEIT): r"0f ?- ?1f",
    Sense(Kind.TIED, BOTH_FORFEIT): r"0f ?- ?0f",
    Sense(Kind.TIED, None, UNUSUAL): "½|1/2",
    Sense(Kind.STOP, UNFINISHED, RARE): rf"""after \d(?: (?:periods?|quarters?|innings?))?
        |(?<!\d )(?:after|through|thru) (?:(?:round|race|turn|hole) \d\d?|\d\d? (?:rounds|holes))
        |(?:in|after|end of|mid|late|early) (?:the )?{_NTH}|q[1-4]|[1-4]q|{_NTH} (?:qtr|per)""",
    Sense(Kind.STOP, _FRACTION, RARE): r"\d+\.(?!5\b)\d+",
    Sense(Kind.SCORE, ((0, 0),)): "goalless|scoreless",
    Sense(Kind.TIED): "½ ?- ?½|1/2 ?- ?1/2|0\\.5 ?- ?0\\.5",
    Sense(Kind.MARGIN): r"by (?:\d+|one|two|three|four|five|a (?:goal|point))(?: wickets?)?",
}
_TAKE_LEAD_INS = {Kind.ENDING, Kind.SITE, Kind.DATE, Kind.STOP, Kind.NOISE, Kind.SCORE, Kind.DETAIL}
_TAKE_LEAD_INS |= {Kind.TIME, Kind.GAME}
_NO_LEAD_INS = {Kind.SCORE: ("at", "on", "after"), Kind.DATE: ("after", "by")}
_ZERO = ("nil", "nothing", "zip", "zero", "love")
_HALVES = re.compile(r"(\d+(?:\.5|½)?|½)(?: ?[-:] ?(\d+(?:\.5|½)?|½))?(?![.\d]\d)")
_ORDINAL = re.compile(
    r"""(?:came[ ](?:in[ ])?|in[ ]|was[ ]|got[ ])?
    (?P<level>(?:tied|tie|joint|equal|shared?)[ ](?:for[ ])?|t-?|p|(?<![^\s,;])=)?(?P<place>\d{1,3})
    (?:(?:st|nd|rd|th)(?:[ ]place)?\b|=|(?=[.)][ ]?\D)
        |(?<![^\n]\d)(?=[ ]-[ ]\D)|(?(level)|(?!)))""",
    re.IGNORECASE | re.VERBOSE,
)
_DEGREES = vocabulary.EVERYDAY - {"last", "this", "on"}
"""After which `so` is no shootout: so close."""
_COLOURS = ("white", "black")
_UNITS = ("games", "sets", "frames", "goals", "points", "runs", "legs", "maps")
_BETWEEN_SCORES = ("", ",", "/", ";", ":")
_MOST_SETS = 12
_FORMAT = re.compile(r"(\d)v\1\b")
"""2v2 may count players, not goals."""


@cache
def _numbered() -> list[tuple[Sense, re.Pattern[str]]]:
    forms = {sense: re.sub(r"\n *", "", form) for sense, form in _NUMBERED.items()}
    return [(sense, re.compile(f"(?:{form})(?![^\\W_])", re.I)) for sense, form in forms.items()]


class Lexicon:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self._ends = {token.end: at + 1 for at, token in enumerate(tokens[:-1])}

    def pieces(self) -> list[Piece]:
        found: list[Piece] = []
        has_halves = "½" in self.text or ".5" in self.text
        for at, token in enumerate(self.tokens[:-1]):
            if token.form is TokenKind.NUMBER:
                found += self._numbers(at)
            else:
                found += self._phrases(at)
            found += self._scores(at)
            if not self.splits_score(at):
                found += self._patterns(at)
                found += self._halves(at) if has_halves else ()
        found += self._counted()
        places = {piece.end: piece.value for piece in found if piece.kind is Kind.PLACE}
        if len(places) > 2 and 1 in places.values():
            found = [
                p._replace(cost=costs.PLACE_IN_LIST) if p.kind is Kind.PLACE else p for p in found
            ]
        led = (piece for piece in found if piece.kind in _TAKE_LEAD_INS)
        return found + [longer for piece in led for longer in self._with_lead_ins(piece)]

    def starts(self) -> Iterator[Piece]:
        """The further ways to give a time where no score is due."""
        for at, token in enumerate(self.tokens[:-1]):
            match = None if self.splits_score(at) else START.match(self.text, token.start)
            end = match and self._ends.get(match.end())
            if match and end and not self.splits_score(end):
                piece = Piece(Kind.TIME, at, end, match[0])
                yield from (piece, *self._with_lead_ins(piece))

    def _counted(self) -> Iterator[Piece]:
        """In `1 Ana 2 Ben 3 Cy` the numbers are places, since they count up from the start."""
        tokens = self.tokens
        numbers = [at for at, token in enumerate(tokens) if token.form is TokenKind.NUMBER]
        counts = [tokens[at].key for at in numbers] == [f"{n + 1}" for n in range(len(numbers))]
        if counts and len(numbers) > 2 and numbers[-1] < len(tokens) - 2:
            yield from (Piece(Kind.PLACE, at, at + 1, int(tokens[at].key)) for at in numbers)

    def splits_score(self, at: int) -> bool:
        """Whether a cut before this token would fall inside 4-2 or 4.5."""
        tokens = self.tokens
        is_joined = tokens[at].gap in ("-", ":", ".")
        return is_joined and tokens[at].form is tokens[at - 1].form is TokenKind.NUMBER

    def bracketed(self, start: int, end: int) -> bool:
        return self.tokens[start].gap.endswith("(") and self.tokens[end].gap.startswith(")")

    def _phrases(self, at: int) -> Iterator[Piece]:
        tokens, phrases = self.tokens, vocabulary.phrases()
        token = tokens[at]
        if token.key in vocabulary.TAGS and self.bracketed(at, at + 1):
            kind, value, _ = vocabulary.TAGS[token.key]
            is_white = token.key == "w" and "(b)" in self.text.lower()
            yield Piece(Kind.NOISE if is_white else kind, at, at + 1, value)
            return
        if token.key in _COLOURS and len(re.findall(r"(?i)white|black|\([wb]\)", self.text)) == 1:
            yield Piece(Kind.REPEAT, at, at + 1, _COLOURS.index(token.key))  # White is named first.
        if token.key == "+" and tokens[at + 1].gap.startswith(("/-", ":-")):
            yield Piece(Kind.BEAT, at, at + 1, Ending.FORFEIT)
            return
        if token.form is TokenKind.SYMBOL and not token.key.isascii():
            yield Piece(Kind.NOISE, at, at + 1)
        elif token.gap.endswith("#"):
            yield Piece(Kind.NOISE, at, at + 1, cost=UNUSUAL)
        phrase: tuple[str, ...] = (token.key,)
        end = at + 1
        while (senses := phrases.get(phrase)) is not None:
            if token.key == "@" and tokens[end].gap:  # Only a handle's sign means nothing.
                senses = tuple(sense for sense in senses if sense.kind is not Kind.NOISE)
            if phrase == ("so",) and tokens[end].gap == " " and tokens[end].text in _DEGREES:
                senses = ()
            yield from (Piece(kind, at, end, value, cost) for kind, value, cost in senses)
            if not tokens[end].follows_on:
                break
            phrase, end = (*phrase, tokens[end].key), end + 1

    def _patterns(self, at: int) -> Iterator[Piece]:
        token = self.tokens[at]
        days = dates_at(self.text, token.start, token.key)
        found = [(Sense(Kind.DATE, day), day) for day in days if not self._is_of_later_game(at)]
        for sense, pattern in _numbered():
            if match := pattern.match(self.text, token.start):
                found.append(
                    (sense._replace(value=match[0]) if sense.kind is Kind.TIME else sense, match)
                )
        if match := _ORDINAL.match(self.text, token.start):
            found.append((Sense(Kind.PLACE, int(match["place"])), match))
        for (kind, value, cost), match in found:
            end = self._ends.get(match.end())
            if end and not self.splits_score(end):
                yield Piece(kind, at, end, value, cost)

    def _is_of_later_game(self, at: int) -> bool:
        """Whether a date here is one like that of `rematch on Friday`."""
        tokens = self.tokens
        if tokens[at].key in ("yesterday", "last"):
            return False
        while at and tokens[at].gap == " " and tokens[at - 1].form is TokenKind.WORD:
            at -= 1
            if looks_ahead(tokens, at):
                return True
        return False

    def _halves(self, at: int) -> Iterator[Piece]:
        match = _HALVES.match(self.text, self.tokens[at].start)
        end = match and ("½" in match[0] or ".5" in match[0]) and self._ends.get(match.end())
        if match and end:
            typed = (float(f"0{one}".replace("½", ".5")) for one in match.groups() if one)
            values = tuple(int(value) if value.is_integer() else value for value in typed)
            if len(values) == 1:
                yield Piece(
                    Kind.NUMBER, at, end, -values[0] if self._is_negative(at) else values[0]
                )
            elif values != (0.5, 0.5):
                yield Piece(Kind.SCORE, at, end, (values,))

    def _numbers(self, at: int) -> Iterator[Piece]:
        before, token, after = (self.tokens[at + step] for step in (-1, 0, 1))
        is_rating = len(token.key) == 4 and self.bracketed(at, at + 1)
        if is_rating or self.splits_score(at) or self.splits_score(at + 1):
            return
        if token.gap.endswith("#"):
            yield Piece(Kind.NOISE, at, at + 1)
            return
        if self._is_negative(at):
            yield Piece(Kind.NUMBER, at, at + 1, -int(token.key))
            return
        small = len(token.key) < 3
        if small and self.bracketed(at, at + 1):
            yield Piece(Kind.SEED, at, at + 1, int(token.key), SLIGHT)
        elif small and after.gap.startswith((". ", ") ", ".) ")):
            yield Piece(Kind.NOISE, at, at + 1, cost=0 if token.opens_line else UNUSUAL)
        glued = (not token.gap and before.key not in ("x", "v", "@", "=")) or (
            not after.gap
            and after.form is TokenKind.WORD
            and (after.key,) not in vocabulary.phrases()
        )
        is_format = _FORMAT.match(self.text, token.start) is not None
        odd = glued or is_format or looks_like_label(token.key)
        counts_overtimes = after.key == "ot" and (not after.gap or "(" in token.gap)
        cost = RARE * odd + SLIGHT * counts_overtimes + UNLIKELY * (after.gap == ": ")
        yield Piece(Kind.NUMBER, at, at + 1, int(token.key), cost, odd)

    def _is_negative(self, at: int) -> bool:
        token = self.tokens[at]
        signed = token.gap.endswith((" -", "(-", ",-")) and not token.opens_line
        return signed and self.tokens[at - 1].form is not TokenKind.NUMBER

    def _score(self, at: int) -> int | None:
        token = self.tokens[at]
        if token.form is TokenKind.NUMBER:
            return int(token.key)
        if token.key in vocabulary.NUMBER_WORDS:
            return vocabulary.NUMBER_WORDS.index(token.key) + 1
        return 0 if token.key in _ZERO else None

    def _pair(self, at: int) -> Piece | None:
        """One score, such as 4-2, 4 to 2 or 2 all."""
        tokens, first = self.tokens, self._score(at)
        if first is None or self.splits_score(at) or self._is_negative(at):
            return None
        after, end, cost = tokens[at + 1], at + 2, 0
        if after.key in ("all", "each", "apiece") and after.follows_on:
            return Piece(Kind.SCORE, at, end, ((first, first),))
        if after.key in _UNITS and tokens[end].key == "to":
            end += 2
        elif after.key in ("to", "x") and after.follows_on:
            end += 1
        elif after.gap.strip(" ") in ("", ",", "/", "\t", "|"):
            cost = SLIGHT if "/" in after.gap else UNUSUAL * (after.form is TokenKind.NUMBER)
        elif after.gap.strip(" ") not in ("-", ":", "--"):
            return None
        second = self._score(end - 1)
        if second is None or self.splits_score(end):
            return None
        labels = looks_like_label(tokens[at].key) or looks_like_label(tokens[end - 1].key)
        doubtful = labels or "/" in after.gap
        return Piece(Kind.SCORE, at, end, ((first, second),), cost + RARE * labels, doubtful)

    def _scores(self, at: int) -> Iterator[Piece]:
        """A score, and each longer run of scores that it starts."""
        tokens, run = self.tokens, self._pair(at)
        if run:
            yield from self._records(run)
        aside = costs.SCORES_IN_BRACKETS if "(" in tokens[at].gap else costs.SCORES_RUN_ON
        while run and len(run.value) <= _MOST_SETS:
            yield run
            detail = run._replace(kind=Kind.DETAIL, cost=max(run.cost * UNUSUAL, 0) + aside)
            yield detail
            if tokens[run.end].key in ("draw", "tie") and len(set(run.value[-1])) == 1:
                yield detail._replace(end=run.end + 1)
            if end := self._tie_break(run):
                yield (run := run._replace(end=end, cost=min(run.cost, 0) - SLIGHT))
            run = self._longer(run)

    def _tie_break(self, run: Piece) -> int | None:
        """Where the bracket of 7-6(5) or 7-6 (7-5) ends."""
        ends = (run.end + 1, run.end + 2) if sorted(run.value[-1]) == [6, 7] else ()
        for end in ends:
            if self.tokens[end - 1].form is not TokenKind.NUMBER:
                break
            if self.bracketed(run.end, end):
                return end
        return None

    def _longer(self, run: Piece) -> Piece | None:
        tokens = self.tokens
        start = run.end + (tokens[run.end].key == "and")
        more = self._pair(start) if tokens[start].gap.strip(" )") in _BETWEEN_SCORES else None
        if more is None:
            return None
        longer = run._replace(end=more.end, value=run.value + more.value)
        if tokens[run.start + 1].gap == tokens[start + 1].gap == "/":
            return longer._replace(
                cost=min(run.cost, 0) - UNUSUAL, doubtful=False
            )  # One 6/4 may be a date, but not two.
        return None if run.cost > 0 or more.cost else longer

    def _records(self, score: Piece) -> Iterator[Piece]:
        """A bracket that opens with a score, as in (12-1) or (12-1, 3-0 in the league)."""
        tokens = self.tokens
        if "(" in tokens[score.start].gap and tokens[score.start - 1].form is not TokenKind.NUMBER:
            for end in range(score.end, min(score.end + 6, len(tokens))):
                if ")" in tokens[end].gap:
                    yield Piece(Kind.RECORD, score.start, end)
                    return

    def _with_lead_ins(self, piece: Piece) -> Iterator[Piece]:
        for start in range(piece.start - 1, max(piece.start - 4, -1), -1):
            word = self.tokens[start]
            if word.key not in vocabulary.LEAD_INS or self.tokens[start + 1].gap != " ":
                return
            named = (
                word.text in ("A", "An") and self.tokens[start - 1].key not in vocabulary.LEAD_INS
            )
            if named or word.key in _NO_LEAD_INS.get(piece.kind, ()):
                return
            yield piece._replace(start=start)


def looks_like_label(number: str) -> bool:
    """04 and 2013 are likelier part of a name than a score."""
    padded = len(number) > 1 and number[0] == "0"
    return padded or (len(number) == 4 and number[:2] in ("18", "19", "20"))
