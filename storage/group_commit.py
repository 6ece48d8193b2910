"""Lets writes that are waiting together share one commit, since the disk takes long over each."""

import asyncio
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from storage.database import Transaction, Work, with_deadline
from storage.errors import Locked, Unconfirmed

T = TypeVar("T")


class _Write(NamedTuple):
    begin: Transaction
    work: Work[Any]
    outcome: Future[Any]


class GroupCommit:
    def __init__(self, writer: ThreadPoolExecutor, transaction: Transaction) -> None:
        """`writer` has one thread."""
        self._writer = writer
        self._transaction = transaction
        self._waiting: deque[_Write] = deque()

    async def write(self, work: Work[T]) -> T:
        # Commands that are ready to run get as far as their own writes first.
        await asyncio.sleep(0)
        outcome: Future[T] = Future()
        self._waiting.append(_Write(with_deadline(self._transaction), work, outcome))
        turn = self._writer.submit(self._write_waiting)
        # Once a turn is over, only a closing database can have left this unwritten.
        turn.add_done_callback(lambda _: outcome.cancel())
        return await asyncio.wrap_future(outcome)

    def _write_waiting(self) -> None:
        taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if writes := [each for each in taken if each.outcome.set_running_or_notify_cancel()]:
            _commit(writes)


def _commit(writes: list[_Write]) -> None:
    """Every one of them gets its outcome. The first has waited longest."""
    try:
        with writes[0].begin() as connection:
            values = [each.work(connection) for each in writes]
    except BaseException as failure:  # As an executor does, or their senders would wait for ever.
        if len(writes) == 1 or isinstance(failure, Locked | Unconfirmed):
            for each in writes:
                each.outcome.set_exception(failure)
        else:  # The failure of one has rolled back all of them.
            for each in writes:
                _commit([each])
    else:
        for each, value in zip(writes, values, strict=True):
            each.outcome.set_result(value)
