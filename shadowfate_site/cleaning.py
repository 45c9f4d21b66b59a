"""Erasing what nobody can reach any more, or deleted long ago."""

import logging
import time
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from characters.edits import edits_too_old_to_undo, old_edits
from characters.models import Character
from characters.printing import cache
from common.locks import lock_rows
from common.models import SentForm
from common.repeated_forms import REMEMBERED_FOR
from shadowfate_site.backups.leftovers import remove_leftovers
from shadowfate_site.data_folder import lock

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_CLEANINGS = 24 * 60 * 60
_ROWS_AT_A_TIME = 50


@dataclass(frozen=True)
class CleanUpCounts:
    guests: int
    characters: int
    sessions: int

    def __str__(self) -> str:
        return (
            f"Erased expired guests: {self.guests}, long-deleted characters: {self.characters}, "
            f"expired sessions: {self.sessions}."
        )


def clean_up() -> CleanUpCounts:
    now = timezone.now()
    # A cookie runs from some moment of the day on which its guest was last seen, or the next.
    cookies_ended = now - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=2)
    long_ago = now - timedelta(days=settings.KEEP_DELETED_DAYS)
    cache.tidy()
    remove_leftovers()
    _erase(old_edits(now))
    edits_too_old_to_undo(now).update(offer="")
    _erase(SentForm.objects.filter(sent_at__lt=now - REMEMBERED_FOR))
    return CleanUpCounts(
        guests=_erase(User.objects.filter(is_guest=True, last_seen__lt=cookies_ended.date())),
        characters=_erase(Character.objects.filter(deleted_at__lt=long_ago)),
        sessions=_erase(Session.objects.filter(expire_date__lt=now)),
    )


def _erase(rows: QuerySet[Any]) -> int:
    """Delete rows a few at a time, so that players' edits get their turn. Return how many."""
    erased, ids = 0, list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), _ROWS_AT_A_TIME):
        time.sleep(0.1 if start else 0)
        batch = rows.filter(pk__in=ids[start : start + _ROWS_AT_A_TIME])
        with transaction.atomic():
            lock_rows(batch)
            erased += batch.count()
            batch.delete()
    return erased


def clean_up_if_due() -> None:
    """Clean up, unless some process has done so within a day."""
    stamp = Path(settings.DATA_DIR) / "last-clean-up"
    with lock(settings.DATA_DIR, "clean-up"):
        if stamp.exists() and time.time() - stamp.stat().st_mtime < SECONDS_BETWEEN_CLEANINGS:
            return
        erased = clean_up()
        stamp.touch()
    if erased != CleanUpCounts(0, 0, 0):
        logger.info("%s", erased)
