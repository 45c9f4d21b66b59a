"""Starting Django on the data folder, for the commands that need what is stored there."""

import os
import sys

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
