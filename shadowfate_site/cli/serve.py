"""Prepare the database and serve the site."""

import argparse
import os
import socket

from shadowfate_site import lan
from shadowfate_site.cli.site import (
    fail,
    load_application,
    load_site,
    port_number,
    prepare_printing,
)
from shadowfate_site.data_folder import data_dir
from shadowfate_site.host_errors import HostError

EVERY_INTERFACE = ("0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="default: 127.0.0.1, or every interface with --lan")
    parser.add_argument(
        "--port", default=8000, type=port_number, help="default: 8000; 0 picks a free one"
    )
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let phones on this network join; name this computer's address if the guess is wrong",
    )


def run(arguments: argparse.Namespace) -> int:
    host = arguments.host or ("127.0.0.1" if arguments.lan is None else "0.0.0.0")
    in_url = f"[{host}]" if ":" in host else host
    try:
        on_lan = _lan_names(arguments.lan)
        listener = _listen(host, arguments.port)
        port = listener.getsockname()[1]
        if on_lan:
            os.environ["SHADOWFATE_PUBLIC_URL"] = f"http://{on_lan[0]}:{port}"
        any_name = "" if os.environ.get("SHADOWFATE_PUBLIC_URL") else "*"
        names = " ".join(on_lan) or (any_name if host in EVERY_INTERFACE else in_url)
        os.environ.setdefault("SHADOWFATE_ALLOWED_HOSTS", names)
        load_site()
        application = load_application()
    except HostError as error:
        return fail(error)

    shown = "127.0.0.1" if host in EVERY_INTERFACE else in_url
    print(f"ShadowFate is running at http://{shown}:{port}/")
    if on_lan:
        print(f"Phones on this network reach it at http://{on_lan[0]}:{port}/")
    if len(on_lan) > 1:
        print(f"If they cannot, try --lan {' or --lan '.join(on_lan[1:])}.")
    print(f"Its data is in {data_dir()}. Press Ctrl+C to stop.", flush=True)
    prepare_printing()

    from shadowfate_site.server import SiteServer

    SiteServer(application, listener).run()
    return 0


def _lan_names(chosen: str | None) -> list[str]:
    if chosen is None:
        return []
    if names := [chosen] if chosen else lan.lan_addresses():
        return names
    raise HostError("This computer seems to be on no network. Connect it, or use --lan ADDRESS.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise HostError(
            f"Cannot listen on {host}:{port}: {error}. Choose another with --host or --port."
        ) from error
