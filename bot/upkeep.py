"""The operator's chores: checking the set-up, and copying the database."""

import asyncio
from pathlib import Path

from bot.asking import Refusal
from bot.config import Config
from bot.serve import Finding, front_ends
from storage.database import Database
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
        remedy = "Point RANKBOT_DATABASE_URL at a file in a folder that this user can write to."
        return Finding("Database", f"It cannot be used: {cause}. {remedy}")
    try:
        await database.verify()
    except Unavailable as cause:
        return Finding("Database", f"{cause}. Free the disk, or restore the latest backup.")
    finally:
        await database.close()
    return Finding(f"Database {database.url.database}")


async def back_up(config: Config, target: Path) -> None:
    database = Database(config.database_url)
    try:
        await database.copy_to(target)
    finally:
        await database.close()
