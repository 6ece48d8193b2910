"""The registry. A new system is one file in this package and one entry here."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

import numpy as np

from rating.games import Floats, Games, Ints
from rating.seasons import Seasons
from rating.shapes import rated_by, spread_out, widened
from rating.system import Fit, Options, System, Unsuitable
from rating.systems.efficiency import EFFICIENCY
from rating.systems.elo import ELO
from rating.systems.federation import FEDERATION
from rating.systems.krach import KRACH
from rating.systems.krach_home import KRACH_HOME
from rating.systems.margin import MARGIN
from rating.systems.net import NET
from rating.systems.net_classic import NET_CLASSIC
from rating.systems.npi import NPI
from rating.systems.pairwise import PAIRWISE
from rating.systems.pairwise_krach import PAIRWISE_KRACH
from rating.systems.points import POINTS
from rating.systems.poll import POLL
from rating.systems.power import POWER
from rating.systems.provisional import OWN_TABLES
from rating.systems.rpi import RPI
from rating.systems.skill import SKILL
from rating.systems.value import VALUE
from rating.systems.wab import WAB

SYSTEMS: Mapping[str, System] = MappingProxyType(
    {
        system.name: system
        for system in (
            FEDERATION,
            KRACH,
            KRACH_HOME,
            POINTS,
            SKILL,
            ELO,
            MARGIN,
            POWER,
            RPI,
            PAIRWISE,
            PAIRWISE_KRACH,
            NPI,
            NET,
            NET_CLASSIC,
            EFFICIENCY,
            VALUE,
            WAB,
            POLL,
        )
    }
)


def own_table(name: str) -> System:
    """A system as a league's own table has it, which may be provisional early in a season."""
    return OWN_TABLES.get(name, SYSTEMS[name])


def rate(system: System, games: Games, options: Options) -> Fit:
    """Fit a system, or raise Unsuitable with the reason why it cannot serve."""
    if games.lineups is not None and not (kept := rated_by(system, games)).all():
        own, played = games.select(kept).compact()
        return widened(rate(system, own, _renumbered(options, played)), played, games, kept)
    check(system, games, options)
    return system.fit(games, options)


def rate_one_more(system: System, games: Games, options: Options, before: Fit) -> Fit:
    """`before` is of the same teams, without the last game. Columns and notes may be left out."""
    if system.one_more is None or (games.lineups is not None and not rated_by(system, games).all()):
        return rate(system, games, options)
    return system.one_more(games, options, before)


def rate_seasons(system: System, seasons: Seasons, options: Options) -> Floats:
    """A row of merits for each season, which order its teams as `rate` would."""
    games = seasons.games
    if games.lineups is not None and not (kept := rated_by(system, games)).all():
        own = seasons.select(kept)
        compact, played = own.games.compact()
        merits = rate_seasons(system, replace(own, games=compact), _renumbered(options, played))
        return spread_out(merits, played, games.teams, merits.min() - 1)
    check(system, games, options)
    if system.merits is None:
        return seasons.one_by_one(lambda season: system.fit(season, options).merit)
    # A system that reads none of the results that differ gives a single row.
    return np.broadcast_to(system.merits(seasons, options), (len(seasons), seasons.games.teams))


def _renumbered(options: Options, former: Ints) -> Options:
    return replace(options, ledger=options.ledger.renumbered(former.tolist()))


def check(system: System, games: Games, options: Options) -> None:
    if options.model is not None and options.model not in system.models:
        offer = f"Try {', '.join(system.models)}, or leave" if system.models else "Leave"
        raise Unsuitable(f"The {system.name} system has no such model. {offer} the model out.")
    if system.max_teams is not None and games.teams > system.max_teams:
        raise Unsuitable(
            f"The {system.name} system serves up to {system.max_teams:,} teams, and this table has "
            f"{games.teams:,}. The {FEDERATION.name} system has no such limit."
        )
