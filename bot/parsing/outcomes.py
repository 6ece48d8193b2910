"""Checks a claim's score, verb and ending against each other and against the league's rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.leagues.reports import Rules
from bot.parsing.claims import Claim
from bot.parsing.lexicon import Pair
from bot.parsing.vocabulary import PENALTIES, SWEEP
from storage.records import Ending, Score, Sets, Winner, winner_of

LIKELY_SCORES = {"hockey": range(26), "basketball": range(15, 201), "soccer": range(21)}
_OVERTIME_MARGIN = 2
"""Sudden death gives 1, and an overtime played to its end seldom more than 2."""
_FAR_ABOVE = 3
"""A doubled digit multiplies a score by ten, and a game to 21 in place of 11 by two."""
_NEVER_ODD = 15
_LEAST_SET = 6
"""The fewest points that win a set in any common sport: tennis."""
SPOKEN_ENDINGS = {
    Ending.OT: " in overtime",
    Ending.SO: " in a shootout",
    Ending.FORFEIT: " by forfeit",
}
_SIDES = (Winner.FIRST, Winner.SECOND)
_PLACES = {Winner.FIRST: (1, 2), Winner.SECOND: (2, 1), Winner.TIE: (1, 1)}


class Outcome(NamedTuple):
    winner: Winner
    score: tuple[Score, ...] | None = None
    ending: Ending = Ending.REGULATION
    sets: Sets | None = None
    order: tuple[int, ...] = ()
    """Each side's place, in a list of finishers."""

    @property
    def places(self) -> tuple[int, ...]:
        return self.order or _PLACES[self.winner]

    def spoken(self, names: Sequence[str]) -> str:
        """As a sentence, the winner first."""
        if self.order:
            scores = [f" {score}" for score in self.score or ()] or [""] * len(names)
            rows = sorted(zip(self.order, names, scores, strict=True), key=lambda row: row[0])
            return ", ".join(f"{place}. {name}{score}" for place, name, score in rows)
        first, second = names
        score = self.score
        if self.winner is Winner.SECOND:
            first, second, score = second, first, score and score[::-1]
        points = f" {score[0]}-{score[1]}" if score else ""
        verb = "tied" if self.winner is Winner.TIE else "beat"
        manner = " in sets" if self.sets else SPOKEN_ENDINGS.get(self.ending, "")
        return f"{first} {verb} {second}{points}{manner}"


class Meanings(NamedTuple):
    """What a claim can mean. Each option is one game, or several between the same teams."""

    options: list[tuple[Outcome, ...]]
    doubt: str = ""
    """Why the sender has to choose or confirm; empty if the only option is sure."""


def options_for(claim: Claim, rules: Rules) -> Meanings:
    """No option at all means that the claim holds no result."""
    scores = [score for pair in claim.pairs for score in pair]
    check_scores(scores)
    if min([*scores, *claim.numbers], default=0) < 0 and not (rules.of_people or rules.has_fields):
        raise Refusal("A score cannot be negative. Type it like Otters 4, Herons 2")
    ending = max(claim.endings, key=list(Ending).index, default=Ending.REGULATION)
    if not claim.pairs:
        found = _unscored(claim, ending, rules)
    elif len(claim.pairs) == 1:
        found = _scored(claim, claim.pairs[0], ending, rules)
    else:
        found = _several(claim, ending, rules)
    allowed = [o for o in found.options if rules.ties or all(g.winner != Winner.TIE for g in o)]
    if found.options and not allowed:
        raise Refusal("This league has no ties. Send the final score, after overtime.")
    return Meanings(list(dict.fromkeys(allowed)), found.doubt)


def check_scores(scores: Sequence[Score]) -> None:
    if any(abs(score) > limits.SCORE for score in scores):
        raise Refusal(f"A score can be {limits.SCORE:,} at most.")


def _ask(doubt: str, *outcomes: Outcome) -> Meanings:
    return Meanings([(outcome,) for outcome in outcomes], doubt)


def _turned(score: Pair) -> Pair:
    return score[1], score[0]


