"""Write a character to standard output for Foundry VTT or Fari, or as Markdown."""

import argparse
import sys

from characters.exchange.formats import FORMATS
from rules.engine.json_text import UnreadableFile
from shadowfate_site.cli.files import characters_in
from shadowfate_site.cli.site import fail


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--to", required=True, type=str.lower, choices=FORMATS)


def run(arguments: argparse.Namespace) -> int:
    try:
        file, *others = characters_in(arguments.file)
    except UnreadableFile as error:
        return fail(f"{arguments.file}: cannot be read. {error}")
    if others:
        return fail(
            f"{arguments.file}: this pack has {1 + len(others)} characters. Export one file."
        )
    # As bytes, so that neither the console's encoding nor its line ends can change the file.
    sys.stdout.buffer.write(FORMATS[arguments.to].write(file.actor).encode())
    return 0
