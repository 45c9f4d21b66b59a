"""The log of moves, the lasting changes that they made, the scene, kept foes and runs."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import Character, CharacterRecord
from common.fields import OrderedJSONField
from rules.engine.caching import cached_property
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.records import MoveRecord
from rules.engine.play.scene import Scene
from rules.engine.runs import PreparedRun


def read_record(data: dict[str, Any], character_id: UUID | None) -> MoveRecord:
    """Return the record in a log entry's columns."""
    return MoveRecord.model_validate(data | {"who": character_id.hex} if character_id else data)


class LogEntry(models.Model):
    """One move in the log, with what would undo it."""

    class State(models.TextChoices):
        """Whether a move still counts."""

        STANDS = "stands"
        INVOKED = "invoked", "Made again with an invoke"
        UNDONE = "undone"

    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="log_entries")
    character = models.ForeignKey(
        Character,
        models.CASCADE,
        null=True,
        related_name="log_entries",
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
        verbose_name_plural = "log entries"
        indexes = [
            models.Index(fields=["campaign", "-id"], name="log_of_a_campaign"),
            models.Index(fields=["character", "-id"], name="log_of_a_character"),
        ]

    def __str__(self) -> str:
        return self.record.report.title

    @cached_property
    def record(self) -> MoveRecord:
        return read_record(self.data, self.character_id)


class UnreviewedChange(CharacterRecord):
    """A lasting change that play has made to a player character. It goes once a GM has seen it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="unreviewed_changes")
    label = models.TextField()
    reversal = models.JSONField(help_text="The patches that take it back.")
    entry = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.label


class SceneState(models.Model):
    """A campaign's current scene: its aspects, who is in it, and whose turn it is."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="scene_state"
    )
    data = OrderedJSONField(default=dict)

    def __str__(self) -> str:
        return f"The scene of {self.campaign_id}"

    @cached_property
    def scene(self) -> Scene:
        return Scene.model_validate(self.data)


class KeptFoe(models.Model):
    """A stat block that a campaign's GMs keep. The scene gets copies of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="kept_foes")
    key = models.CharField(max_length=32)
    data = OrderedJSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_kept_foe")]

    def __str__(self) -> str:
        return self.stats.name

    @cached_property
    def stats(self) -> FoeStats:
        return FoeStats.model_validate(self.data)


class Run(models.Model):
    """A run that a campaign's GMs have prepared. No player ever sees it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="runs")
    key = models.CharField(max_length=32, help_text="It stays the same in a campaign file.")
    data = OrderedJSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_run")]

    def __str__(self) -> str:
        return self.prepared.title

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.campaign_id, self.key])

    @cached_property
    def prepared(self) -> PreparedRun:
        return PreparedRun.model_validate(self.data)


class HandoutPicture(models.Model):
    """A JPEG that a campaign's handouts name by its hash."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handout_pictures")
    digest = models.CharField(max_length=64)
    jpeg = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "digest"], name="one_handout_picture")
        ]

    def __str__(self) -> str:
        return self.digest


class ArchiveItem(models.Model):
    """One member of a campaign's `SceneArchive`. Each has a row, so that pages load only theirs."""

    class Part(models.TextChoices):
        """The field of the archive that it is in."""

        SET_ASIDE = "set_aside"
        HANDOUTS = "handouts"
        PLAYED = "played"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="archive_items")
    part = models.CharField(max_length=10, choices=Part)
    key = models.CharField(max_length=100)
    data = OrderedJSONField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "part", "key"], name="one_archive_item")
        ]

    def __str__(self) -> str:
        return f"{self.part}: {self.key}"
