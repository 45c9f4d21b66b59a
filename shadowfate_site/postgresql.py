"""Django's settings for a PostgreSQL database."""

from importlib import import_module
from typing import Any

import dj_database_url
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from shadowfate_site.data_folder import SECONDS_TO_WAIT_FOR_A_LOCK


def postgresql_database(url: str) -> dict[str, Any]:
    """Return the settings for a URL. Raises `ValueError`, which never quotes its password."""
    shape = "must look like postgresql://USER:PASSWORD@HOST/NAME"
    if not url.startswith(("postgres://", "postgresql://")):
        raise ValueError(f"{shape}. Leave it unset to use SQLite")
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise ValueError(f"{shape}, with signs such as / and # percent-encoded") from None
    if not database["NAME"]:
        raise ValueError(f"{shape}, and the NAME is missing")
    try:
        import_module("psycopg")
    except ImportError:
        raise ValueError(
            "needs PostgreSQL's driver. Install ShadowFate with its `postgresql` extra, "
            'or run: pip install "psycopg[binary]"'
        ) from None
    given: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {"connect_timeout": 10} | given}


@receiver(connection_created)
def _limit_waiting(connection: Any, **details: Any) -> None:
    """Set the lock timeout with a statement, since PgBouncer refuses it as a start-up option."""
    options = connection.settings_dict["OPTIONS"].get("options", "")
    if connection.vendor == "postgresql" and "lock_timeout" not in options:
        connection.connection.execute(f"SET lock_timeout = '{SECONDS_TO_WAIT_FOR_A_LOCK}s'")
