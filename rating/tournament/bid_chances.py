"""Play out the season and its conference playoffs many times, and pick the field each time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from rating.forecast.simulation import Outlook, SimulationSetup, draw_results
from rating.games import Flags, Floats, Games, Ints, StageCode
from rating.seasons import Groundwork, Seasons
from rating.system import Fit, ranks
from rating.systems import rate, rate_seasons
from rating.systems.npi import NPI
from rating.tournament import selection
from rating.tournament.playoffs import Race, within

BATCH = 250


@dataclass(frozen=True)
class Qualifying:
    """The way into the field. The simulation has no playoff fixture, and its system ranks."""

    simulation: SimulationSetup
    conference: Ints
    standings_games: Games
    """The conferences' own regular games so far, which seed their playoffs."""
    races: tuple[Race, ...]
    size: int
    by_committee: bool = False
    """People choose, from wins above bubble and NET, which is then the simulation's system."""

    @cached_property
    def fit(self) -> Fit:
        return rate(self.simulation.system, self.simulation.played, self.simulation.options)

    @cached_property
    def selection_merit(self) -> Floats:
        return self._merit(selection.NET_WEIGHT)

    @property
    def seeding_merit(self) -> Floats:
        return self._merit(selection.SEEDING_WEIGHT)

    def _merit(self, net_weight: float) -> Floats:
        """As things stand."""
        if not self.by_committee:
            return self.fit.merit
        wins = selection.resume(
            self.simulation.played, ranks(self.fit.merit), self.fit.columns["efficiency"]
        )
        return wins + net_weight * self.fit.merit

    @property
    def is_over(self) -> bool:
        return not len(self.simulation.remaining) and all(
            len(race.alive) == 1 for race in self.races
        )


@dataclass(frozen=True, slots=True)
class _Playoffs:
    """A row for each season."""

    champion: Flags
    winner: Ints
    loser: Ints


@dataclass(frozen=True, slots=True)
class Trials:
    """The seasons played so far, kept so that one run serves every team's questions."""

    champion: Flags
    chosen: Flags
    """Like `champion`, of shape (seasons, teams)."""
    won: NDArray[np.uint8]
    """Shape (2, seasons, remaining), in packed bits: whether the first and the second side won."""

    def __len__(self) -> int:
        return len(self.chosen)

    def outlook(self, focus: int) -> Outlook:
        """Its one line is a place in the field."""
        won = np.unpackbits(self.won, axis=-1)
        return Outlook(
            lines=(int(self.chosen[0].sum()),),
            seasons=len(self),
            above=self.chosen.sum(axis=0, keepdims=True),
            places=np.full(self.chosen.shape[1], np.nan),
            results=won.sum(axis=1, dtype=float),
            above_after=won[:, self.chosen[:, focus]].sum(axis=1, dtype=float),
        )


def bid_chances(setup: Qualifying, seasons: int) -> Iterator[Trials]:
    """After each batch, so that the caller can show progress or stop early."""
    simulation, random, odds = setup.simulation, np.random.default_rng(0), _neutral_odds(setup)
    champions, fields, wins = [], [], []
    batch = seasons if setup.is_over else simulation.batch_size(BATCH)
    for done in range(0, seasons, batch):
        count = min(batch, seasons - done)
        nothing = {name: np.zeros((count, 0)) for name in ("outcome", "credit")}
        drawn = draw_results(simulation, count, random) if len(simulation.remaining) else nothing
        playoffs = _play_all(setup, odds, _shares(setup, drawn["credit"]), random)
        if setup.is_over:
            merits = np.tile(setup.selection_merit, (count, 1))
        else:
            merits = _merits(setup, drawn, playoffs)
        doubt = selection.COMMITTEE_DOUBT if setup.by_committee else 1e-8  # Level teams draw lots.
        merits = merits + random.normal(0, doubt, merits.shape)
        champions.append(playoffs.champion)
        fields.append(selection.picked(merits, playoffs.champion, simulation.listed, setup.size))
        wins.append(np.packbits([drawn["outcome"] == 1, drawn["outcome"] == 0], axis=-1))
        yield Trials(np.vstack(champions), np.vstack(fields), np.hstack(wins))


def _neutral_odds(setup: Qualifying) -> list[Floats]:
    """For each race, the chance that one of its teams beats another, by their places in `alive`."""
    tables = []
    for race in setup.races:
        first, second = np.meshgrid(race.alive, race.alive, indexing="ij")
        chances = setup.simulation.forecast.chances(
            first.ravel(), second.ravel(), np.zeros(first.size)
        )
        tables.append(chances.share.reshape(first.shape))
    return tables


