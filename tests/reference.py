"""Real seasons and published tables, which are not ours to ship."""

import os
from pathlib import Path

import pytest

ROOT = Path(os.environ.get("RANKBOT_REFERENCE", Path(__file__).parents[2] / "shared"))


def reference(path):
    """A file of the reference collection; the test skips where the collection is absent."""
    if not ROOT.is_dir():
        pytest.skip("no reference data: set RANKBOT_REFERENCE")
    return ROOT / path
