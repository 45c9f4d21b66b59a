"""`shadowfate start` in a process of its own, on a network that loopback stands in for."""

import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

from tests.shadowfate_site.commands.running import COMMAND, environment

WIFI, VPN, PHONE = "127.0.0.2", "127.0.0.4", "127.0.0.3"

_NETWORK = """
import pathlib, shadowfate_site.lan
addresses = pathlib.Path(__file__).with_name("addresses")
shadowfate_site.lan.lan_addresses = lambda: addresses.read_text().split()
"""


def set_addresses(folder, *addresses):
    (folder / "addresses").write_text(" ".join(addresses))


def variables_for(folder):
    (folder / "sitecustomize.py").write_text(_NETWORK)
    if not (folder / "addresses").exists():
        set_addresses(folder, WIFI, VPN)
    return {"PYTHONPATH": str(folder), "BROWSER": "true"}


class Started:
    def __init__(self, process):
        self.process, self.printed = process, ""
        while "/host/open/" not in (line := process.stdout.readline()):
            assert line, self.printed
            self.printed += line
        self.link = line.split()[-1]
        self.site, self.port = self.link.partition("/host/")[0], urlsplit(self.link).port
        self.page = f"{self.site}/host/"

    def phone(self, address=WIFI):
        return HTTPConnection(address, self.port, timeout=30, source_address=(PHONE, 0))


@contextmanager
def started(folder, port=0, typed=""):
    with psutil.Popen(
        [*COMMAND, "start", "--port", str(port)],
        cwd=folder,
        env=environment(folder, **variables_for(folder)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        process.stdin.write(typed)
        process.stdin.close()
        try:
            yield Started(process)
        finally:
            with suppress(psutil.NoSuchProcess):
                everything = [process, *process.children(recursive=True)]
                process.terminate()
                try:
                    process.wait(30)
                except psutil.TimeoutExpired:
                    for each in everything:
                        each.kill()
                    raise
