"""What one reading says about a game, before it is checked."""

from dataclasses import dataclass, field
from itertools import accumulate, dropwhile, pairwise

from bot.parsing import vocabulary
from bot.parsing.dates import DateMatch
from bot.parsing.lexicon import Pair
from bot.parsing.listed_names import is_unclear_lineup
from bot.parsing.name_spans import SENDER
from bot.parsing.pieces import Kind, Name, Naming, Piece, Pieces
from bot.parsing.tokens import Token, TokenKind, is_handle
from storage.records import Ending, Home, Score, Winner

_WINNERS = (Winner.FIRST, Winner.SECOND)
_HOMES = (Home.FIRST, Home.SECOND)
_ANOTHER_GAME = vocabulary.LATER_GAME | {"again", "then", "another"}


@dataclass
class Claim:
    """A set with several members holds a contradiction, or something that was left open."""

    names: list[Name] = field(default_factory=list)
    """One for each side."""
    partners: list[tuple[int, Name]] = field(default_factory=list)
    """The further members of line-ups, each with the index of their side."""
    places: list[int] = field(default_factory=list)
    """In a list of finishers, one for each side."""
    implied: bool = False
    """The first side was not named."""
    numbers: list[Score] = field(default_factory=list)
    """Scores that stand alone."""
    pairs: list[Pair] = field(default_factory=list)
    """The score first, then any others."""
    in_order: bool = False
    """The score's place ties each number to a name."""
    is_scoreline: bool = False
    """The score stands between the two names, with no word of who won."""
    winners: set[Winner] = field(default_factory=set)
    victor: int | None = None
    """The side that is said to have won a list of scores."""
    homes: set[Home] = field(default_factory=set)
    endings: set[Ending] = field(default_factory=set)
    manners: set[str] = field(default_factory=set)
    """PENALTIES, SWEEP, BOTH_FORFEIT, HIGHEST, LOWEST, LEVEL or IN_ORDER."""
    aside: bool = False
    """The scores after the first are in brackets."""
    parted: bool = False
    """A score follows each name, as in Gaelic games and cricket: Kerry 1-12 Dublin 0-14."""
    has_margin: bool = False
    remark: set[str] = field(default_factory=set)
    """The words that were skipped as one."""
    is_adjacent: bool = False
    """Nothing but `and` stands between the two sides."""
    is_elliptic: bool = False
    """Its verb is that of the game before it."""
    dates: list[DateMatch] = field(default_factory=list)
    date_leads: bool = False
    times: list[str] = field(default_factory=list)
    division: str | None = None
    game: str = ""
    venue: str = ""
    strays: list[str] = field(default_factory=list)
    doubtful: bool = False
    stop: str | None = None
    trailing_stop: str = ""
    """The word that says so, if it comes after the result."""

    @property
    def is_duel(self) -> bool:
        return len(self.names) == 2 and not self.partners

    @property
    def lineups(self) -> list[list[Name]]:
        lineups = [[name] for name in self.names]
        for side, name in self.partners:
            lineups[min(side, len(lineups) - 1)].append(name)
        return lineups

    @property
    def everyone(self) -> list[Name]:
        return [name for lineup in self.lineups for name in lineup]

    @property
    def is_decided(self) -> bool:
        return bool(self.pairs or self.winners or self.places or self.numbers[2:])

    @property
    def is_even(self) -> bool:
        return len(set(map(len, self.lineups))) < 2


