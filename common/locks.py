"""Row locks, which every write takes in one order: campaigns, then characters, then a user.

Whatever changes something in a campaign holds that campaign's lock. Lock first and read
afterwards, since a query that waits for PostgreSQL's lock joins stale rows to it. SQLite has no row
locks: there each transaction holds the whole database.
"""

from typing import Any

from django.db import connection
from django.db.models import QuerySet


def lock_rows(rows: QuerySet[Any]) -> None:
    """Lock these rows, in the order of their ids, until the transaction ends."""
    if connection.features.has_select_for_update:
        list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))
