"""The `shadowfate` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from shadowfate_site.cli import check, export, generate, pdf, serve
from shadowfate_site.cli.site import run_management_command

COMMANDS = {"serve": serve, "check": check, "pdf": pdf, "export": export, "generate": generate}
MANAGEMENT_COMMANDS = {
    "demo": "Add a sample campaign, and print how to log in.",
    "reset-link": "Print a link with which a user sets a new password.",
    "admin": "Let an account into /admin/.",
    "backup": "Copy everything that the site stores into one file.",
    "restore": "Bring a backup back.",
    "clean-up": "Erase what has expired.",
}
"""The commands that use the database, listed here so that `--help` needs no Django."""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # A pipe on Windows cannot encode every name, and that is no reason to crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if words and words[0] in MANAGEMENT_COMMANDS:
        return run_management_command(words[0], words[1:])
    arguments = _parser().parse_args(words)
    status: int = arguments.run(arguments)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shadowfate", description="Build, check and print runners."
    )
    parser.add_argument("--version", action="version", version=version("shadowfate"))
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    for name, summary in MANAGEMENT_COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
