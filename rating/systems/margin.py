"""Least squares on game probabilities: each score says how likely that win was."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np

from rating.games import Floats, Games
from rating.groups import unmet_notes
from rating.seasons import Seasons
from rating.solver import Prior, bradley_terry, find_root, logistic, minimise, minimise_many
from rating.solver.losses import ChanceSquares, Logistic
from rating.system import Column, Fit, Options, System
from rating.team_record import scored_seasons, unrated_last, with_scores

PENALTY = 0.05
BASKETBALL_HOME = 3.5
BASKETBALL_SCALE = 7.0
WINNERS_CHANCE = 0.77
"""The mean game probability that the basketball constants give to college winners."""
USUAL_WINS = 10
"""Imagined wins, by the margin that chance gives such scores, which steady a new league's scale."""
HOME_PRIOR = Prior(penalty=1.0, home=4.0)
USUAL_EDGE = 1.5
"""About the log-odds in a mean margin, from which the search for the scale starts."""
EXACTLY, ROUGHLY = 1e-12, 1e-5
"""How near to WINNERS_CHANCE a table comes, and rough seasons."""

_OUTCOME = attrgetter("outcome")


class _Margins(NamedTuple):
    """Of some games. An array has a row for each season, or one for all."""

    won_by: Floats
    winners_site: Floats
    repeats: Floats
    """How many games each entry stands for."""
    losing_points: Floats
    """In all."""

    @classmethod
    def of(cls, games: Games) -> Self:
        margin = games.margin
        losing = np.abs(np.minimum(games.first_score, games.second_score)).sum(-1, keepdims=True)
        site = np.sign(margin) * games.site.astype(margin.dtype)
        return cls(np.abs(margin), site, np.ones(len(games), margin.dtype), losing)

    def merged(self) -> Self:
        """With one entry for all the games that are alike."""
        alike, count = np.unique([self.won_by, self.winners_site], axis=1, return_counts=True)
        return self._replace(won_by=alike[0], winners_site=alike[1], repeats=count.astype(float))

    def total(self, value: Floats) -> Floats:
        return np.asarray(value @ self.repeats, float)[..., None]


def _home_and_scale(
    parts: Sequence[_Margins], home: Floats, within: float
) -> tuple[Floats, Floats]:
    """h and s in points, each in a column like `home`, the log-odds learnt from who won.

    The scale holds the winners' mean game probability fixed. A scale from the spread of margins
    would let a team lose ground by winning bigger, as one rout would shrink all its other wins.
    """
    games = sum(part.repeats.sum() for part in parts)
    usual = 1.2 * np.sqrt(sum(part.losing_points for part in parts) / max(1, games) + 1)
    decided = sum(part.total(np.sign(part.won_by)) for part in parts)
    wins, tied_chances = decided + USUAL_WINS, (games - decided) / 2
    parts = [*parts, _Margins(usual, np.zeros(1), np.full(1, USUAL_WINS), np.zeros(1))]
    at_home = [home.astype(part.won_by.dtype) * part.winners_site for part in parts]

    def excess_chance(log_steepness: Floats) -> tuple[Floats, Floats]:
        total, slope = -tied_chances, np.zeros(1)
        for part, its_home in zip(parts, at_home, strict=True):
            edge = part.won_by * np.exp(log_steepness).astype(part.won_by.dtype)
            chance = logistic(edge - its_home)
            total = total + part.total(chance)
            slope = slope + part.total(chance * (1 - chance) * edge)
        return np.asarray(total / wins - WINNERS_CHANCE), slope / wins

    start = np.log(USUAL_EDGE * wins / sum(part.total(part.won_by) for part in parts))
    scale = np.exp(-find_root(excess_chance, start + 0 * home, -50, 50, within))
    return home * scale, scale


