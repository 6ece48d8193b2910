"""Where work runs: on the event loop, in a thread, or in steps that the caller hears of."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")

OnStep = Callable[[T], Awaitable[None]]


THREADS = 2
STINT_SECONDS = 0.1
GIVING_WAY_SECONDS = 2.0
"""At most, so that long work ends however busy the bot is."""
IDLE_ROUND_SECONDS = 0.001
"""A round of the event loop in which no command ran."""


class _Stint(NamedTuple):
    """Long work since it last gave way."""

    loop: asyncio.AbstractEventLoop
    start: float


_STINT: ContextVar[_Stint] = ContextVar("stint")


class Runner(Protocol):
    """Runs a function off the event loop, as `asyncio.to_thread` does."""

    async def __call__(self, work: Callable[[], T], /) -> T: ...


class LongWork:
    """A Runner with threads of its own, so that fits never queue behind it.

    A busy thread halves the event loop's speed, so it gives way while commands are queueing.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "long-work")

    async def __call__(self, work: Callable[[], T], /) -> T:
        loop, context = asyncio.get_running_loop(), copy_context()
        await _lull()
        context.run(_STINT.set, _Stint(loop, time.monotonic()))
        return await loop.run_in_executor(self._threads, context.run, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def give_way() -> None:
    """For long work that is one step, between its passes. Anywhere else it does nothing."""
    if (stint := _STINT.get(None)) and time.monotonic() > stint.start + STINT_SECONDS:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(_lull(), stint.loop).result(2 * GIVING_WAY_SECONDS)
        _STINT.set(stint._replace(start=time.monotonic()))


async def _lull() -> None:
    latest = time.monotonic() + GIVING_WAY_SECONDS
    while (start := time.monotonic()) < latest:
        await asyncio.sleep(0)
        if time.monotonic() - start < IDLE_ROUND_SECONDS:
            return


async def in_thread_unless(is_small: bool, work: Callable[..., T], *arguments: object) -> T:
    """A trip to a thread holds up the event loop for longer than small work does."""
    return work(*arguments) if is_small else await asyncio.to_thread(work, *arguments)


async def run_steps(
    steps: Iterator[T], run: Runner, on_step: OnStep[T] | None, most_seconds: float = float("inf")
) -> T | None:
    """The last step's value. It stops early once the steps themselves have taken too long."""

    def step() -> tuple[T | None, float]:
        start = time.monotonic()
        return next(steps, None), time.monotonic() - start

    latest, worked = None, 0.0
    while worked < most_seconds:
        value, seconds = await run(step)
        if value is None:
            break
        latest, worked = value, worked + seconds
        if on_step:
            await on_step(value)
    return latest
