"""The search for the cheapest way to read a message by the rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import dropwhile, product
from operator import attrgetter
from typing import NamedTuple

from bot.errors import Refusal
from bot.parsing import costs, remarks
from bot.parsing.costs import MARGIN
from bot.parsing.name_spans import SENDER
from bot.parsing.pieces import NAMES, SURE, VERBS, Kind, Naming, Piece, Pieces
from bot.parsing.rules import Rule
from bot.parsing.tokens import Token, TokenKind, is_handle
from bot.parsing.vocabulary import JOINERS, OPENERS

_BEAM = 24
"""A reading that costs this much more than the cheapest at the same token is given up."""
_READINGS_A_STATE = 4
_MOST_PIECES = 40
"""After which a game can go on only as a list."""
_MOST_WORK = 200_000
"""Steps of the search: well over what the longest real list takes."""
_FREE_TO_CROSS = (Kind.NOISE, Kind.REMARK, Kind.PLACE)
_RANKS = (Kind.PLACE, Kind.WON)
_JOINED = (Kind.AND, Kind.TEAM, Kind.SCORE)
_cost = attrgetter("cost")
_INNERMOST = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


@dataclass(eq=False)
class _State:
    """How far into a rule a reading has come."""

    shape: tuple[str, ...] = ()
    cost: float | None = None
    """Of ending a game here, if one can."""
    following: dict[str, "_State"] = field(default_factory=dict)

    @cached_property
    def sides(self) -> int:
        return self.shape.count(Kind.TEAM)

    @cached_property
    def is_whole(self) -> bool:
        return self.cost is not None and self.cost < costs.INCOMPLETE

    @cached_property
    def has_places(self) -> bool:
        return Kind.PLACE in self.shape

    @cached_property
    def takes(self) -> frozenset[Kind]:
        """The kinds of piece that can come next. A name may be a side's, said again."""
        again = [Kind.TEAM] if Kind.REPEAT in self.following else []
        return frozenset([*again, *(k for k in Kind if k in self.following or not k.is_core)])


class Reading(NamedTuple):
    """One way to read one game."""

    cost: float
    """Of the whole message up to the game's end."""
    start: int
    pieces: Pieces


class GameSpan(NamedTuple):
    start: int
    end: int
    readings: list[Reading]
    """Those worth offering, the cheapest first."""
    unclear_start: bool
    """Where the game before it ends is itself in doubt."""


@cache
def _automaton(rules: tuple[Rule, ...]) -> _State:
    def walk(state: _State, kinds: Iterable[str]) -> _State:
        for kind in kinds:
            if kind not in state.following:
                state.following[kind] = _State((*state.shape, kind))
            state = state.following[kind]
        return state

    root = _State()
    for rule in rules:
        for shape in spelt_out(rule.pattern):
            end = walk(root, shape.split())
            end.cost = rule.cost if end.cost is None else min(rule.cost, end.cost)
            for more in spelt_out(rule.more) if rule.more else ():
                *way, last = more.split()
                walk(end, way).following[last] = end
    return root


def spelt_out(pattern: str) -> frozenset[str]:
    """Every run of kinds that a pattern stands for."""
    group = _INNERMOST.search(pattern)
    if group is None:
        return frozenset([" ".join(pattern.split())])
    choices = group[1].split("|") + [""] * group[0].startswith("[")
    before, after = pattern[: group.start()], pattern[group.end() :]
    return frozenset().union(*(spelt_out(f"{before}{one.strip()}{after}") for one in choices))


def parse(
    tokens: list[Token], pieces: Iterable[Piece], rules: tuple[Rule, ...], beam: float = _BEAM
) -> list[GameSpan]:
    """The games that the cheapest reading of the whole message has; none if it has no reading."""
    starting: list[list[Piece]] = [[] for _ in tokens]
    for piece in pieces:
        starting[piece.start].append(piece)
    root = _automaton(rules)
    paths: list[dict[_State, list[Reading]]] = [{} for _ in tokens]
    paths[0][root] = [Reading(0, 0, ())]
    ended: dict[int, list[Reading]] = {}
    work = 0
    for at, here in enumerate(paths):
        if not here:
            continue
        if finished := _finished(tokens, here, beam):
            ended[at] = finished
            _keep(here, root, Reading(finished[0].cost + _parting(tokens, at), at, ()))
        limit = min(readings[0].cost for readings in here.values()) + beam
        alive = [(state, kept) for state, kept in here.items() if kept[0].cost <= limit]
        work += len(starting[at]) * sum(len(kept) for _, kept in alive)
        if work > _MOST_WORK:
            raise Refusal("That is too much to untangle. Send fewer games, with ; between them.")
        for (state, readings), piece in product(alive, starting[at]):
            if piece.kind in state.takes:
                for after, reading in _steps(tokens, state, readings, piece):
                    _keep(paths[piece.end], after, reading)
    return _games(tokens, ended)


