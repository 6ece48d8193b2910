"""Shortens a name between whole characters, keeping the words that tell it from others."""

from collections.abc import Sequence
from itertools import takewhile

from wcwidth import iter_graphemes

from bot.views.short_forms import readable_forms

LONGEST_WORD = 10
PIECE = 5


def distinct_forms(name: str, others: Sequence[str]) -> list[str]:
    """The uncut short forms that none of the others could have."""
    taken = {form for other in others if other != name for form in (other, *_forms(other))}
    return [form for form in _forms(name) if form not in taken]


def _forms(text: str) -> list[str]:
    """An opponent's name may follow an @."""
    name = text.removeprefix("@ ")
    return [text.removesuffix(name) + form for form in readable_forms(name) if form]


class Elision:
    def __init__(self, name: str, others: Sequence[str]) -> None:
        self.clusters = list(iter_graphemes(name))
        # A short last word often marks one of several sister teams, whoever else is shown.
        last_word = self._word_at(len(self.clusters) - 1)
        is_short = len(last_word) <= PIECE and self.clusters[last_word.start - 1] == " "
        telling = {self._word_at(self._parting(other)) for other in others if other != name}
        self._telling = telling | {last_word} if is_short else telling

    def keeping(self, count: int) -> str:
        """With this many characters of its start."""
        kept = {*range(count), *(at for word in self._telling if word.start > 0 for at in word)}
        pieces = (
            cluster if at in kept else "… " if at - 1 in kept else ""
            for at, cluster in enumerate(self.clusters)
        )
        return "".join(pieces).replace(" …", "…").strip()

    def _parting(self, other: str) -> int:
        pairs = zip(self.clusters, iter_graphemes(other), strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        return min(shared, len(self.clusters) - 1)

    def _word_at(self, place: int) -> range:
        """Or a few characters of it, where it is long."""
        spaces = [-1, *(at for at, each in enumerate(self.clusters) if each == " ")]
        start = max(at for at in spaces if at <= place) + 1
        end = min((at for at in spaces if at > place), default=len(self.clusters))
        if end - start <= LONGEST_WORD:
            return range(start, end)
        end = min(end, place + PIECE)
        return range(max(start, end - PIECE), end)
