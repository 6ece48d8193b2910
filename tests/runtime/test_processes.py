"""Several processes on one database."""

import asyncio
import subprocess
import sys
from contextlib import ExitStack

import pytest
import sqlalchemy as sa

from bot.chat.services import open_services
from bot.runtime.scheduler import Scheduler
from storage import jobs, leagues
from storage.migrate import HEAD
from storage.opening import database_at
from storage.records import Job
from tests.forked import forked_speaker


def test_two_processes_share_one_record(config):
    database = ("--db", config.database_url)
    with (
        forked_speaker(*database, "--user", "ana") as one,
        forked_speaker(*database, "--user", "ben") as two,
    ):
        for wins, (writer, reader) in enumerate([(one, two), (two, one)] * 2, 1):
            assert writer.say(f"/result Otters {wins}, Herons 0")["status"] == "ok"
            assert reader.say("/rankings")["data"]["rows"][0]["wins"] == wins
        for goals in range(5, 25, 2):
            one.send(f"/result Otters {goals}, Herons 0")
            two.send(f"/result Otters {goals + 1}, Herons 0")
            assert [one.receive()["status"], two.receive()["status"]] == ["ok", "ok"]
        for process in (one, two):
            games = process.say("/games")["data"]["games"]
            assert sorted(game["first_score"] for game in games) == list(range(1, 25))


def test_three_processes_that_write_flat_out_all_succeed(config):
    with ExitStack() as stack:
        writers = [
            stack.enter_context(forked_speaker("--db", config.database_url)) for _ in range(3)
        ]
        for writer in writers:
            writer.say("/help")
        for goals in range(1, 91):
            writers[goals % 3].send(f"/result Otters {goals}, Herons 0")
        assert {writers[n % 3].receive()["status"] for n in range(90)} == {"ok"}
        games = writers[0].say("/games")["data"]["games"]
    assert sorted(game["first_score"] for game in games) == list(range(1, 91))


# Forked once all is imported, so that they really start at the same moment.
MANY_STARTS = """
import asyncio, multiprocessing, sys
import alembic.command, sqlalchemy.dialects.sqlite
import storage.database, storage.opening

# Far less than the first of them needs to make the tables.
storage.database.Database.WAIT_SECONDS = 0.01

async def start():
    await (await storage.opening.open_database(sys.argv[1])).close()

def run():
    together.wait()
    asyncio.run(start())

forking = multiprocessing.get_context("fork")
together = forking.Barrier(28)
starts = [forking.Process(target=run) for _ in range(28)]
for each in starts:
    each.start()
for each in starts:
    each.join()
sys.exit(any(each.exitcode for each in starts))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
async def test_28_processes_start_at_once_on_a_new_database(config):
    def drop_tables(connection):
        tables = sa.MetaData()
        tables.reflect(connection)
        tables.drop_all(connection)

    location = config.database_url if "://" in config.database_url else "new.db"
    async with database_at(config.database_url) as database:
        await database.write(drop_tables)
    command = [sys.executable, "-c", MANY_STARTS, location]
    await asyncio.to_thread(subprocess.run, command, check=True, timeout=120)
    async with database_at(location) as database:
        assert await database.revision() == HEAD


async def test_of_two_schedulers_one_runs_a_duty(chat, config, clock):
    await chat.ok("/result Otters 1, Herons 0")
    league = (await leagues.in_workspace(chat.services.database, chat.request.workspace))[0].id
    await jobs.assign(chat.services.database, Job(league, "count", "general", clock(), {}))
    runs = []

    async def count(context, job):
        runs.append(context.league.id)
        return job._replace(due=job.due + 60)

    async with open_services(config, clock) as second:
        for services in (chat.services, second):
            services.posters["terminal"] = None
        schedulers = [Scheduler(services, {"count": count}) for services in (chat.services, second)]
        for minute in range(1, 6):
            await asyncio.gather(*(scheduler.run_due() for scheduler in schedulers))
            assert runs == [league] * minute
            clock.advance(seconds=60)
