"""Commands beside the same ones at an earlier commit: python -m benchmarks.release [COMMIT]

Both run as `rankbot say --json` on databases of their own and take turns. A command is timed from
its line to its reply, and each figure is a median. The burst is the last reply to 500 results that
arrive at once, from one run of each commit's own benchmarks/load.py.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.reference import reference
from benchmarks.seasons import load_season, read_rows

FIRST_RELEASE = "559c31f"
SEASON = "college-basketball/games_2025.csv"
ROUNDS = 11
RESULTS_A_ROUND = 5
ELSEWHERE = "elsewhere"
"""Marks a line for a second process, which leaves the timed one's cache as it is."""
PART_SEASONS = {
    "net": ("college-basketball", SEASON, "2025-02-01"),
    "npi": ("college-hockey", "college-hockey/games_2024-25.csv", "2025-01-20"),
}
"""For each system: a preset, a real season, and the day after which its games are fixtures."""
SLOW_ROUNDS = 3
BURST = """
import asyncio, time
from benchmarks.workload import open_bot, timed

async def main():
    async with open_bot() as bot:
        for league in range(100):
            await timed(bot, f"w{league}", f"/league new League{league}")
        results = [(f"w{n // 5}", f"/result Otters {n % 5 + 1}, Herons 0") for n in range(500)]
        start = time.perf_counter()
        await asyncio.gather(*(timed(bot, *result) for result in results))
        print(time.perf_counter() - start)

asyncio.run(main())
"""
PROJECT = Path(__file__).parents[1]


@dataclass
class Program:
    process: subprocess.Popen[str]

    def seconds(self, line: str) -> float:
        start = perf_counter()
        print(line, file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        taken = perf_counter() - start
        if json.loads(reply)["status"] != "ok":
            raise RuntimeError(f"{line}: {reply}")
        return taken


@contextmanager
def running(code: Path, database: Path) -> Iterator[Program]:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "bot", "say", "--json", "--db", str(database)],
        env=os.environ | {"PYTHONPATH": str(code)},
        cwd=database.parent,  # Where a reply's files are saved.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield Program(process)


def season_work() -> Iterator[tuple[str, str]]:
    """Each line, after the name under which it is timed, if it is."""
    _, names = load_season(reference(SEASON))
    upload = f'/import "{reference(SEASON)}" confirm:yes'
    for league in range(ROUNDS):
        yield "", f"/league new Hoops{league} preset:college-basketball"
        yield "import", upload
        yield "the same import again", upload
        for game in range(RESULTS_A_ROUND):
            first, second = names[league + game], names[-1 - league - game]
            yield "/result", f"/result {first} {71 + game}, {second} 70"
            yield "/matchup after a result", f"/matchup {first} @ {second}"
        yield "/why", f"/why {names[30 * league]}"
        yield "/why of two teams", f"/why {names[league]} vs {names[-1 - league]}"
        if league < 2 * SLOW_ROUNDS:
            yield "/backtest", "/backtest"


def write_as_of(season: Path, day: str, file: Path) -> None:
    """The regular season, with no result after that day."""
    rows = [row for row in read_rows(season) if row["stage"] == "regular"]
    known = ("date", "home", "away", "neutral", "stage")
    with file.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, rows[0])
        writer.writeheader()
        writer.writerows(r if r["date"] <= day else {key: r[key] for key in known} for r in rows)


def odds_work(folder: Path) -> Iterator[tuple[str, str]]:
    for system, (preset, season, day) in PART_SEASONS.items():
        write_as_of(reference(season), day, file := folder / f"{system}.csv")
        for league in range(SLOW_ROUNDS):
            yield "", f"/league new {system}{league} preset:{preset}"
            yield "", f"/league set system:{system}"
            yield "", f'/import "{file}" confirm:yes'
            yield f"/odds under {system}", "/odds"


def cold_work(command: str) -> Iterator[tuple[str, str]]:
    for league in range(ROUNDS):
        yield ELSEWHERE, f"/league use Hoops{league}"
        yield f"a cold {command}", command


def burst_seconds(code: Path) -> float:
    """Without the front ends, whose fakes would take much of the machine."""
    environment = os.environ | {"PYTHONPATH": str(code)}
    return float(subprocess.check_output([sys.executable, "-c", BURST], cwd=code, env=environment))


def report(label: str, then: float, now: float) -> None:
    figures = f"{1000 * then:8.1f} ms {1000 * now:8.1f} ms {then / now:5.2f}x"
    print(f"  {label:26} {figures}", flush=True)


def main(commit: str = FIRST_RELEASE) -> None:
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "-C", PROJECT, "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        versions = [(folder, folder / "then.db"), (PROJECT, folder / "now.db")]
        for work in (season_work(), odds_work(folder), cold_work("/rankings"), cold_work("/help")):
            with ExitStack() as stack:
                timed = [stack.enter_context(running(*version)) for version in versions]
                others: list[Program] = []
                for label, line in work:
                    if label == ELSEWHERE and not others:
                        others = [stack.enter_context(running(*version)) for version in versions]
                    programs = others if label == ELSEWHERE else timed
                    for taken, program in zip(times[label], programs, strict=True):
                        taken.append(program.seconds(line))
        del times[""], times[ELSEWHERE]
        print(f"  {'':26} {commit:>11} {'now':>11}  speed")
        for label, taken in times.items():
            report(label, *map(median, taken))
        report("a burst of 500 results", burst_seconds(folder), burst_seconds(PROJECT))


if __name__ == "__main__":
    main(*sys.argv[1:])
