"""`backup`, `doctor` and `copy` only read their source."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from bot.cli import app
from storage import migrate
from storage.errors import Unavailable
from storage.opening import database_at
from tests.forked import forked_speaker
from tests.program import PROGRAM
from tests.storage.test_released import location  # noqa: F401

READERS = [["backup", "out.db"], ["copy", "out.db"], ["doctor"]]


def rankbot(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def query(place, text):
    async def rows():
        async with database_at(str(place), read_only=True) as database:
            return await database.rows(sa.text(text))

    return asyncio.run(rows())


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def source(tmp_path):
    """In a folder of its own, with a name that a URI has to escape."""
    (tmp_path / "source").mkdir()
    return tmp_path / "source" / "club #1 100%.db"


@pytest.fixture
def played(source, empty_database):
    shutil.copy(empty_database, source)
    assert rankbot("say", "--db", source, "/result Otters 4, Herons 2").exit_code == 0
    return source


@pytest.mark.parametrize("command", READERS)
def test_the_source_and_its_folder_stay_as_they_are(played, command):
    before = files(played.parent)
    done = rankbot(*command, "--db", played)
    assert done.exit_code == 0 or done.stdout.startswith(f"ok  Database {played}\n")
    assert files(played.parent) == before


@pytest.mark.parametrize("command", READERS)
def test_a_missing_source_is_not_created(source, command):
    done = rankbot(*command, "--db", source)
    assert ("first start will" if command == ["doctor"] else "there is no file") in done.output
    assert (files(source.parent), Path("out.db").exists()) == ({}, False)


@pytest.mark.parametrize("command", READERS)
def test_an_empty_file_is_an_error(source, command):
    source.touch()
    done = rankbot(*command, "--db", source)
    assert (done.exit_code, "is empty" in done.output) == (1, True)
    assert (files(source.parent), Path("out.db").exists()) == ({source.name: b""}, False)


@pytest.mark.parametrize("command", [*READERS, ["say", "/result Otters 4, Herons 2"], ["into"]])
@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name)",
        "CREATE TABLE leagues (name); CREATE TABLE alembic_version AS SELECT '0001' version_num",
    ],
)
def test_another_programs_database_is_left_alone(source, empty_database, script, command):
    with closing(sqlite3.connect(source)) as other:
        other.executescript(script)
    before = files(source.parent)
    if command == ["into"]:
        done = rankbot("copy", source, "--db", empty_database)
    else:
        done = rankbot(*command, "--db", source)
    assert (done.exit_code, "another program's" in done.output) == (1, True)
    assert (files(source.parent), Path("out.db").exists()) == (before, False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs setpriv")
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_read_only_folder_is_copied_with_the_results_still_in_its_log(source, is_killed):
    with forked_speaker("--db", source) as bot:
        bot.say("/result Otters 4, Herons 2")
        if is_killed:
            bot.process.kill()
    for path in [*source.parent.iterdir(), source.parent]:
        path.chmod(0o500)
    before = files(source.parent)
    bound_by_modes = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []

    def run(*command):
        line = [*bound_by_modes, *PROGRAM, *command, "--db", source]
        return subprocess.run(line, capture_output=True, text=True)

    assert run("copy", "out.db").stdout == "Copied leagues: 1, games: 1\n"
    assert "may not write to it" in run("doctor").stdout
    assert files(source.parent) == before


@pytest.mark.sqlite
async def test_a_file_read_without_locks_must_stay_still(config, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    async with database_at(config.database_url, read_only=True) as source:
        with pytest.raises(Unavailable, match="wrote to it meanwhile"), source.reading():
            os.utime(config.database_url, (0, 1))


def test_an_older_database_is_backed_up_as_it_is_and_upgraded_by_a_copy(location, empty_database):  # noqa: F811
    def contents(each):
        tables = ["alembic_version", "leagues", "teams", "games", "changes", "duties", "prompts"]
        old_columns = "league, number, first, winner, first_score, source_row, sets IS NULL"
        games = query(each, f"SELECT {old_columns} FROM games ORDER BY 1, 2")
        return games, [query(each, f"SELECT count(*) FROM {table}") for table in tables]

    def games(each):
        place = ["--workspace", "club", "--channel", "youth"]
        return json.loads(rankbot("say", "--json", "--db", each, *place, "/games").stdout)["data"]

    before = contents(location)
    assert "upgrade is pending" in rankbot("doctor", "--db", location).stdout
    assert rankbot("backup", "backup.db", "--db", location).exit_code == 0
    shutil.copy(empty_database, "started.db")
    for target in ("new.db", "started.db"):
        assert rankbot("copy", target, "--db", location).exit_code == 0
        assert query(target, "SELECT * FROM alembic_version") == [(migrate.HEAD,)]
    assert contents(location) == contents("backup.db") == before
    assert games("new.db") == games("started.db") == games("backup.db") == games(location)
    assert games(location)["games"]


@pytest.mark.logs_errors
@pytest.mark.parametrize("command", [*READERS, ["say", "/rankings"]])
def test_a_damaged_database_says_so_and_how_to_restore(played, command):
    ((page,),) = query(played, "SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    ((size,),) = query(played, "PRAGMA page_size")
    with played.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    done = rankbot(*command, "--db", played)
    assert done.exit_code == 1
    assert "is damaged" in done.output
    assert "rankbot copy --db BACKUP" in done.output
    assert command[0] != "backup" or not Path("out.db").exists()
