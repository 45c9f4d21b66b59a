"""The `shadowfate` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from shadowfate_site import __version__
from shadowfate_site.cli.site import run_management_command

# Both lists are here so that `--help` loads neither Django nor the rules.
COMMANDS = {
    "start": "Run the site at home, and open the host's page in the browser.",
    "serve": "Prepare the database and serve the site.",
    "check": "Say whether the characters in files or PDFs are legal.",
    "pdf": "Print character files into one PDF.",
    "export": "Write a character for Foundry VTT or Fari, or as Markdown.",
    "generate": "Write new characters into a folder.",
}
"""The commands that are modules of this package."""
MANAGEMENT_COMMANDS = {
    "demo": "Add a sample campaign, and print how to log in.",
    "reset-link": "Print a link with which a user sets a new password.",
    "admin": "Let an account into /admin/.",
    "backup": "Copy everything that the site stores into one file.",
    "restore": "Bring a backup back.",
    "clean-up": "Erase what has expired.",
}
"""The commands that use the database."""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # A pipe on Windows cannot encode every name, and that is no reason to crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    chosen = words[0] if words else ""
    if chosen in MANAGEMENT_COMMANDS:
        return run_management_command(chosen, words[1:])
    arguments = _parser(chosen).parse_args(words)
    status: int = arguments.run(arguments)
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Return a parser that lists every command, and knows the arguments of the chosen one."""
    parser = argparse.ArgumentParser(
        prog="shadowfate", description="Build, check and print runners."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, summary in (COMMANDS | MANAGEMENT_COMMANDS).items():
        command = commands.add_parser(name, help=summary)
        if name == chosen:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
