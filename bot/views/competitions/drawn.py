"""A schedule or a knockout as it is drawn: its preview, and the reply once it is saved."""

import datetime as dt
from collections.abc import Sequence

from bot import words
from bot.leagues.change_set import ChangeSet
from bot.leagues.competitions.knockouts import Running, Seeding
from bot.leagues.competitions.register import regular_games
from bot.leagues.competitions.round_robins import Schedule
from bot.leagues.game_search import playing_order
from bot.leagues.season import Season
from bot.views import describe
from bot.views.competitions.fixtures import by_round, weekday, who_is_first
from bot.views.naming import titled
from bot.views.view import File, View
from storage.league_records import Competition
from storage.records import Game, State

SHOWN_GAMES = 16
SHOWN_SEEDS = 16


def round_robin_view(change_set: ChangeSet, schedule: Schedule, today: dt.date) -> View:
    games, competition = schedule.games, schedule.competition
    times = {1: "once", 2: "twice"}.get(competition.meetings, f"{competition.meetings} times")
    lead = f"{_entrants(change_set.season, schedule)} meet {times}"
    dates = sorted({game.date for game in games if game.date})
    if dates:
        first, last = (weekday(date, today) for date in (dates[0], dates[-1]))
        lead += f", from {first} to {last}" if len(dates) > 1 else f", on {first}"
    notes = [] if dates else ["For dates, add start:, as in start:Saturday every:7"]
    if schedule.counted:
        notes.append(f"Counted as meetings: {words.counted(schedule.counted, 'game')} already in.")
    stored = change_set.season.games
    if changed := [game for game in change_set.games if game.number in stored]:
        gone = sum(game.state is not State.LIVE for game in changed)
        notes.append(f"Of the earlier fixtures, {len(changed) - gone} moved and {gone} taken out.")
    rounds = words.counted(len({game.round for game in games}), "round")
    title = f"{competition.label}: {words.counted(len(games), 'fixture')} in {rounds}"
    return _listed(change_set.applied(), schedule, today, title, f"{lead}.", notes)


def swiss_view(change_set: ChangeSet, schedule: Schedule, today: dt.date) -> View:
    ((number, byes),) = schedule.byes.items()
    total = f" of {schedule.competition.rounds}" if schedule.competition.rounds else ""
    title = f"{schedule.competition.label}: round {number}{total}"
    lead = f"{_entrants(change_set.season, schedule)}."
    notes = ["The bye earns its points."] if byes else []
    if any(game.number in change_set.season.games for game in change_set.games):
        notes.append("This takes the place of the round as it was first drawn.")
    return _listed(change_set.applied(), schedule, today, title, lead, notes)


def seeding_view(running: Running, seeding: Seeding, today: dt.date, *, is_named: bool) -> View:
    """`is_named` if the teams were given in order, and not taken from the table."""
    season, competition = running.season, running.competition
    games = list(running.games)
    seeds = (f"{running.seed(team.number)} {team.name}" for team in seeding.teams)
    playing = {member for game in games if game.round == 1 for member in game.members}
    resting = [team.number for team in seeding.teams if team.number not in playing]
    notes = ["Seeded as listed." if is_named else seeded_from(competition.table_date, today)]
    if seeding.level:
        level = words.listed((team.name for team in seeding.level), 4)
        notes = [
            *(notes if competition.table_date else ()),
            f"Level in the table, so in order of name: {level}.",
            "For another order, give seeds: the names, with commas.",
        ]
    if open_ := sum(game.is_fixture for game in regular_games(season, competition.division)):
        notes.append(f"Still to be played in the regular season: {words.counted(open_, 'game')}.")
    notes.append("The seeding is locked. Each result makes the next fixture.")
    schedule = Schedule(competition, seeding.teams, games, {1: resting})
    title = f"{competition.label}: {knockout_kind(competition)} of {_entrants(season, schedule)}"
    lead = f"Seeds: {words.listed(seeds, SHOWN_SEEDS + 1)}."
    return _listed(season, schedule, today, title, lead, notes)


def knockout_kind(competition: Competition) -> str:
    series = f"best-of-{competition.best_of} " if competition.best_of > 1 else ""
    return series + ("double knockout" if competition.double else "knockout")


def seeded_from(table_date: dt.date | None, today: dt.date | None = None) -> str:
    if table_date is None:
        return "Seeded from the table, which has no dated results."
    return f"Seeded from the table of {words.day(table_date, today)}."


def _entrants(season: Season, schedule: Schedule) -> str:
    return words.counted(len(schedule.teams), season.noun)


def _listed(
    season: Season, schedule: Schedule, today: dt.date, title: str, lead: str, notes: list[str]
) -> View:
    games, files = sorted(schedule.games, key=playing_order), []
    shown = _whole_rounds(games)
    if len(shown) < len(games):
        everything = [
            titled(season.league.name, title),
            *by_round(season, games, today, schedule.byes),
        ]
        files.append(File("schedule.txt", "\n\n".join(everything).encode() + b"\n"))
        notes = [f"The file has all {len(games):,} fixtures.", *notes]
    byes = [
        {"round": number, "team": describe.handle(season.team(team))}
        for number, teams in schedule.byes.items()
        for team in teams
    ]
    return View(
        title=title,
        body=[lead, *by_round(season, shown, today, schedule.byes)],
        notes=[who_is_first(season), *notes],
        files=files,
        data={"games": lambda: [describe.game_data(season, game) for game in games], "byes": byes},
    )


def _whole_rounds(games: Sequence[Game]) -> Sequence[Game]:
    """As many of the first rounds as fit, or the start of a round that is too long itself."""
    shown = games[:SHOWN_GAMES]
    if len(games) == len(shown):
        return games
    return [game for game in shown if game.round != games[SHOWN_GAMES].round] or shown
