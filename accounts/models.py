from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone


class User(AbstractUser):
    is_guest = models.BooleanField(default=False, help_text="Known only by a browser's cookie.")
    last_seen = models.DateField(default=timezone.localdate)
    stands_in_for = models.CharField(
        max_length=150, blank=True, help_text="A name from a campaign file. Nobody logs in as it."
    )

    def get_username(self) -> str:
        return self.stands_in_for or self.username


def name_of(relation: str) -> Coalesce:
    """Return what `get_username` would for a related user, as a query's annotation."""
    stand_in = NullIf(f"{relation}__stands_in_for", models.Value(""))
    return Coalesce(stand_in, f"{relation}__username")


class Tally(models.Model):
    """How much of one rate limit someone has used."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of what and who.")
    used = models.PositiveIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.used} until {self.ends_at}"
