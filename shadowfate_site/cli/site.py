"""Starting Django on the data folder, for the commands that need what is stored there."""

import argparse
import os
import sys
from typing import Any

from shadowfate_site.host_errors import FAILED, HostError, explaining_failures

SITE_SETTINGS, BASE_SETTINGS = "shadowfate_site.settings", "shadowfate_site.base_settings"


def load_site(settings_module: str = SITE_SETTINGS) -> None:
    """Read the settings and start Django. Raises `HostError`."""
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    os.environ["SHADOWFATE_DEBUG"] = "0"

    # Imported here so that `check` starts without Django.
    import django

    with explaining_failures():
        django.setup(set_prefix=False)


def load_application() -> Any:
    """Prepare the database and the static files, and return the site. Raises `HostError`."""
    with explaining_failures():
        from shadowfate_site.wsgi import application
    return application


def prepare_printing() -> None:
    """Get the PDF worker ready, or say what it lacks."""
    from characters.printing.typesetting import PangoMissing, check_pango
    from characters.printing.warming import warm_up_in_background

    try:
        check_pango()
    except PangoMissing as error:
        print(f"{error} Until then, sheets print from the browser.", flush=True)
    else:
        warm_up_in_background()


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def fail(message: object) -> int:
    """Print why a command failed, and return its exit status."""
    print(message, file=sys.stderr)
    return FAILED


def run_management_command(name: str, arguments: list[str]) -> int:
    """Run one of the commands in `shadowfate_site/management/commands/`."""
    # Asking for help must not make a data folder.
    wants_help = {"-h", "--help"} & set(arguments)
    try:
        load_site(BASE_SETTINGS if wants_help else SITE_SETTINGS)
    except HostError as error:
        return fail(error)
    from django.core.management import load_command_class

    command = load_command_class("shadowfate_site", name.replace("-", "_"))
    command.run_from_argv(["shadowfate", name, *arguments])
    return 0
