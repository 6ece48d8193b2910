"""Where work runs: on the event loop, in a thread, or in steps that the caller hears of."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")

OnStep = Callable[[T], Awaitable[None]]


class Runner(Protocol):
    """Runs a function off the event loop, as `asyncio.to_thread` does."""

    async def __call__(self, work: Callable[[], T], /) -> T: ...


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
