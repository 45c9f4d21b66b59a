import json
from typing import Any

from django.db import models


class OrderedJSONField(models.JSONField):
    """JSON that is kept as text, because PostgreSQL's `jsonb` sorts the keys of objects."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)