def _unscored(claim: Claim, ending: Ending, rules: Rules) -> Meanings:
    winners = [winner for winner in Winner if winner in claim.winners]
    undecided = ending is Ending.SO and winners == [Winner.TIE] and rules.shootouts_decide
    if undecided or (ending is Ending.FORFEIT and not winners):
        winners = list(_SIDES)
    doubt = "Who won?" if len(winners) > 1 else ""
    if claim.has_margin or claim.numbers:
        doubt = "That is not the whole score. Type it again with both numbers, or record this?"
    return _ask(doubt, *(Outcome(winner, None, ending) for winner in winners))


def _oriented(claim: Claim, score: Pair) -> Pair | None:
    """The score as the claimed winner needs it, or None if the two disagree."""
    if claim.winners <= {winner_of(*score)}:
        return score
    # `lost 4-2` is as usual as `lost 2-4`, but nobody says `won 2-4`.
    if claim.winners == {Winner.SECOND} and score[0] > score[1] and not claim.in_order:
        return _turned(score)
    return None


def _scored(claim: Claim, typed: Pair, ending: Ending, rules: Rules) -> Meanings:
    if typed[0] == typed[1]:
        return _level(claim, typed, ending, rules)
    score = _oriented(claim, typed)
    # A word that was not understood may have said who won.
    if score is None or (claim.strays and not claim.winners and not claim.in_order):
        both = [Outcome(winner_of(*pair), pair, ending) for pair in (typed, _turned(typed))]
        if Winner.TIE in claim.winners:
            return _ask("A tie needs a level score. Type it again, or record this?", both[0])
        both.sort(key=lambda outcome: outcome.winner not in claim.winners)
        clash = len(claim.winners) == 1
        return _ask("The words and the score disagree. Who won?" if clash else "Who won?", *both)
    return _plausible(claim, Outcome(winner_of(*score), score, ending), rules)


def _plausible(claim: Claim, outcome: Outcome, rules: Rules) -> Meanings:
    low, high = sorted(outcome.score or (0, 0))
    plain = outcome._replace(ending=Ending.REGULATION)
    if PENALTIES in claim.manners and low != high:
        bare = outcome._replace(score=None)
        return _ask("Is that the score of the shootout, or of the game?", bare, outcome)
    if outcome.ending is Ending.SO and high - low > 1:
        doubt = "A shootout is won by one goal, and SO can mean a shutout. Which was it?"
        return _ask(doubt, plain, outcome._replace(score=None))
    if outcome.ending is Ending.OT and high - low > _OVERTIME_MARGIN and rules.sport == "hockey":
        return _ask("Overtime is usually won by one goal. Which is right?", outcome, plain)
    if low < 0:
        return _ask("" if rules.has_fields and high >= 0 else "Is the minus meant?", outcome)
    likely = LIKELY_SCORES.get(rules.sport, range(limits.SCORE + 1))
    if outcome.ending is not Ending.FORFEIT and not likely.start <= low <= high < likely.stop:
        return _ask(f"That is an unusual score for {rules.sport}. Is it right?", outcome)
    if rules.top_score is not None and high > max(_FAR_ABOVE * rules.top_score, _NEVER_ODD):
        return _ask(f"No score here has been above {rules.top_score:g}. Is it right?", outcome)
    is_stutter = high > max(10 * low, _NEVER_ODD) and len(set(f"{high}"[:2])) == 1
    if rules.top_score is None and rules.sport == "any" and is_stutter:
        return _ask("That may be a digit typed twice. Is it right?", outcome)
    return _ask("", outcome)


def _level(claim: Claim, score: Pair, ending: Ending, rules: Rules) -> Meanings:
    named = [winner for winner in _SIDES if winner in claim.winners]
    tie = Outcome(Winner.TIE, score, ending)
    decided = ending is Ending.FORFEIT or (ending is Ending.SO and rules.shootouts_decide)
    if not named and Ending.REGULATION in claim.endings:
        return _ask("Is that the final score?", tie)
    if not named and not decided:
        return _plausible(claim, tie, rules)
    if ending in (Ending.SO, Ending.FORFEIT):
        wins = [Outcome(winner, score, ending) for winner in named or _SIDES]
        return _plausible(claim, wins[0], rules) if len(wins) == 1 else _ask("Who won?", *wins)
    wins = [Outcome(winner, score, Ending.SO) for winner in named if rules.sport != "basketball"]
    return _ask("The score is level, but a winner is named. Which is right?", *wins, tie)


