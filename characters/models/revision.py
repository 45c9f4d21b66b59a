from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models

from campaigns.models import Campaign
from characters.models import remembered
from rules.engine.document import Document
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.table import TableRules

if TYPE_CHECKING:
    from characters.models.character import Character


class Revision(models.Model):
    """A character's choices and the rules that judged them. Only its decision ever changes."""

    class State(models.TextChoices):
        SUBMITTED = "submitted"
        APPROVED = "approved"
        CHANGES_REQUESTED = "changes", "Changes requested"
        WITHDRAWN = "withdrawn"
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
    made_at = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=10, choices=State)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    decided_at = models.DateTimeField(null=True)
    decision_note = models.TextField(blank=True)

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
        return remembered.document_of(self.data)

    @property
    def choices(self) -> dict[str, Any]:
        return self.document.model_dump(mode="json")

    def holds(self, draft: "Character") -> bool:
        """Data that was stored by different releases may differ only in its defaults."""
        return self.data == draft.data | {"notes": ""} or self.choices == draft.choices

    @cached_property
    def table(self) -> TableRules:
        return TableRules.model_validate(self.rules)


class WaiverRequest(models.Model):
    class State(models.TextChoices):
        ASKED = "asked"
        GRANTED = "granted"
        REFUSED = "refused"

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="waivers")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="waivers")
    problem = models.JSONField()
    reason = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    lapsed = models.BooleanField(default=False, help_text="The character or the rule has gone.")
    for_a_later_rule = models.BooleanField(default=False, help_text="Granted on a rule change.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.problem["message"])

    @property
    def in_force(self) -> bool:
        return self.state == self.State.GRANTED and not self.lapsed

    @property
    def waiver(self) -> Waiver:
        stored = self.problem | {"path": tuple(self.problem["path"]), "severity": Severity.ERROR}
        return Waiver(Problem(**stored), self.reason)

    @classmethod
    def record(cls, revision: Revision, waiver: Waiver, state: State, **details: bool) -> None:
        cls.objects.create(
            character_id=revision.character_id,
            revision=revision,
            problem=asdict(waiver.problem),
            reason=waiver.reason,
            state=state,
            **details,
        )