def claim_of(tokens: list[Token], pieces: Pieces, people: set[Name]) -> Claim:
    """`people` are the names in the reading that stand for chat members."""
    core = [piece for piece in pieces if piece.kind.is_core]
    shape = " ".join(piece.kind for piece in core)
    claim = Claim(names=[piece.value for piece in core if piece.kind is Kind.TEAM])
    claim.doubtful = any(p.doubtful for p in pieces if p.kind is not Kind.VENUE)
    claim.doubtful |= shape.startswith("number")
    if shape == "team and team score":  # It may be one side's score, unless it is level.
        claim.doubtful |= len(set(core[-1].value[0])) > 1
    bare = (
        shape.removesuffix(" score") in ("team won team", "team lost team")
        and tokens[core[1].start].form is TokenKind.WORD
    )
    is_parted = shape == "team number number team" and "," in tokens[core[2].start].gap
    if (bare or is_parted) and claim.names[1].naming is Naming.PLAIN:
        claim.doubtful = True  # `Ben won the lottery`, `Ben 12, 90 minutes`
    claim.is_elliptic = shape == "and team score"
    if len(claim.names) == 1 and not shape.startswith("team"):
        claim.implied = True
        claim.names.insert(0, SENDER)
        shape = f"team {shape}"
    claim.is_adjacent = shape.startswith(("team team", "team and team"))
    is_halved = shape == "team tied team" and not tokens[core[-2].start].text.isalpha()
    claim.is_scoreline = shape == "team score team" or is_halved
    _add_scores(claim, tokens, pieces, shape)
    _add_places(claim, tokens, core, shape)
    _add_partners(claim, tokens, pieces)
    if not claim.places and len(claim.names) < 3:
        claim.winners = _winners(tokens, core, shape)
    is_open = not claim.winners and not claim.in_order and not claim.places
    if _is_two_faced(tokens, core, shape) or (is_open and _has_verdict_mark(tokens, core)):
        claim.winners = set(_WINNERS)
    if is_open and claim.numbers[2:]:
        marked = tokens[max(core[0].start - 1, 0) : core[-1].end + 1]
        claim.remark = {token.key for token in marked} & vocabulary.VERDICT_MARKS
    if is_open:
        claim.doubtful |= any(
            _is_clock(*tokens[p.end - 2 : p.end]) for p in core if p.kind is Kind.SCORE
        )
    has_time = any(p.kind is Kind.TIME and p.cost and p.end < core[-1].start for p in pieces)
    claim.doubtful |= has_time and tokens[core[-1].end - 1].gap == ":"  # Ana 21:05, Ben 22:13
    # In `Ana won, then Cy and Dee tied`, Cy is the next finisher and no opponent.
    is_next = any(p.kind is Kind.TEAM and tokens[p.start - 1].key == "then" for p in core[1:])
    claim.doubtful |= is_next and Kind.THEN not in shape and not claim.places
    claim.doubtful |= _may_be_hours(tokens, pieces, claim.pairs, is_open)
    claim.homes = _homes(tokens, core, shape, people)
    for piece in pieces:
        _add_detail(claim, tokens, piece, core)
        _add_occasion(claim, tokens, piece, core)
    if is_open and not claim.pairs:
        # A lone (W) may be the winner, or White.
        claim.doubtful |= [p.value for p in pieces if p.kind is Kind.VERDICT] == [True]
    if len(claim.names) == 2:
        _add_sites(claim, tokens, pieces, shape)
    claim.doubtful |= Ending.SO not in claim.endings and _may_start_a_game(tokens, pieces)
    if claim.strays and "score" in shape:
        claim.in_order = False
    return claim


def _add_places(claim: Claim, tokens: list[Token], core: list[Piece], shape: str) -> None:
    if Kind.PLACE in shape:
        places = [piece for piece in core if piece.kind in (Kind.PLACE, Kind.WON)]
        claim.places = [piece.value if piece.kind is Kind.PLACE else 1 for piece in places]
        if any(vocabulary.SHARING & {t.key for t in tokens[p.start : p.end]} for p in places):
            claim.manners.add(vocabulary.LEVEL)
    elif len(claim.names) > 2:
        links = (Kind.BEAT, Kind.THEN, Kind.LEVEL)
        steps = [piece.kind is not Kind.LEVEL for piece in core if piece.kind in links]
        claim.places = list(accumulate(steps, initial=1)) if steps else []


def _add_partners(claim: Claim, tokens: list[Token], pieces: Pieces) -> None:
    """`with Ben` after the second side joins the side that is short without him."""
    side = claim.implied - 1
    loose: list[Name] = []
    for piece in pieces:
        side += piece.kind is Kind.TEAM
        if piece.kind is Kind.PARTNER:
            if side == 1 and (loose or tokens[piece.start].key in ("with", "w")):
                loose.append(piece.value)
            else:
                claim.partners.append((max(side, 0), piece.value))
    if loose:
        first, second, *_ = map(len, claim.lineups)
        claim.partners += [(int(first > second), name) for name in loose]
        claim.doubtful |= not claim.is_even
    claim.doubtful |= is_unclear_lineup(tokens, pieces, claim.is_even or bool(claim.places))


