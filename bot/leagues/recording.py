"""Recording a game: which fixture a result fills, and what is a repeat."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from bot.leagues.change_set import ChangeSet, with_values
from bot.leagues.reports import Pairing, Report, Streak
from bot.leagues.same_game import (
    NEAR,
    has_scores,
    is_drawn_bye,
    is_filed_result,
    is_same_game,
    results_agree,
    sides_key,
)
from bot.leagues.season import Season
from storage import audit
from storage.database import Database
from storage.records import Game, Home, Revision, Side, Stage, State, Team, Winner

IsRepeat = Callable[[int, Game], bool]
"""Whether the game at this place in a list is this stored one, which only its sender knows."""

LOOKALIKE_SPAN = dt.timedelta(days=10)
"""The same result this near is pointed out."""
MOST_LOOKED_UP = 3


@dataclass
class Recorded:
    games: list[Game] = field(default_factory=list)
    repeats: list[Game] = field(default_factory=list)
    """The stored games that some were said to be."""
    lookalikes: list[Game] = field(default_factory=list)
    """Others' entries that are like one of the games, but too little to ask about."""


def game_of(typed: Pairing, entered: Callable[[Team], Team] = lambda team: team) -> Game:
    """A result or a fixture. `entered` gives each new team its number."""
    members = [tuple(entered(team).number for team in lineup) for lineup in typed.lineups]
    game = Game(sides=tuple(map(Side, members)), home=typed.home, date=typed.date)
    if not isinstance(typed, Report):
        return game._replace(start=typed.start, venue=typed.venue)
    sides = map(Side, members, typed.places, typed.scores or [None] * len(members))
    return game._replace(sides=tuple(sides), ending=typed.ending, sets=typed.sets)


def at_first_named(season: Season, game: Game) -> Game:
    """Where the sport names the home side first. A fixture of the two knows better."""
    if not season.settings.home_first or game.home is not Home.UNSTATED:
        return game
    is_drawn = any(other.is_fixture for other in meetings(season, game))
    return game if is_drawn else game._replace(home=Home.FIRST)


def record(
    change_set: ChangeSet,
    games: Sequence[Game],
    today: dt.date,
    *,
    is_repeat: IsRepeat | None,
    is_early: IsRepeat | None = None,
    stage: Stage | None = None,
    entry_days: Mapping[int, dt.date] | None = None,
) -> Recorded:
    """Put results or fixtures into the change set. A result without a date is today's.

    Without `is_repeat` they are imagined: each is a game to come, and fills the next fixture.
    `is_early` says whether a result is a scheduled game that is not due yet.
    """
    recorded, taken = Recorded(), set()
    for place, typed in enumerate(games):
        stored = [game for game in meetings(change_set.season, typed) if game.number not in taken]
        game = typed._replace(reporter=change_set.reporter)
        # A stage that is typed tells a knockout's game from the regular season's.
        fillable = [g for g in stored if not (stage and g.competition) or _is_of_stage(g, stage)]
        if game.is_played:
            game = _scheduled(game, fillable, today, until=None if is_repeat else dt.date.max)
        twin = _possible_repeat(typed, game, stored, today, entry_days or {})
        if twin and is_repeat and is_repeat(place, twin):
            recorded.repeats.append(twin)
            taken.add(twin.number)
            continue
        if is_early and game.is_played and not game.number:
            drawn = fixture_for(game, filter(lambda g: g.competition, fillable), today, dt.date.max)
            if drawn and ((stage and drawn.slot) or is_early(place, drawn)):
                game = _scheduled(game, [drawn], today, until=dt.date.max)
        if not twin:
            recorded.lookalikes += _lookalikes(game, stored, entry_days or {})[-1:]
        game = game._replace(stage=stage or game.stage)
        if game.number:
            change_set.correct_game(game)
            taken.add(game.number)
        recorded.games.append(game if game.number else change_set.add_game(game))
    return recorded


