"""Which release a database belongs to, and migrating one that is not the site's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps.registry import Apps
from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from shadowfate_site.host_errors import HostError

Migrations = set[tuple[str, str]]


def applied_migrations() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer(applied: Migrations, what: str) -> None:
    loader = MigrationLoader(None)
    replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = applied - set(loader.disk_migrations) - replaced
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise HostError(f"{what} comes from a newer release of ShadowFate. Upgrade this one first.")


def models_as_of(applied: Migrations) -> Apps:
    loader = MigrationLoader(None)
    return loader.project_state([key for key in sorted(applied) if key in loader.graph.nodes]).apps


def migrate_to(wanted: Migrations) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    in_order = dict.fromkeys(key for end in graph.leaf_nodes() for key in graph.forwards_plan(end))
    plan = [(graph.nodes[key], False) for key in in_order if key in wanted]
    executor.migrate([], plan=plan)


@contextmanager
def sqlite_file_as(alias: str, path: Path) -> Iterator[None]:
    """Use a file as this thread's `alias`. To migrate it, that must be the default database."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    opened = ConnectionHandler({DEFAULT_DB_ALIAS: file})[DEFAULT_DB_ALIAS].copy(alias)
    usual = connections[DEFAULT_DB_ALIAS]
    connections[alias] = opened
    try:
        yield
    finally:
        opened.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = usual
        ContentType.objects.clear_cache()
