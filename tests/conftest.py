import asyncio
import logging
import os
import shutil

import pytest
from hypothesis import settings

from bot.chat.dispatcher import Dispatcher
from bot.chat.services import open_services
from bot.commands import COMMANDS
from bot.config import Config
from storage.opening import open_database
from storage.schema import metadata
from tests.conversation import Chat, Clock

pytest_plugins = ["tests.overheads"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Dozens of tests start the program, and each would otherwise compile all of it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--browser-tests", action="store_true", help="run those, and no others")
    parser.addoption(
        "--postgres", metavar="URL", help="an empty database to use in place of SQLite"
    )


def pytest_collection_modifyitems(config, items):
    """With --postgres, only the tests that use the database run."""

    def is_wanted(item):
        if bool(item.get_closest_marker("browser")) != config.getoption("--browser-tests"):
            return False
        if config.getoption("--postgres"):
            return "config" in item.fixturenames and not item.get_closest_marker("sqlite")
        return not item.get_closest_marker("postgres")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def pytest_xdist_auto_num_workers(config):
    """Every core for the whole suite. Tests on PostgreSQL share one database, so they queue."""
    is_part = config.args_source is pytest.Config.ArgsSource.ARGS
    return 0 if is_part or config.getoption("--postgres") else None


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped") and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No token, proxy or .env file of the developer's may reach a test."""
    for name in list(os.environ):
        is_ours = name.startswith(("RANKBOT_", "DISCORD_", "SLACK_"))
        if is_ours or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The dispatcher turns a crash into a reply and a log entry, which must not pass unseen."""
    yield
    if not request.node.get_closest_marker("logs_errors"):
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors, [logging.Formatter().format(record) for record in errors]


def emptied(location):
    async def empty():
        database = await open_database(location)
        await database.execute(*(table.delete() for table in reversed(metadata.sorted_tables)))
        await database.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(empty())
    return location


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    return emptied(str(tmp_path_factory.mktemp("template") / "empty.db"))


@pytest.fixture
def config(pytestconfig, empty_database, tmp_path):
    postgres = pytestconfig.getoption("--postgres")
    location = emptied(postgres) if postgres else shutil.copy(empty_database, tmp_path / "test.db")
    return Config.model_construct(database_url=str(location), follow_hosts=())


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(config, clock):
    async with open_services(config, clock) as opened:
        yield opened


@pytest.fixture
def dispatcher(services):
    return Dispatcher(services, COMMANDS)


@pytest.fixture
def chat(dispatcher):
    return Chat(dispatcher)
