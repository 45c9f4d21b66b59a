"""Bring a backup back, into SQLite or PostgreSQL. Stop the site first."""

import argparse
import sqlite3
from pathlib import Path

from shadowfate_site.backups import Unusable
from shadowfate_site.cli.site import CannotStart, fail, load_site, reason


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `shadowfate backup`")
    parser.add_argument(
        "--replace", action="store_true", help="replace the site's data, keeping a copy of it"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        load_site()
    except CannotStart as error:
        return fail(error)

    from django.db import Error

    from accounts.models import User
    from campaigns.models import Campaign
    from characters.models import Character
    from shadowfate_site.backups.restoring import restore

    try:
        kept = restore(arguments.file, replace=arguments.replace)
    except Unusable as error:
        return fail(f"{error} Nothing was changed.")
    except (OSError, Error, sqlite3.Error) as error:
        return fail(f"{arguments.file} was not restored: {reason(error)}.")
    print(
        f"Restored users: {User.objects.count()}, campaigns: {Campaign.objects.count()}, "
        f"characters: {Character.objects.count()}."
    )
    if kept:
        print(f"What was here before is kept in {kept}.")
    return 0
