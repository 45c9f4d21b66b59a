import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import Error

from shadowfate_site.backups.archive import write_backup
from shadowfate_site.backups.leftovers import finish_restore
from shadowfate_site.backups.schema import applied_migrations
from shadowfate_site.host_errors import HostError, first_line_of
from shadowfate_site.management.base import SiteCommand
from shadowfate_site.startup import startup_lock


class Command(SiteCommand):
    help = "Copy everything that the site stores into one file. The site can keep running."
    migrates_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as shadowfate.zip")
        parser.add_argument("--replace", action="store_true", help="overwrite an earlier backup")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        try:
            _check_target(file, replace=replace)
            if not applied_migrations():
                raise HostError(
                    f"There is no site to back up in {settings.DATA_DIR}. "
                    "Set SHADOWFATE_DATA_DIR and DATABASE_URL as they are for the server."
                )
            with startup_lock():
                finish_restore()
            write_backup(file)
        except (OSError, Error, sqlite3.Error) as error:
            raise HostError(f"{file} was not written: {first_line_of(error)}.") from error
        self.stdout.write(
            f"Wrote {file}. It holds the secret key and everyone's data, so keep it private."
        )


def _check_target(file: Path, *, replace: bool) -> None:
    if file.is_dir():
        raise HostError(f"{file} is a folder. Name a file in it.")
    if file.resolve().parent == settings.DATA_DIR:
        raise HostError(f"{file} would be among the site's own files. Choose another folder.")
    if file.exists() and not replace:
        raise HostError(f"{file} exists. Choose another name, or add --replace.")
