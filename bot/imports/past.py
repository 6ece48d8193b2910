"""What a file may still hold, though the league has moved on: old seasons and old scores."""

import asyncio
from functools import cache
from itertools import islice, product

from bot.imports.matching.listings import MOST_COMPARED, Listing, merged
from bot.imports.readers.rows import FileContents, TeamKey, members_of
from bot.leagues.change_set import with_values
from bot.leagues.same_game import sides_key
from bot.leagues.season import Season
from bot.words import counted
from storage import audit
from storage.database import Database
from storage.records import Game, Side, State


async def before_corrections(database: Database, season: Season) -> list[Game]:
    """Each earlier form of the results that were typed and then edited, as an export has them."""
    stored = season.games
    games = await asyncio.to_thread(
        lambda: {n: game for n, game in stored.items() if game.corrected and not game.source}
    )
    revised = await audit.revised(database, season.league.id) if games else []
    forms = []
    for _, revision in reversed(revised):
        if revision.kind == "game" and revision.number in games:
            game = games[revision.number] = with_values(games[revision.number], revision.before)
            if game.is_played:
                forms.append(game._replace(state=stored[game.number].state))
    return forms


def leave_out_games_of(last: Season, contents: FileContents) -> None:
    """A source's file may run on past the day on which the league began a new season."""
    lineups = cache(
        lambda side: [
            *islice(product(*(_numbers(last, m) for m in members_of(side))), MOST_COMPARED)
        ]
    )
    canonical_ids = last.teams.canonical_ids.tolist()
    met = {
        Listing.of(game.number, game, filed).meeting
        for game in (merged(stored, canonical_ids) for stored in last.games.values())
        if game.is_played and game.date and game.state is not State.UNDONE
        for filed in {None, game.source_row}
    }
    newer = [
        row
        for row in contents.rows
        if met.isdisjoint(
            (row.date, sides_key(tuple(map(Side, sides))))
            for sides in islice(product(*map(lineups, row.sides)), MOST_COMPARED)
        )
    ]
    if old := len(contents.rows) - len(newer):
        if newer:
            contents.rows = newer
            note = f"Left out, as already in {last.name}: {counted(old, 'game')}."
            contents.notes.append(f"{note} Add season:all to take them too.")
        else:
            contents.notes.append(f"All these games are in {last.name} too.")


def _numbers(season: Season, side: TeamKey) -> list[int]:
    return [team.number for team in season.roster.exact(side.name, side.division or None)]
