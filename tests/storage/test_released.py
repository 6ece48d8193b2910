"""A database that commit 559c31f wrote opens whole.

released/0001.json holds what that commit answered on it: to look-ups, and to one /undo after
another. Its leagues have imports, corrections, a merge, a dispute, a bracket, a followed source,
two seasons and a result that waits for a scorer.
"""

import json
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.chat.dispatcher import Dispatcher
from bot.chat.reply import Status
from bot.chat.services import open_services
from bot.commands import COMMANDS
from bot.config import Config
from bot.imports.feeds.fetching import Fetched
from storage import migrate
from storage.opening import database_at, open_database
from tests.commands.files.sheets import counts
from tests.conversation import Chat, expect

FOLDER = Path(__file__).with_name("released")
RELEASED = json.loads((FOLDER / "0001.json").read_text())

KILLED_WHILE_MIGRATING = """
import asyncio, os, signal, sys
import storage.database, storage.opening

def upgrade_then_die(connection, upgrade=storage.database.upgrade):
    upgrade(connection)
    os.kill(os.getpid(), signal.SIGKILL)

storage.database.upgrade = upgrade_then_die
asyncio.run(storage.opening.open_database(sys.argv[1]))
"""


def reflected(connection):
    tables = sa.MetaData()
    tables.reflect(connection)
    return tables


def restore(connection):
    """The released tables in place of today's, on either engine."""
    reflected(connection).drop_all(connection)
    migrate.upgrade(connection, "0001")
    file = sa.create_engine(f"sqlite:///file:{FOLDER / '0001.sqlite'}?immutable=1&uri=true")
    with file.connect() as source:
        for table in reflected(source).sorted_tables:
            rows = source.execute(table.select()).mappings()
            for row in rows if table.name != "alembic_version" else ():
                connection.execute(table.insert(), {k: v for k, v in row.items() if v is not None})
    file.dispose()


@pytest.fixture
async def location(config, pytestconfig):
    if not pytestconfig.getoption("--postgres"):
        Path("released.db").write_bytes((FOLDER / "0001.sqlite").read_bytes())
        return "released.db"
    database = database_at(config.database_url)
    await database.write(restore)
    await database.close()
    return config.database_url


@pytest.fixture
async def youth(location, clock):
    config = Config(database_url=location, follow_hosts=("127.0.0.1",))
    async with open_services(config, clock) as services:
        yield Chat(Dispatcher(services, COMMANDS)).where(channel="youth")


def with_keys_of(old, new):
    """Today's data without the keys that have been added since."""
    if isinstance(old, dict):
        return {key: with_keys_of(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [with_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return pytest.approx(new) if isinstance(new, float) else new


async def test_it_has_the_same_games_tables_and_histories(youth):
    for said, old in RELEASED["shown"].items():
        channel, _, line = said.partition(" ")
        new = await youth.where(channel=channel).data(line)
        if line.startswith("/bracket"):  # Its chances are the forecast's, which may improve.
            old, new = ({row["team"]: row["seed"] for row in of["rows"]} for of in (old, new))
        assert old == with_keys_of(old, new), said


async def test_its_changes_can_be_undone(youth):
    fields = ("id", "date", "first", "first_score", "second", "second_score")
    fields += ("winner", "home", "ending")
    await youth.by("ben").ok("/undo")
    for title, games in RELEASED["undone"]:
        assert (await youth.ok("/undo")).title == title
        now = [*await youth.games(), *await youth.games("show:fixtures")]
        assert [" ".join(str(game[name]) for name in fields) for game in now] == games, title
    assert (await youth.data("/league follow"))["sources"] == []


async def test_importing_its_files_again_adds_nothing(youth):
    reply = await youth.ok("/import confirm:yes", file=RELEASED["files"]["youth"])
    assert counts(reply) == {"unchanged": 10, "conflicts": 3}
    ladder = youth.where(channel="ladder")
    await ladder.ok("/undo", "/undo")
    reply = await ladder.ok("/import confirm:yes", file=RELEASED["files"]["ladder"])
    assert counts(reply) == {"unchanged": 3}


async def test_its_waiting_result_can_be_approved(youth):
    reply = await youth.press(await youth.ok("/games show:pending"), "Approve 1")
    assert "Herons beat Otters 7-6" in expect(reply, Status.OK).title


async def test_its_waiting_result_has_a_full_term_from_the_upgrade(youth, clock):
    clock.now = time.time()
    clock.advance(days=59)
    await youth.run_jobs()
    assert "1 waiting request" in (await youth.asked("/undo by:ben")).text()
    clock.advance(days=2)
    assert "1 lapsed" in (await youth.ok("/games show:pending")).title


async def test_its_source_is_still_followed(youth, clock, monkeypatch):
    async def fetch(*_):
        return Fetched(f"{RELEASED['files']['followed']}2026-03-07,Owls,Hawks,5,0\n".encode(), {})

    monkeypatch.setattr("bot.imports.feeds.downloads.fetch", fetch)
    youth.services.posters["terminal"] = None  # A clean refresh posts nothing.
    clock.advance(hours=2)
    await youth.run_jobs()
    assert [game["first_score"] for game in await youth.games("division:14U")] == [3, 2, 0, 5]


async def test_a_kill_during_the_migration_leaves_it_as_it_was(location):
    def dump(connection):
        return {
            name: (table.columns.keys(), sorted(map(repr, connection.execute(table.select()))))
            for name, table in reflected(connection).tables.items()
        }

    async def contents():
        database = database_at(location)
        found = await database.read(dump)
        await database.close()
        return found

    before = await contents()
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, location])  # noqa: ASYNC221
    assert killed.returncode == -signal.SIGKILL
    assert await contents() == before
    await (await open_database(location)).close()
    assert await contents() != before


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("settings", "playoffs"),
    [
        ({"system": "krach", "sport": "hockey", "ot_win": 2 / 3, "shootout": "tie"}, "counted"),
        ({"system": "elo", "sport": "basketball", "ties": "refused"}, "counted"),
        ({"system": "krach", "sport": "hockey"}, "auto"),
    ],
)
async def test_its_settings_keep_their_meaning(location, clock, settings, playoffs):
    lines = {"Relegation bottom": 3, "Europe": 4}
    with closing(sqlite3.connect(location)) as file, file:
        file.execute("UPDATE leagues SET settings = ?", [json.dumps(settings | {"lines": lines})])
    async with open_services(Config(database_url=location), clock) as services:
        chat = Chat(Dispatcher(services, COMMANDS)).where(channel="youth")
        now = (await chat.data("/league show"))["settings"]
    assert (now["playoffs"], now["lines"]) == (playoffs, {"Europe": 4, "Relegation": -3})
