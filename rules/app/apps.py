from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules.app"
    label = "rules"

    def ready(self) -> None:
        post_migrate.connect(_refresh_mirror, sender=self)


def _refresh_mirror(using: str, **details: Any) -> None:
    from rules.app.models import Entry

    if Entry._meta.db_table in connections[using].introspection.table_names():
        Entry.objects.db_manager(using).refresh()
