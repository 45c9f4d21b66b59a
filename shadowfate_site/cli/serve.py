"""Prepare the database and serve the site."""

import argparse
import os
import sys

from shadowfate_site.data_folder import data_dir

EVERY_INTERFACE = ("0.0.0.0", "::")
FAILED = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument(
        "--port", default=8000, type=_port, help="default: 8000; 0 picks a free one"
    )


def run(arguments: argparse.Namespace) -> int:
    host: str = arguments.host
    in_url = f"[{host}]" if ":" in host else host
    os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.settings"
    os.environ["SHADOWFATE_DEBUG"] = "0"
    os.environ.setdefault("SHADOWFATE_ALLOWED_HOSTS", "*" if host in EVERY_INTERFACE else in_url)

    # Imported here so that `check` starts without Django.
    from django.conf import settings
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application
    from django.db import DatabaseError
    from waitress.server import create_server

    try:
        folder = data_dir()
        application = get_wsgi_application()
        call_command("migrate", interactive=False, verbosity=0)
    except (OSError, DatabaseError) as error:
        print(f"The data folder cannot be used: {error}.", file=sys.stderr)
        print("Set SHADOWFATE_DATA_DIR to a folder that you can write to.", file=sys.stderr)
        return FAILED

    try:
        server = create_server(
            application,
            host=host,
            port=arguments.port,
            threads=8,
            # The default of 100 stalls behind a few browsers' idle connections. Windows cannot
            # wait on more than 512 sockets.
            connection_limit=500,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        )
    except (OSError, ValueError) as error:
        print(f"Cannot listen on {in_url}:{arguments.port}: {error}", file=sys.stderr)
        print("Choose another with --host or --port.", file=sys.stderr)
        return FAILED

    shown = "localhost" if host in EVERY_INTERFACE else in_url
    port = getattr(server, "effective_port", arguments.port)
    print(f"ShadowFate is running at http://{shown}:{port}/")
    print(f"Its data is in {folder}. Press Ctrl+C to stop.", flush=True)
    _mention_missing_pango()
    server.run()
    return 0


def _mention_missing_pango() -> None:
    from characters.sheets.pdf import PangoMissing, load_weasyprint

    try:
        load_weasyprint()
    except PangoMissing as error:
        print(f"{error} Until then, sheets print from the browser.", flush=True)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
