"""Putting a backup in the place of whatever the site holds."""

import gc
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign
from characters.models import Character
from shadowfate_site.backups.archive import unpacked, write_backup
from shadowfate_site.backups.copying import replace_site_with
from shadowfate_site.backups.kept import BEFORE_RESTORE, backups_folder
from shadowfate_site.backups.leftovers import finish_restore, put_key_aside
from shadowfate_site.data_folder import KEY_FILE
from shadowfate_site.host_errors import HostError
from shadowfate_site.startup import count_running_servers, migrate, startup_lock


def restore(path: Path, *, replace: bool) -> Path | None:
    """Restore a backup, and return where the old data is kept. A `HostError` changes nothing."""
    with startup_lock():
        if count_running_servers():
            raise HostError("The site is running. Stop it first.")
        with suppress(DatabaseError):  # A damaged database is what a restore is for.
            finish_restore()
        with unpacked(path) as backup:
            holds_data = _holds_data()
            if holds_data and not replace:
                raise HostError("This site has data already. To replace it, add --replace.")
            kept = _set_aside() if holds_data else None
            if connection.vendor != "sqlite":
                migrate()
            put_key_aside(backup.secret_key)
            replace_site_with(backup.database)
            finish_restore()
    return kept


def restored_counts() -> str:
    return (
        f"Restored users: {User.objects.count()}, campaigns: {Campaign.objects.count()}, "
        f"characters: {Character.objects.count()}."
    )


def _holds_data() -> bool:
    """Return whether the site has any user, since all data belongs to one."""
    try:
        tables = connection.introspection.table_names()
        return User._meta.db_table in tables and User.objects.exists()
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        return True  # A damaged file, from which something may yet be rescued.


def _set_aside() -> Path:
    name = f"{BEFORE_RESTORE}-{timezone.now():%Y-%m-%d-%H%M%S}"
    kept = backups_folder(settings.DATA_DIR) / name
    try:
        write_backup(kept.with_suffix(".zip"))
    except sqlite3.OperationalError:
        raise  # A full disk or a lock, which is no reason to move the database.
    except (sqlite3.DatabaseError, DatabaseError):
        if connection.vendor != "sqlite":
            raise
    else:
        return kept.with_suffix(".zip")
    _move_damaged_files(kept)
    return kept


def _move_damaged_files(folder: Path) -> None:
    connection.close()
    gc.collect()  # Closes the connections that failed to open. Windows moves no open file.
    folder.mkdir()
    (folder / KEY_FILE).write_text(settings.SECRET_KEY, encoding="ascii")
    database = Path(connection.settings_dict["NAME"])
    for file in database.parent.glob(f"{database.name}*"):
        file.rename(folder / file.name)
