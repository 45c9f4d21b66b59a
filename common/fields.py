import json
from typing import Any

from django.db import models
from django.db.models.functions import Cast


class OrderedJSONField(models.JSONField):
    """JSON that is kept as text, because PostgreSQL's `jsonb` sorts the keys of objects."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)


def with_json(rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
    """Let a query look inside an `OrderedJSONField` named `data`, under the name `json`."""
    readable: models.QuerySet[Any] = rows.annotate(json=Cast("data", models.JSONField()))
    return readable
