"""Fit the forecast: read the games, tune to the league, follow the drift, learn the link."""

import numpy as np
from scipy.special import ndtri

from rating.forecast.beliefs import Beliefs
from rating.forecast.drift import Form, current_form
from rating.forecast.evidence import Evidence, plain_margins, root_mean_square, telling_margins
from rating.forecast.link import NO_TIES, learn_link, tie_bands
from rating.forecast.model import Doubt, Forecast, Scoring
from rating.forecast.tuning import Tuning, tune
from rating.games import Flags, Floats, Games, Ints

EXACT_TEAMS = 450
"""A league with more active teams is tuned on this many, and its covariance taken as diagonal."""
LUCK_SHARE = 0.84
"""A first guess at luck's standard deviation, as a share of the usual margin."""
GUESSED, REMEMBERED, KNOWN = 2.0, 10.0, 1e6
"""The worth in games of that guess, of last season's figure, and of a figure held fixed."""
ROUNDS = 3


def fit_forecast(games: Games, previous: Forecast | None = None, *, ties: bool = True) -> Forecast:
    """`previous` is last season's forecast, renumbered to these teams.

    With `ties` off, the league's rules allow none.
    """
    margin = plain_margins(games)
    telling = telling_margins(games, margin)
    scored = ~np.isnan(margin)
    scoring = previous.scoring if previous else None
    if scored.any():
        scoring = Scoring.of(games.select(scored))
    beliefs = Beliefs.of(games, scoring, previous)
    teams, among = _core(games)
    core, core_beliefs = games.select(among).renumbered(teams), beliefs.select(teams)
    tie_share = float(np.sum(games.outcome == 0.5)) / max(1, len(games))
    rough_band = float(ndtri(0.5 + tie_share * len(games) / (len(games) + 4) / 2))

    points, sureness = _guess_luck(telling[scored], previous)
    if not scored.all():
        # Wins are measured in units of luck, so the scores have to settle its size beforehand.
        if (some := scored[among]).any():
            readings = Evidence.of(games, telling / points).select(among & scored)
            points *= tune(core.select(some), readings, core_beliefs, sureness).luck
        sureness = KNOWN
    evidence = Evidence.of(games, telling / points)
    seen = evidence.select(among)
    tuning = tune(core, seen, core_beliefs, sureness)
    for _ in range(ROUNDS if seen.side.any() else 0):
        seen = seen.refined(tuning.edge, tuning.variance, rough_band)
        tuning = tune(core, seen, core_beliefs, sureness)

    if among.all():
        form, doubt = _exact(games, seen, beliefs, tuning, teams)
    else:
        form, doubt = _large(games, evidence, beliefs, tuning, rough_band)

    luck = points * tuning.luck
    edge, variance = seen.left_out(tuning.edge, tuning.variance)
    width = np.sqrt(1 + variance)
    bands = tie_bands(scoring, luck, previous) if ties else NO_TIES
    trust, band = learn_link(edge / width / tuning.luck, core.outcome, scoring, bands)
    # Damping shortened the margins, and a forecast of one should be of the real thing.
    undamp = (margin[scored] @ form.edge[scored] + points) / (
        telling[scored] @ form.edge[scored] + points
    )
    return Forecast(
        strength=form.strength * trust / tuning.luck,
        doubt=doubt,
        home=form.home * trust / tuning.luck,
        tie_band=band * (float(width.mean()) if len(width) else 1.0),
        scoring=scoring,
        luck=luck,
        margin_scale=luck / trust * float(np.clip(undamp, 0.8, 1.25)),
        played=games.per_team(),
        tie_share=tie_share,
        parity=tuning.parity,
    )


def _guess_luck(margins: Floats, previous: Forecast | None) -> tuple[float, float]:
    """Luck's size in points, and how many games the guess is worth."""
    if previous and previous.scoring and previous.scoring.games > 2 * REMEMBERED:
        usual, luck = root_mean_square(margins), previous.luck
        # Unless the league has changed how it scores.
        if len(margins) < REMEMBERED or luck / 2 < usual < luck * 4:
            return luck, REMEMBERED
    return LUCK_SHARE * root_mean_square(margins) or 1.0, GUESSED


def _core(games: Games) -> tuple[Ints, Flags]:
    """The teams to tune on, which are neighbours in the schedule, and the games among them."""
    teams = np.flatnonzero(games.per_team())
    if len(teams) > EXACT_TEAMS:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import reverse_cuthill_mckee

        graph = csr_array((np.ones(len(games)), (games.first, games.second)), (games.teams,) * 2)
        order = reverse_cuthill_mckee(graph)
        teams = order[np.isin(order, teams)][:EXACT_TEAMS]
    return teams, np.isin(games.first, teams) & np.isin(games.second, teams)


def _exact(
    games: Games, evidence: Evidence, beliefs: Beliefs, tuning: Tuning, teams: Ints
) -> tuple[Form, Doubt]:
    level, factors = np.zeros(games.teams), np.zeros((games.teams, len(teams)))
    level[teams], factors[teams] = tuning.strength / tuning.luck, tuning.doubt.factors
    own = beliefs.leeway**2 / tuning.parity
    own[teams] = 0
    return current_form(games, evidence, beliefs, tuning, level), Doubt(factors, own)


def _large(
    games: Games, evidence: Evidence, beliefs: Beliefs, tuning: Tuning, tie_band: float
) -> tuple[Form, Doubt]:
    def fitted(evidence: Evidence, level: Floats) -> tuple[Form, Doubt]:
        measured = (1 + tuning.sorting) * games.per_team(evidence.weight, evidence.weight)
        own = 1 / (tuning.parity / beliefs.leeway**2 + measured)
        form = current_form(games, evidence, beliefs, tuning, level)
        return form, Doubt(np.zeros((games.teams, 0)), own)

    form, doubt = fitted(evidence, np.zeros(games.teams))
    for _ in range(ROUNDS if evidence.side.any() else 1):
        evidence = evidence.refined(form.edge, doubt.between(games.first, games.second), tie_band)
        form, doubt = fitted(evidence, form.strength / tuning.luck)
    return form, doubt
