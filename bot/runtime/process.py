"""Interpreter settings that suit a server of many short commands beside a few long ones."""

import asyncio
import gc
import importlib
import os
import sys
import time

SWEEP_SECONDS = 5
SWEEP_SHARE = 0.005
"""Of the time, at most. Every command stands still during a sweep."""


def tune() -> None:
    """Call it before numpy is imported."""
    # Our matrices are small: BLAS threads would only compete with the commands' own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A season is many small tuples. At the usual threshold, collections would take a quarter of a
    # large import's time, in pauses that stall every other command.
    gc.set_threshold(200_000)
    # A command gives up the GIL some hundred times. Beside long work it would wait the usual 5 ms
    # to get it back, each time.
    sys.setswitchinterval(0.0002)


def preload() -> None:
    """What forecasts load on first use, so that a server's first /matchup does not wait for it."""
    importlib.import_module("rating.forecast.fitting")


async def sweep() -> None:
    """Until cancelled, free the cycles that hold much in few objects, as finished uploads do."""
    # What start-up has made lives for ever, so collections need not walk it again.
    gc.freeze()
    taken = 0.0
    while True:
        await asyncio.sleep(max(SWEEP_SECONDS, taken / SWEEP_SHARE))
        start = time.monotonic()
        gc.collect()
        taken = time.monotonic() - start
