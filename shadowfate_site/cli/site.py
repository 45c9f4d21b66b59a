"""Starting Django on the data folder, for the commands that need what is stored there."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from shadowfate_site.backups import Unusable
from shadowfate_site.data_folder import data_dir
from shadowfate_site.disk_space import is_full

FAILED = 2
_FULL = "The data folder’s disk is full. Free some space, and start again. Nothing has been lost."


class CannotStart(Exception):
    """Says what the host must mend."""


def load_site() -> None:
    """Read the settings, and leave the database as it is."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.settings"
    os.environ["SHADOWFATE_DEBUG"] = "0"

    # Imported here so that `check` starts without Django.
    import django

    with _explained():
        django.setup(set_prefix=False)


def open_site() -> None:
    """Also bring the database up to date."""
    load_site()

    from shadowfate_site.startup import migrate, one_at_a_time

    with _explained(), one_at_a_time():
        migrate()


def site_application() -> Any:
    """Also make ready to serve pages."""
    load_site()
    with _explained():
        from shadowfate_site.wsgi import application
    return application


@contextmanager
def _explained() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error

    try:
        yield
    except (ImproperlyConfigured, Unusable) as error:
        raise CannotStart(error) from error
    except (Error, sqlite3.Error) as error:
        _refuse_if_full(error)
        advice = (
            "Check DATABASE_URL, and that PostgreSQL is running."
            if os.environ.get("DATABASE_URL")
            else "Check that the data folder can be written to, or restore a backup."
        )
        raise CannotStart(f"The database cannot be used: {reason(error)}. {advice}") from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise CannotStart(_FULL) from error
        raise CannotStart(
            f"The data folder cannot be used: {error}. "
            "Set SHADOWFATE_DATA_DIR to a folder that you can write to."
        ) from error


def _refuse_if_full(error: Exception) -> None:
    if not os.environ.get("DATABASE_URL") and is_full(data_dir()):
        raise CannotStart(_FULL) from error


def reason(error: Exception) -> str:
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return text.partition("\n")[0].rstrip(".")


def fail(message: object) -> int:
    print(message, file=sys.stderr)
    return FAILED
