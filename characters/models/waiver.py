"""Errors that a player has asked to keep, and those that a GM has let stand."""

from dataclasses import asdict
from typing import Any

from django.db import models

from characters.models.revision import Revision
from rules.engine.problems import Problem, Severity, Waiver


class StoredWaiver(models.Model):
    problem = models.JSONField()
    reason = models.TextField()

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return self.waiver.problem.what_is_wrong

    @property
    def waiver(self) -> Waiver:
        stored = self.problem | {"path": tuple(self.problem["path"]), "severity": Severity.ERROR}
        if "advice" not in stored:
            # Campaign files and older rows keep only the message, whose last sentence is advice.
            what, _, advice = stored["message"].rpartition(". ")
            stored["advice"] = advice if what else ""
        return Waiver(Problem(**stored), self.reason)

    @staticmethod
    def fields_of(waiver: Waiver) -> dict[str, Any]:
        return {"problem": asdict(waiver.problem), "reason": waiver.reason}


class GrantedWaiver(StoredWaiver):
    """A waiver in force. It goes when its error does, or when a GM revokes it."""

    character = models.ForeignKey(
        "characters.Character", models.CASCADE, related_name="granted_waivers"
    )


class WaiverRequest(StoredWaiver):
    """A waiver that a revision asked for or used, kept as history."""

    class State(models.TextChoices):
        ASKED = "asked"
        GRANTED = "granted"
        REFUSED = "refused"

    character = models.ForeignKey(
        "characters.Character", models.CASCADE, related_name="waiver_requests"
    )
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="waivers")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)

    @classmethod
    def record(cls, revision: Revision, waiver: Waiver, state: State) -> None:
        fields = cls.fields_of(waiver) | {"character_id": revision.character_id}
        cls.objects.create(revision=revision, state=state, **fields)