def sets_won(sets: Sequence[Pair]) -> tuple[int, int]:
    return sum(a > b for a, b in sets), sum(a < b for a, b in sets)


def _several(claim: Claim, ending: Ending, rules: Rules) -> Meanings:
    """More than one score: a shootout, periods, sets, or several games."""
    main, *rest = claim.pairs
    if any(points % 1 for pair in rest for points in pair):
        return _ask(
            "Several scores cannot have halves. Record the first?",
            *_scored(claim, main, ending, rules).options[0],
        )
    level = [pair for pair in claim.pairs if pair[0] == pair[1]]
    if ending is Ending.SO and len(rest) == len(level) == 1:
        kicks = _oriented(claim, rest[0] if main == level[0] else main)
        if claim.winners == {Winner.TIE} or (kicks is None and claim.winners == {Winner.SECOND}):
            kicks = _turned(rest[0]) if Winner.SECOND in claim.winners else rest[0]
        winners = [winner_of(*kicks)] if kicks else _SIDES
        doubt = "" if kicks else "Who won the shootout?"
        return _ask(doubt, *(Outcome(winner, level[0], ending) for winner in winners))
    whole = _scored(claim, main, ending, rules)
    if rules.sport == "any" and len(rest) > 1 and main in (sets_won(rest), _turned(sets_won(rest))):
        return Meanings([_with_sets(option[0], rest) for option in whole.options], whole.doubt)
    total = sum(a for a, _ in rest), sum(b for _, b in rest)
    if len(rest) > 1 and main in (total, _turned(total)):
        return whole
    if ending is Ending.SO and main not in level and (len(rest) == 1 or total == (min(main),) * 2):
        return whole  # The score counts the deciding goal.
    if (
        claim.aside
        and len(rest) == 1
        and rest[0][0] <= main[0]
        and rest[0][1] <= main[1]
        and main not in level
    ):
        return whole  # The score at half-time.
    return _sets_or_games(claim, ending, rules, whole)


def _as_sets(pairs: Iterable[Pair]) -> Sets:
    return tuple((int(first), int(second)) for first, second in pairs)


def _with_sets(outcome: Outcome, sets: list[Pair]) -> tuple[Outcome]:
    turn = sets_won(sets) != outcome.score
    return (outcome._replace(sets=_as_sets(map(_turned, sets) if turn else sets)),)


def _sets_or_games(claim: Claim, ending: Ending, rules: Rules, first_only: Meanings) -> Meanings:
    pairs = claim.pairs
    tally = _oriented(claim, sets_won(pairs))
    if tally is not None and tally != sets_won(pairs):
        pairs = [_turned(pair) for pair in pairs]
    games = tuple(Outcome(winner_of(*pair), pair, ending) for pair in pairs)
    won = sets_won(pairs)
    options = [games, *first_only.options[:1]]
    if rules.sport == "any" and sum(won) == len(pairs) and won[0] != won[1]:
        match = Outcome(winner_of(*won), won, ending, _as_sets(pairs))
        # A match ends with a set that its winner takes.
        sure = tally is not None and games[-1].winner is match.winner and not claim.parted
        least = min(map(max, pairs))
        if sure and least >= _LEAST_SET and (SWEEP not in claim.manners or len(pairs) > 2):
            return _ask("", match)
        options.insert(0, (match,))
        if tally is None:
            other = Outcome(winner_of(*_turned(won)), _turned(won), ending)
            options.insert(0, _with_sets(other, pairs))
    return Meanings(
        options,
        "There are several scores. Which is right? For games on different days, "
        "send each with its date.",
    )
