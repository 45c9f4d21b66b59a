"""What happens at the table."""

import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign
from characters.models.fields import OrderedJSONField
from characters.models.records import Record as CharacterRecord
from rules.engine.play.playing import Record
from rules.engine.play.scene import Scene


class PlayEntry(models.Model):
    """One move in the log, with what would undo it."""

    class State(models.TextChoices):
        STANDS = "stands"
        INVOKED = "invoked", "Made again with an invoke"
        UNDONE = "undone"

    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="play_entries")
    character = models.ForeignKey(
        "characters.Character",
        models.CASCADE,
        null=True,
        related_name="play_entries",
        help_text="None for a move on the scene.",
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    token = models.CharField(
        max_length=32, db_index=True, help_text="Shared by all that one request did."
    )
    data = OrderedJSONField()
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.STANDS)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    is_hidden = models.BooleanField(default=False, help_text="For its author and the GMs only.")
    was_in_campaign = models.BooleanField(help_text="Then its GM's lines are never a player's.")
    was_open = models.BooleanField(
        default=False, help_text="Whether the other players could see its character's sheet."
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "play entries"
        indexes = [
            models.Index(fields=["campaign", "-id"], name="log_of_a_campaign"),
            models.Index(fields=["character", "-id"], name="log_of_a_character"),
        ]

    def __str__(self) -> str:
        return self.record.report.title

    @cached_property
    def record(self) -> Record:
        return Record.model_validate(self.data)

    def may_be_undone_by(self, user: User, *, is_gm: bool) -> bool:
        """In a campaign, a player undoes only their own moves."""
        return is_gm or self.author_id == user.pk or not self.was_in_campaign

    # The log's query fills in these two, to spare loading users.

    @cached_property
    def author_name(self) -> str | None:
        return self.author.get_username() if self.author else None

    @cached_property
    def undoer_name(self) -> str | None:
        return self.undone_by.get_username() if self.undone_by else None


class UnreviewedChange(CharacterRecord):
    """A lasting change that play has made to a player character. It goes once a GM has seen it."""

    label = models.TextField()
    reversal = models.JSONField(help_text="The patches that take it back.")
    entry = models.ForeignKey(PlayEntry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.label


class TableState(models.Model):
    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="table_state"
    )
    data = OrderedJSONField(default=dict)
    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with every move.")

    def __str__(self) -> str:
        return f"The table of {self.campaign_id}"

    @cached_property
    def scene(self) -> Scene:
        return Scene.model_validate(self.data)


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
