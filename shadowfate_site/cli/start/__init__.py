"""Run the site at home, and open the host's page in the browser. The launchers run this."""

import argparse
import secrets
import socket
import webbrowser
from contextlib import suppress

from filelock import Timeout

from shadowfate_site.cli.site import fail, port_number
from shadowfate_site.cli.start.supervisor import keep_running
from shadowfate_site.data_folder import data_dir, lock, replacing
from shadowfate_site.host_errors import HostError, explaining_failures

THIS_COMPUTER = "127.0.0.1"
PORTS_TO_TRY = 50
_LINK_FILE = "host-link"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", default=8000, type=port_number, help="default: 8000, or the next that is free"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        with explaining_failures():
            folder = data_dir()
            running = lock(folder, "at-home")
            with lock(folder, _LINK_FILE):
                try:
                    running.acquire(timeout=0)
                except Timeout:
                    return _open_the_running_site((folder / _LINK_FILE).read_text("ascii"))
                listener, secret = listen_from(arguments.port), secrets.token_urlsafe(32)
                link = f"http://{THIS_COMPUTER}:{listener.getsockname()[1]}/host/open/{secret}/"
                with replacing(folder / _LINK_FILE) as draft:
                    draft.write_text(link, "ascii")
    except HostError as error:
        return fail(error)
    print("Starting ShadowFate…", flush=True)
    return keep_running(listener, secret, link)


def _open_the_running_site(link: str) -> int:
    print(f"ShadowFate is running already. The host's page is at {link}")
    print("To run another version, stop the site on that page, and start again.", flush=True)
    webbrowser.open(link)
    return 0


def listen_from(first: int) -> socket.socket:
    """Listen on the first port that is free."""
    last = min(first + PORTS_TO_TRY - 1, 65535)
    for port in range(first, last + 1):
        with suppress(OSError):
            if not _is_answered(port):
                return socket.create_server((THIS_COMPUTER, port))
    raise HostError(f"Every port from {first} to {last} is busy. Name another with --port.")


def _is_answered(port: int) -> bool:
    """Windows and macOS would let us take a port on which a program listens at every address."""
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return port != 0 and probe.connect_ex((THIS_COMPUTER, port)) == 0
