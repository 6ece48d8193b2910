"""Finding leagues, and reading their teams and games."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from storage import bulk
from storage.database import Database
from storage.league_records import League
from storage.records import EVERY_CHANNEL, Binding, Game, Team, Usage
from storage.schema import NOT_DELETED, bindings, changes, columns, deletions, games, leagues, teams

_LEAGUES = sa.select(*columns(leagues, League))
_SEEN_FROM = (
    _LEAGUES.add_columns(*columns(bindings, Binding))
    .join(bindings)
    .where(bindings.c.workspace == sa.bindparam("workspace"))
    .where((bindings.c.channel == sa.bindparam("channel")) | (bindings.c.channel == EVERY_CHANNEL))
    .order_by(bindings.c.channel.desc())
)
_PUBLISHED = _LEAGUES.where(
    leagues.c.web_key.in_(sa.bindparam("keys", expanding=True)), NOT_DELETED
)


class Delta(NamedTuple):
    league: League
    teams: list[Team]
    games: bulk.Loaded[Game]


async def seen_from(
    database: Database, workspace: str, channel: str
) -> tuple[League, Binding] | None:
    """The channel's own league, or else the workspace's default."""
    rows = await database.look_up(_SEEN_FROM, workspace=workspace, channel=channel)
    split = len(League._fields)
    return (League(*rows[0][:split]), Binding(*rows[0][split:])) if rows else None


async def in_workspace(database: Database, workspace: str) -> list[League]:
    query = _LEAGUES.filter_by(workspace=workspace).order_by(leagues.c.name)
    return [League(*row) for row in await database.rows(query)]


async def published(database: Database, web_keys: Collection[str]) -> dict[str, League]:
    """By the keys of their pages."""
    rows = await database.rows(_PUBLISHED, keys=list(web_keys))
    return {row.web_key: League(*row) for row in rows}


async def started(database: Database, workspace: str, author: str) -> Usage:
    """How many leagues are stored, deleted ones among them."""
    stored = sa.union(
        sa.select(leagues.c.id).filter_by(workspace=workspace),
        sa.select(deletions.c.league).filter_by(workspace=workspace),
    )
    counts = sa.select(sa.func.count().filter(changes.c.author == author), sa.func.count())
    (row,) = await database.rows(counts.where(changes.c.number == 1, changes.c.league.in_(stored)))
    return Usage(*row)


async def changed_since(database: Database, league: int, season: int, version: int) -> Delta | None:
    """The league as it is now, with what has changed after `version`. None if it is gone."""

    def load(connection: sa.Connection) -> Delta | None:
        found = connection.execute(_LEAGUES.filter_by(id=league).where(NOT_DELETED)).first()
        if found is None:
            return None
        changed_teams = teams.c.league == league, teams.c.changed_in > version
        changed_games = games.c.league == league, games.c.changed_in > version
        return Delta(
            League(*found),
            list(bulk.select(connection, teams, Team, *changed_teams).values()),
            bulk.select(connection, games, Game, games.c.season == season, *changed_games),
        )

    return await database.read(load)


async def latest_changes(database: Database, league: int, seasons: int) -> tuple[int | None, ...]:
    """For each of the first so many seasons, the last change to any of its games."""
    latest = sa.select(sa.func.max(games.c.changed_in)).filter_by(league=league)
    each = (latest.filter_by(season=at + 1).scalar_subquery() for at in range(seasons))
    return tuple((await database.rows(sa.select(*each)))[0])


async def teams_of(database: Database, league: int) -> list[Team]:
    query = sa.select(*columns(teams, Team)).filter_by(league=league)
    return [Team(*row) for row in await database.rows(query)]


async def season_of_game(database: Database, league: int, game: int) -> int | None:
    rows = await database.rows(sa.select(games.c.season).filter_by(league=league, number=game))
    return rows[0].season if rows else None
