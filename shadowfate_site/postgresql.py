"""Django's settings for a PostgreSQL database."""

from importlib import import_module
from typing import Any

import dj_database_url

from shadowfate_site.data_folder import SECONDS_TO_WAIT_FOR_A_LOCK


def postgresql_database(url: str) -> dict[str, Any]:
    """Raises `ValueError`, whose message never repeats the URL, since that holds a password."""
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
    patience = {"connect_timeout": 10, "options": f"-c lock_timeout={SECONDS_TO_WAIT_FOR_A_LOCK}s"}
    given: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": patience | given}