def _in_points(
    games: Games,
    margins: Callable[[], Sequence[_Margins]],
    home: Callable[[], Floats],
    options: Options,
    within: float = EXACTLY,
) -> tuple[Floats, Floats]:
    if options.basketball:
        edge, scale = np.array([BASKETBALL_HOME]), np.array([BASKETBALL_SCALE])
    else:
        edge, scale = _home_and_scale(
            margins(), home() if games.site.any() else np.zeros(1), within
        )
    return edge if options.home_edge is None else np.array([options.home_edge]), scale


def _game_probability(games: Games, home: Floats, scale: Floats) -> Floats:
    margin = games.margin
    home, scale, site = (of.astype(margin.dtype) for of in (home, scale, games.site))
    return logistic((margin - home * site) / scale)


def _margins_of(seasons: Seasons) -> list[_Margins]:
    so_far = seasons.once("margins", lambda: _Margins.of(seasons.settled).merged())
    return [so_far, _Margins.of(seasons.unsettled)]


def merits(seasons: Seasons, options: Options) -> Floats:
    target: Callable[[Games], Floats] = _OUTCOME
    if options.model != "winloss":
        seasons = scored_seasons(seasons, MARGIN.name)
        home, scale = _in_points(
            seasons.games,
            margins=partial(_margins_of, seasons),
            home=lambda: minimise_many(seasons, Logistic, _OUTCOME, HOME_PRIOR)[:, -1:],
            options=options,
            within=ROUGHLY if seasons.rough else EXACTLY,
        )
        target = partial(_game_probability, home=home, scale=scale)
    strength = minimise_many(seasons, ChanceSquares, target, Prior(PENALTY))
    return unrated_last(seasons.games, strength, strength)[0]


def fit(games: Games, options: Options) -> Fit:
    notes: tuple[str, ...] = ()
    if options.model == "winloss":
        target, home_edge, figures = games.outcome, 0.0, {}
    else:
        games, notes = with_scores(games, MARGIN.name)
        home, scale = _in_points(
            games,
            margins=lambda: [_Margins.of(games)],
            home=lambda: np.array([bradley_terry(games, games.outcome, HOME_PRIOR).home]),
            options=options,
        )
        target, home_edge = _game_probability(games, home, scale), (home / scale).item()
        figures = {"home_points": home.item(), "scale": scale.item()}
    solution = replace(minimise(games, ChanceSquares(target), Prior(PENALTY)), home=home_edge)
    merit, rating = unrated_last(games, solution.strength, np.exp(solution.strength))
    return Fit(merit, rating, {}, notes + unmet_notes(games), figures, solution.chance)


MARGIN = System(
    name="margin",
    title="Margin rating",
    fit=fit,
    needs_scores=True,
    merits=merits,
    rating=Column("rating", "Rating", ".3f"),
    settings=("home_edge",),
    models=("winloss",),
    rewards="Convincing wins, with less and less for each further point. A narrow loss to a strong "
    "team can raise a rating.",
    pick_when="Scores should count, but a rout should not decide the table. With `model:winloss` "
    "it needs no scores, and forgives a freak result more than KRACH does.",
    formula="A beats B at a neutral site with chance P = R(A) / (R(A) + R(B)). Each game has its "
    "own probability GP = logistic((home margin − h) / s), with h = 0 at a neutral site. Starting "
    f"from 1.0, the ratings minimise Σ (P − GP)² + {PENALTY:g}·Σ ln(R)². In basketball "
    f"h = {BASKETBALL_HOME:g} and s = {BASKETBALL_SCALE:g}. Elsewhere h / s is the home edge in a "
    "Bradley-Terry fit of the league's results, and s gives its winners a mean GP of "
    f"{WINNERS_CHANCE:g}, counting {USUAL_WINS} imagined wins by 1.2·√(mean losing score + 1). "
    "With `model:winloss`, GP is 1 for a win, ½ for a tie and 0 for a loss.",
    source="A least-squares variant of Bradley-Terry from college basketball. The penalty and the "
    "estimates of h and s are Rankbot's own.",
)
