import uuid
from dataclasses import replace
from functools import cache
from hashlib import blake2s
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from pydantic_core import to_json

from campaigns.models import Campaign
from campaigns.prepared import Prepared, blank
from characters.models import remembered
from characters.models.fields import OrderedJSONField
from characters.models.revision import Revision, WaiverRequest
from rules.engine.changes import Comparison, compare
from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.play.playbook import AnyActor
from rules.engine.play.state import Change
from rules.engine.problems import Waiver
from rules.engine.sheet import UNNAMED, Sheet
from rules.engine.table import TableRules, waive
from rules.games import GAMES
from rules.playing import actor_of, lasting_sheet, with_todays_catalogue


@cache
def _waivers() -> Prepared[WaiverRequest]:
    """No query can be made while models are still loading."""
    return Prepared(WaiverRequest.objects.filter(character=blank("character")))


class CharacterQuerySet(models.QuerySet["Character"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def deleted(self) -> Self:
        return self.exclude(deleted_at=None)

    def for_showing(self) -> Self:
        """Fetch all that a sheet and its status need, in the same few queries for any number."""
        return self.select_related("owner", "campaign", "approved", "submission").with_waivers()

    def with_waivers(self) -> Self:
        return self.prefetch_related(models.Prefetch("waivers", to_attr="waiver_rows"))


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
    portrait = models.ForeignKey(
        "characters.Portrait", models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    play_state = OrderedJSONField(null=True, blank=True, help_text="Null until it is first played.")
    play_revision = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    handed_at = models.DateTimeField(null=True, blank=True, help_text="When a GM handed it over.")
    deleted_at = models.DateTimeField(null=True, blank=True)

    # All of these are cleared when it leaves its campaign.
    campaign = models.ForeignKey(
        Campaign, models.PROTECT, null=True, blank=True, related_name="characters"
    )
    joined_at = models.DateTimeField(null=True, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE)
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
        return remembered.document_of(self.data)

    @property
    def choices(self) -> dict[str, Any]:
        """The draft without the player's private notes, which is all that anyone else may see."""
        return self.document.model_dump(mode="json") | {"notes": ""}

    @property
    def table(self) -> TableRules:
        return (
            self.campaign.table if self.campaign else TableRules(homebrew=tuple(self.own_homebrew))
        )

    @cached_property
    def waiver_rows(self) -> list[WaiverRequest]:
        return _waivers().all(character=self.id)

    @property
    def granted_waivers(self) -> list[Waiver]:
        if self.campaign_id is None:
            return []
        return [row.waiver for row in self.waiver_rows if row.in_force]

    @cached_property
    def sheet(self) -> Sheet[Any]:
        """The draft, under the rules as they are now."""
        return waive(remembered.sheet_of(self.data, self.table), self.granted_waivers)

    @cached_property
    def settled_sheet(self) -> Sheet[Any]:
        """The approved revision under the rules that it was approved with, or else the draft."""
        return self.sheet_of(self.approved) if self.approved else self.sheet

    @cached_property
    def _shopping_sheet(self) -> Sheet[Any]:
        if not (self.approved and self.campaign):
            return self.settled_sheet
        return with_todays_catalogue(self.settled_sheet, self.campaign.catalogue)

    @cached_property
    def played_sheet(self) -> Sheet[Any]:
        """The settled sheet, with what has been gained, lost and filled in since."""
        return lasting_sheet(self._shopping_sheet, self.play_state)

    @cached_property
    def actor(self) -> AnyActor:
        rules = self.campaign.play_rules if self.campaign else None
        return actor_of(self._shopping_sheet, self.play_state, rules)

    @property
    def played_name(self) -> str:
        name: str = (self.approved.data if self.approved else self.data).get("name", "")
        return name.strip() or UNNAMED

    @property
    def edition(self) -> tuple[object, ...]:
        """It changes whenever the numbers or state of the character in play may have."""
        rules = self.campaign.rules_mark if self.campaign else None
        stored = (self.id.hex, self.updated_at.timestamp(), self.approved_id)
        return *stored, rules, blake2s(to_json(self.play_state)).hexdigest()

    @cached_property
    def owner_name(self) -> str:
        """A query for many can fill this in, to spare loading each owner."""
        return self.owner.get_username()

    @property
    def play_changes(self) -> dict[str, Change]:
        stored = self.play_state.get("changes", {}) if self.play_state else {}
        return {key: Change.model_validate(change) for key, change in stored.items()}

    def store_play_state(self, state: dict[str, Any]) -> None:
        """Call with the character locked."""
        self.play_state, self.play_revision = state, self.play_revision + 1
        self.save(update_fields=["play_state", "play_revision"])
        for stale in ("actor", "played_sheet"):
            self.__dict__.pop(stale, None)

    def sheet_of(self, revision: Revision) -> Sheet[Any]:
        """With its own waivers, and any in force for a rule that came after those that it pins."""
        granted = [
            row
            for row in self.waiver_rows
            if row.revision_id == revision.pk and row.state == WaiverRequest.State.GRANTED
        ]
        pinned = remembered.sheet_of(revision.data, revision.table)
        sheet = waive(pinned, [row.waiver for row in granted])
        later = [row.waiver for row in granted if row.in_force and row.for_a_later_rule]
        return replace(sheet, waivers=(*sheet.waivers, *later)) if later else sheet

    def under_todays_rules(self, revision: Revision) -> Sheet[Any]:
        return waive(remembered.sheet_of(revision.data, self.table), self.granted_waivers)

    def drift_of(self, revision: Revision) -> Comparison | None:
        """How the rules as they are now would alter a revision, if they would."""
        if revision.table == self.table:
            return None
        drift = compare(self.sheet_of(revision), self.under_todays_rules(revision))
        return drift if drift.alters_the_sheet else None

    @property
    def gm_notes(self) -> str:
        note = (
            self.notes_of_gms.filter(campaign=self.campaign_id).first()
            if self.campaign_id
            else None
        )
        return note.text if note else ""

    def write_gm_notes(self, text: str) -> None:
        self.notes_of_gms.update_or_create(campaign=self.campaign, defaults={"text": text})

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
        as_approved = self.approved is not None and self.approved.holds(self)
        if self.rebuild_reason or (self.was_sent_back and not as_approved):
            return self.Status.CHANGES_REQUESTED
        if self.approved is None:
            return self.Status.DRAFT
        return self.Status.APPROVED if as_approved else self.Status.REDRAFTING

    @property
    def has_newer_draft(self) -> bool:
        return self.approved is not None and not self.approved.holds(self)

    @property
    def was_sent_back(self) -> bool:
        last = self.submission
        return last is not None and last.state == Revision.State.CHANGES_REQUESTED
