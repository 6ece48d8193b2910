"""Open questions, and buttons whose state is too long for their id."""

import sqlalchemy as sa

from storage.database import Database
from storage.records import Prompt
from storage.schema import columns, prompts

_PROMPTS = sa.select(*columns(prompts, Prompt))


async def save(database: Database, prompt: Prompt, now: float) -> None:
    async with database.write() as connection:
        outdated = (prompts.c.expires < int(now)) | (prompts.c.token == prompt.token)
        await connection.execute(prompts.delete().where(outdated))
        await connection.execute(prompts.insert(), prompt._asdict())


async def find(database: Database, workspace: str, token: str) -> Prompt | None:
    rows = await database.rows(_PROMPTS.filter_by(workspace=workspace, token=token))
    return Prompt(*rows[0]) if rows else None


async def awaiting_scorers(database: Database, league: int) -> list[Prompt]:
    rows = await database.rows(_PROMPTS.filter_by(league=league, expires=None))
    return [Prompt(*row) for row in rows]


async def discard(database: Database, token: str) -> None:
    async with database.write() as connection:
        await connection.execute(prompts.delete().filter_by(token=token))


async def close(database: Database, workspace: str, event: str) -> None:
    """Forget every question that one command led to."""
    async with database.write() as connection:
        await connection.execute(prompts.delete().filter_by(workspace=workspace, event=event))
