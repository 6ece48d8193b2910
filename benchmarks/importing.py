"""Times a whole /import, commit included, beside pandas.read_csv: python -m benchmarks.importing"""

import asyncio
import datetime as dt
import io
import tempfile
import uuid
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import pandas as pd

from benchmarks.reference import reference
from benchmarks.timing import seconds
from bot.commands import COMMANDS
from bot.config import Config
from bot.dispatch import Dispatcher
from bot.reply import Status
from bot.request import Call, Request, Sender, Upload
from bot.services import open_services

FILES = (
    "college-basketball/games_2025.csv",
    "polls/games_2019.csv",
    "layouts/two_rows_per_game.csv",
)
ROUNDS = 7
WAIT = "slowest /rankings meanwhile"


def tenfold(data: bytes) -> bytes:
    """The same season in each of ten years."""
    games = pd.read_csv(io.BytesIO(data), parse_dates=["date"])
    years = [games.assign(date=games["date"] - dt.timedelta(days=364 * back)) for back in range(10)]
    return pd.concat(years).to_csv(index=False).encode()


async def timed(dispatcher: Dispatcher, workspace: str, call: Call) -> float:
    request = Request(f"terminal:{workspace}", "general", Sender("a", "a", True), uuid.uuid4().hex)
    start = perf_counter()
    reply = await dispatcher.run(request, call)
    assert reply.status is Status.OK, reply.text()
    return perf_counter() - start


async def one_round(data: bytes) -> dict[str, float]:
    """Into an empty database, then the same file again, then beside another league's look-ups."""
    upload = Call("import", {"confirm": "yes"}, Upload("games.csv", data))
    with tempfile.TemporaryDirectory() as folder:
        async with open_services(Config(database_url=str(Path(folder) / "a.db"))) as services:
            run = partial(timed, Dispatcher(services, COMMANDS))
            await run("other", Call("result", {"text": "Otters 4, Herons 2"}))
            await run("first", Call("league new", {"name": "First"}))
            times = {
                "read_csv": min(seconds(lambda: pd.read_csv(io.BytesIO(data))) for _ in range(3)),
                "import": await run("first", upload),
                "again": await run("first", upload),
            }
            importing, waits = asyncio.create_task(run("second", upload)), []
            while not importing.done():
                waits.append(await run("other", Call("rankings")))
                await asyncio.sleep(0.01)
            await importing
            return times | {WAIT: max(waits)}


async def main() -> None:
    files = {name: reference(name).read_bytes() for name in FILES}
    files["the first, ten times over"] = tenfold(files[FILES[0]])
    rounds: dict[str, list[dict[str, float]]] = {name: [] for name in files}
    for _ in range(ROUNDS):
        for name, data in files.items():
            rounds[name].append(await one_round(data))
    first = min(times["import"] for times in rounds[FILES[0]])
    for name, taken in rounds.items():
        best = {key: min(times[key] for times in taken) for key in taken[0]}
        best[WAIT] = median(times[WAIT] for times in taken)
        print(name)
        print("  " + ", ".join(f"{key} {1000 * time:.1f} ms" for key, time in best.items()))
        ratio, growth = best["import"] / best["read_csv"], best["import"] / first
        print(f"  {ratio:.0f}x read_csv, {growth:.1f}x the first file")


if __name__ == "__main__":
    asyncio.run(main())