def _shares(setup: Qualifying, credit: Floats) -> Floats:
    """Each team's share of its conference games, in each season."""
    so_far, remaining = setup.standings_games, setup.simulation.remaining
    counts = within(remaining, setup.conference)
    later = remaining.select(counts)
    wins = np.array([later.per_team(row, 1 - row) for row in credit[:, counts]])
    wins += so_far.per_team(so_far.credit, 1 - so_far.credit)
    return np.asarray(wins / np.maximum(so_far.per_team() + later.per_team(), 1))


def _play_all(
    setup: Qualifying, odds: list[Floats], shares: Floats, random: np.random.Generator
) -> _Playoffs:
    champion, none = np.zeros(shares.shape, bool), np.zeros((len(shares), 0), np.intp)
    winners, losers = [none], [none]
    for race, chance in zip(setup.races, odds, strict=True):
        teams = np.array(race.alive)
        last, rounds = _play(setup, race, chance, shares[:, teams], random)
        np.put_along_axis(champion, teams[last], True, axis=1)
        winners += [teams[winner] for winner, _ in rounds]
        losers += [teams[loser] for _, loser in rounds]
    return _Playoffs(champion, np.hstack(winners), np.hstack(losers))


def _play(
    setup: Qualifying, race: Race, chance: Floats, shares: Floats, random: np.random.Generator
) -> tuple[Ints, list[tuple[Ints, Ints]]]:
    """The champions, and each round's winners and losers, all by their places in `race.alive`.

    The known pairings come first. Then the best meet the worst, after byes for the best.
    """
    count, rounds = len(shares), list[tuple[Ints, Ints]]()
    standing = shares + 1e-6 * random.random(shares.shape) - 2 * np.isin(race.alive, race.due)

    def meet(one: Ints, other: Ints, p_one: Floats) -> Ints:
        won = random.random(one.shape) < p_one
        rounds.append((np.where(won, one, other), np.where(won, other, one)))
        return rounds[-1][0]

    left = np.tile(np.arange(len(race.alive)), (count, 1))
    if race.pairings:
        first, second, site, first_needs, second_needs = map(
            np.array, zip(*race.pairings, strict=True)
        )
        a_game = setup.simulation.forecast.chances(first, second, site).share
        one, other = (np.searchsorted(race.alive, side) for side in (first, second))
        through = meet(left[:, one], left[:, other], betainc(first_needs, second_needs, a_game))
        left = np.hstack([np.delete(left, np.append(one, other), axis=1), through])
    while (teams := left.shape[1]) > 1:
        order = np.argsort(-np.take_along_axis(standing, left, axis=1))
        left = np.take_along_axis(left, order, axis=1)
        byes = (1 << (teams - 1).bit_length()) - teams
        one, other = np.split(left[:, byes:], 2, axis=1)
        other = other[:, ::-1]
        left = np.hstack([left[:, :byes], meet(one, other, chance[one, other])])
    return left, rounds


def _merits(setup: Qualifying, drawn: dict[str, Floats], playoffs: _Playoffs) -> Floats:
    """The playoffs count toward NPI and wins above bubble, and toward no other rating."""
    simulation, count = setup.simulation, len(playoffs.champion)
    seasons, options = simulation.seasons(drawn), simulation.final_options
    if simulation.system is NPI:
        return rate_seasons(NPI, _with_playoffs(seasons, playoffs), options)
    if len(simulation.remaining):
        merits = rate_seasons(simulation.system, seasons, options)
    else:
        merits = np.tile(setup.fit.merit, (count, 1))
    if not setup.by_committee:
        return merits
    efficiency, place = setup.fit.columns["efficiency"], ranks(merits)
    outcomes = replace(seasons, results={name: drawn[name] for name in ("outcome", "credit")})
    wins = selection.resume(outcomes.together(), place, efficiency)
    games = _first_playoffs(simulation.played.teams, playoffs)
    for season, (winner, loser) in enumerate(zip(playoffs.winner, playoffs.loser, strict=True)):
        own = replace(games, first=winner, second=loser)
        wins[season] += selection.resume(own, place[season], efficiency)
    return wins + selection.NET_WEIGHT * merits


def _first_playoffs(teams: int, playoffs: _Playoffs) -> Games:
    return Games.of(teams, playoffs.winner[0], playoffs.loser[0], stage=StageCode.POSTSEASON)


def _with_playoffs(seasons: Seasons, playoffs: _Playoffs) -> Seasons:
    added, count = _first_playoffs(seasons.games.teams, playoffs), len(seasons)
    longer = {
        name: np.hstack([of, np.tile(getattr(added, name), (count, 1))])
        for name, of in seasons.results.items()
    }
    for side, teams in (("first", playoffs.winner), ("second", playoffs.loser)):
        longer[side] = np.hstack([np.tile(getattr(seasons.unsettled, side), (count, 1)), teams])
    groundwork = seasons.once("playoffs", lambda: Groundwork(seasons.games.extended(added)))
    games = groundwork.games
    varied = np.arange(len(seasons.settled), len(games))
    return replace(seasons, games=games, results=longer, varied=varied, groundwork=groundwork)
