from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    is_guest = models.BooleanField(default=False, help_text="Known only by a browser's cookie.")
    last_seen = models.DateField(default=timezone.localdate)


class Tally(models.Model):
    """How much of one rate limit someone has used."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of what and who.")
    used = models.PositiveIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.used} until {self.ends_at}"