def _parting(tokens: list[Token], at: int) -> float:
    """The cost of starting another game before this token."""
    token = tokens[at]
    if token.opens_line or token.text.lower() in ("and", "but", "then"):
        return 0
    before = tokens[at - 1]
    if (token.gap == "/" and before.form is TokenKind.WORD) or "=" in (before.key, token.key):
        return costs.PARTS_A_PAIR
    after = tokens[at + 1]
    is_clock = after.gap == ":" and token.form is after.form is TokenKind.NUMBER
    is_marked = token.gap.strip(" ()/") or (after.gap.startswith((") ", ":")) and not is_clock)
    return costs.SLIGHT if is_marked else costs.UNLIKELY


def _runs_on(tokens: list[Token], game: Reading, end: int) -> bool:
    """Whether the next name may be a partner, and the next score this game's."""
    is_scored = any(piece.kind in (Kind.SCORE, Kind.NUMBER) for piece in game.pieces)
    return not is_scored and game.pieces[-1].kind in NAMES and tokens[end].gap == " "


def _finished(
    tokens: list[Token], here: Mapping[_State, list[Reading]], beam: float
) -> list[Reading]:
    """The best readings whose game can end here."""
    found = [
        Reading(one.cost + state.cost + _closing(tokens, state, one), one.start, one.pieces)
        for state, readings in here.items()
        if state.cost is not None and state.cost <= beam
        for one in readings
    ]
    found.sort(key=_cost)
    return [reading for reading in found if reading.cost <= found[0].cost + MARGIN]


def _closing(tokens: list[Token], state: _State, game: Reading) -> float:
    """What a game costs as a whole, over its pieces and its rule."""
    cost, pieces, is_later = 0, game.pieces, game.start > 0
    if state.sides < 2 and state.is_whole:
        # The sender is not understood where the words before the verb could be a name.
        if is_later or _count(game, Kind.STRAY) or _opens_with_a_name(tokens, pieces):
            cost += costs.SUBJECT_SKIPPED
    elif len(set(_partners(pieces))) > 1:
        cost += costs.UNEVEN_SIDES
    if is_later and state.shape[1:] == _JOINED:
        cost += costs.UNLIKELY  # After another game, `Cy and Dee 5-5` is likelier one side.
    if state.has_places and _lacks_one_start(pieces):
        cost += costs.RARE
    return cost


def _lacks_one_start(pieces: Pieces) -> bool:
    """Whether places are only part of a list, or run on into the next."""
    places = [p.value if p.kind is Kind.PLACE else 1 for p in pieces if p.kind in _RANKS]
    later = list(dropwhile((1).__eq__, places))
    return 1 not in places or not later or (places[0] == 1 and 1 in later)


def _opens_with_a_name(tokens: list[Token], pieces: Pieces) -> bool:
    """In `Sun beat Tan` and `Reg beat Legal`, the first word need not be a day or a filler."""
    word = tokens[0]
    if next(piece.start for piece in pieces if piece.kind.is_core) != 1 or tokens[1].gap != " ":
        return False
    return word.form is TokenKind.WORD and word.key not in OPENERS and not word.key.endswith("ly")


def _keep(here: dict[_State, list[Reading]], state: _State, reading: Reading) -> None:
    kept = here.get(state)
    if kept is None or reading.cost + MARGIN < kept[0].cost:
        here[state] = [reading]
    elif reading.cost <= kept[0].cost + MARGIN:
        distinct: dict[Pieces, Reading] = {}
        for one in sorted([*kept, reading], key=_cost):
            distinct.setdefault(one.pieces, one)
        here[state] = list(distinct.values())[:_READINGS_A_STATE]


def _steps(
    tokens: list[Token], state: _State, readings: list[Reading], piece: Piece
) -> Iterator[tuple[_State, Reading]]:
    """Each way to take a piece next."""
    kind, is_name = piece.kind, piece.kind in NAMES
    after = state.following.get(kind) if kind.is_core else state
    again = state.following.get(Kind.REPEAT) if is_name and kind.is_core else None
    crossing = _line_break(state, kind) if tokens[piece.start].opens_line and state.shape else 0
    for cost, start, taken in readings:
        if again and (side := _repeated(taken, piece)) is not None:
            repeat = Piece(Kind.REPEAT, piece.start, piece.end, side)
            extra = crossing + min(piece.cost, costs.NAME_REPEATED)
            yield again, Reading(cost + extra, start, (*taken, repeat))
        if after is None or (
            kind in _CAN_FOLLOW and not _CAN_FOLLOW[kind](tokens, state, taken, piece)
        ):
            continue
        cost += crossing + (_in_list(state, taken, piece) if is_name else piece.cost)
        if not kind.is_core:
            if kind is Kind.NOISE or (is_name and taken[-1].kind is Kind.REPEAT):
                yield after, Reading(cost, start, taken)
                continue
            cost += 0 if is_name else _out_of_place(tokens, state, taken, piece)
        elif is_name and taken and _run_together(tokens, taken[-1], piece):
            cost += costs.NAMES_RUN_TOGETHER
            yield after, Reading(cost, start, (*taken, piece._replace(doubtful=True)))
            continue
        yield after, Reading(cost, start, (*taken, piece))


