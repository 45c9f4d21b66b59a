"""The `shadowfate` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from shadowfate_site.cli import (
    admin,
    backup,
    check,
    clean_up,
    demo,
    export,
    generate,
    pdf,
    reset_link,
    restore,
    serve,
)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="shadowfate", description="Build, check and print runners."
    )
    parser.add_argument("--version", action="version", version=version("shadowfate"))
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, module in (
        ("serve", serve),
        ("check", check),
        ("pdf", pdf),
        ("export", export),
        ("generate", generate),
        ("demo", demo),
        ("reset-link", reset_link),
        ("admin", admin),
        ("backup", backup),
        ("restore", restore),
        ("clean-up", clean_up),
    ):
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)

    # A pipe on Windows cannot encode every name, and that is no reason to crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = parser.parse_args(argv)
    status: int = arguments.run(arguments)
    return status
