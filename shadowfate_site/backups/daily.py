"""A backup on each day that an SQLite site runs."""

import logging
import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from accounts.models import User
from shadowfate_site.backups.archive import write_backup
from shadowfate_site.backups.kept import DAILY, backups_folder
from shadowfate_site.data_folder import lock
from shadowfate_site.disk_space import MIN_FREE_BYTES

logger = logging.getLogger(__name__)


def makes_daily_backups() -> bool:
    return connection.vendor == "sqlite" and settings.DAILY_BACKUPS > 0


def back_up_if_due() -> None:
    """Make today's backup, or bring it up to date, and delete the oldest beyond the limit.

    They are counted, not dated, so a site that runs once a week keeps as many as any other.
    """
    if not makes_daily_backups():
        return
    folder = backups_folder(settings.DATA_DIR)
    path = folder / f"{DAILY}-{timezone.localdate()}.zip"
    with lock(settings.DATA_DIR, "daily-backup"):
        if _is_up_to_date(path) or not User.objects.exists():
            return
        if not _has_room():
            logger.warning("The disk is too full for today's backup")
            return
        write_backup(path)
        earlier = sorted(set(folder.glob(f"{DAILY}-????-??-??.zip")) - {path}, reverse=True)
        for old in earlier[settings.DAILY_BACKUPS - 1 :]:
            old.unlink()


def _is_up_to_date(backup: Path) -> bool:
    """Return whether a backup was made after the last write to the database or its journal."""
    database = connection.settings_dict["NAME"]
    written = (Path(f"{database}{suffix}") for suffix in ("", "-wal"))
    last_write = max(file.stat().st_mtime for file in written if file.exists())
    return backup.exists() and backup.stat().st_mtime > last_write


def _has_room() -> bool:
    """A backup is a copy and then a ZIP of it, and must not fill the disk under the players."""
    database = Path(connection.settings_dict["NAME"])
    needed = 2 * database.stat().st_size + MIN_FREE_BYTES
    return shutil.disk_usage(settings.DATA_DIR).free > needed
