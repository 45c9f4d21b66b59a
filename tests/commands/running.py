"""The `shadowfate` command in a process of its own, as a user runs it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

MAIN = "import sys; from shadowfate_site.cli import main; sys.exit(main())"
COMMAND = [sys.executable, "-c", MAIN]

# WeasyPrint loads Pango through cffi, so refusing there is what a machine without it does.
_REFUSE_LIBRARIES = """
import cffi
def refuse(*arguments): raise OSError("cannot load library")
cffi.FFI.dlopen = refuse
"""
WITHOUT_PANGO = [sys.executable, "-c", _REFUSE_LIBRARIES + MAIN]


def environment(folder, **extra):
    inherited = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"SHADOWFATE_DATA_DIR": str(folder / "data"), "PYTHONUTF8": "1"} | extra


def run(folder, *arguments, command=COMMAND):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=folder,
        env=environment(folder),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@contextmanager
def serving(folder, command=COMMAND, arguments=(), **variables):
    """Yield the address that the server prints."""
    with subprocess.Popen(
        [*command, "serve", "--port", "0", *arguments],
        cwd=folder,
        env=environment(folder, **variables),
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline()).group()
        finally:
            server.kill()


class Visitor:
    def __init__(self):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, url):
        with self.opener.open(url, timeout=60) as response:
            return response.read()

    def start_a_runner(self, site):
        """Return the path of the new character's sheet."""
        token = re.search(rb'csrfmiddlewaretoken" value="(\w+)', self.get(site)).group(1)
        form = urlencode({"csrfmiddlewaretoken": token}).encode()
        with self.opener.open(f"{site}/characters/new/shadowfate/", form, timeout=60) as response:
            return response.url.removeprefix(site).split("build/")[0]