def _line_break(state: _State, kind: Kind) -> float:
    """The cost of going on with a game on the next line."""
    if kind in _FREE_TO_CROSS or (kind is Kind.TEAM and state.has_places):
        return 0
    return costs.LINE_BREAK_BEFORE_VERB if kind in VERBS else costs.LINE_BREAK


def _partners(taken: Pieces) -> list[int]:
    """How many follow each side's first name."""
    counts: list[int] = []
    for piece in taken:
        if piece.kind is Kind.TEAM:
            counts.append(0)
        elif piece.kind is Kind.PARTNER and counts:
            counts[-1] += 1
    return counts


def _in_list(state: _State, taken: Pieces, name: Piece) -> float:
    """A name's cost, which is less where the sides before it lead one to expect it."""
    is_new = name.cost >= costs.NEW_NAME and name.value.naming is Naming.PLAIN
    if name.kind is Kind.TEAM:
        if not is_new or state.sides < 2:
            return name.cost
        usual = costs.NAME_WITH_SCORE if state.shape[1] == Kind.NUMBER else costs.LISTED_NAME
        return name.cost - costs.NEW_NAME + usual
    first, *others = _partners(taken) or [0]
    if others and others[-1] < first:  # It evens the sides.
        return name.cost - costs.PARTNER - (costs.NEW_NAME - costs.LISTED_NAME) * is_new
    return name.cost - (costs.NEW_NAME - costs.LISTED_NAME) * (is_new and not others)


def _and_follows(tokens: list[Token], state: _State, taken: Pieces, piece: Piece) -> bool:
    """Only after a score does `and Foxes 11-9` tell of another game."""
    return bool(state.shape) or not piece.start or tokens[piece.start - 1].key.isdigit()


def _versus_follows(tokens: list[Token], state: _State, taken: Pieces, piece: Piece) -> bool:
    if tokens[piece.start].key == "with" and Kind.TIED not in state.shape:
        return False  # One draws with an opponent, but wins with a partner.
    if len(state.shape) < 3:
        return True
    # `Otters vs Herons, Owls vs Foxes` is no race with a word skipped or a side of two.
    last = taken[-1]
    is_listed = last.kind is Kind.PARTNER and "," in tokens[last.start].gap
    return not (any(p.kind is Kind.STRAY for p in taken) or (is_listed and not _partners(taken)[0]))


def _step_follows(tokens: list[Token], state: _State, taken: Pieces, piece: Piece) -> bool:
    """`Ana > Ben > Cy` is a finishing order, but `Ana beat Ben beat Cy` is none."""
    verbs = (p for p in (*taken, piece) if p.kind is Kind.BEAT)
    return state.sides < 2 or all(tokens[verb.start].key == ">" for verb in verbs)


def _remark_follows(tokens: list[Token], state: _State, taken: Pieces, piece: Piece) -> bool:
    return state.is_whole and remarks.can_follow(tokens, taken, piece)


def _partner_follows(tokens: list[Token], state: _State, taken: Pieces, piece: Piece) -> bool:
    joiner = tokens[piece.start]
    last = taken[-1] if taken else piece
    if last.kind is Kind.REPEAT:  # Ana & Ben vs Cy & Dee, Cy & Dee won
        return bool(_repeated(taken, piece) == last.value)
    if joiner.key in ("with", "w") and state.shape and Kind.TIED not in state.shape:
        return True  # I beat Cy and Dee 10-6 with Ben
    if last.kind not in (Kind.TEAM, Kind.PARTNER) or last.end != piece.start or not taken:
        return False
    if last.value.naming is Naming.ODD:
        return False
    if last.value.words == piece.value.words and joiner.key not in JOINERS:
        return False
    if "," in joiner.gap and _repeated(taken, piece) is not None:
        return False
    # A space alone parts only names that are beyond doubt.
    is_joined = joiner.gap != " " or joiner.key in JOINERS or joiner.key == "@"
    return is_joined or (last.value.naming in SURE and piece.value.naming in SURE)


