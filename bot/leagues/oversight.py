"""The changes that a member may not make alone, even where everyone reports."""

from bot.leagues.change_set import ChangeSet, with_values
from bot.leagues.season import Season
from bot.leagues.undo import stands
from bot.names import fold
from bot.names.finding import SELF
from storage import audit
from storage.database import Database
from storage.records import Game, State


async def why_scorer_needed(database: Database, change_set: ChangeSet) -> str:
    """A sentence for the scorer, or "" if none is needed."""
    season = change_set.season
    if not season.is_current:
        return f"That changes {season.name}, which is over."
    for team in change_set.teams:
        if team.number not in season.roster.teams and fold(team.name) in SELF:
            return f'"{team.name}" would then mean that team, and no longer whoever types it.'
    for game in change_set.games:
        stored = season.games.get(game.number)
        if stored is None:
            continue
        if _players(season, stored) != _players(season, game):
            entry = await audit.that_added(database, season.league.id, game.number)
            if entry and entry.author != change_set.reporter:
                return f"That changes who plays in a game that {entry.author_name} added."
        if await _escapes_dispute(database, season, game):
            return "That brings back a result that was disputed."
    return ""


def _players(season: Season, game: Game) -> set[int]:
    stored = season.teams.stored
    return {season.team(each).number if each in stored else each for each in game.members}


async def _escapes_dispute(database: Database, season: Season, game: Game) -> bool:
    """A void or an edit takes the flag down, and a second edit could put the same result back."""
    if not game.corrected or game.disputed or game.state is not State.LIVE:
        return False
    earlier = season.games[game.number]
    history = await audit.revised(database, season.league.id, game=game.number)
    for change, revision in reversed(history):
        if change.command == "dispute" and not change.undone:
            return earlier.disputed and set(earlier.sides) == set(game.sides)
        earlier = with_values(earlier, revision.before)
    return False


async def is_own_entry(database: Database, season: Season, game: Game, person: str) -> bool:
    """Whether this person entered it, and nobody else has corrected or undone it since."""
    revised = await audit.revised(database, season.league.id, game=game.number)
    authors = [change.author for change, _ in revised if stands(change)]
    if game.state is State.UNDONE:
        authors += [change.author for change, revision in revised if "state" in revision.after]
    return game.reporter == person and authors[-1:] in ([], [person])


async def times_disputed(database: Database, season: Season, game: Game, person: str) -> int:
    """How often this person has disputed the game's present result."""
    times = 0
    for change, revision in await audit.revised(database, season.league.id, game=game.number):
        if "sides" in revision.after:
            times = 0
        elif change.command == "dispute" and change.author == person and not change.undone:
            times += bool(revision.after.get("disputed"))
    return times
