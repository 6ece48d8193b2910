"""Each fault gets an honest error, and the bot recovers without a restart."""

import sys
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.chat.dispatcher import Dispatcher
from bot.chat.services import open_services
from bot.commands import COMMANDS
from bot.runtime.backup import back_up
from storage.errors import Unavailable
from storage.opening import open_database
from tests.conversation import Chat
from tests.forked import forked_speaker

pytestmark = pytest.mark.logs_errors

CUT_OTHERS = sa.text(
    "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


@pytest.fixture
async def other(config):
    database = await open_database(config.database_url)
    yield database
    await database.close()


async def scores(chat):
    return [game["first_score"] for game in await chat.games()]


async def test_a_locked_database(config, other, monkeypatch):
    monkeypatch.setattr("storage.database.Database.WAIT_SECONDS", 0.2)
    async with open_services(config) as services:
        chat = Chat(Dispatcher(services, COMMANDS))
        await chat.ok("/result Otters 1, Herons 0")
        with other.writing() as holder:
            holder.execute(sa.text("UPDATE leagues SET name = name"))
            assert "locked. Nothing was saved" in await chat.refused("/result Otters 2, Herons 0")
            await chat.ok("/rankings")
        await chat.ok("/result Otters 3, Herons 0")
        assert await scores(chat) == [1, 3]


@pytest.mark.sqlite
async def test_a_lost_file(chat, config):
    await chat.ok("/result Otters 1, Herons 0")
    path = Path(config.database_url)
    away = path.rename(path.with_name("elsewhere"))
    assert "file is gone. Nothing was saved" in await chat.refused("/result Otters 2, Herons 0")
    assert not path.exists()
    away.rename(path)
    await chat.ok("/result Otters 3, Herons 0")
    assert await scores(chat) == [1, 3]


@pytest.mark.sqlite
async def test_a_backup_put_in_place_of_a_lost_file_is_taken_up(chat, config, tmp_path):
    await chat.ok("/result Otters 1, Herons 0")
    await back_up(config, tmp_path / "backup.db")
    await chat.ok("/result Otters 2, Herons 0")
    for path in tmp_path.glob("test.db*"):
        path.unlink()
    await chat.refused("/games")
    (tmp_path / "backup.db").rename(config.database_url)
    await chat.ok("/result Otters 3, Herons 0")
    assert await scores(chat) == [1, 3]


@pytest.mark.sqlite
@pytest.mark.parametrize("workspace", ["terminal:club", "terminal:another"])
async def test_nothing_cached_outlives_a_return_to_a_backup(chat, config, tmp_path, workspace):
    await back_up(config, tmp_path / "backup.db")
    await chat.ok("/result Otters 1, Herons 0", "/league season Next", "/result Otters 2, Herons 0")
    await chat.ok('/rankings season:"Season 1"')
    for path in tmp_path.glob("test.db*"):
        path.rename(path.with_name(f"old-{path.name}"))
    (tmp_path / "backup.db").rename(config.database_url)
    chat = chat.where(workspace=workspace)
    await chat.ok(*(f"/result Foxes {score}, Lynx 0" for score in (3, 4, 5)), "/league season Next")
    assert await scores(chat) == []


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_takes_no_more(config):
    import resource

    with forked_speaker("--db", config.database_url) as bot:
        assert bot.say("/result Otters 1, Herons 0")["status"] == "ok"
        usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        size = Path(f"{config.database_url}-wal").stat().st_size
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        refusal = bot.say("/result Otters 2, Herons 0")
        assert (refusal["status"], "Nothing was saved" in refusal["text"]) == ("error", True)
        assert bot.say("/rankings")["status"] == "ok"
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
        assert bot.say("/result Otters 3, Herons 0")["status"] == "ok"
        assert [game["first_score"] for game in bot.say("/games")["data"]["games"]] == [1, 3]


@pytest.mark.postgres
async def test_dropped_connections_go_unnoticed(chat, other):
    await chat.ok("/result Otters 1, Herons 0")
    assert await other.rows(CUT_OTHERS)
    await chat.ok("/result Otters 2, Herons 0")
    assert await scores(chat) == [1, 2]


@pytest.mark.postgres
async def test_a_connection_lost_while_saving_promises_nothing(chat, other, monkeypatch):
    await chat.ok("/result Otters 1, Herons 0")
    commit = sa.Connection.commit

    def cut_then_commit(connection):
        with other.connected() as cutter:
            cutter.execute(CUT_OTHERS)
        commit(connection)

    with monkeypatch.context() as patch:
        patch.setattr(sa.Connection, "commit", cut_then_commit)
        assert "cannot tell if that is saved" in await chat.refused("/result Otters 2, Herons 0")
    await chat.ok("/result Otters 3, Herons 0")
    assert await scores(chat) == [1, 3]


@pytest.mark.postgres
async def test_a_machine_that_dies_while_saving_does_not_lock_its_league(chat, config, monkeypatch):
    await chat.ok("/result Otters 1, Herons 0")
    monkeypatch.setattr("storage.postgres.PostgreSQL.SILENCE_SECONDS", 0.2)
    async with open_services(config) as dying:
        with pytest.raises(Unavailable), dying.database.writing() as holder:
            holder.execute(sa.text("UPDATE leagues SET name = name"))
            await chat.ok("/result Otters 2, Herons 0")
    assert await scores(chat) == [1, 2]


async def test_a_lost_answer_to_a_commit_is_not_called_unsaved(chat, monkeypatch):
    commit = sa.Connection.commit

    def commit_then_cut(connection):
        commit(connection)
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(sa.Connection, "commit", commit_then_cut)
        assert "cannot tell if that is saved" in await chat.refused("/result Otters 2, Herons 0")
    assert await scores(chat) == [2]


async def test_a_fit_that_crashes_after_the_commit_still_says_recorded(chat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.leagues.standings.rate", lambda *_: 1 / 0)
        assert "Recorded #1" in (await chat.ok("/result Otters 1, Herons 0")).text()
        assert "fault in Rankbot" in await chat.refused("/rankings")
    assert len(await chat.rows()) == 2


@pytest.mark.parametrize("character", ["\x00", "\udcff"])
async def test_text_that_no_database_can_hold_is_refused(chat, character):
    await chat.ok("/result Otters 1, Herons 0")
    assert "not text" in await chat.refused(f"/dispute 1 a{character}b")
