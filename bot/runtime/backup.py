"""Copying the database, to a backup or to another engine. The source is only ever read."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path

from bot.config import Config
from storage.copying import copy
from storage.installations import Cipher, Details, is_encrypted
from storage.opening import database_at


async def _copy(
    config: Config, location: str, protect: Callable[[Details], Details | None], *, upgrades: bool
) -> dict[str, int]:
    if config.installation_secrets:
        protect = Cipher(config.installation_secrets).renewed
    async with (
        database_at(config.database_url, read_only=True) as source,
        database_at(location) as target,
    ):
        return await asyncio.to_thread(
            copy, source, target, upgrades=upgrades, installation=protect
        )


async def copy_across(config: Config, location: str) -> dict[str, int]:
    return await _copy(config, location, lambda stored: stored, upgrades=True)


async def back_up(config: Config, target: Path) -> int:
    """Returns how many installations it left out, being in the clear with no secret to hand.

    It stays at the source's migration. The file appears only when it is whole, so a cut-off copy
    is never taken for a backup.
    """
    left_out = 0

    def unless_clear(stored: Details) -> Details | None:
        nonlocal left_out
        left_out += not is_encrypted(stored)
        return stored if is_encrypted(stored) else None

    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".rankbot-") as folder:
        partial = Path(folder, target.name)
        await _copy(config, str(partial), unless_clear, upgrades=False)
        await asyncio.to_thread(partial.rename, target)
    return left_out
