"""Ten times the games, and 1,000 leagues: python -m benchmarks.growth [leagues | KIND ...]"""

import asyncio
import gc
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import NamedTuple

import psutil
from threadpoolctl import threadpool_limits

from benchmarks.workload import (
    import_of,
    lineups_file,
    open_bot,
    orders_file,
    season_file,
    team_names,
    timed,
)
from bot.chat.request import Request, Sender
from bot.leagues.season_cache import SeasonCache
from bot.limits import MIB
from tests.frontends.discord_app.payloads import id_of
from tests.serving import served

ROUNDS = 3
GROWTH = {
    "365 teams": (365, 5_800),
    "3,600 teams": (3_600, 58_000),
    "365 teams, 10x": (365, 58_000),
}
LEAGUES = {(12, 200): 700, (64, 1_100): 270, (365, 5_800): 30}
"""From teams and games to the number of such leagues."""
AT_ONCE = 8


class Kind(NamedTuple):
    preset: str
    file: Callable[[int, int], bytes]
    """From the numbers of teams and games."""
    result: str
    look_ups: tuple[str, ...]


KINDS = {
    "basketball": Kind("college-basketball", season_file, "{a} 121, {b} 70", ("/today yesterday",)),
    "points": Kind("soccer", season_file, "{a} 3, {b} 1", ("/standings", "/why {a}")),
    "doubles": Kind(
        "ladder", lineups_file, "{a} & {b} beat {c} & {d}", ("/pair {a}, {b}, {c}, {d}",)
    ),
    "orders": Kind("ladder", orders_file, "1. {a} 2. {b} 3. {c} 4. {d}", ("/why {a}",)),
}
EVERY_KIND = ("/team {a}", "/matchup {a} @ {b}", "/games", "/export")


async def costs(kind: Kind, teams: int, content: bytes) -> dict[str, float]:
    """Seconds of CPU time or, while memory is traced, the peak of bytes newly allocated."""
    found, names = {}, dict(zip("abcd", team_names(teams), strict=False))
    lines = ("/import", "/rankings", f"/result {kind.result}", *EVERY_KIND, *kind.look_ups)
    async with open_bot() as bot:
        await timed(bot, "a", f"/league new League {kind.preset}")
        for line in lines:
            name = line.split()[0]
            if name == "/rankings":
                name += ", loading the season"
                bot.services.season_cache = SeasonCache(bot.services.database)
            gc.collect()  # Or freeing an earlier command's garbage would hide this one's memory.
            tracemalloc.reset_peak()
            before, start = tracemalloc.get_traced_memory()[0], process_time()
            await timed(bot, "a", import_of(content) if name == "/import" else line.format(**names))
            peak = tracemalloc.get_traced_memory()[1] - before
            found[name] = peak if tracemalloc.is_tracing() else process_time() - start
    return found


async def games(label: str) -> None:
    kind = KINDS[label]
    files = [(kind, teams, kind.file(teams, count)) for teams, count in GROWTH.values()]
    rounds = [[await costs(*file) for file in files] for _ in range(ROUNDS)]
    tracemalloc.start()
    peaks = [await costs(*file) for file in files]
    tracemalloc.stop()
    print(f"  {label:30}", *(f"{name:>22}" for name in GROWTH))
    for name in peaks[0]:
        usual, *larger = (min(each[size][name] for each in rounds) for size in range(len(files)))
        memory, *more = (peak[name] for peak in peaks)
        ratios = (
            f"{t / usual:8.1f}x, {m / memory:9.1f}x " for t, m in zip(larger, more, strict=True)
        )
        print(f"  {name:30} {1000 * usual:8.1f} ms, {memory / MIB:5.1f} MiB", *ratios, flush=True)


async def leagues() -> None:
    """A real server, with both platforms connected, answers in every league and draws its cards."""
    sizes = [size for size, count in LEAGUES.items() for _ in range(count)]
    files = {size: import_of(season_file(*size)) for size in LEAGUES}
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "bot.db")
        async with open_bot(str(database)) as bot:
            for number, size in enumerate(sizes):
                place = f"discord:{id_of(f'server{number}')}", id_of("general")
                await bot.run(Request(*place, Sender("a", "a", True), "first"), files[size])
        async with served(str(database)) as server:
            process, peak = psutil.Process(server.process.pid), [0]
            (a, b), waiting = team_names(2), list(range(len(sizes)))

            async def visit() -> None:
                nonlocal peak
                while waiting:
                    number = waiting.pop(len(waiting) * 5 // 8)
                    lines = {f"/result {a} 121, {b} 70": "Recorded", f"/matchup {a} @ {b}": "%"}
                    for line, sign in (lines | {"/rankings": "W-L"}).items():
                        seen = await server.discord.say(line, server=f"server{number}")
                        assert sign in seen.text, seen.text
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, [each.memory_info().rss for each in family], key=sum)

            await asyncio.gather(*(visit() for _ in range(AT_ONCE)))
            cpu = sum(process.cpu_times()[:2])
        total, disk = sum(count for _, count in sizes), await asyncio.to_thread(database.stat)
    print(f"  {len(sizes):,} leagues with {total:,} games: {disk.st_size / 1e6:.0f} MB on disk")
    print(f"  At most {sum(peak) / 1e6:.0f} MB resident, {peak[0] / 1e6:.0f} in the server")
    print(f"  {1000 * cpu / (3 * len(sizes)):.0f} ms of the server's CPU a command")


def main(*parts: str) -> None:
    with threadpool_limits(1):
        for part in parts or (*KINDS, "leagues"):
            asyncio.run(leagues() if part == "leagues" else games(part))


if __name__ == "__main__":
    main(*sys.argv[1:])
