"""The Ratings Percentage Index."""

import numpy as np

from rating.games import Flags, Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.system import Column, Fit, Options, System, Unsuitable
from rating.team_record import WIN_PCT, ratio

EMPTY_RECORD = 0.5


class _Schedule:
    """The RPI is linear in the results, with coefficients that the schedule gives."""

    def __init__(self, games: Games) -> None:
        first, second = games.first, games.second
        self.games, self.played = games, games.per_team()
        key = np.minimum(first, second) * games.teams + np.maximum(first, second)
        pair = np.unique(key, return_inverse=True)[1]
        self.meetings = np.bincount(pair)[pair]
        # What one of a side's wins elsewhere adds to its percentage against everyone else.
        self.of_first, self.of_second = (
            ratio(np.ones(len(games)), self.played[side] - self.meetings, 0)
            for side in (first, second)
        )
        self.empty = EMPTY_RECORD * games.per_team(
            1.0 * (self.of_second == 0), 1.0 * (self.of_first == 0)
        )

    def results(self, games: Games, which: Flags | slice) -> Floats:
        """From some games: each team's wins, and what its OWP leaves out as against itself."""
        won, meetings = np.asarray(games.credit, float), self.meetings[which]
        own = (
            (1 - won) * (meetings * self.of_second[which]),
            won * (meetings * self.of_first[which]),
        )
        return np.array([games.per_team(won, 1 - won), games.per_team(*own)])

    def parts(self, results: Floats) -> dict[str, Floats]:
        (wins, own), played, each = results, self.played, np.ones(len(self.games))
        elsewhere = self._of_opponents(wins, self.of_first, self.of_second) - own + self.empty
        opponents = ratio(elsewhere, played, EMPTY_RECORD)
        return {
            "win_pct": ratio(wins, played, EMPTY_RECORD),
            "owp": opponents,
            "oowp": ratio(self._of_opponents(opponents, each, each), played, EMPTY_RECORD),
        }

    def _of_opponents(self, value: Floats, of_first: Floats, of_second: Floats) -> Floats:
        """Each team's total of its opponents' values, weighted game by game, in each row."""
        games = self.games
        if value.ndim == 1:
            return games.per_team(of_second * value[games.second], of_first * value[games.first])

        from scipy.sparse import csr_array

        cells = np.append(games.second, games.first), np.append(games.first, games.second)
        return np.asarray(
            value @ csr_array((np.append(of_second, of_first), cells), (games.teams,) * 2)
        )


def _weighted(parts: dict[str, Floats], options: Options) -> Floats:
    weights = np.array(options.rpi_weights)
    if weights.min() < 0 or not weights.sum() > 0:
        raise Unsuitable("RPI needs three weights that add up to 1, such as 0.25, 0.24 and 0.51.")
    return np.tensordot(weights / weights.sum(), np.array(list(parts.values())), 1)


def rpi_with_parts(games: Games, options: Options) -> tuple[Floats, dict[str, Floats]]:
    schedule = _Schedule(games)
    parts = schedule.parts(schedule.results(games, slice(None)))
    return _weighted(parts, options), parts


def fit(games: Games, options: Options) -> Fit:
    rpi, parts = rpi_with_parts(games, options)
    return Fit(rpi, rpi, parts, unmet_notes(games))


def merits(seasons: Seasons, options: Options) -> Floats:
    schedule, varied = seasons.once("rpi", lambda: _Schedule(seasons.games)), seasons.is_varied
    so_far = schedule.results(seasons.settled, ~varied)[:, None]
    return _weighted(schedule.parts(so_far + schedule.results(seasons.unsettled, varied)), options)


RPI = System(
    name="rpi",
    title="Ratings Percentage Index",
    fit=fit,
    merits=merits,
    rating=Column("rating", "RPI", ".4f"),
    columns=(WIN_PCT, Column("owp", "OWP", ".3f"), Column("oowp", "OOWP", ".3f")),
    settings=("rpi_weights",),
    sports=("hockey", "basketball"),
    rewards="A good record and, three times as much, a hard schedule. Beating a weak team can "
    "lower it.",
    pick_when="Your rules name it, or people want to check the table with a calculator.",
    formula="0.25 × win percentage + 0.24 × opponents' (OWP) + 0.51 × opponents' opponents' "
    "(OOWP). OWP is the mean, over a team's games, of the opponent's percentage against everyone "
    "else, and OOWP the mean of the opponents' OWP. An empty record counts as .500. The weights "
    "25-50-25 and 35-50-15 have also been used.",
    source="The NCAA, with weights that its ice hockey committee used.",
)
