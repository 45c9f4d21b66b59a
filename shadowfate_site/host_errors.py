"""Failures that whoever runs the site must fix, with messages that say how."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from shadowfate_site.data_folder import data_dir
from shadowfate_site.disk_space import is_full

FAILED = 2
"""The exit status of a command that could not do its work."""


class HostError(Exception):
    """A command or a start cannot go on. The message is for the host."""


_FULL = "The data folder’s disk is full. Free some space, and start again. Nothing has been lost."


@contextmanager
def explaining_failures() -> Iterator[None]:
    """Turn a failure of the settings, the database or the data folder into a `HostError`."""
    # Imported here so that `check` starts without Django.
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error

    try:
        yield
    except ImproperlyConfigured as error:
        raise HostError(error) from error
    except (Error, sqlite3.Error) as error:
        advice = "Check that the data folder can be written to, or restore a backup."
        if os.environ.get("DATABASE_URL"):
            advice = "Check DATABASE_URL, and that PostgreSQL is running."
        elif is_full(data_dir()):
            raise HostError(_FULL) from error
        raise HostError(f"The database cannot be used: {first_line_of(error)}. {advice}") from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise HostError(_FULL) from error
        raise HostError(
            f"The data folder cannot be used: {error}. "
            "Set SHADOWFATE_DATA_DIR to a folder that you can write to."
        ) from error


def first_line_of(error: Exception) -> str:
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return text.partition("\n")[0].rstrip(".")
