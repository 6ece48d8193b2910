"""A sheet as it is written."""

from collections.abc import Sequence
from typing import NamedTuple

HEADER_ROWS = 50
"""How far down a header is looked for."""


class Grid(NamedTuple):
    name: str
    """The sheet's name, or the file's within a zip; otherwise empty."""
    rows: Sequence[Sequence[str]]
    """Cells as written. `rows[0]` is row 1, empty rows are kept, and lengths may differ."""
    wrapper: frozenset[str] = frozenset()
    """The keys of the JSON objects around the games."""
    total: int = 0
    """How many games the source has in all, if it says."""
