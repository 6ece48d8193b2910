"""Runs the chat platforms for which there are tokens, in one process, until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from bot.asking import Refusal
from bot.commands import CHORES, COMMANDS
from bot.config import Config
from bot.dispatch import Dispatcher
from bot.process import sweep
from bot.scheduler import Scheduler
from bot.services import open_services
from bot.web import listening
from bot.words import listed

log = logging.getLogger(__name__)

FINISHING_SECONDS = 25
"""How long a stop waits for the commands under way."""
APOLOGY_SECONDS = 3
"""And then, for the senders of the unfinished ones to be told."""


class Finding(NamedTuple):
    """One line of `rankbot doctor`."""

    subject: str
    remedy: str | None = None
    """How to mend it. None if all is well."""


class FrontEnd(Protocol):
    async def serve(self, dispatcher: Dispatcher, stop: asyncio.Event) -> None:
        """Until `stop`, then finish the commands under way. A wrong token raises Refusal."""

    async def check(self, config: Config) -> list[Finding]: ...


def _is_slack_set_up(config: Config) -> bool:
    """Half a set-up is refused."""
    bot = {"SLACK_BOT_TOKEN": config.slack_bot_token}
    http = {"SLACK_SIGNING_SECRET": config.slack_signing_secret, "RANKBOT_PORT": config.port}
    oauth = {
        "SLACK_CLIENT_ID": config.slack_client_id,
        "SLACK_CLIENT_SECRET": config.slack_client_secret,
    }
    needed: Mapping[str, object]
    if config.slack_app_token or not config.slack_signing_secret:
        way, needed = "Slack", bot | {"SLACK_APP_TOKEN": config.slack_app_token}
        if not any(needed.values()):
            return False
    elif any(oauth.values()):
        way = "Slack for many workspaces"
        needed = {**http, **oauth, "RANKBOT_SLACK_PUBLIC_URL": config.slack_public_url}
    else:
        way, needed = "With no SLACK_APP_TOKEN, Slack goes over HTTP. That", {**bot, **http}
    if missing := [name for name, value in needed.items() if not value]:
        are = "is" if len(missing) == 1 else "are"
        raise Refusal(f"{way} needs {listed(needed)}, and {listed(missing)} {are} not set.")
    return True


def front_ends(config: Config) -> list[FrontEnd]:
    """Imported on demand: each client library takes longer to load than all the rest."""
    wanted = {"bot.discord_app": config.discord_token, "bot.slack_app": _is_slack_set_up(config)}
    if not any(wanted.values()):
        raise Refusal(
            "No token is set. Discord needs DISCORD_TOKEN; Slack needs SLACK_BOT_TOKEN and "
            "SLACK_APP_TOKEN. Put them in the environment or in a .env file. "
            "To try Rankbot with no token, run: rankbot demo"
        )
    return [cast(FrontEnd, import_module(module)) for module, token in wanted.items() if token]


async def serve(config: Config) -> None:
    platforms = front_ends(config)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with open_services(config) as services, listening(services):
        dispatcher = Dispatcher(services, COMMANDS)
        running = [asyncio.create_task(each.serve(dispatcher, stop)) for each in platforms]
        endless = list(map(asyncio.create_task, [Scheduler(services, CHORES).run(), sweep()]))
        await asyncio.wait([*running, *endless], return_when=asyncio.FIRST_COMPLETED)
        stop.set()
        for task in endless:
            task.cancel()
        outcomes = await asyncio.gather(*running, *endless, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
    log.info("Stopped")
