"""Kills the bot at random moments, and checks its books: python -m benchmarks.kills [KILLS]"""

import datetime as dt
import json
import random
import shutil
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import chdir, closing
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.timing import seconds
from benchmarks.workload import lineups_file, season_file, team_names
from tests.program import Speaker, speaker

KILLS = 200
TEAMS, GAMES = 365, 5_800
RESULTS_A_RUN = 60
RELEASED = Path(__file__).parents[1] / "tests/storage/released/0001.sqlite"
BOOKS = ("teams", "games", "changes", "picks")

Phase = Callable[[Path, int, random.Random], Counter[str]]


def query(database: Path, statement: str) -> list[Any]:
    with closing(sqlite3.connect(database)) as connection:
        if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise RuntimeError("the database is damaged")
        return connection.execute(statement).fetchall()


def killed_after(database: Path, lines: list[str], delay: float) -> list[dict[str, Any]]:
    """The replies that got out before a kill, timed from the reply to the first line."""
    with speaker("--db", str(database)) as bot:
        first = bot.say(lines[0])
        for line in lines[1:]:
            bot.send(line)
        time.sleep(delay)
        bot.process.kill()
        return [first, *(json.loads(line) for line in bot.process.stdout if line.endswith("\n"))]


def during_results(folder: Path, kills: int, chance: random.Random) -> Counter[str]:
    database, outcomes = folder / "results.db", Counter[str]()
    promised: set[int] = set()
    for run in range(kills):
        scores = range(1 + run * RESULTS_A_RUN, 1 + (run + 1) * RESULTS_A_RUN)
        lines = [f'/result "Otters" beat "Herons" {10_000 + score}-0' for score in scores]
        replies = killed_after(database, lines, chance.uniform(0, 0.15))
        promised |= {reply["data"]["games"][0]["first_score"] for reply in replies}
        stored = [
            score
            for (score,) in query(database, "SELECT json_extract(sides, '$[0][2]') FROM games")
        ]
        ((entries,),) = query(database, "SELECT count(*) FROM changes")
        outcomes["lost"] = len(promised - set(stored))
        outcomes["doubled"] = len(stored) - len(set(stored))
        outcomes["without an audit entry"] = len(stored) - entries
        outcomes["saved, but killed before the reply"] = len(set(stored) - promised)
    outcomes["acknowledged"] = len(promised)
    return outcomes


def books(database: Path) -> list[Any]:
    counts = [query(database, f"SELECT count(*) FROM {table}") for table in BOOKS]
    played = query(database, "SELECT sides FROM games ORDER BY number")
    return [counts, played, query(database, "SELECT version, competitions FROM leagues")]


def nearer_the_commit(delay: float, is_applied: bool, chance: random.Random) -> float:
    """Sooner after a kill that came too late, and later after one that came too soon."""
    return delay * chance.uniform(1, 1.25) ** (-1 if is_applied else 1)


def during_command(
    before: list[str], line: str, folder: Path, kills: int, chance: random.Random
) -> Counter[str]:
    """The books must be as they were before the line, or as they are when it is left to finish.

    The last of the lines before it only reads. Each run repeats that one, to load the season.
    """
    start, database = folder / "start.db", folder / "run.db"
    with speaker("--db", str(start)) as bot:
        for each in before:
            assert bot.say(each)["status"] == "ok", each

    def fresh() -> Path:
        for file in folder.glob("run.db*"):
            file.unlink()
        return Path(shutil.copy(start, database))

    with speaker("--db", str(fresh())) as bot:
        bot.say(before[-1])
        delay = seconds(lambda: bot.say(line))
    untouched, applied = books(start), books(database)
    assert applied != untouched, line
    outcomes = Counter({"half applied": 0, "lost": 0})
    for _ in range(kills):
        is_promised = len(killed_after(fresh(), [before[-1], line], delay)) > 1
        if (found := books(database)) == applied:
            outcomes["applied"] += 1
        elif found == untouched:
            outcomes["lost" if is_promised else "not applied"] += 1
        else:
            outcomes["half applied"] += 1
        delay = nearer_the_commit(delay, found == applied, chance)
    return outcomes


