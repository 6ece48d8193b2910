"""A league's own KRACH table, which is provisional in a season's first weeks.

Until wins link the teams, the published method orders them by how many a chain of wins reaches,
so one upset can lift a losing team above an unbeaten one.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from rating.games import Floats, Games
from rating.groups import linked_groups, unmet_notes
from rating.seasons import Seasons
from rating.solver import Prior, Solution, bradley_terry, bradley_terry_many
from rating.system import Fit, Options, System
from rating.systems.krach import KRACH, PAR, PROVISIONAL, are_linked, fit_groups
from rating.systems.krach_home import HOME_PENALTY, KRACH_HOME

EARLY_GAMES = 20
"""Of the median team. College hockey is linked by then in a usual year, and a league that is not
may never be."""


def _is_early(games: Games) -> bool:
    played = games.per_team()
    return bool(len(games) and np.median(played[played > 0]) < EARLY_GAMES)


def _is_linked(games: Games) -> bool:
    return not linked_groups(games, games.credit).any()


def _fit(published: System, prior: Prior, games: Games, options: Options) -> Fit:
    """It gives odds only once the teams are linked. Before, they would say more than is known."""
    own = games.compact()[0]  # /why refits without a game, which may be a team's only one.
    if _is_linked(own):
        return published.fit(games, options)
    if not _is_early(games):
        return replace(published.fit(games, options), chance=None)
    note = (
        "Provisional, as wins do not link all teams yet: each is given a win and a loss against an "
        f"average side. /rankings system:{published.name} has the published method."
    )
    return replace(fit_groups(games, prior)[0], notes=(note, *unmet_notes(games)), chance=None)


def _merits(published: System, prior: Prior, seasons: Seasons, options: Options) -> Floats:
    def usual(some: Seasons) -> Floats:
        assert published.merits
        return published.merits(some, options)

    if not _is_early(seasons.games):
        return usual(seasons)
    return seasons.either(are_linked(seasons), usual, partial(bradley_terry_many, prior=prior))


def _one_more(
    provisional: Callable[[Games, Options], Fit],
    prior: Prior,
    games: Games,
    options: Options,
    before: Fit,
) -> Fit:
    """Teams that were linked still are, and strength then orders them as RRWP does."""
    if before.chance is None:
        return provisional(games, options)
    start = Solution(np.log(before.rating / PAR), np.log(before.figures.get("home_factor", 1.0)))
    return Fit.of_order(bradley_terry(games, games.credit, prior, start=start).strength)


def _own_table(published: System, home: float | None) -> System:
    prior = replace(PROVISIONAL, home=home)
    fit, merits = partial(_fit, published, prior), partial(_merits, published, prior)
    one_more = partial(_one_more, fit, Prior(home=home))
    return replace(published, fit=fit, merits=merits, one_more=one_more)


OWN_TABLES = {
    KRACH.name: _own_table(KRACH, home=None),
    KRACH_HOME.name: _own_table(KRACH_HOME, home=HOME_PENALTY),
}
