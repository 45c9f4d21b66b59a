from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from characters.sheet_cache import evaluate_stored
from rules.engine.caching import cached_property
from rules.engine.document import Document
from rules.engine.ruleset import RuleSet, waive
from rules.engine.sheet import Sheet
from rules.games import load_document


class Revision(models.Model):
    """A copy of the draft that a GM reviewed, with the rules of that day. It is never played."""

    class State(models.TextChoices):
        SUBMITTED = "submitted"
        APPROVED = "approved"
        CHANGES_REQUESTED = "changes", "Changes requested"
        WITHDRAWN = "withdrawn"
        TAKEN_BACK = "taken_back", "Approved, then taken back"
        KEPT = "kept", "Draft"

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="revisions")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    rules = models.JSONField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    message = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True)
    decision_note = models.TextField(blank=True)
    reversal = models.JSONField(default=list, help_text="The patches that take its approval back.")

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="revisions_are_numbered"),
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(state="submitted"), name="one_open_review"
            ),
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @cached_property
    def document(self) -> Document:
        return load_document(self.data)

    @property
    def choices(self) -> dict[str, Any]:
        return self.document.model_dump(mode="json")

    @property
    def is_sent_back(self) -> bool:
        return self.state in (self.State.CHANGES_REQUESTED, self.State.TAKEN_BACK)

    @cached_property
    def sheet(self) -> Sheet[Any]:
        """The sheet as it was, under the rules and waivers of its day."""
        granted = (row.waiver for row in self.waivers.filter(state="granted"))
        return waive(evaluate_stored(self.data, self.ruleset), granted)

    @cached_property
    def ruleset(self) -> RuleSet:
        return RuleSet.model_validate(self.rules)
