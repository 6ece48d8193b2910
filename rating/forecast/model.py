"""A fitted forecast, and the chances that follow from it.

A game's performance is the first side's edge plus a standard normal, so one unit is the luck of
one game. The first side wins above the tie band, and loses below it.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtr, ndtri

from rating.games import Floats, Games, Ints

LOW_SCORING_TOTAL = 8
LEAST_CHANCE = 1e-4
"""No side is surer to lose than this: scores get typed backwards, and teams fail to turn up."""


class Chances(NamedTuple):
    first: Floats
    tie: Floats
    second: Floats

    @property
    def share(self) -> Floats:
        """The first side's chance, with a tie settled by a coin."""
        return self.first + self.tie / 2


@dataclass(frozen=True, slots=True)
class Doubt:
    """The covariance of the strengths: factors @ factors.T, plus `own` on the diagonal."""

    factors: Floats
    own: Floats

    def between(self, first: Ints, second: Ints) -> Floats:
        """The variance of each difference of two strengths."""
        alone = self.own[first] + self.own[second]
        teams, rank = self.factors.shape
        if len(first) > teams and teams <= 2 * rank:
            shared = self.factors @ self.factors.T
            each = shared.diagonal()
            return alone + each[first] + each[second] - 2 * shared[first, second]
        apart = self.factors[first] - self.factors[second]
        return np.asarray(alone + np.einsum("ij,ij->i", apart, apart))

    def draw(self, count: int, random: np.random.Generator) -> Floats:
        teams, rank = self.factors.shape
        shared = random.standard_normal((count, rank)) @ self.factors.T
        return shared + random.standard_normal((count, teams)) * np.sqrt(self.own)


@dataclass(frozen=True, slots=True)
class Scoring:
    """What the league's scores look like."""

    total: float
    """Both sides' points in a usual game."""
    games: int
    race: bool
    """Most games end when a side reaches one fixed score, as in table tennis or best of three."""

    @classmethod
    def of(cls, scored: Games) -> Self:
        winning = np.maximum(scored.first_score, scored.second_score)[scored.outcome != 0.5]
        alike = np.unique(winning, return_counts=True)[1].max(initial=0)
        total = float(np.median(scored.first_score + scored.second_score))
        return cls(total, len(scored), race=bool(alike > 0.6 * len(winning) + 1.5))

    def losing_score(self, margin: Floats) -> Floats:
        return np.maximum(np.rint((self.total - margin) / 2), 0)

    @property
    def low(self) -> bool:
        """A sport of few goals, where luck counts for more and level scores are common."""
        return self.total <= LOW_SCORING_TOTAL and not self.race


@dataclass(frozen=True, slots=True)
class Forecast:
    strength: Floats
    doubt: Doubt
    home: Floats
    """The home advantage of a game is the mean of its two teams' entries."""
    tie_band: float
    scoring: Scoring | None
    """None in a league without scores."""
    luck: float
    """The points in one unit of performance."""
    margin_scale: float
    """The points of expected margin in one unit of edge."""
    played: Floats
    """Each team's number of games."""
    tie_share: float
    parity: float

    @property
    def spread(self) -> float:
        """The standard deviation of the strengths of the teams that have played."""
        return float(np.std(self.strength[self.played > 0])) if self.played.any() else 0.0

    def edge(self, first: Ints, second: Ints, site: Floats) -> Floats:
        home = (self.home[first] + self.home[second]) / 2
        return self.strength[first] - self.strength[second] + site * home

    def chances(self, first: Ints, second: Ints, site: Floats) -> Chances:
        edge = self.edge(first, second, site)
        width = np.sqrt(1 + self.doubt.between(first, second))
        wins, loses = (
            LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * ndtr((lead - self.tie_band) / width)
            for lead in (edge, -edge)
        )
        ties = np.maximum(1 - (wins + loses), 0) if self.tie_band else np.zeros_like(edge)
        return Chances(wins, ties, loses)

    def margin(self, first: Ints, second: Ints, site: Floats) -> Floats | None:
        if self.scoring is None:
            return None
        return self.edge(first, second, site) * self.margin_scale

    def usual_win(self, winner: int, loser: int, site: float) -> tuple[int, int] | None:
        """A typical score for this result, from the median margin among the games that end so."""
        if self.scoring is None:
            return None
        edge = self.edge(np.array([winner]), np.array([loser]), np.array([site]))[0]
        lead = np.clip(edge - self.tie_band, -5, None)
        margin = np.ceil((lead - ndtri(ndtr(lead) / 2)) * self.margin_scale)
        losing = self.scoring.losing_score(margin)
        return int(losing + margin), int(losing)

    def renumbered(self, former: Ints) -> Self:
        """For another list of teams, from each one's number here. -1 marks a stranger."""

        def moved(values: Floats, stranger: float) -> Floats:
            return np.append(values, stranger)[former]

        factors = np.pad(self.doubt.factors, ((0, 1), (0, 0)))[former]
        return replace(
            self,
            strength=moved(self.strength, 0),
            doubt=Doubt(factors, moved(self.doubt.own, 1 / self.parity)),
            home=moved(self.home, float(np.mean(self.home)) if len(self.home) else 0.0),
            played=moved(self.played, 0),
        )