def _is_of_stage(game: Game, stage: Stage | None) -> bool:
    return stage not in (Stage.REGULAR, Stage.EXHIBITION) if game.slot else stage is game.stage


def play_out(change_set: ChangeSet, streak: Streak, settled: Iterable[Game]) -> list[Game]:
    """Imagine a result for each of the streak's fixtures that is not settled yet."""
    season, taken, games = change_set.season, {game.number for game in settled}, []
    for game in map(
        season.merged, season.live_games(*filter(None, (streak.team, streak.opponent)))
    ):
        if game.is_duel and not game.is_played and game.number not in taken:
            first_wins = (game.first == streak.team.number) == streak.wins
            games.append(game.with_result(Winner.FIRST if first_wins else Winner.SECOND))
            change_set.change_game(games[-1])
    return games


def meetings(season: Season, game: Game) -> list[Game]:
    """The live games of just these sides, under the numbers that they go by after merges."""
    teams = [season.teams.stored.get(member) for member in game.members]
    if not all(teams):
        return []
    key, games = sides_key(game.sides), season.live_games(*filter(None, teams))
    return [other for other in map(season.merged, games) if sides_key(other.sides) == key]


def fixture_for(
    result: Game, stored: Iterable[Game], day: dt.date, until: dt.date | None = None
) -> Game | None:
    """That day's fixture among these sides' games; else one overdue, undated or due by `until`.

    A postponed fixture is as good as undated. A knockout's goes before any other that is open.
    """

    def is_elsewhere(game: Game) -> bool:
        return not game.slot and len({host(result), host(game)} - {None}) > 1

    def due_on(game: Game) -> dt.date:
        return dt.date.min if game.postponed or not game.date else game.date

    def order(game: Game) -> tuple[object, ...]:
        lateness = (day - due_on(game)).days
        when = bool(lateness), lateness < 0, not game.slot, abs(lateness)
        return *when, is_elsewhere(game), game.round or 0

    due = [
        game
        for game in stored
        if not game.is_played
        if game.date == day or (due_on(game) <= (until or day) and not is_elsewhere(game))
    ]
    return min(due, key=order, default=None)


def host(game: Game) -> frozenset[int] | None:
    place = {Home.FIRST: 0, Home.SECOND: 1}.get(game.home)
    return None if place is None else frozenset(game.sides[place].members)


def is_turned(game: Game, other: Game) -> bool:
    """Whether one of two-sided games has a side in the place that the other does not."""
    if not len(game.sides) == len(other.sides) == 2:
        return False
    pairs = zip(game.sides, reversed(other.sides), strict=True)
    return any(set(ours.members) == set(theirs.members) for ours, theirs in pairs)


def entered_over(stored: Game, typed: Game) -> Game:
    """What was typed, with what was left out taken from the game as it stood before."""
    base = stored.flipped() if is_turned(stored, typed) else stored
    box = base.box if sides_key(base.sides) == sides_key(typed.sides) else None
    return base._replace(
        sides=typed.sides,
        home=base.home if typed.home is Home.UNSTATED else typed.home,
        ending=typed.ending,
        date=typed.date or base.date,
        start=typed.start or base.start,
        venue=typed.venue or base.venue,
        postponed=False,
        sets=typed.sets,
        box=typed.box or box,
    )


def _scheduled(game: Game, stored: list[Game], today: dt.date, until: dt.date | None) -> Game:
    """With its day, and in its fixture if it has one."""
    day = game.date or today
    fixture = fixture_for(game, stored, day, until)
    if fixture is None:
        return game._replace(date=day)
    if fixture.postponed or (fixture.date or day) > day:
        fixture = fixture._replace(date=None, start=None)
    if not game.date and fixture.date and today - NEAR <= fixture.date <= today:
        day = fixture.date
    return entered_over(fixture, game)._replace(date=day, reporter=game.reporter)


