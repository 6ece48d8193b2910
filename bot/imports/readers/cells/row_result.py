"""A game's result, as a file's cells give it."""

from typing import NamedTuple

from storage.records import Ending, Score, Scores, Sets, Winner

OTHER_WINNER: dict[Winner | None, Winner | None] = {
    Winner.FIRST: Winner.SECOND,
    Winner.SECOND: Winner.FIRST,
    Winner.TIE: Winner.TIE,
    None: None,
}


class Result(NamedTuple):
    winner: Winner | None = None
    """None for a game that is not played."""
    first_score: Score | None = None
    second_score: Score | None = None
    ending: Ending | None = None
    """None where the file does not say."""
    sets: Sets | None = None
    cancelled: bool = False
    postponed: bool = False
    both_forfeit: bool = False

    @property
    def scores(self) -> Scores:
        return self.first_score, self.second_score

    def flipped(self) -> "Result":
        return self._replace(
            winner=OTHER_WINNER[self.winner],
            first_score=self.second_score,
            second_score=self.first_score,
            sets=self.sets and tuple((second, first) for first, second in self.sets),
        )


BOTH_FORFEITED = Result(Winner.TIE, ending=Ending.FORFEIT, both_forfeit=True)
"""It is level in that neither side is ahead."""
