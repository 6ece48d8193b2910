"""Checks the operator's set-up."""

import asyncio
from collections.abc import Callable, Sequence

from bot.config import Config
from bot.errors import Refusal
from bot.runtime.serve import Finding, FrontEnd
from bot.words import listed
from storage.errors import HOW_TO_RESTORE, Damaged, Missing, Unavailable
from storage.migrate import HEAD
from storage.opening import database_at

FONT_SAMPLES = {
    "Arabic": ("ب", "fonts-noto-core"),
    "Chinese": ("北", "fonts-noto-cjk"),
    "Devanagari": ("क", "fonts-noto-core"),
    "emoji": ("🏒", "fonts-noto-color-emoji"),
    "joined emoji": ("🇧🇷", "fonts-noto-color-emoji libfribidi0"),
    "Korean": ("서", "fonts-noto-cjk"),
    "Thai": ("บ", "fonts-noto-core"),
}
"""A character of each kind, and the Debian packages that draw it."""


async def examine(
    config: Config, front_ends: Callable[[Config], Sequence[FrontEnd]]
) -> list[Finding]:
    findings = [await _examine_database(config), await asyncio.to_thread(_examine_fonts)]
    try:
        platforms = front_ends(config)
    except Refusal as missing:
        return [*findings, Finding("Tokens", str(missing))]
    for found in await asyncio.gather(*(platform.check(config) for platform in platforms)):
        findings += found
    return findings


async def _examine_database(config: Config) -> Finding:
    try:
        async with database_at(config.database_url, read_only=True) as database:
            await database.verify()
            revision = await database.revision()
    except Missing:
        revision = None
    except Damaged as cause:
        return Finding("Database", f"It cannot be used: {cause}. {HOW_TO_RESTORE}")
    except Unavailable as cause:
        remedy = (
            "Point RANKBOT_DATABASE_URL at Rankbot's file, at a new one that this user can write, "
            "or at PostgreSQL."
        )
        return Finding("Database", f"It cannot be used: {cause}. {remedy}")
    if revision is None:
        return Finding(f"Database {database.name}, which the first start will set up")
    if revision != HEAD:
        pending = "An upgrade is pending, and runs at the next start. Before that: rankbot backup"
        return Finding(f"Database {database.name}. {pending}")
    return Finding(f"Database {database.name}")


def _examine_fonts() -> Finding:
    """Never a failure: most leagues need none of them."""
    from bot.views.pictures.drawing.lettering import Lettering

    can_draw = Lettering().can_draw
    missing = {kind: needs for kind, (text, needs) in FONT_SAMPLES.items() if not can_draw(text)}
    if not missing:
        return Finding("Fonts")
    packages = " ".join(sorted({*" ".join(missing.values()).split()}))
    return Finding(
        f"Fonts, but none for {listed(missing, len(missing))}: a reply with such a name has no "
        f"picture. Install the Noto fonts, on Debian or Ubuntu with: apt install {packages}"
    )
