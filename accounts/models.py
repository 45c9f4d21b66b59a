import hashlib
import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone


class User(AbstractUser):
    """An account, a guest, or a stand-in for someone named in a campaign file."""

    is_guest = models.BooleanField(default=False, help_text="Known only by a browser's cookie.")
    last_seen = models.DateField(default=timezone.localdate)
    stands_in_for = models.CharField(
        max_length=150, blank=True, help_text="A name from a campaign file. Nobody logs in as it."
    )

    name_key = models.CharField(  # noqa: DJ001
        max_length=64,
        unique=True,
        null=True,
        editable=False,
        help_text="The same for names that differ only in case. None if another had it first.",
    )

    def save(self, *arguments: Any, **options: Any) -> None:
        if self._state.adding or self.name_key:
            self.name_key = username_key(self.username)
        super().save(*arguments, **options)

    def clean(self) -> None:
        super().clean()
        namesakes = User.objects.filter(name_key=username_key(self.username)).exclude(pk=self.pk)
        if self.name_key and namesakes.exists():
            raise ValidationError({"username": "Another account has this name."})

    @property
    def has_account(self) -> bool:
        return not self.is_guest

    def get_username(self) -> str:
        return self.stands_in_for or self.username


def username_key(username: str) -> str:
    """Return a case-insensitive key for a name. SQLite folds only A to Z by itself."""
    return hashlib.sha256(unicodedata.normalize("NFKC", username).casefold().encode()).hexdigest()


def username_of(relation: str) -> Coalesce:
    """Return what `get_username` would for a related user, as a query's annotation."""
    stand_in = NullIf(f"{relation}__stands_in_for", models.Value(""))
    return Coalesce(stand_in, f"{relation}__username")


class QueuedMessage(models.Model):
    """A mail, or a post to Discord, that has not been taken yet."""

    sender = models.CharField(max_length=10, default="mail", help_text="A key of MESSAGE_SENDERS.")
    to = models.CharField(max_length=254, help_text="A mail address, or a campaign's id.")
    subject = models.TextField()
    body = models.TextField()
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["due_at", "id"]

    def __str__(self) -> str:
        return self.subject
