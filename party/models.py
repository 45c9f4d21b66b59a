"""What a group writes down: comments in review, the GMs' notes, and the journal."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from characters.models import Character, CharacterRecord
from rules.engine.document import MAX_LINE


class Comment(CharacterRecord):
    """A message between a player and the GMs, about one step of a character."""

    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    step = models.SlugField(help_text="The wizard step that it is about.")
    text = models.TextField()
    from_gm = models.BooleanField()
    read = models.BooleanField(default=False, help_text="By the other side.")

    def __str__(self) -> str:
        return self.text


class GmNote(models.Model):
    """A campaign's GM notes on a character. They are kept in case it leaves and comes back."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="notes_of_gms")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes_on_characters")
    text = models.TextField(blank=True)
    standing = models.CharField(
        max_length=10, blank=True, help_text="Set if a GM has marked it retired or dead."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "campaign"], name="one_gm_note")
        ]

    def __str__(self) -> str:
        return self.text


class JournalEntry(models.Model):
    """The recap that ends a session, or a note that any member adds."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now, help_text="For a session, when it ended.")
    session = models.PositiveIntegerField(null=True, help_text="Its number. Null for a note.")
    played_on = models.DateField(null=True)
    title = models.CharField(max_length=MAX_LINE, blank=True)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True, help_text="The part that only GMs read.")
    rewards = models.TextField(blank=True, help_text="What the wrap-up gave and charged, in words.")

    class Meta:
        ordering = ["-made_at", "-id"]
        verbose_name_plural = "journal entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "session"], name="one_entry_a_session")
        ]

    def __str__(self) -> str:
        kind = f"Session {self.session}" if self.session else "A note"
        return f"{kind}: {self.title}" if self.title else kind
