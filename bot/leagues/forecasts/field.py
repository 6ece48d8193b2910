"""The tournament field as things stand, and each team's chance of a bid."""

import asyncio
import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bot.errors import Refusal
from bot.leagues.draws import Draw, Entrant
from bot.leagues.forecasts.campaigns import (
    Contenders,
    contenders,
    selecting_system,
    usual_size,
    with_imagined,
)
from bot.leagues.forecasts.fitted import forecast_of
from bot.leagues.forecasts.key_games import KeyGame, SeasonsPlayed, key_games
from bot.leagues.long_work import OnStep, Runner, run_steps
from bot.leagues.season import Season
from bot.leagues.season_cache import SeasonCache
from bot.leagues.standings import Record
from rating.games import UNDATED, StageCode
from rating.system import System, ranks
from rating.team_record import records
from rating.tournament.selection import Berth, berths, is_regional, picked
from storage.records import Game, Team

if TYPE_CHECKING:
    from rating.forecast.model import Forecast
    from rating.tournament.bid_chances import Qualifying, Trials

SEASONS = 2_000
FIELD_SECONDS = 8.0
BUBBLE = 4
"""So many are named as the last in, and as the first out."""
REGION_ORDER = (0, 3, 1, 2)
"""The best first seed is to meet the fourth best."""


class Bid(StrEnum):
    AUTOMATIC = "automatic"
    AT_LARGE = "at-large"


class Candidate(NamedTuple):
    team: Team
    record: Record
    rank: int
    """In the order of selection."""
    bid: Bid | None
    berth: Berth | None
    p_in: float
    p_automatic: float
    is_champion: bool
    """It has won its bid, and is not just the favourite for it."""


@dataclass(frozen=True)
class ProjectedField:
    season: Season
    division: str
    system: System
    by_committee: bool
    candidates: Sequence[Candidate]
    """The field by seed, then the others in the order of selection."""
    through: dt.date | None
    """The day of the latest result counted."""
    games_assumed: int
    """Conference games that stand in for a schedule which stops short."""
    open_races: int
    has_started: bool
    """The tournament itself has results."""
    seasons: SeasonsPlayed
    fixtures: Sequence[Game]
    trials: "Trials"
    index: Mapping[int, int]
    """Each candidate's place in the trials, by its stored number."""

    @property
    def games_left(self) -> int:
        return len(self.fixtures)

    def key_games(self, team: Team) -> list[KeyGame]:
        if team.number not in self.index:
            return []
        outlook = self.trials.outlook(self.index[team.number])
        return key_games(self.season, self.fixtures, outlook, team)

    @property
    def chosen(self) -> list[Candidate]:
        return [each for each in self.candidates if each.bid]

    @property
    def is_regional(self) -> bool:
        return is_regional(len(self.chosen))

    @property
    def is_over(self) -> bool:
        return not (self.games_left or self.games_assumed or self.open_races)

    def last_in(self, count: int = BUBBLE) -> list[Candidate]:
        invited = (each for each in self.candidates if each.bid is Bid.AT_LARGE)
        return sorted(invited, key=lambda each: each.rank)[-count:]

    def first_out(self, count: int = BUBBLE) -> list[Candidate]:
        return [each for each in self.candidates if not each.bid][:count]

    def of(self, team: Team) -> Candidate | None:
        return next((each for each in self.candidates if each.team.number == team.number), None)

    def draw(self) -> Draw:
        seeded = [(each.team, each.berth) for each in self.candidates if each.berth]
        seeded.sort(key=lambda pair: REGION_ORDER.index(pair[1].region))
        entrants = {
            team.number: Entrant(
                team, berth.seed, f"Region {berth.region + 1}" if self.is_regional else ""
            )
            for team, berth in seeded
        }
        return Draw(entrants, is_projected=True, table_date=self.through)


async def projected_field(
    season: Season,
    cache: SeasonCache,
    division: str,
    *,
    size: int | None = None,
    asof: dt.date | None = None,
    seasons: int | None = None,
    favourites: frozenset[int] = frozenset(),
    run: Runner = asyncio.to_thread,
    on_progress: OnStep[SeasonsPlayed] | None = None,
) -> ProjectedField:
    """With `asof`, later games count as fixtures. `favourites` are taken as their races' own."""
    planned = seasons or SEASONS
    if not season.has_results(division, asof):
        when = "by that day" if asof else "yet"
        raise Refusal(f"There are no results {when} to pick a field from.")

    async def work() -> ProjectedField:
        found = await asyncio.to_thread(contenders, season, division, asof)
        places = _places(found, size or usual_size(season, division, found.campaign))
        forecast = await forecast_of(season, cache, [division], asof)
        from rating.tournament.bid_chances import bid_chances

        setup = await asyncio.to_thread(_qualifying, season, division, found, forecast, places)

        async def report(so_far: "Trials") -> None:
            if on_progress:
                await on_progress(SeasonsPlayed(len(so_far), planned))

        trials = await run_steps(bid_chances(setup, planned), run, report, FIELD_SECONDS)
        assert trials
        fixtures = [season.games[n] for n in found.game_ids[found.campaign.remaining].tolist()]
        last_day = int(setup.simulation.played.day.max(initial=UNDATED))
        return ProjectedField(
            season=season,
            division=division,
            system=setup.simulation.system,
            by_committee=setup.by_committee,
            candidates=await asyncio.to_thread(_candidates, found, setup, trials, favourites),
            through=None if last_day == UNDATED else dt.date.fromordinal(last_day),
            games_assumed=len(setup.simulation.remaining) - len(fixtures),
            open_races=sum(race.champion is None for race in found.races),
            has_started=found.campaign.has_started,
            seasons=SeasonsPlayed(len(trials), planned),
            fixtures=fixtures,
            trials=trials,
            index={team.number: n for n, team in enumerate(found.teams) if found.listed[n]},
        )

    return await season.memo.get(("field", division, size, asof, planned, favourites), work)


