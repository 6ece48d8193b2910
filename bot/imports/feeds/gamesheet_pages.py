"""A season on GameSheet, which has no official API and no licence. It comes in pages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import AliasPath, BaseModel, Field
from yarl import URL

from bot import limits
from bot.errors import Refusal
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.feed import parsed
from bot.imports.readers.cells.keywords import Progress, progress_of
from bot.imports.readers.columns import Columns
from bot.imports.readers.extract import Extract, extract

HOST = "gamesheetstats.com"
PAGE = 500
_MOST_PAGES = limits.GAMES_A_SEASON // PAGE
_RESULT = ("home_score", "away_score", "won", "ending")


class _Counts(BaseModel):
    games: list[object] = Field(validation_alias="data")
    total: int = Field(validation_alias=AliasPath("meta", "total"))


class _GamePage(NamedTuple):
    sheet: Columns
    games: int
    total: int


def as_season(url: URL) -> URL | None:
    """The games behind any page of a season on GameSheet's site."""
    if url.host in (HOST, f"www.{HOST}") and (page := re.match(r"/seasons/(\d+)", url.path)):
        return url.with_path(f"/api/unified-games/{page[1]}")
    return url.with_query(None) if re.fullmatch(r"/api/unified-games/\d+", url.path) else None


async def season(fetcher: Fetcher, url: URL) -> Extract:
    sheets, offset = [], 0
    for _ in range(_MOST_PAGES):
        address = url.with_query(order="asc", limit=PAGE, offset=offset)
        page = await fetcher.get(str(address), _read)
        sheets.append(page.sheet)
        if (offset := offset + page.games) >= page.total:
            return Extract([_joined(sheets)], {})
    raise Refusal(f"That season has more than {_MOST_PAGES} pages of games.")


def _read(data: bytes) -> _GamePage:
    counts = parsed(data, _Counts)
    if not counts.games:
        raise Refusal("GameSheet sent a page with no games.")
    sheet = extract(data).sheets[0]
    # A game under way is still a fixture, and nothing for an admin to look into.
    are_live = [progress_of(status) is Progress.UNFINISHED for status in sheet["status"]]
    so_far = {
        role: ["" if is_live else cell for cell, is_live in zip(sheet[role], are_live, strict=True)]
        for role in _RESULT
        if role in sheet
    }
    return _GamePage(sheet.with_cells(**so_far), len(counts.games), counts.total)


def _joined(sheets: Sequence[Columns]) -> Columns:
    roles = dict.fromkeys(role for sheet in sheets for role in sheet.cells)
    return replace(sheets[0], cells={r: [c for sheet in sheets for c in sheet[r]] for r in roles})
