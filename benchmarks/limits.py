"""Each limit at its real size, under a cap on memory and time: python -m benchmarks.limits

Every case runs in a `rankbot say` of its own. It needs Linux, for the cap. The rate limit applies
only in chat, and the tests try it at its real value.
"""

import io
import os
import resource
import ssl
import sys
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from time import perf_counter
from typing import NamedTuple
from unittest import mock

import trustme
import xlsxwriter

from bot import limits
from tests.program import speaker

MEMORY_BYTES = 1024 * limits.MIB
SECONDS = 30
HEADER = "home,away,home_score,away_score\n"


class Case(NamedTuple):
    name: str
    line: str
    cause: str | None = None
    """What the refusal must say. None if the line is within the limits."""
    before: str = "/help"


def season(games: int, teams: int) -> bytes:
    rows = (f"T{n % teams},T{(n + 1 + n // teams) % teams},{n % 7},{n % 5}\n" for n in range(games))
    return (HEADER + "".join(rows)).encode()


def workbook(*, padding: int = 0, corner: tuple[int, int] = (1, 0)) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER.strip().split(","))
        sheet.write(*corner, "A")
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/worksheets/sheet2.xml", b" " * padding)
    return content.getvalue()


def cases(folder: Path, site: str) -> Iterator[Case]:
    def importing(name: str, content: bytes) -> str:
        (folder / name).write_bytes(content)
        return f'/import "{folder / name}" confirm:yes'

    games, teams = limits.GAMES_A_SEASON, limits.TEAMS_A_DIVISION
    full = importing("full.csv", season(games, teams))
    message = "/result " + "; ".join(f"Otters {n}, Herons 0" for n in range(1, 300))
    yield Case("A message of 4,000 characters", message[:4_000].rpartition(";")[0])
    yield Case("A message of 4,001", message[:4_001], "4,000")
    yield Case("A name of 80 characters", f"/teams add {'a' * 80}")
    yield Case("A name of 81", f"/teams add {'a' * 81}", "80")
    yield Case("250,000 games of 5,000 teams", full)
    yield Case("Their table", "/rankings", before=full)
    yield Case("One game more", "/result T1 99, T2 0", "250,000", before=full)
    yield Case("A file of 250,001 games", importing("more.csv", season(games + 1, 600)), "250,000")
    yield Case("5,001 teams", importing("teams.csv", season(teams + 1, teams + 1)), "5,000")
    oversized = importing("large.csv", b"," * (limits.UPLOAD_BYTES + 1))
    yield Case("An upload past 10 MiB", oversized, "10 MiB")
    yield Case("10 MiB of commas", importing("commas.csv", b"," * limits.UPLOAD_BYTES), "")
    packed = importing("packed.xlsx", workbook(padding=limits.UNPACKED_WORKBOOK_BYTES))
    yield Case("A workbook past 200 MiB unpacked", packed, "200 MiB")
    yield Case(
        "A cell in the far corner", importing("far.xlsx", workbook(corner=(90_000, 999))), "limit"
    )
    yield Case("A broken workbook", importing("cut.xlsx", workbook()[:900]), "damaged")
    yield Case(
        "A picture named .csv",
        importing("picture.csv", b"\x89PNG\r\n\x1a\n" + bytes(999)),
        "picture",
    )
    (folder / "followed.csv").write_bytes(b"," * (limits.FOLLOWED_FILE_BYTES + 1))
    yield Case("A followed file past 50 MiB", f"/league follow {site}/followed.csv", "50 MiB")


@contextmanager
def loopback_site(folder: Path) -> Iterator[str]:
    class Quiet(SimpleHTTPRequestHandler):
        def handle(self) -> None:
            with suppress(OSError):  # The bot hangs up on a file that is too large.
                super().handle()

        def log_message(self, *_: object) -> None:
            pass

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(str(folder / "ca.pem"))
    settings = {"SSL_CERT_FILE": str(folder / "ca.pem"), "RANKBOT_FOLLOW_HOSTS": "127.0.0.1"}
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
    server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, mock.patch.dict(os.environ, settings):
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def holds(case: Case, database: Path) -> bool:
    with speaker("--db", str(database)) as bot:
        resource.prlimit(bot.process.pid, resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        watchdog = threading.Timer(SECONDS, bot.process.kill)
        watchdog.start()
        bot.say(case.before)
        before, start = bot.say("/league show"), perf_counter()
        reply = bot.say(case.line)
        taken = perf_counter() - start
        is_unchanged = bot.say("/league show") == before
        watchdog.cancel()
        status = Path(f"/proc/{bot.process.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    print(f"  {case.name:34} {reply['status']:5} {taken:6.2f} s {peak:5.0f} MiB", flush=True)
    if case.cause is None:
        return bool(reply["status"] == "ok")
    is_explained = case.cause in reply["text"] and "fault in Rankbot" not in reply["text"]
    return reply["status"] == "error" and is_explained and is_unchanged


def main() -> None:
    with tempfile.TemporaryDirectory() as name, loopback_site(folder := Path(name)) as site:
        tried = list(enumerate(cases(folder, site)))
        failed = [case.name for number, case in tried if not holds(case, folder / f"{number}.db")]
    if failed:
        sys.exit(f"Not as it should be: {failed}")


if __name__ == "__main__":
    main()
