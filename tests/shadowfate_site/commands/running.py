"""The `shadowfate` command in a process of its own, as a user runs it."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

from tests.support import ROOT

MAIN = "import sys; from shadowfate_site.cli import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", MAIN]
MANAGE = [sys.executable, str(ROOT / "manage.py")]

# WeasyPrint loads Pango through cffi, so refusing there is what a machine without it does.
_REFUSE_LIBRARIES = """
import cffi
def refuse(*arguments): raise OSError("cannot load library")
cffi.FFI.dlopen = refuse
"""
WITHOUT_PANGO = [sys.executable, "-c", _REFUSE_LIBRARIES + MAIN]


def environment(folder, **extra):
    """Without the test run's settings, or the developer's, which might lead to a real site."""
    own = ("DJANGO_", "DATABASE_URL", "SHADOWFATE_")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(own)}
    return inherited | {"SHADOWFATE_DATA_DIR": str(folder / "data"), "PYTHONUTF8": "1"} | extra


def run(folder, *arguments, command=COMMAND, **variables):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=folder,
        env=environment(folder, **variables),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def load_database(folder, sql_file):
    """Give a new site the database that a file of SQL describes."""
    (folder / "data").mkdir(parents=True)
    with closing(sqlite3.connect(folder / "data" / "shadowfate.sqlite3")) as database:
        database.executescript(sql_file.read_text(encoding="utf-8"))


@contextmanager
def launched(folder, command=COMMAND, arguments=(), **variables):
    """Yield a server's process, which may not be ready yet."""
    with subprocess.Popen(
        [*command, "serve", "--port", "0", *arguments],
        cwd=folder,
        env=environment(folder, **variables),
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            yield server
        finally:
            server.kill()


def address_of(server):
    return re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline()).group()


@contextmanager
def serving(folder, command=COMMAND, arguments=(), **variables):
    """Yield the address that the server prints."""
    with launched(folder, command, arguments, **variables) as server:
        yield address_of(server)
