"""Moving every row between the site's database and an SQLite file, all or nothing."""

import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from shadowfate_site.backups.schema import (
    applied_migrations,
    migrate_to,
    models_as_of,
    sqlite_file_as,
)
from shadowfate_site.data_folder import SECONDS_TO_WAIT_FOR_A_LOCK

_FILE = "file"
_ROWS_AT_A_TIME = 200
_LEFT_OUT = {"characters.FinishedPdf"}  # They are large, and can be made again.


def copy_site_to(file: Path) -> None:
    """Copy the database as it is at one moment, without holding up anyone who is writing."""
    if connection.vendor == "sqlite":
        _copy_pages(connection.settings_dict["NAME"], file)
        return
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        applied = applied_migrations()
        with sqlite_file_as(DEFAULT_DB_ALIAS, file):
            migrate_to(applied)
        with sqlite_file_as(_FILE, file):
            _copy_rows(models_as_of(applied), source=DEFAULT_DB_ALIAS, target=_FILE)


def replace_site_with(file: Path) -> None:
    """Replace the site's data with a file's. The file and PostgreSQL must both be migrated."""
    if connection.vendor == "sqlite":
        connection.close()
        _copy_pages(file, connection.settings_dict["NAME"])
        return
    with sqlite_file_as(_FILE, file):
        _copy_rows(models_as_of(applied_migrations()), source=_FILE, target=DEFAULT_DB_ALIAS)


def _copy_pages(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)) as original,
        closing(sqlite3.connect(target, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)) as copy,
    ):
        original.backup(copy)


def _copy_rows(apps: Apps, *, source: str, target: str) -> None:
    """Copy every table. Foreign keys are checked at the commit, so their order does not matter."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    database = connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for model in models:
            if model._meta.label not in _LEFT_OUT:
                _copy_table(model, source=source, target=target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], *, source: str, target: str) -> None:
    """Copy a table in plain SQL, since saving a model would stamp it with the present time."""
    database = connections[target]
    fields, quote = model._meta.local_concrete_fields, database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join("%s" for _ in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(_ROWS_AT_A_TIME)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_A_TIME)):
            cursor.executemany(insert, batch)
