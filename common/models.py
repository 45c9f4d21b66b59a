"""What the site itself remembers: rate limits, repeated forms and its key."""

from django.db import models
from django.utils import timezone


class RateLimit(models.Model):
    """How much of one rate limit someone has used."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of what and who.")
    used = models.PositiveIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.used} until {self.ends_at}"


class SentForm(models.Model):
    """The form that a browser sent last and how it ended, so that a repeat can end the same way."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of all of it.")
    browser = models.CharField(max_length=64, db_index=True, help_text="A hash of its cookie.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    ending = models.JSONField(null=True, help_text="None while it is being worked on.")

    def __str__(self) -> str:
        return f"A form sent at {self.sent_at}"


class SiteKey(models.Model):
    """The secret key that the servers of a PostgreSQL site share. There is one row at most."""

    value = models.TextField()

    def __str__(self) -> str:
        return "The site's key"
