"""Copy everything that the site stores into one file. The site can keep running."""

import argparse
import sqlite3
from pathlib import Path

from shadowfate_site.cli.site import CannotStart, fail, load_site, reason


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="such as shadowfate.zip")
    parser.add_argument("--replace", action="store_true", help="overwrite an earlier backup")


def run(arguments: argparse.Namespace) -> int:
    file: Path = arguments.file
    try:
        load_site()
    except CannotStart as error:
        return fail(error)

    from django.conf import settings
    from django.db import Error

    from shadowfate_site.backups.archive import write_backup
    from shadowfate_site.backups.leftovers import finish_restore
    from shadowfate_site.backups.schema import applied_migrations
    from shadowfate_site.startup import one_at_a_time

    try:
        if file.is_dir():
            return fail(f"{file} is a folder. Name a file in it.")
        if file.resolve().parent == settings.DATA_DIR:
            return fail(f"{file} would be among the site's own files. Choose another folder.")
        if file.exists() and not arguments.replace:
            return fail(f"{file} exists. Choose another name, or add --replace.")
        if not applied_migrations():
            return fail(
                f"There is no site to back up in {settings.DATA_DIR}. "
                "Set SHADOWFATE_DATA_DIR and DATABASE_URL as they are for the server."
            )
        with one_at_a_time():
            finish_restore()
        write_backup(file)
    except (OSError, Error, sqlite3.Error) as error:
        return fail(f"{file} was not written: {reason(error)}.")
    print(f"Wrote {file}. It holds the secret key and everyone's data, so keep it private.")
    return 0