def _add_scores(claim: Claim, tokens: list[Token], pieces: Pieces, shape: str) -> None:
    numbers = [piece.value for piece in pieces if piece.kind is Kind.NUMBER]
    if len(numbers) == 2:
        claim.pairs.append((numbers[0], numbers[1]))
    else:
        claim.numbers = numbers
    claim.in_order = len(numbers) == 2 or "team score team" in shape
    for kind in (Kind.SCORE, Kind.DETAIL):
        claim.pairs += [pair for piece in pieces if piece.kind is kind for pair in piece.value]
    claim.aside = any("(" in tokens[p.start].gap for p in pieces if p.kind is Kind.DETAIL)
    claim.doubtful |= bool(claim.numbers and claim.pairs)  # 11-9 11
    claim.doubtful |= numbers == [2, 3] and tokens[0].key == "1"  # 1. Ana 2. Ben 3.
    details = [piece for piece in pieces if piece.kind is Kind.DETAIL]
    claim.parted = shape == "team score team" and bool(details) and not claim.aside
    # 11-9 and again 11-4 are two games, not two sets.
    later = [piece for piece in pieces if piece.kind in (Kind.SCORE, Kind.DETAIL)][1:]
    claim.doubtful |= any(tokens[piece.start - 1].key in _ANOTHER_GAME for piece in later)
    claim.doubtful |= any("·" in tokens[piece.start].gap for piece in later)  # 11-4 -> 11-6
    # Otters 1 (4), Herons 1 (3)
    kicks = [
        p.value
        for p in pieces
        if p.kind is Kind.SEED and tokens[p.start - 1].form is TokenKind.NUMBER
    ]
    seeds = [piece.value for piece in pieces if piece.kind is Kind.SEED]
    if Kind.PLACE in shape and len(seeds) == len(claim.names) and not numbers:
        claim.numbers = seeds  # 1. Ana (54) 2. Ben (48)
    if len(kicks) == 2 and claim.pairs and claim.pairs[0][0] == claim.pairs[0][1]:
        claim.pairs.append((kicks[0], kicks[1]))
        claim.endings.add(Ending.SO)


def _may_start_a_game(tokens: list[Token], pieces: Pieces) -> bool:
    """In `Moose 6-0 Owls Herons 6-2 Badgers`, the new name may be two, and the set a score."""
    return any(
        name.kind is Kind.TEAM
        and name.value.naming in (Naming.PLAIN, Naming.ODD)
        and len(name.value.words) > 1
        and score.kind is Kind.DETAIL
        and tokens[score.start].gap == " "
        for name, score in pairwise(pieces)
    )


def _is_two_faced(tokens: list[Token], core: list[Piece], shape: str) -> bool:
    return shape in ("team lost team", "team lost team score", "team beat score team") and any(
        verb.kind in (Kind.BEAT, Kind.LOST)
        and tokens[verb.end - 1].key in vocabulary.TWO_FACED
        and verb.end - verb.start == 1
        for verb in core
    )


def _has_verdict_mark(tokens: list[Token], core: list[Piece]) -> bool:
    """In `Ana vs Ben 🏆 11-9`, the score need not follow the order of the names."""
    inside = tokens[core[0].end : core[-1].start]
    return core[-1].kind is Kind.SCORE and any(t.key in vocabulary.VERDICT_MARKS for t in inside)


def _is_clock(hour: Token, last: Token) -> bool:
    return last.gap == ":" and hour.key.zfill(2) < "24" and last.key in ("00", "15", "30", "45")


def _may_be_hours(tokens: list[Token], pieces: Pieces, pairs: list[Pair], is_open: bool) -> bool:
    """The 9-11 of `Tuesday 9-11` is a score only where the game has a verb and no other score."""
    return any(
        day.kind is Kind.DATE
        and score.kind in (Kind.SCORE, Kind.DETAIL)
        and tokens[score.start].gap == " "
        and (len(pairs) > len(score.value) or (is_open and 0 < pairs[0][0] < pairs[0][1]))
        for day, score in pairwise(pieces)
    )


def _winners(tokens: list[Token], core: list[Piece], shape: str) -> set[Winner]:
    words = [kind for kind in shape.split() if kind not in (Kind.SCORE, Kind.NUMBER)]
    repeat = next((piece.value for piece in core if piece.kind is Kind.REPEAT), None)
    if sorted(words) == ["lost", "team", "team", "won"]:
        return {_WINNERS[words.index(Kind.LOST) < words.index(Kind.WON)]}
    if shape.startswith(("score to", "team score to team")):
        return {Winner.FIRST if shape.startswith("score") else Winner.SECOND}
    head, _, tail = (part.split() for part in " ".join(words).rpartition(Kind.TEAM))
    if repeat is not None:
        # `tied 2-2, Herons won the shootout` has one winner.
        return {_WINNERS[repeat ^ (Kind.LOST in tail)]} | (_said(head) - {Winner.TIE})
    if tail in ([Kind.WON], [Kind.LOST]):
        verb = next(piece for piece in core if piece.kind in tail)
        word = tokens[verb.start]
        of_first = len(word.key) == 1 or "," in word.gap or verb.value in (Ending.OT, Ending.SO)
        if not of_first or verb.value is Ending.FORFEIT:
            return set(_WINNERS)  # In `Otters vs Herons won`, either may be the subject.
    return _said(tail) or _said(head)