def commands(folder: Path) -> dict[str, Phase]:
    def importing(name: str, content: bytes) -> str:
        (folder / name).write_bytes(content)
        return f'/import "{folder / name}" confirm:yes'

    a, b, c, d = team_names(4)
    league = importing("league.csv", season_file(40, 200))
    knockout = f'/schedule knockout seeds:"{a}, {b}, {c}, {d}" third_place:yes confirm:yes'
    soon = dt.datetime.now(dt.UTC).date() + dt.timedelta(3)
    scripts = {
        "imports": (["/help"], importing("season.csv", season_file(TEAMS, GAMES))),
        "line-up imports": (["/help"], importing("doubles.csv", lineups_file(TEAMS, GAMES))),
        "round robins": ([league, "/rankings"], "/schedule round-robin meetings:4 confirm:yes"),
        "knockout results": (
            [league, knockout, f"/result {a} 71, {d} 70", "/rankings"],
            f"/result {b} 71, {c} 70",
        ),
        "picks": ([league, f"/fixture {a} @ {b} {soon}", "/picks week"], f"/press {a}"),
    }
    return {name: partial(during_command, *script) for name, script in scripts.items()}


def during_migrations(
    source: Path | None, folder: Path, kills: int, chance: random.Random
) -> Counter[str]:
    """Of a copy of the source, or else of a new database."""

    def fresh(name: str) -> Path:
        return Path(shutil.copy(source, folder / name)) if source else folder / name

    def opened(database: Path, bot: Speaker) -> float:
        while not Path(f"{database}-wal").exists():
            assert bot.process.poll() is None, "the bot did not start"
            time.sleep(0.001)
        return time.perf_counter()

    def contents(database: Path) -> list[Any]:
        tables = query(database, "SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        counts = (query(database, f"SELECT count(*) FROM {name}") for name, _ in tables)
        return sorted(zip(tables, counts, strict=True))

    untouched = contents(fresh("untouched.db"))
    with speaker("--db", str(database := fresh("whole.db"))) as bot:
        start = opened(database, bot)
        bot.say("/help")
        delay = time.perf_counter() - start
        bot.process.kill()  # On leaving, it would store the reply's buttons.
    applied, outcomes = contents(database), Counter({"half applied": 0, "unusable afterwards": 0})
    for run in range(kills):
        with speaker("--db", str(database := fresh(f"{run}.db"))) as bot:
            opened(database, bot)
            time.sleep(delay)
            bot.process.kill()
        if (found := contents(database)) == applied:
            outcomes["applied"] += 1
        else:
            outcomes["not applied" if found == untouched else "half applied"] += 1
        delay = nearer_the_commit(delay, found == applied, chance)
        with speaker("--db", str(database), "--channel", "new") as bot:
            outcomes["unusable afterwards"] += bot.say("/league new After")["status"] != "ok"
    return outcomes


def main(kills: int = KILLS) -> None:
    faults = ("lost", "doubled", "without an audit entry", "half applied", "unusable afterwards")
    with tempfile.TemporaryDirectory() as root, chdir(root):  # Where replies save their files.
        phases: dict[str, Phase] = {
            "results": during_results,
            **commands(Path(root)),
            "the first migration": partial(during_migrations, None),
            "the upgrade of a released database": partial(during_migrations, RELEASED),
        }
        count = kills // len(phases)
        for name, phase in phases.items():
            outcomes = phase(Path(tempfile.mkdtemp(dir=root)), count, random.Random(0))
            print(f"  {count} kills during {name}: {dict(outcomes)}", flush=True)
            if any(outcomes[fault] for fault in faults):
                sys.exit("The books do not balance.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
