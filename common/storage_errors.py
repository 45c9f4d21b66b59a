"""Telling a database that cannot be written just now from a fault in the code."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

FULL = "The site’s disk is full. Tell whoever runs the site."
BUSY = "The site’s database is busy."
UNWRITABLE = "The site cannot write to its database. If this lasts, tell whoever runs the site."

_SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
}
_POSTGRESQL = {"53100": FULL, "55P03": BUSY, "40P01": BUSY, "40001": BUSY, "57014": BUSY}
_PRIMARY_CODE = 0xFF
_BRIEF_WAIT_MS = 100


class WriteFailed(Exception):
    """A failed write whose own error a library has swallowed."""


def storage_error_message(error: BaseException | None) -> str | None:
    """Return what to tell the user, if the disk or the database caused this error."""
    # A failed write often makes its rollback fail too, which hides the first error.
    while error is not None:
        if message := _message_for(error):
            return message
        error = error.__cause__ or error.__context__
    return None


def _message_for(error: BaseException) -> str | None:
    if isinstance(error, sqlite3.Error):
        return _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE)
    if isinstance(error, OperationalError) and connection.vendor == "postgresql":
        return _POSTGRESQL.get(getattr(error.__cause__, "sqlstate", ""), UNWRITABLE)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return FULL
    return UNWRITABLE if isinstance(error, WriteFailed) else None


@contextmanager
def short_lock_timeout() -> Iterator[None]:
    """Make a write fail soon if another holds the lock. For one that can be left for later."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {_BRIEF_WAIT_MS}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_BRIEF_WAIT_MS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
