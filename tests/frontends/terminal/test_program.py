"""The program itself, in a process of its own."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot import __version__
from bot.cli import app
from tests.forked import forked_run, forked_speaker
from tests.program import PROGRAM


def rankbot(*arguments, typed=""):
    return subprocess.run(
        [*PROGRAM, *arguments], input=typed, capture_output=True, encoding="utf-8", timeout=60
    )


def say(*arguments):
    code, printed = forked_run("say", "--json", *arguments)
    return code, [json.loads(line) for line in printed.splitlines()]


def test_a_result_survives_a_restart_with_no_set_up():
    assert (
        "Recorded #1 Otters beat Herons 4-2" in rankbot(typed="/result Otters 4, Herons 2\n").stdout
    )
    code, (table, refusal, card) = say("/rankings", "/result gg", "/team Otters")
    assert code == 1
    assert list(table) == ["status", "text", "buttons", "files", "data"]
    assert [row["team"] for row in table["data"]["rows"]] == ["Otters", "Herons"]
    assert (table["status"], refusal["status"], card["files"]) == ("ok", "error", [])


def test_a_later_run_as_another_user_can_press_a_button(tmp_path):
    options = ["--db", f"sqlite:///{tmp_path}/my league.db", "--today", "2026-01-05"]
    say(*options, "/league new Youth preset:youth-hockey")
    code, (request, refusal) = say(*options, "--member", "/result A 4, B 2", "/press Approve")
    assert (code, request["status"], refusal["status"]) == (1, "ask", "error")
    code, (recorded, undone) = say(*options, "/press approve", "/press Undo")
    assert (code, recorded["data"]["games"][0]["date"]) == (0, "2026-01-05")
    assert undone["text"].startswith("Undone")


def test_each_line_is_answered_as_it_arrives_and_a_live_database_is_copied(tmp_path):
    with forked_speaker() as bot:
        assert bot.say("/result Otters 4, Herons 2")["status"] == "ok"
        assert "No such file" in bot.say("/import nothing.csv")["text"]
        assert forked_run("backup", "copy.db")[0] == 0
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT json_extract(sides, '$[0][2]') FROM games").fetchall() == [(4,)]
    assert "overwrites nothing" in CliRunner().invoke(app, ["backup", "copy.db"]).stderr


def test_the_version(tmp_path):
    done = CliRunner().invoke(app, ["--version"])
    assert (done.exit_code, done.stdout) == (0, f"rankbot {__version__}\n")
    assert list(tmp_path.iterdir()) == []


def test_the_demo_touches_no_real_data(tmp_path):
    done = rankbot("demo", typed="/result Otters 9, Herons 2\n")
    assert "Pond League" in done.stdout
    assert "On the web: http://127.0.0.1:" in done.stdout
    assert "Otters beat Herons 9-2" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_the_demo_can_be_a_doubles_ladder():
    _, printed = forked_run("demo", "--ladder", typed="/pair Ana, Ben, Cy, Dee\n/press Ana\n")
    assert "Office Ladder" in printed
    assert "Recorded #121 Ana & " in printed


def test_serve_and_doctor_name_the_missing_tokens(monkeypatch):
    done = rankbot("serve")
    assert done.returncode == 1
    assert all(
        name in done.stderr for name in ("DISCORD_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN")
    )
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-secret")
    done = CliRunner().invoke(app, ["doctor"])
    assert (done.exit_code, done.stdout[:12]) == (1, "ok  Database")
    assert "SLACK_APP_TOKEN is not set" in done.stdout


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database " * 20)
    done = CliRunner().invoke(app, ["say", "--db", "notes.txt", "/rankings"])
    assert (done.exit_code, "not a database" in done.stderr) == (1, True)
    assert (tmp_path / "notes.txt").read_text() == "not a database " * 20


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize(
    ("look_up", "error"),
    [
        ("getpass.getuser", KeyError("getpwuid(): uid not found: 1234")),
        ("getpass.getuser", OSError("No username set in the environment")),
        ("tzlocal.get_localzone_name", LookupError("Can not find Windows timezone configuration")),
    ],
)
def test_a_machine_with_no_login_name_or_time_zone(monkeypatch, config, look_up, error):
    monkeypatch.setattr(look_up, failing(error))
    done = CliRunner().invoke(app, ["say", "--db", config.database_url, "/result Otters 4, Lynx 2"])
    assert "Recorded #1" in done.stdout


def test_a_folder_that_takes_no_backup(monkeypatch, config):
    monkeypatch.setattr("tempfile.mkdtemp", failing(PermissionError(13, "Permission denied")))
    done = CliRunner().invoke(app, ["backup", "--db", config.database_url])
    assert "Permission denied" in done.stderr


def test_a_settings_file_as_windows_saves_it(tmp_path):
    (tmp_path / ".env").write_text("RANKBOT_SLACK_COMMAND=ladder\n", "utf-8-sig")
    assert '"/ladder"' in CliRunner().invoke(app, ["manifest"]).stdout
    (tmp_path / ".env").write_text("RANKBOT_SLACK_COMMAND=ladder\n", "utf-16")
    assert "as UTF-8" in CliRunner().invoke(app, ["manifest"]).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_only_its_owner_can_read_a_database_whichever_command_made_it(tmp_path):
    CliRunner().invoke(app, ["say", "/rankings"])
    CliRunner().invoke(app, ["backup", "copy.db"])
    assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("*.db")] == [0o600] * 2
