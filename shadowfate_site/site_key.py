"""The secret key of a PostgreSQL site. It is in the database, so that servers share no folder."""

from django.conf import settings
from django.db import connection

from common.models import SiteKey

_ONLY_ROW = 1


def share_key() -> None:
    """Adopt the database's key. The first server gives it the one from its own data folder."""
    if connection.vendor == "postgresql":
        mine = {"value": settings.SECRET_KEY}
        settings.SECRET_KEY = SiteKey.objects.get_or_create(pk=_ONLY_ROW, defaults=mine)[0].value


def site_key() -> str:
    """Return the key that the site's servers use, even if the database is yet to be migrated."""
    is_shared = (
        connection.vendor == "postgresql"
        and SiteKey._meta.db_table in connection.introspection.table_names()
    )
    stored = SiteKey.objects.first() if is_shared else None
    return stored.value if stored else str(settings.SECRET_KEY)


def store_key(key: str) -> None:
    """Put a key in a database that is about to be restored, so that the two arrive together."""
    SiteKey.objects.update_or_create(pk=_ONLY_ROW, defaults={"value": key})
