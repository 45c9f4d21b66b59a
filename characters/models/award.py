import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign


class Award(models.Model):
    """A milestone that was given. It is spent once an advance holds its key."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    key = models.CharField(max_length=32, default="")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="awards")
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, related_name="+", help_text="None if self-awarded."
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    kind = models.SlugField()
    note = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["made_at", "key"]

    def __str__(self) -> str:
        return self.kind
