"""The addresses and element ids that pages link to."""

import hashlib
from functools import cache

from django.urls import reverse


@cache
def entry_url(game: str, kind: str, slug: str) -> str:
    return reverse("rules-entry", args=[game, kind, slug])


def element_id(prefix: str, *parts: object) -> str:
    """An id that is the same each time the same thing is drawn, whatever text it holds."""
    return f"{prefix}-{hashlib.blake2s(repr(parts).encode(), digest_size=5).hexdigest()}"
