import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import Error

from shadowfate_site.host_errors import HostError, first_line_of
from shadowfate_site.management.base import SiteCommand
from shadowfate_site.restoring import restore, restored_counts


class Command(SiteCommand):
    help = "Bring a backup back, into SQLite or PostgreSQL. Stop the site first."
    migrates_first = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `shadowfate backup`")
        parser.add_argument(
            "--replace", action="store_true", help="replace the site's data, keeping a copy of it"
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        try:
            kept = restore(file, replace=replace)
        except HostError as error:
            raise HostError(f"{error} Nothing was changed.") from error
        except (OSError, Error, sqlite3.Error) as error:
            raise HostError(f"{file} was not restored: {first_line_of(error)}.") from error
        self.stdout.write(restored_counts())
        if kept:
            self.stdout.write(f"What was here before is kept in {kept}.")
