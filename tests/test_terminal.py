"""The program itself, in a process of its own."""

import json
import sqlite3
import subprocess
from contextlib import closing

from tests.program import PROGRAM, speaker


def rankbot(*arguments, typed=""):
    return subprocess.run(
        [*PROGRAM, *arguments], input=typed, capture_output=True, encoding="utf-8", timeout=60
    )


def say(*arguments):
    done = rankbot("say", "--json", *arguments)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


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
    with speaker() as bot:
        assert bot.say("/result Otters 4, Herons 2")["status"] == "ok"
        assert "No such file" in bot.say("/import nothing.csv")["text"]
        assert rankbot("backup", "copy.db").returncode == 0
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT first_score FROM games").fetchall() == [(4,)]
    assert "overwrites nothing" in rankbot("backup", "copy.db").stderr


def test_the_demo_touches_no_real_data(tmp_path):
    done = rankbot("demo", typed="/result Otters 9, Herons 2\n")
    assert "Pond League" in done.stdout
    assert "Otters beat Herons 9-2" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_serve_and_doctor_name_the_missing_tokens(monkeypatch):
    done = rankbot("serve")
    assert done.returncode == 1
    assert all(
        name in done.stderr for name in ("DISCORD_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN")
    )
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-secret")
    done = rankbot("doctor")
    assert (done.returncode, done.stdout[:12]) == (1, "ok  Database")
    assert "SLACK_APP_TOKEN is not set" in done.stdout


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database " * 20)
    done = rankbot("say", "--db", "notes.txt", "/rankings")
    assert (done.returncode, "not a database" in done.stderr) == (1, True)
    assert (tmp_path / "notes.txt").read_text() == "not a database " * 20
