"""Long work gives way to queueing commands, but never for ever."""

import asyncio
import threading
import time
from contextlib import asynccontextmanager, closing

import pytest

from bot.leagues import long_work
from bot.leagues.long_work import LongWork, give_way


@pytest.fixture
def run():
    with closing(LongWork()) as run:
        yield run


@asynccontextmanager
async def crowd():
    """Commands that fill every round of the event loop."""

    async def commands():
        while True:
            time.sleep(3 * long_work.IDLE_ROUND_SECONDS)  # noqa: ASYNC251
            await asyncio.sleep(0)

    task = asyncio.create_task(commands())
    yield
    task.cancel()


async def test_a_step_starts_when_the_crowd_has_gone(run, monkeypatch):
    monkeypatch.setattr(long_work, "GIVING_WAY_SECONDS", 60)
    started = threading.Event()
    async with crowd():
        step = asyncio.ensure_future(run(started.set))
        await asyncio.sleep(0.05)
        assert not started.is_set()
    await step
    assert started.is_set()


async def test_a_step_under_way_pauses_between_its_passes(run, monkeypatch):
    monkeypatch.setattr(long_work, "GIVING_WAY_SECONDS", 60)
    monkeypatch.setattr(long_work, "STINT_SECONDS", 0)
    started, is_crowded, passes = threading.Event(), threading.Event(), []

    def work():
        started.set()
        is_crowded.wait(10)
        give_way()
        passes.append("second")

    step = asyncio.ensure_future(run(work))
    await asyncio.to_thread(started.wait, 10)
    async with crowd():
        await asyncio.sleep(0)
        is_crowded.set()
        await asyncio.sleep(0.05)
        assert passes == []
    await step
    assert passes == ["second"]


async def test_a_crowd_that_stays_does_not_starve_it(run, monkeypatch):
    monkeypatch.setattr(long_work, "GIVING_WAY_SECONDS", 0.02)
    monkeypatch.setattr(long_work, "STINT_SECONDS", 0)
    async with crowd():
        assert await asyncio.wait_for(run(lambda: give_way() or "done"), 10) == "done"
