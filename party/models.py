"""What is said about a character in review, and what its GMs note down."""

from django.db import models

from campaigns.models import Campaign
from characters.models import Character, CharacterRecord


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
