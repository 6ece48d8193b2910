"""Writes that share a commit still succeed and fail alone, and look-ups are never behind."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest
import sqlalchemy as sa

from storage.errors import Stale, Unavailable, Unconfirmed
from storage.opening import open_database

pytestmark = pytest.mark.sqlite

STORED = sa.text("SELECT number FROM numbers ORDER BY number")


@pytest.fixture
async def database(config):
    async with await open_database(config.database_url) as database:
        await database.execute(sa.text("CREATE TABLE numbers (number INTEGER PRIMARY KEY)"))
        yield database


def adding(number):
    return sa.text(f"INSERT INTO numbers VALUES ({number})")


async def stored(database):
    return [row.number for row in await database.rows(STORED)]


@asynccontextmanager
async def queued(database, *statements):
    """The writer is busy until the block ends, so these wait together."""
    started, release = threading.Event(), threading.Event()
    busy = asyncio.create_task(database.write(lambda _: (started.set(), release.wait(10))))
    await asyncio.to_thread(started.wait, 10)
    writes = [asyncio.create_task(database.execute(each)) for each in statements]
    await asyncio.sleep(0.01)
    yield writes
    release.set()
    await asyncio.wait([busy, *writes])


async def test_waiting_writes_share_one_commit(database, monkeypatch):
    commits, commit = [], sa.Connection.commit
    monkeypatch.setattr(sa.Connection, "commit", lambda each: commits.append(commit(each)))
    async with queued(database, *map(adding, range(20))) as writes:
        pass
    assert [write.result() for write in writes] == [1] * 20
    assert (len(commits), await stored(database)) == (2, list(range(20)))


async def test_a_write_that_fails_takes_no_other_with_it(database):
    nonsense = sa.text("INSERT INTO nowhere VALUES (1)")
    async with queued(database, adding(1), adding(1), nonsense, adding(2)) as writes:
        pass
    failures = [write.exception() and type(write.exception()) for write in writes]
    assert (failures, await stored(database)) == ([None, Stale, Unavailable, None], [1, 2])


async def test_a_refused_commit_leaves_no_transaction_open(database):
    late_check = "REFERENCES numbers DEFERRABLE INITIALLY DEFERRED"
    await database.execute(sa.text(f"CREATE TABLE uses (number INTEGER {late_check})"))
    orphan = sa.text("INSERT INTO uses VALUES (9)")
    async with queued(database, adding(1), orphan, adding(2)) as writes:
        pass
    failures = [write.exception() and type(write.exception()) for write in writes]
    assert (failures, await stored(database)) == ([None, Stale, None], [1, 2])


async def test_a_panic_in_one_write_leaves_no_sender_waiting(database):
    class Panic(BaseException):
        """As an extension written in Rust raises."""

    def panic(_):
        raise Panic

    writes = asyncio.gather(
        database.write(panic), database.execute(adding(1)), return_exceptions=True
    )
    failure, added = await asyncio.wait_for(writes, 10)
    assert (type(failure), added, await stored(database)) == (Panic, 1, [1])


async def test_a_write_that_has_queued_too_long_is_refused_alone(database, monkeypatch):
    async with queued(database) as writes:
        for number, seconds in ((1, -1), (2, 60)):
            monkeypatch.setattr("storage.database.QUEUEING_SECONDS", seconds)
            writes.append(asyncio.create_task(database.execute(adding(number))))
            await asyncio.sleep(0.01)
    assert "busy" in writes[0].exception().reason
    assert await stored(database) == [2]


async def test_a_write_that_is_given_up_before_its_turn_is_not_made(database):
    async with queued(database, adding(1), adding(2)) as writes:
        writes[0].cancel()
        await asyncio.wait(writes[:1])
    assert await stored(database) == [2]


async def test_a_commit_in_doubt_is_in_doubt_for_all_and_is_not_made_again(database, monkeypatch):
    commit = sa.Connection.commit

    def commit_then_cut(connection):
        commit(connection)
        if connection.scalar(STORED):
            raise ConnectionResetError

    monkeypatch.setattr(sa.Connection, "commit", commit_then_cut)
    async with queued(database, adding(1), adding(2)) as writes:
        pass
    assert [type(write.exception()) for write in writes] == [Unconfirmed, Unconfirmed]
    assert await stored(database) == [1, 2]


async def test_closing_ends_the_wait_of_a_write_that_has_not_begun(database):
    async with queued(database, adding(1)) as (write,):
        closing = asyncio.create_task(database.close())
        await asyncio.wait([write], timeout=10)
    await closing
    assert write.cancelled()


async def test_the_file_alone_holds_everything_though_it_was_asked_while_closing(database):
    async with queued(database, adding(1)) as writes:
        closing = asyncio.create_task(database.close())
        await asyncio.wait(writes, timeout=10)
        database.stamp()
    await closing
    assert [each.name for each in database.path.parent.glob("test.db*")] == ["test.db"]


async def test_a_look_up_sees_a_commit_at_once_and_nothing_before_it(database):
    assert await database.look_up(STORED) == []
    with database.writing() as connection:
        connection.execute(adding(1))
        assert await database.look_up(STORED) == []
    assert await database.look_up(STORED) == [(1,)]
    with pytest.raises(Unavailable, match="no such table"):
        await database.look_up(sa.text("SELECT * FROM nowhere"))
