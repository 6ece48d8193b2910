"""The program in a process that is forked from one which has done the imports already.

That takes a tenth of the time of a fresh interpreter, which `tests.program` starts.
"""

import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager

from tests.program import PROGRAM, Speaker

IMPORTED = [
    "alembic.command",
    "bot.cli",
    "bot.frontends.terminal.running",
    "sqlalchemy.dialects.sqlite",
    __name__,
]


def _file(pipe, mode):
    with pipe:
        return os.fdopen(os.dup(pipe.fileno()), mode, encoding="utf-8")


def _run(arguments, environment, stdin, stdout):
    from bot.cli import main

    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.stdin, sys.stdout = ["rankbot", *arguments], _file(stdin, "r"), _file(stdout, "w")
    main()


class ForkedProgram:
    """As much of a Popen as the tests use."""

    def __init__(self, arguments):
        forking = multiprocessing.get_context("forkserver")
        forking.set_forkserver_preload(IMPORTED)
        (its_input, typed), (printed, its_output) = forking.Pipe(False), forking.Pipe(False)
        with its_input, its_output:
            process = forking.Process(
                target=_run, args=(arguments, dict(os.environ), its_input, its_output)
            )
            process.start()
        self._process, self.pid, self.kill = process, process.pid, process.kill
        self.stdin, self.stdout = _file(typed, "w"), _file(printed, "r")

    @property
    def returncode(self):
        return self._process.exitcode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdin.close()
        self.stdout.close()
        self._process.join()


def _started(*arguments):
    words = list(map(str, arguments))
    if sys.platform != "win32":
        return ForkedProgram(words)
    pipe = subprocess.PIPE
    return subprocess.Popen([*PROGRAM, *words], stdin=pipe, stdout=pipe, encoding="utf-8")


def forked_run(*arguments, typed=""):
    """Its exit code and its standard output."""
    with _started(*arguments) as process:
        process.stdin.write(typed)
        process.stdin.close()
        printed = process.stdout.read()
    return process.returncode, printed


@contextmanager
def forked_speaker(*options):
    with _started("say", "--json", *options) as process:
        yield Speaker(process)