def _said(words: list[str]) -> set[Winner]:
    """Who won, by words whose subject is the first side."""
    if Kind.TIED in words or Kind.LEVEL in words:
        return {Winner.TIE}
    if Kind.LOST in words or (Kind.BEAT in words and (Kind.BY in words or Kind.WAS in words)):
        return {Winner.SECOND}
    return {Winner.FIRST} if {Kind.BEAT, Kind.WON, Kind.OVER} & set(words) else set()


def _homes(tokens: list[Token], core: list[Piece], shape: str, people: set[Name]) -> set[Home]:
    if "hosts" in shape:
        return {Home.FIRST}
    for piece in core:
        if piece.kind is Kind.AT:
            names = [name for name in core if name.kind is Kind.TEAM]
            personal = is_handle(tokens, names[0].start) or any(
                name.value in people or name.value.naming is Naming.SENDER for name in names
            )
            is_second_sign = tokens[piece.start - 1].key == "@"  # @cy @ @ana
            if is_second_sign or not (personal and is_handle(tokens, piece.end)):
                return {Home.FIRST if shape.startswith("at") else Home.SECOND}
    return set()


def _add_detail(claim: Claim, tokens: list[Token], piece: Piece, core: list[Piece]) -> None:
    match piece.kind:
        case Kind.ENDING | Kind.BEAT | Kind.WON | Kind.LOST | Kind.TIED if piece.value:
            if isinstance(piece.value, Ending):
                claim.endings.add(piece.value)
            else:
                claim.manners.add(piece.value)
            if piece.value == vocabulary.PENALTIES:
                claim.endings.add(Ending.SO)
        case Kind.VERDICT:
            claim.winners.add(_WINNERS[_side_before(piece, core) ^ (not piece.value)])
        case Kind.WINNER:
            claim.victor = sum(p.kind is Kind.TEAM and p.end <= piece.value for p in core)
            claim.doubtful |= not claim.numbers[2:]
        case Kind.MARGIN:
            claim.has_margin = True
        case Kind.STOP:
            if (
                not claim.stop
                and piece.start >= core[-1].end
                and piece.value != vocabulary.UNPLAYED
            ):
                claim.trailing_stop = tokens[piece.start].text
            claim.stop = claim.stop or piece.value
        case Kind.STRAY | Kind.REMARK if piece.doubtful:
            claim.strays += [token.text for token in tokens[piece.start : piece.end]]
        case Kind.REMARK:
            claim.remark |= {token.key for token in tokens[piece.start : piece.end]}


def _add_occasion(claim: Claim, tokens: list[Token], piece: Piece, core: list[Piece]) -> None:
    """When, where and at what it was played."""
    words = [token.text for token in tokens[piece.start : piece.end]]
    match piece.kind:
        case Kind.DATE:
            claim.dates.append(piece.value)
            claim.date_leads = piece.start < core[0].start
        case Kind.TIME:
            claim.times.append(piece.value)
        case Kind.GAME:
            claim.game = " ".join(dropwhile(lambda w: w.lower() in vocabulary.LEAD_INS, words))
        case Kind.DIVISION:
            claim.division = piece.value
        case Kind.VENUE:
            claim.venue = piece.value
            if piece.doubtful and all(piece.value != name.text for name in claim.names):
                claim.strays += words
                claim.doubtful = True


def _side_before(piece: Piece, core: list[Piece]) -> int:
    return int(sum(name.kind is Kind.TEAM and name.start < piece.start for name in core) > 1)


def _add_sites(claim: Claim, tokens: list[Token], pieces: Pieces, shape: str) -> None:
    """Work out whom each `home`, `away` or `(H)` speaks of."""
    names = [piece for piece in pieces if piece.kind is Kind.TEAM]
    sites = [piece for piece in pieces if piece.kind is Kind.SITE]
    has_subject = not shape.startswith(
        ("team number team number", "team score team", "team number number", "team team")
    )
    for site in sites:
        if site.value == vocabulary.NEUTRAL:
            claim.homes.add(Home.NEUTRAL)
            continue
        following = [name for name in names if name.start >= site.end]
        side = min(len(names) - len(following) + claim.implied, 2)
        tag = tokens[site.start].gap.endswith("(")
        titles = (
            site.value in (vocabulary.HOST, vocabulary.VISITOR) or sites[0].start < names[0].start
        )
        if following and titles and not tag:
            sides = [min(side, 1)]
        elif side < 2:
            sides = [0]
        elif len(sites) > 1 or (
            not has_subject and site.start == names[-1].end and shape.endswith("number")
        ):
            sides = [1]
        elif has_subject and not (tag and site.start == names[-1].end):
            sides = [0]
        else:
            sides = [0, 1]
        away = site.value in (vocabulary.AWAY, vocabulary.VISITOR)
        claim.homes |= {_HOMES[one ^ away] for one in sides}