_CAN_FOLLOW: Mapping[Kind, Callable[[list[Token], _State, Pieces, Piece], bool]] = {
    Kind.AND: _and_follows,
    Kind.VERSUS: _versus_follows,
    Kind.BEAT: _step_follows,
    Kind.LEVEL: _step_follows,
    Kind.REMARK: _remark_follows,
    Kind.PARTNER: _partner_follows,
    Kind.VENUE: lambda tokens, state, taken, piece: state.sides > 1,
    Kind.STRAY: lambda tokens, state, taken, piece: len(taken) < _MOST_PIECES,
}
"""What these kinds need, besides a place in a rule, to follow the pieces taken so far."""


def _run_together(tokens: list[Token], last: Piece, name: Piece) -> bool:
    """Two names with nothing between them may be one, unless the roster has both."""
    if last.kind is Kind.PARTNER and last.end + is_handle(tokens, name.start) == name.start:
        # In `Ana, Ben, Cy, Dee 11-7`, nothing says where the first side ends.
        joiner = tokens[last.start]
        return joiner.key not in JOINERS and joiner.gap == tokens[last.end].gap
    if last.kind is not Kind.TEAM or last.end != name.start or not tokens[name.start].follows_on:
        return False
    return last.value.naming not in SURE or name.value.naming not in SURE


def _out_of_place(tokens: list[Token], state: _State, taken: Pieces, piece: Piece) -> float:
    """What a floating piece costs here, over its own cost."""
    kind, heads = piece.kind, ":" in tokens[piece.end].gap
    if kind is Kind.STRAY:
        # Words after the result cost little more for being many.
        runs_on = state.cost == 0 and taken[-1].kind is Kind.STRAY and not piece.value
        return costs.SLIGHT - piece.cost if runs_on else 0
    if kind is Kind.RECORD:
        # The second team has a record only if the first has one. Otherwise it is the score.
        fits = state.shape == (Kind.TEAM,) or any(other.kind is kind for other in taken)
        return costs.RECORD_AFTER_NAME if fits else costs.LONE_RECORD
    if kind is Kind.VENUE:
        return costs.VENUE_AFTER_WINNER * (Kind.REPEAT in state.shape)
    twice = kind in (Kind.DATE, Kind.DIVISION) and any(other.kind is kind for other in taken)
    if not state.shape:
        trails = kind in (Kind.ENDING, Kind.DETAIL, Kind.VERDICT, Kind.MARGIN, Kind.SITE)
        return costs.UNLIKELY * (trails and not heads) + costs.SAID_TWICE * twice
    if kind in (Kind.DATE, Kind.DIVISION):
        heads_next = heads and state.cost is not None
        splits_side = " ".join(state.shape) in ("team", "team number team")
        return costs.UNLIKELY * (heads_next + splits_side) + costs.SAID_TWICE * twice
    return 0


def _repeated(taken: Pieces, again: Piece) -> int | None:
    """The side that a third name names again."""
    typed = set(again.value.words)
    sides = [set(piece.value.words) for piece in taken if piece.kind is Kind.TEAM]
    if typed in sides:
        return sides.index(typed)
    side = -1
    for piece in taken:
        side += piece.kind is Kind.TEAM
        if piece.kind is Kind.PARTNER and piece.value.words == again.value.words:
            return side
    if typed == {"we"}:
        return _repeated(taken, again._replace(value=SENDER))
    if typed in ({"he"}, {"she"}) and {"i"} in sides:
        return int(sides[0] == {"i"})
    if any(piece.kind is Kind.TEAM and piece.value.naming is Naming.ODD for piece in taken):
        return None
    whole = again.value.naming is Naming.KNOWN
    fitting = [at for at, side in enumerate(sides) if (side < typed if whole else typed < side)]
    return fitting[0] if len(fitting) == 1 else None


def _count(reading: Reading, kind: Kind) -> int:
    return sum(piece.kind is kind for piece in reading.pieces)


def _games(tokens: list[Token], ended: Mapping[int, list[Reading]]) -> list[GameSpan]:
    games: list[GameSpan] = []
    end = len(tokens) - 1
    while end in ended:
        best = ended[end][0]
        # Words that are understood are not also offered as skipped.
        readings = [r for r in ended[end] if _count(r, Kind.REMARK) <= _count(best, Kind.REMARK)]
        own = [r for r in readings if r.start == best.start or r.pieces == best.pieces]
        rivals = [
            r
            for r in readings
            if r not in own and _count(r, Kind.STRAY) <= _count(best, Kind.STRAY)
        ]
        is_cut = best.start > 0 and _runs_on(tokens, ended[best.start][0], best.start)
        is_cut = is_cut and _count(best, Kind.SCORE) > 0 and not _count(best, Kind.BEAT)
        games.append(GameSpan(best.start, end, own, bool(rivals) or is_cut))
        end = best.start
    return games[::-1]
