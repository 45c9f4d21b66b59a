"""Passing finished files between servers that share PostgreSQL, but no data folder."""

from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from characters.models import FinishedPdf

KEPT_FOR = timedelta(hours=1)
"""Long enough for whoever asked to come for it. After that, another server makes its own."""


def offer(key: str, content: bytes) -> None:
    if _is_shared():
        tidy(room_for=len(content))
        fields = {"content": content, "size": len(content), "made_at": timezone.now()}
        FinishedPdf.objects.update_or_create(key=key, defaults=fields)


def has(key: str) -> bool:
    return _is_shared() and FinishedPdf.objects.filter(key=key).exists()


def fetch(key: str) -> bytes | None:
    found = FinishedPdf.objects.filter(key=key).first() if _is_shared() else None
    return bytes(found.content) if found else None


def tidy(room_for: int = 0) -> None:
    """Delete the files that are old, and the oldest of those that pass the cache's size."""
    oldest_kept, total, unwanted = timezone.now() - KEPT_FOR, room_for, []
    newest_first = FinishedPdf.objects.order_by("-made_at")
    for key, size, made_at in newest_first.values_list("key", "size", "made_at"):
        total += size
        if total > settings.PDF_CACHE_BYTES or made_at < oldest_kept:
            unwanted.append(key)
    FinishedPdf.objects.filter(key__in=unwanted).delete()


def _is_shared() -> bool:
    return connection.vendor == "postgresql"
