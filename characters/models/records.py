"""What was done to a character and said about it."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class CharacterRecord(models.Model):
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="%(class)ss")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["id"]


class Edit(CharacterRecord):
    """One saved change, with the patches that would undo it."""

    class Offer(models.TextChoices):
        UNDO = "undo"
        REDO = "redo"

    operations = models.JSONField(default=list)
    inverse = models.JSONField(default=list, help_text="The patches that take it back.")
    in_play = models.BooleanField(
        default=False, help_text="Then the log undoes it, not the wizard."
    )
    before = models.JSONField(null=True, help_text="The choices, on the first edit of a sitting.")
    label = models.TextField(default="", help_text="What it did, in a player's words.")
    offer = models.CharField(
        max_length=4,
        choices=Offer,
        blank=True,
        help_text="The button that would apply its inverse. Blank once that is used or overtaken.",
    )
    typed = models.BooleanField(
        default=False, help_text="Its inverse takes back the whole run of typing that it ends."
    )

    class Meta(CharacterRecord.Meta):
        indexes = [models.Index(fields=["character", "offer", "id"], name="edits_on_offer")]

    def __str__(self) -> str:
        return f"Edit {self.pk} of {self.character_id}"


class Event(CharacterRecord):
    """A line in a character's history, such as joining, leaving or retiring."""

    text = models.TextField()

    def __str__(self) -> str:
        return self.text


class FormerNote(models.Model):
    """Private notes on a character that has passed to someone else. Only their author sees them."""

    character = models.ForeignKey(
        "characters.Character", models.SET_NULL, null=True, related_name="former_notes"
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_notes"
    )
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
