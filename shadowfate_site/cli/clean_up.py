"""Erase expired guests and sessions, long-deleted characters and old PDFs now."""

import argparse

from shadowfate_site.cli.site import CannotStart, fail, open_site


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "SHADOWFATE_KEEP_DELETED_DAYS says how long a deleted character is kept."


def run(arguments: argparse.Namespace) -> int:
    try:
        open_site()
    except CannotStart as error:
        return fail(error)

    from shadowfate_site.cleaning import clean_up

    print(clean_up())
    return 0
