"""Where the benchmarks find real seasons and published tables."""

import os
import sys
from pathlib import Path

DATA = Path(os.environ.get("RANKBOT_REFERENCE", Path(__file__).parents[2] / "shared")) / "data"


def reference(path: str) -> Path:
    if not DATA.is_dir():
        sys.exit("This needs the reference data: set RANKBOT_REFERENCE (see docs/figures.md).")
    return DATA / path
