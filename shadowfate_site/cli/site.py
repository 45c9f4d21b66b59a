"""Starting Django on the data folder, for the commands that need what is stored there."""

import os
import sys
from typing import Any

FAILED = 2


class CannotStart(Exception):
    """Says what the host must mend."""


def open_site() -> Any:
    """Bring the database up to date, and return the WSGI application."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "shadowfate_site.settings"
    os.environ["SHADOWFATE_DEBUG"] = "0"

    # Imported here so that `check` starts without Django.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import call_command
    from django.core.wsgi import get_wsgi_application
    from django.db import DatabaseError

    try:
        application = get_wsgi_application()
        call_command("migrate", interactive=False, verbosity=0)
    except ImproperlyConfigured as error:
        raise CannotStart(f"{error}.") from error
    except (OSError, DatabaseError) as error:
        raise CannotStart(
            f"The data folder cannot be used: {error}. "
            "Set SHADOWFATE_DATA_DIR to a folder that you can write to."
        ) from error
    return application


def fail(message: object) -> int:
    print(message, file=sys.stderr)
    return FAILED
