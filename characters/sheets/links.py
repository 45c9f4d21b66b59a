"""The addresses and element ids that pages link to."""

import hashlib
from functools import cache

from django.urls import reverse


@cache
def entry_url(game: str, kind: str, slug: str) -> str:
    return reverse("rules-entry", args=[game, kind, slug])


def element_id(prefix: str, *parts: object) -> str:
    """Return an HTML id that is the same for the same parts, whatever text they hold."""
    return f"{prefix}-{hashlib.blake2s(repr(parts).encode(), digest_size=5).hexdigest()}"
