"""What a change has meant for the season's competitions."""

import datetime as dt
from collections.abc import Iterator

from bot import words
from bot.leagues.change_set import ChangeSet
from bot.leagues.competitions import register
from bot.leagues.competitions.advancing import touched
from bot.leagues.competitions.knockouts import Running
from bot.leagues.season import Season
from bot.views import describe
from bot.views.competitions.fixtures import pairing, weekday
from bot.views.competitions.matches import series_score
from rating.schedules.knockout_state import MatchState
from storage.league_records import Competition, Format
from storage.records import Game

MOST_LINES = 10
SWISS_BYES = " Whoever is left without a game has a bye."


def news(change_set: ChangeSet, after: Season, today: dt.date) -> list[str]:
    """Leaves out any competition that the change has itself drawn or dropped."""
    lines: list[str] = []
    before = change_set.season
    for competition in touched(change_set, after):
        if competition not in before.league.competitions:
            continue
        if competition.format is Format.KNOCKOUT:
            was, now = Running.of(before, competition), Running.of(after, competition)
            lines += _of_knockout(was, now, today)
        elif before.teams is not after.teams:
            lines += _of_roster(before, after, competition)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = ["There is more, which /bracket and /schedule show."]
    return lines


def _of_roster(before: Season, after: Season, competition: Competition) -> Iterator[str]:
    fixtures = [game for game in register.live_games_of(before, competition) if game.is_fixture]
    if gone := [game for game in fixtures if not after.live_game(game.number)]:
        byes = SWISS_BYES if competition.format is Format.SWISS else ""
        yield f"{competition.label}: {words.counted(len(gone), 'fixture')} taken out.{byes}"
    known = {team.number for team in register.entrants(before, competition.division)}
    new = [t.name for t in register.entrants(after, competition.division) if t.number not in known]
    to_play = (game for game in register.live_games_of(after, competition) if game.is_fixture)
    drawn = {team.name for game in to_play for team in after.teams_in(game)}
    if fixtures and (new := [name for name in new if name not in drawn]):
        yield f"/schedule {competition.format} fits {words.listed(new, 4)} into the schedule."


def _of_knockout(was: Running, now: Running, today: dt.date) -> Iterator[str]:
    label, season = now.competition.label, now.season
    if (was.games, was.progress) == (now.games, now.progress):
        return
    for number in now.progress.unsettled:
        if number not in was.progress.unsettled:
            line = describe.line(season, now.by_number[number], today)
            yield (
                f"That unsettles {line}: it no longer counts in {label}. "
                f"If it was not played, use /void {number}"
            )
    for old, new in zip(was.progress.matches, now.progress.matches, strict=True):
        if old.winner and old.teams == new.teams and old.winner != new.winner:
            former = now.team(old.winner).name
            yield f"{label}, {new.match.name.lower()}: {former} no longer won."
        if (old.winner, old.wins, old.games) != (new.winner, new.wins, new.games):
            yield from _of_match(now, new, old)
    for slot, fixture in was.fixtures.items():
        successor = now.fixtures.get(slot)
        is_replaced = successor is not None and successor.sides == fixture.sides
        is_played = bool(now.progress.matches[(slot or 1) - 1].games)
        if not (season.live_game(fixture.number) or is_replaced or is_played):
            yield f"No longer due: #{fixture.number} {pairing(was.season, fixture)}."
    for fixture in now.fixtures.values():
        if not was.season.live_game(fixture.number):
            yield f"Next in {label}: {_next(now, fixture, today)}."


def _of_match(now: Running, state: MatchState, old: MatchState) -> Iterator[str]:
    label, games = now.competition.label, [now.by_number[number] for number in state.games]
    if state.winner and state.winner != old.winner:
        how = " by a walkover" if state.walkover else ""
        if now.competition.best_of > 1 and not state.walkover:
            how = f" {max(state.wins)}-{min(state.wins)}"
        is_last = state.winner == now.progress.champion and state.loser == now.progress.podium[1]
        name = now.team(state.winner).name
        if is_last and state.match.slot >= len(now.progress.matches) - now.competition.double:
            yield f"{name} won {label}{how}!"
        else:
            yield f"{label}, {state.match.name.lower()}: {name} won{how}."
    elif not state.winner and games:
        if not games[-1].is_contested or games[-1].sides[0].place == games[-1].sides[1].place:
            yield (
                f"#{games[-1].number} has no winner, so {label} has it played again. If it had "
                f"one, as in a shootout, correct it with /edit {games[-1].number}"
            )
        elif now.competition.best_of > 1:
            yield f"{label}: {series_score(now, state)}."


def _next(now: Running, fixture: Game, today: dt.date) -> str:
    state = now.progress.matches[(fixture.slot or 1) - 1]
    game = f", game {sum(state.wins) + 1}" if now.competition.best_of > 1 else ""
    details = [state.match.name.lower() + game, weekday(fixture.date, today)]
    details += describe.when_and_where(fixture)
    return ", ".join(filter(None, [f"#{fixture.number} {pairing(now.season, fixture)}", *details]))
