"""The `rankbot` program. Each command imports what it needs, so that all of them start quickly."""

import asyncio
import atexit
import datetime as dt
import gc
import getpass
import json
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeVar

import typer

from bot import __version__
from bot.chat.request import TERMINAL, Request, Sender
from bot.environment import trust_system_certificates
from bot.errors import Refusal
from bot.runtime import process
from storage.errors import HOW_TO_RESTORE, Damaged, Unavailable

if TYPE_CHECKING:
    from bot.config import Config

T = TypeVar("T")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Db = Annotated[
    str | None,
    typer.Option(metavar="PATH_OR_URL", help="In place of RANKBOT_DATABASE_URL or ./rankbot.db."),
]


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def _config(db: str | None) -> "Config":
    from pydantic import ValidationError

    from bot.config import Config

    try:
        config = Config(database_url=db) if db else Config()
    except ValidationError as error:
        _fail("\n".join(f"RANKBOT_{e['loc'][0]}".upper() + f": {e['msg']}" for e in error.errors()))
    except UnicodeError:
        _fail("The file .env cannot be read. Save it as UTF-8.")
    # The client libraries look for these in the environment alone, and not in .env.
    if config.https_proxy:
        os.environ["HTTPS_PROXY"] = config.https_proxy.get_secret_value()
        os.environ["NO_PROXY"] = config.no_proxy or ""
    return config


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # Which one depends on the system and on Python.
        return "admin"


def _local_zone() -> str | None:
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name()
    except LookupError:
        return None


def _run(work: Coroutine[Any, Any, T]) -> T:
    try:
        # Windows's usual loop cannot wait on PostgreSQL's sockets.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            return runner.run(work)
    except Refusal as refusal:
        _fail(str(refusal))
    except Damaged as cause:
        _fail(f"The database cannot be used: {cause}. {HOW_TO_RESTORE}")
    except Unavailable as cause:
        _fail(f"The database cannot be used: {cause}. Check --db or RANKBOT_DATABASE_URL.")


