"""The operator's chores: checking the set-up, and copying the database."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from bot.asking import Refusal
from bot.config import Config
from bot.serve import Finding, front_ends
from storage.copying import copy
from storage.database import Database, SQLite
from storage.errors import Unavailable


async def examine(config: Config) -> list[Finding]:
    findings = [await _examine_database(config)]
    try:
        platforms = front_ends(config)
    except Refusal as missing:
        return [*findings, Finding("Tokens", str(missing))]
    for found in await asyncio.gather(*(platform.check(config) for platform in platforms)):
        findings += found
    return findings


async def _examine_database(config: Config) -> Finding:
    try:
        database = await Database.open(config.database_url)
    except Unavailable as cause:
        remedy = "Point RANKBOT_DATABASE_URL at a file that this user can write, or at PostgreSQL."
        return Finding("Database", f"It cannot be used: {cause}. {remedy}")
    try:
        await database.verify()
    except Unavailable as cause:
        return Finding("Database", f"{cause}. Free the disk, or restore the latest backup.")
    finally:
        await database.close()
    return Finding(f"Database {database.name}")


async def copy_across(config: Config, target: str) -> dict[str, int]:
    own = Database.at(config.database_url)
    if isinstance(own, SQLite) and not own.path.is_file():
        raise Unavailable(f"there is no file {own.name}")
    async with AsyncExitStack() as stack:
        opened = []
        for location in (config.database_url, target):
            opened.append(await Database.open(location))
            stack.push_async_callback(opened[-1].close)
        return await copy(*opened)


async def back_up(config: Config, target: Path) -> None:
    """The file appears only when it is whole, so a cut-off copy is never taken for a backup."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".rankbot-") as folder:
        partial = Path(folder, target.name)
        await copy_across(config, str(partial))
        await asyncio.to_thread(partial.rename, target)
