"""500 users in 100 leagues on both platforms at once: python -m benchmarks.load [DATABASE_URL]

A real `rankbot serve` talks to loopback fakes, which share the machine with it. Every fifth result
is delivered twice. In the second run, one more league imports, simulates and reports all it can.
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks.workload import open_bot, season_file, team_names
from storage import leagues
from tests.frontends.discord_app.payloads import id_of
from tests.frontends.slack_app.workspace import TEAM
from tests.serving import Server, served

LEAGUES_A_PLATFORM = 50
USERS_A_LEAGUE = 5
RESULTS_A_USER = 2
SPREAD_SECONDS = 10
"""Each user pauses for up to this long before a command, except the first: those come at once."""
PATIENCE_SECONDS = 120
BUSY_PATIENCE_SECONDS = 300
"""A dozen of its long commands share one thread."""

OPENING, LATER = "Replies to the opening burst", "Later replies"

Waits = dict[str, list[float]]
Send = Callable[[str, str, str, bool], Awaitable[None]]


def senders(server: Server) -> dict[str, Send]:
    """Each sends a line as a user in a league, perhaps twice, and waits for the reply's text."""
    discord, slack = server.discord, server.slack

    async def on_discord(line: str, user: str, league: str, twice: bool) -> None:
        interaction = discord.command(line, user=user, server=league)
        for _ in range(1 + twice):
            await discord.fake.deliver(interaction)
        await asyncio.wait_for(interaction.has_reply.wait(), PATIENCE_SECONDS)

    async def on_slack(line: str, user: str, league: str, twice: bool) -> None:
        payload = slack.typed(line, user=user, channel=league)
        for _ in range(1 + twice):
            await slack.fake.deliver(payload, PATIENCE_SECONDS)
        while not slack.fake.replies(payload):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    return {"discord": on_discord, "slack": on_slack}


async def one_user(send: Send, league: str, seat: int, waits: Waits) -> None:
    user, chance = f"{league}-{seat}", random.Random(f"{league}{seat}")
    scores = range(1 + seat * RESULTS_A_USER, 1 + (seat + 1) * RESULTS_A_USER)
    lines = [f"/result Otters {score}, Herons 0" for score in scores]
    for place, line in enumerate([lines[0], "/rankings", *lines[1:], "/matchup Otters @ Herons"]):
        await asyncio.sleep(chance.uniform(0, SPREAD_SECONDS) if place else 0)
        start = perf_counter()
        await send(line, user, league, line in lines and chance.random() < 0.2)
        waits[LATER if place else OPENING].append(perf_counter() - start)


async def busy_league(server: Server, done: asyncio.Event) -> int:
    discord, names, count = server.discord, team_names(365), 0

    async def say(line: str, **how: object) -> None:
        interaction = discord.command(line, server="busy", **how)
        await discord.fake.deliver(interaction)
        await asyncio.wait_for(interaction.has_reply.wait(), BUSY_PATIENCE_SECONDS)

    async def again_and_again(user: int) -> None:
        nonlocal count
        while not done.is_set():
            count += 1
            line = f"/result {names[user]} {count + 100}, {names[user + 50]} 60"
            line = {0: "/odds", 1: "/backtest", 2: f"/why {names[count % 365]}"}.get(user % 5, line)
            await say(line, user=f"busy{user}")
            await asyncio.sleep(0.5)

    importing = say("/import confirm:yes", file=("season.csv", season_file(365, 58_000)))
    await asyncio.gather(importing, *map(again_and_again, range(20)))
    return count


async def books(location: str, prefix: str) -> Counter[bool]:
    """For each league, whether it holds every result exactly once."""
    expected, balanced = list(range(1, USERS_A_LEAGUE * RESULTS_A_USER + 1)), Counter[bool]()
    workspaces = [f"discord:{id_of(f'{prefix}{n}')}" for n in range(LEAGUES_A_PLATFORM)]
    async with open_bot(location) as bot:
        for workspace in (*workspaces, f"slack:{TEAM}"):
            for league in await leagues.in_workspace(bot.services.database, workspace):
                if league.name.startswith(prefix):
                    games = (await bot.services.season_cache.season(league)).live_games()
                    balanced[sorted(game.first_score or 0 for game in games) == expected] += 1
    return balanced


async def run(location: str, prefix: str, *, with_busy_league: bool) -> bool:
    waits: Waits = {OPENING: [], LATER: []}
    async with served(location) as server:
        places = [
            (send, f"{prefix}{n}")
            for send in senders(server).values()
            for n in range(LEAGUES_A_PLATFORM)
        ]
        for send, league in places:
            await send(f"/league new {league}", f"{league}-0", league, False)
        done, busy = asyncio.Event(), None
        if with_busy_league:
            file = ("season.csv", season_file(365, 5_000, 800, seed=1))
            await server.discord.say("/import confirm:yes", file=file, server="busy")
            busy = asyncio.create_task(busy_league(server, done))
        seats = range(USERS_A_LEAGUE)
        await asyncio.gather(*(one_user(*place, seat, waits) for place in places for seat in seats))
        done.set()
        busy_commands = await busy if busy else 0
        interactions = server.discord.fake.interactions.values()
        acknowledgements = {
            "Acknowledged on Discord": [each.response_seconds or np.inf for each in interactions],
            "Acknowledged on Slack": server.slack.fake.delays,
        }
    balanced = await books(location, prefix)
    print(f"  {sum(map(len, waits.values())):,} commands, beside {busy_commands} of a busy league")
    for name, delays in (acknowledgements | waits).items():
        print(
            "    {:28} median {:.2f} s, 99% {:.2f} s, slowest {:.2f} s".format(
                name, *np.percentile(delays, [50, 99, 100])
            )
        )
    errors = server.output.count('"level": "ERROR"')
    print(
        f"    {balanced[True]} of {len(places)} leagues balance; {errors} errors logged", flush=True
    )
    in_time = all(max(delays) < 3 for delays in acknowledgements.values())
    return in_time and balanced[True] == len(places) and not errors


async def measure(location: str | None) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        location = location or str(Path(folder, "load.db"))
        quiet = await run(location, "quiet", with_busy_league=False)
        return await run(location, "beside", with_busy_league=True) and quiet


def main(location: str | None = None) -> None:
    if not asyncio.run(measure(location)):
        sys.exit("A command was acknowledged late or failed, or the books do not balance.")


if __name__ == "__main__":
    main(*sys.argv[1:])
