import uuid
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign
from characters.models.revision import Revision, WaiverRequest
from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.problems import Waiver
from rules.engine.sheet import Sheet
from rules.engine.table import TableRules
from rules.games import GAMES, evaluate_at_table, load_document


class CharacterQuerySet(models.QuerySet["Character"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def deleted(self) -> Self:
        return self.exclude(deleted_at=None)

    def for_showing(self) -> Self:
        """Fetch all that a sheet and its status need, in the same few queries for any number."""
        related = self.select_related("owner", "campaign", "approved", "submission")
        return related.prefetch_related("waivers")


class Character(models.Model):
    class Role(models.TextChoices):
        PLAYER = "pc", "Player character"
        PREGEN = "pregen", "Pregen"
        NPC = "npc", "NPC"

    class Standing(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        DEAD = "dead"

    class Status(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        CHANGES_REQUESTED = "changes", "Changes requested"
        APPROVED = "approved"
        REDRAFTING = "redrafting", "Approved, with a new draft"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    data = models.JSONField(help_text="The draft's document of choices. Nothing derived is stored.")
    own_homebrew = models.JSONField(
        default=list, help_text="Kept from a campaign that it has left."
    )
    share_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    # All of these are cleared when it leaves its campaign.
    campaign = models.ForeignKey(
        Campaign, models.PROTECT, null=True, blank=True, related_name="characters"
    )
    joined_at = models.DateTimeField(null=True, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE)
    gm_notes = models.TextField(blank=True)
    submission = models.ForeignKey(
        Revision, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    approved = models.ForeignKey(Revision, models.SET_NULL, null=True, blank=True, related_name="+")
    rebuild_reason = models.TextField(blank=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.sheet.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.data["game"]]

    @cached_property
    def document(self) -> Document:
        return load_document(self.data)

    @property
    def choices(self) -> dict[str, Any]:
        """The draft without the player's private notes, which is all that anyone else may see."""
        return self.document.model_dump(mode="json") | {"notes": ""}

    @property
    def table(self) -> TableRules:
        return (
            self.campaign.table if self.campaign else TableRules(homebrew=tuple(self.own_homebrew))
        )

    @property
    def granted_waivers(self) -> list[Waiver]:
        if self.campaign_id is None:
            return []
        return [row.waiver for row in self.waivers.all() if row.in_force]

    @cached_property
    def sheet(self) -> Sheet[Any]:
        """The draft, under the rules as they are now."""
        return evaluate_at_table(self.document, self.table, self.granted_waivers)

    @cached_property
    def played_sheet(self) -> Sheet[Any]:
        """The approved revision under the rules that it was approved with, or else the draft."""
        return self.sheet_of(self.approved) if self.approved else self.sheet

    def sheet_of(self, revision: Revision) -> Sheet[Any]:
        own = [row for row in self.waivers.all() if row.revision_id == revision.pk]
        return revision.sheet_with(
            [row.waiver for row in own if row.state == WaiverRequest.State.GRANTED]
        )

    @property
    def is_gms_own(self) -> bool:
        return self.role != self.Role.PLAYER

    @property
    def is_active(self) -> bool:
        return self.standing == self.Standing.ACTIVE

    @property
    def open_submission(self) -> Revision | None:
        waiting = self.submission and self.submission.state == Revision.State.SUBMITTED
        return self.submission if waiting else None

    @property
    def status(self) -> "Character.Status":
        if self.open_submission:
            return self.Status.SUBMITTED
        sent_back = self.submission and self.submission.state == Revision.State.CHANGES_REQUESTED
        if sent_back or self.rebuild_reason:
            return self.Status.CHANGES_REQUESTED
        if self.approved is None:
            return self.Status.DRAFT
        return (
            self.Status.APPROVED
            if self.approved.choices == self.choices
            else self.Status.REDRAFTING
        )
