"""Draws pictures in a worker process, since in a thread matplotlib stalls the event loop."""

import asyncio
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from bot.reply import File, Picture

log = logging.getLogger(__name__)


class Painter:
    def __init__(self) -> None:
        self._worker: ProcessPoolExecutor | None = None

    async def draw(self, picture: Picture) -> File | None:
        """None if it could not be drawn: the reply's text stands without it."""
        self._worker = self._worker or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        try:
            content = await asyncio.get_running_loop().run_in_executor(self._worker, picture.draw)
        except Exception:
            log.exception("Could not draw %s", picture.name)
            await self.close()
            return None
        return File(picture.name, content)

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            await asyncio.to_thread(worker.shutdown, cancel_futures=True)
