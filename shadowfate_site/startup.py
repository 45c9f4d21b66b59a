"""Making the data folder and the database ready. Any number of processes may do so at once."""

import gc
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.urls import reverse
from django.utils import timezone
from filelock import FileLock, Timeout

from common.storage_errors import storage_error_message
from rules.games import GAMES, evaluate
from shadowfate_site.backups.archive import write_backup
from shadowfate_site.backups.kept import BEFORE_UPGRADE, backups_folder
from shadowfate_site.backups.leftovers import finish_restore, remove_leftovers
from shadowfate_site.backups.schema import applied_migrations, is_behind, refuse_newer
from shadowfate_site.data_folder import lock
from shadowfate_site.disk_space import keep_a_reserve, make_room_to_start
from shadowfate_site.site_key import share_key
from shadowfate_site.static_files import collect_if_changed

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"sh-fate")
# Python's own figure, 700, has it run many times in one request.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_held_while_serving: list[FileLock] = []


def start_site() -> WSGIHandler:
    remove_leftovers()
    make_room_to_start(settings.DATA_DIR)
    with startup_lock():
        migrate()
        collect_if_changed()
        count_running_servers()  # Clears away the locks of those that have ended.
        mine = lock(settings.DATA_DIR, f"server-{secrets.token_hex(8)}")
        mine.acquire()
        _held_while_serving.append(mine)
        keep_a_reserve(settings.DATA_DIR)
    connection.close()  # A server that forks must not share it.
    handler = WSGIHandler()
    _warm_up()
    return handler


def _warm_up() -> None:
    """Load the long-lived objects, and exempt them from garbage collection."""
    for game in GAMES.values():
        evaluate(game.new_document())
    reverse("home")  # Which imports every view.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def startup_lock() -> Iterator[None]:
    with lock(settings.DATA_DIR, "start"):
        if connection.vendor != "postgresql":
            yield
            return
        # File locks fail on some network drives. This one lasts for a transaction on a connection
        # of its own, since PgBouncer would keep one that lasts for a session.
        holder = connection.copy()
        with closing(holder):
            holder.set_autocommit(False)
            while not _take_advisory_lock(holder):  # Polling outlasts the lock_timeout.
                time.sleep(0.2)
            yield


def migrate() -> None:
    """Bring the database up to date, backing up SQLite first. Call inside `startup_lock`."""
    finish_restore()
    applied = applied_migrations()
    refuse_newer(applied, "The database")
    if is_behind():
        if applied:
            _prepare_to_upgrade(len(applied))
        call_command("migrate", interactive=False, verbosity=0)
    else:
        _refresh_if_possible()
    share_key()


def _prepare_to_upgrade(migrations: int) -> None:
    if connection.vendor == "sqlite":
        # The count keeps a half-done upgrade from overwriting the copy made before it.
        name = f"{BEFORE_UPGRADE}-{timezone.localdate()}-{migrations}.zip"
        path = backups_folder(settings.DATA_DIR) / name
        write_backup(path)
        logger.info("Saved the database as %s", path)
    logger.info("Upgrading the database")


def _refresh_if_possible() -> None:
    """Refresh the admin's copy of the catalogue. Reading goes on without it, on a full disk."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Error as error:
        if not (reason := storage_error_message(error)):
            raise
        logger.error("Started without writing to the database. %s", reason)


def count_running_servers() -> int:
    """Count the servers' locks, and delete stale ones. Call inside `startup_lock`."""
    running = 0
    for path in (Path(settings.DATA_DIR) / "locks").glob("server-*"):
        try:
            FileLock(path).acquire(timeout=0).lock.release()
            path.unlink(missing_ok=True)
        except Timeout:
            running += 1
    return running


def _take_advisory_lock(holder: BaseDatabaseWrapper) -> bool:
    with holder.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        return bool(cursor.fetchone()[0])