def _request(
    workspace: str = "local",
    channel: str = "general",
    user: str | None = None,
    member: bool = False,
    today: dt.date | None = None,
) -> Request:
    from bot.frontends.terminal.printing import show_progress

    name = (user or ("guest" if member else _login_name())).removeprefix("@")
    sender = Sender(name, name, is_admin=not member, timezone=_local_zone())
    return Request(
        f"{TERMINAL}:{workspace}", channel, sender, "", progress=show_progress, today=today
    )


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"rankbot {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def chat(
    context: typer.Context,
    db: Db = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Rankings from game results. With no command, chat in the terminal: no token is needed."""
    if context.invoked_subcommand is None:
        from bot.frontends.terminal import running

        config = _config(db)
        greeting = "What you record here is kept. Try: /result Otters 4, Herons 2"
        _run(running.chat(config, _request(), [], greeting))
    elif db:
        _fail(f"Put --db after the command: rankbot {context.invoked_subcommand} --db {db}")


@app.command()
def demo(
    ladder: Annotated[bool, typer.Option("--ladder", help="An office's doubles ladder.")] = False,
) -> None:
    """Chat about a generated league, touching no real data."""
    from bot.chat.dispatcher import Dispatcher
    from bot.chat.services import open_services
    from bot.commands import COMMANDS
    from bot.frontends.terminal import running
    from bot.frontends.terminal.demo import fill
    from bot.frontends.terminal.demo_ladder import fill_ladder
    from bot.frontends.web.running import on_a_free_port, serving_pages

    async def run(config: "Config") -> None:
        request = _request()
        async with open_services(config) as services:
            await (fill_ladder if ladder else fill)(services, request)
            await Dispatcher(services, COMMANDS).say(replace(request, event="web"), "/league web")
        greeting = "Try: /result Otters 4, Herons 2 · /team Otters · /matchup Foxes @ Lynx · /odds"
        if ladder:
            greeting = "Try: /pair Ana, Ben, Cy, Dee · /press Ana · /team Ana · /help"
        async with serving_pages(config):
            await running.chat(config, request, ["/rankings"], greeting)

    with tempfile.TemporaryDirectory(prefix="rankbot-") as folder:
        _run(run(on_a_free_port(_config(str(Path(folder, "demo.db"))))))


@app.command()
def say(
    commands: Annotated[list[str] | None, typer.Argument(metavar="[COMMAND]...")] = None,
    db: Db = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a command.")] = False,
    today: Annotated[dt.datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE")] = None,
    workspace: Annotated[str, typer.Option(metavar="NAME")] = "local",
    channel: Annotated[str, typer.Option(metavar="NAME")] = "general",
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Who is sending.")] = None,
    member: Annotated[bool, typer.Option("--member", help="The sender is no admin.")] = False,
    pictures: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw them here.")] = None,
) -> None:
    """Run each argument, or else each line of standard input, as a chat message."""
    from bot.frontends.terminal import running

    request = _request(workspace, channel, user, member, today.date() if today else None)
    if not _run(running.say(_config(db), request, commands or sys.stdin, as_json, pictures)):
        raise typer.Exit(1)


def _run_logged(config: "Config", server: Callable[[], Coroutine[Any, Any, None]]) -> None:
    from bot.runtime import logs

    logs.configure(config)
    try:
        _run(server())
    except Refusal as refusal:
        _fail(str(refusal))
    except typer.Exit:
        raise
    except Exception:
        # Through the log, which strikes out tokens, and not as Python would print it.
        logging.getLogger(__name__).exception("Stopped by a fault")
        raise typer.Exit(1) from None


@app.command()
def serve(db: Db = None) -> None:
    """Connect to Discord, Slack or both, by which tokens are set."""
    from bot.frontends.platforms import front_ends
    from bot.frontends.web.server import add_pages
    from bot.runtime.serve import serve

    config = _config(db)
    _run_logged(config, lambda: serve(config, front_ends(config), add_pages))


@app.command()
def web(
    db: Db = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="In place of RANKBOT_PORT or 8080.")
    ] = None,
) -> None:
    """Serve the pages that leagues have published with /league web. No token is needed."""
    from bot.config import USUAL_WEB_PORT
    from bot.frontends.web.running import serve_pages

    config = _config(db)
    config.port = port or config.port or USUAL_WEB_PORT
    _run_logged(config, lambda: serve_pages(config))


@app.command()
def manifest() -> None:
    """Print the Slack app manifest as JSON."""
    from bot.commands import COMMANDS
    from bot.frontends.slack_app.manifest import manifest

    print(json.dumps(manifest(COMMANDS, _config(None)), indent=2))


@app.command()
def doctor(db: Db = None) -> None:
    """Check the database, fonts, tokens and scopes, and say how to mend each."""
    from bot.frontends.platforms import front_ends
    from bot.runtime.doctor import examine

    findings = _run(examine(_config(db), front_ends))
    for subject, remedy in findings:
        print(f"FIX {subject}: {remedy}" if remedy else f"ok  {subject}")
    if any(finding.remedy for finding in findings):
        raise typer.Exit(1)


@app.command()
def backup(
    target: Annotated[Path | None, typer.Argument(help="A new file, or a folder.")] = None,
    db: Db = None,
) -> None:
    """Copy the database safely, even while the bot runs."""
    from bot.runtime.backup import back_up

    if target is None or target.is_dir():
        target = (target or Path()) / f"rankbot-{dt.datetime.now(dt.UTC):%Y%m%d-%H%M%S}.db"
    if target.exists():
        _fail(f"{target} exists already, and a backup overwrites nothing. Name a new file.")
    if not target.parent.is_dir():
        _fail(f"There is no folder {target.parent}. Create it first.")
    try:
        left_out = _run(back_up(_config(db), target))
    except OSError as cause:
        _fail(f"{target} cannot be written: {cause.strerror}. Name another folder.")
    if left_out:
        print(
            f"Slack tokens left out, as they are not yet encrypted: {left_out:,}. To keep them, "
            "set SLACK_CLIENT_SECRET and back up again.",
            file=sys.stderr,
        )
    print(target)


@app.command()
def copy(target: Annotated[str, typer.Argument(metavar="PATH_OR_URL")], db: Db = None) -> None:
    """Copy the database into an empty one, such as from SQLite to PostgreSQL."""
    from bot.runtime.backup import copy_across

    counts = _run(copy_across(_config(db), target))
    print("Copied", ", ".join(f"{table}: {counts[table]:,}" for table in ("leagues", "games")))


def main() -> None:
    process.tune()
    trust_system_certificates()
    for stream in (sys.stdin, sys.stdout):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="replace")
    # Python would otherwise spend a fifth of a short run on freeing modules as it exits.
    atexit.register(gc.freeze)
    app()
