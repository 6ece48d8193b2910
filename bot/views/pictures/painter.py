"""Draws pictures in a worker process, since drawing in a thread would stall the event loop."""

import asyncio
import hashlib
import logging
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot import limits
from bot.environment import worker_environment
from bot.views.view import File, Picture

if TYPE_CHECKING:
    from bot.views.cards import Card

log = logging.getLogger(__name__)

CACHE_BYTES = 24 * limits.MIB
DRAWING_SECONDS = 10.0
STARTING_SECONDS = 60.0
"""matplotlib's first run on a machine lists all of its fonts."""
WAITING_SECONDS = 15.0
MOST_WAITING = 256
MOST_WAITING_A_LEAGUE = 16


class NotDrawn(Exception):
    """The worker failed on this card, and is still sound."""


@dataclass
class PictureQueue:
    """A league's pictures queue for the worker one at a time, so leagues take turns."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0


class Painter:
    def __init__(self, cache_bytes: int = CACHE_BYTES, patience: float = DRAWING_SECONDS) -> None:
        self._drawn: LRUCache[bytes, bytes] = LRUCache(cache_bytes, getsizeof=len)
        self._running: dict[bytes, asyncio.Future[bytes | None]] = {}
        self._queues: WeakValueDictionary[int, PictureQueue] = WeakValueDictionary()
        self._patience = patience
        # The one thread that talks to the worker, which makes it the queue too.
        self._worker_thread = ThreadPoolExecutor(1, "painter")
        self._worker: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    async def draw(self, picture: Picture) -> File | None:
        """None if it could not be drawn, or not soon: the reply's text stands without it."""
        try:
            card = await picture.card()
        except Exception:
            log.exception("Could not work out %s", picture.name)
            return None
        key = hashlib.sha256(repr(card).encode()).digest()
        content = self._drawn.get(key)
        if content is None:
            if key not in self._running:
                queue = self._queues.setdefault(picture.league, PictureQueue())
                if queue.waiting >= MOST_WAITING_A_LEAGUE or len(self._running) >= MOST_WAITING:
                    return None
                queue.waiting += 1
                self._running[key] = asyncio.ensure_future(self._paint(key, card, queue))
            # One caller giving up must not cancel the work for the others.
            content = await asyncio.shield(self._running[key])
        return File(picture.name, content) if content else None

    async def close(self) -> None:
        self._is_closed = True
        if worker := self._worker:
            worker.kill()
        await asyncio.to_thread(self._worker_thread.shutdown)
        self._dismiss()

    async def _paint(self, key: bytes, card: "Card", queue: PictureQueue) -> bytes | None:
        loop, latest = asyncio.get_running_loop(), time.monotonic() + WAITING_SECONDS
        try:
            async with queue.turn:
                content = await loop.run_in_executor(
                    self._worker_thread, self._exchange, card, latest
                )
        except Exception:
            if not self._is_closed:
                log.exception("Could not draw a %s", type(card).__name__)
            return None
        finally:
            queue.waiting -= 1
            del self._running[key]
        if content and len(content) <= self._drawn.maxsize:
            self._drawn[key] = content
        return content

    def _exchange(self, card: "Card", latest: float) -> bytes | None:
        if self._is_closed or time.monotonic() > latest:
            return None
        if self._worker and self._worker.poll() is not None:
            self._dismiss()
        patience = self._patience if self._worker else STARTING_SECONDS
        worker = self._worker = self._worker or _start_worker()
        assert worker.stdin and worker.stdout
        watchdog = threading.Timer(patience, worker.kill)
        watchdog.start()
        try:
            pickle.dump(card, worker.stdin)
            worker.stdin.flush()
            answer: bytes | str | None = pickle.load(worker.stdout)
        except Exception:
            self._dismiss()
            raise
        finally:
            watchdog.cancel()
        if isinstance(answer, str):
            raise NotDrawn(answer)
        if answer is None:
            log.info("No font here can draw a name, so a reply has no picture. See rankbot doctor")
        return answer

    def _dismiss(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            # Leaving the block closes the pipes and reaps the process.
            with suppress(OSError), worker:
                worker.kill()


def _start_worker() -> subprocess.Popen[bytes]:
    """Not through multiprocessing, which would import the whole bot again in the child."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.views.pictures.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=worker_environment(),
        start_new_session=True,
    )