def _places(found: Contenders, size: int) -> int:
    teams, bids = int(found.listed.sum()), len(found.races)
    if teams < 2:
        raise Refusal("A field needs two teams with a rated game. Add one with /result.")
    if size < bids:
        raise Refusal(
            f"A field of {size} has no room for {bids} conference champions. Try /field size:{bids}"
        )
    return min(size, teams)


def _qualifying(
    season: Season, division: str, found: Contenders, forecast: "Forecast", size: int
) -> "Qualifying":
    from rating.forecast.simulation import SimulationSetup
    from rating.tournament.bid_chances import Qualifying

    campaign, settings = found.campaign, season.settings
    apart = (campaign.games.stage == StageCode.POSTSEASON) & season.keeps_playoffs_apart(division)
    played = campaign.games.select(campaign.played & ~apart)
    remaining = campaign.games.select(campaign.remaining)
    if settings.is_college:
        remaining = remaining.extended(campaign.unlisted_games(found.races))
    simulation = SimulationSetup(
        played=played,
        remaining=replace(
            remaining, day=np.maximum(remaining.day, played.day.max(initial=UNDATED))
        ),
        forecast=forecast.renumbered(found.numbers),
        system=selecting_system(season),
        options=season.options(),
        listed=found.listed,
        overtime_win=settings.ot_win,
    )
    return Qualifying(
        simulation=simulation,
        conference=campaign.conference,
        standings_games=campaign.standings_games,
        races=tuple(found.races),
        size=size,
        by_committee=campaign.basketball and simulation.system.name == "net",
    )


def _candidates(
    found: Contenders, setup: "Qualifying", trials: "Trials", favourites: frozenset[int]
) -> list[Candidate]:
    """An open race's bid goes to its favourite."""
    p_automatic, p_in = trials.champion.mean(axis=0), trials.chosen.mean(axis=0)
    claim = p_automatic + np.isin(found.numbers, list(favourites))
    automatic = np.zeros(len(found.teams), bool)
    automatic[[max(race.alive, key=claim.__getitem__) for race in found.races]] = True
    merit = np.where(found.listed, setup.selection_merit, setup.selection_merit.min() - 1)
    chosen = picked(merit, automatic, found.listed, setup.size)
    order, by_seeding = (np.argsort(-of, kind="stable") for of in (merit, setup.seeding_merit))
    seeded = berths(by_seeding[chosen[by_seeding]], order[chosen[order]], automatic)
    berth_of = {berth.team: berth for berth in seeded}
    champions = {race.champion for race in found.races}
    rank, record = ranks(merit), records(setup.simulation.played)
    return [
        Candidate(
            team=found.teams[n],
            record=Record(*record[n].tolist()),
            rank=int(rank[n]),
            bid=Bid.AUTOMATIC if automatic[n] else Bid.AT_LARGE if chosen[n] else None,
            berth=berth_of.get(n),
            p_in=float(p_in[n]),
            p_automatic=float(p_automatic[n]),
            is_champion=n in champions,
        )
        for n in [*berth_of, *order[found.listed[order] & ~chosen[order]].tolist()]
    ]


async def imagined_field(
    now: ProjectedField,
    cache: SeasonCache,
    games: Sequence[Game],
    run: Runner = asyncio.to_thread,
    on_progress: OnStep[SeasonsPlayed] | None = None,
) -> ProjectedField:
    """After these results. Other conferences keep their favourites, which noise could swap."""
    season = await asyncio.to_thread(with_imagined, now.season, now.division, games)
    touched = {team.conference for game in games for team in season.teams_in(game)}
    favourites = frozenset(
        each.team.number
        for each in now.candidates
        if each.bid is Bid.AUTOMATIC and each.team.conference not in touched
    )
    found = await projected_field(
        season,
        cache,
        now.division,
        seasons=SEASONS // 2,
        favourites=favourites,
        run=run,
        on_progress=on_progress,
    )
    return replace(found, through=None)