def _possible_repeat(
    typed: Game, game: Game, stored: list[Game], today: dt.date, entry_days: Mapping[int, dt.date]
) -> Game | None:
    """The stored game that this may be. Undated fixtures may repeat freely."""
    if game.date is None:
        return None
    entry, day = game._replace(source=None), typed.date or today
    twins = []
    for other in reversed(stored):
        entered = entry_days.get(other.number, dt.date.min)
        if other.date is None:
            is_twin = entered >= game.date - NEAR and is_same_game(entry, other)
        else:
            # Typed today, a result may have taken its fixture's day: the same words mean it again.
            is_retyped = entered == today and not (typed.date or game.number)
            days = {game.date, day, other.date if is_retyped else day}
            is_twin = any(is_same_game(entry._replace(date=date), other) for date in days)
        if is_twin or is_drawn_bye(other, entry):
            twins.append(other)
    return min(twins, key=lambda other: abs((other.date or day) - day), default=None)


def _lookalikes(game: Game, stored: list[Game], entry_days: Mapping[int, dt.date]) -> list[Game]:
    """The same score further off; or else a file's other score, which may be this one mistyped."""
    filed = [other for other in stored if game.is_played and is_filed_result(other)]
    rivals = [
        other
        for other in filed
        if game.date and other.date and not game.number and abs(game.date - other.date) <= NEAR
    ]
    return rivals + [
        other
        for other in stored
        if game.date and (day := other.date or entry_days.get(other.number))
        if abs(game.date - day) <= LOOKALIKE_SPAN
        if (has_scores(game) or has_scores(other)) and results_agree(game, other)
        if is_filed_result(other) or other.reporter != game.reporter
    ]


async def days_of_entry(
    database: Database, season: Season, games: Sequence[Game], today: dt.date
) -> dict[int, dt.date]:
    """When the results like these were entered, where their own dates may not tell."""
    league, zone, days = season.league.id, ZoneInfo(season.settings.timezone), {}
    alike = {
        other.number: other
        for game in games
        for other in [
            other
            for other in meetings(season, game)
            if (not other.date or today - NEAR <= other.date < today) and results_agree(game, other)
        ][-MOST_LOOKED_UP:]
    }
    for number, other in alike.items():
        revised = await audit.revised(database, league, game=number)
        changes = [change for change, _ in revised if change.command == "result" or not other.date]
        if not other.date and (added := await audit.that_added(database, league, number)):
            changes.append(added)
        if changes:
            days[number] = dt.datetime.fromtimestamp(max(c.time for c in changes), zone).date()
    return days


def strike_out(change_set: ChangeSet, game: Game, history: Sequence[Revision]) -> Game | None:
    """Void a game. A result that was typed into a fixture leaves that fixture, which is returned.

    `history` holds the game's revisions, oldest first.
    """
    earlier = game
    for revision in reversed(history if game.is_played and not is_filed_result(game) else ()):
        earlier = with_values(earlier, revision.before)
        if not earlier.is_played:
            change_set.change_game(fixture := earlier._replace(state=State.LIVE, disputed=False))
            return fixture
    change_set.change_game(game._replace(state=State.VOID, disputed=False))
    return None


def doubled_by_merge(season: Season, team: Team, into: Team) -> list[tuple[Game, Game]]:
    """The games that a merge would leave twice: each as the one to keep and the one to strike."""
    waiting = defaultdict(list)
    for game in map(season.merged, season.live_games(into)):
        waiting[sides_key(game.sides)].append(game)
    pairs = []
    for stored in map(season.merged, season.live_games(team)):
        game = stored.renumbered(
            {m: into.number if m == team.number else m for m in stored.members}
        )
        others, day = waiting[sides_key(game.sides)], game.date or dt.date.min
        if twins := [other for other in others if is_same_game(game, other)]:
            twin = min(twins, key=lambda other: abs((other.date or day) - day))
            others.remove(twin)
            # A source goes on listing its game, and its later entry is the mended one.
            struck, kept = sorted((game, twin), key=lambda g: (g.source or 0, g.corrected))
            pairs.append((season.games[kept.number], season.games[struck.number]))
    return pairs
