import uuid
from functools import cache
from hashlib import blake2s
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from pydantic_core import to_json

from accounts.models import User
from campaigns.models import Campaign
from campaigns.prepared import Prepared, blank
from characters.models import remembered
from characters.models.fields import OrderedJSONField
from characters.models.play import UnreviewedChange
from characters.models.revision import Revision
from characters.models.waiver import GrantedWaiver
from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.play.playbook import AnyActor
from rules.engine.problems import Waiver
from rules.engine.sheet import UNNAMED, Sheet
from rules.engine.table import TableRules, waive
from rules.games import GAMES
from rules.playing import actor_of, rested


@cache
def _waivers() -> Prepared[GrantedWaiver]:
    """No query can be made while models are still loading."""
    return Prepared(GrantedWaiver.objects.filter(character=blank("character")))


class CharacterQuerySet(models.QuerySet["Character"]):
    def kept(self) -> Self:
        return self.filter(deleted_at=None)

    def deleted(self) -> Self:
        return self.exclude(deleted_at=None)

    def for_showing(self) -> Self:
        """Fetch all that a sheet and its status need, in the same few queries for any number."""
        # A join would give each row a copy of the campaign's homebrew, and of its revisions.
        large = ("data", "rules", "reversal")
        unread = [f"{name}__{field}" for name in ("approved", "submission") for field in large]
        joined = self.select_related("owner", "approved", "submission").defer(*unread)
        return joined.prefetch_related("campaign").with_waivers()

    def with_waivers(self) -> Self:
        return self.prefetch_related(models.Prefetch("granted_waivers", to_attr="waiver_rows"))

    def with_play_changes(self) -> Self:
        return self.prefetch_related(models.Prefetch("unreviewedchanges", to_attr="change_rows"))


class Character(models.Model):
    """One character. `actor` and `sheet` are it as it is now, and `draft` as the wizard has it."""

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
        PROPOSING = "proposing", "Approved, with changes to submit"
        BREAKS_RULES = "breaks", "Needs a rebuild"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    data = models.JSONField(help_text="The current choices. Nothing derived is stored.")
    earlier_house_rules = models.JSONField(
        null=True, blank=True, help_text="From before a campaign, until its player has chosen."
    )
    own_homebrew = models.JSONField(
        default=list, help_text="Kept from a campaign that it has left."
    )
    share_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    portrait = models.ForeignKey(
        "characters.Portrait", models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    portrait_crop = models.CharField(
        max_length=10, blank=True, help_text="The part that a square shows. Blank for the usual."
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
    proposal = models.JSONField(
        null=True,
        blank=True,
        help_text="Once approved: the choices as the wizard has changed them.",
    )
    notice_to_gm = models.TextField(blank=True, help_text="What an upgrade changed. Shown once.")
    overtaken = models.TextField(blank=True, help_text="What play has taken out of the proposal.")

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        name = self.stored_name if "data" in self.get_deferred_fields() else self.data.get("name")
        return str(name or "").strip() or UNNAMED

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.data["game"]]

    @cached_property
    def document(self) -> Document:
        return remembered.document_of(self.data)

    @cached_property
    def draft(self) -> Document:
        """What the wizard shows and edits: the current choices, with any proposal."""
        if self.proposal is None:
            return self.document
        return remembered.document_of(self.proposal).with_notes(self.document.notes)

    @property
    def draft_choices(self) -> dict[str, Any]:
        """The draft without the player's private notes, which is all that anyone else may see."""
        return self.draft.with_notes("").model_dump(mode="json")

    @property
    def table(self) -> TableRules:
        return (
            self.campaign.table if self.campaign else TableRules(homebrew=tuple(self.own_homebrew))
        )

    @cached_property
    def waiver_rows(self) -> list[GrantedWaiver]:
        return _waivers().all(character=self.id) if self.campaign_id else []

    @property
    def waivers(self) -> list[Waiver]:
        return [row.waiver for row in self.waiver_rows]

    def evaluate(self, data: dict[str, Any]) -> Sheet[Any]:
        """Return the sheet of some stored choices, under today's rules and waivers."""
        return waive(remembered.sheet_of(data, self.table), self.waivers)

    @cached_property
    def actor(self) -> AnyActor:
        return actor_of(self.evaluate(self.data), self.play_state)

    @property
    def sheet(self) -> Sheet[Any]:
        return self.actor.sheet

    @cached_property
    def draft_sheet(self) -> Sheet[Any]:
        """The draft, with the cash in hand and without anything that passes."""
        base = self.evaluate(self.proposal or self.data)
        return rested(base, self.play_state).sheet if self.play_state else base

    def forget_sheets(self) -> None:
        """Call after changing the choices, the state of play, the waivers or the campaign."""
        for worked_out in ("document", "draft", "waiver_rows", "actor", "draft_sheet"):
            self.__dict__.pop(worked_out, None)

    @property
    def edition(self) -> tuple[object, ...]:
        """It changes whenever the numbers or state of the character in play may have."""
        rules = self.campaign.table.digest if self.campaign else None
        stored = (self.id.hex, self.updated_at.timestamp(), self.approved_id)
        return *stored, rules, blake2s(to_json(self.play_state)).hexdigest()

    @cached_property
    def stored_name(self) -> str:
        """A query that leaves out the choices can fill this in."""
        return str(self.data.get("name", ""))

    @cached_property
    def owner_name(self) -> str:
        """A query for many can fill this in, to spare loading each owner."""
        return self.owner.get_username()

    @cached_property
    def change_rows(self) -> list[UnreviewedChange]:
        """What has changed in play since a GM last looked."""
        return list(self.unreviewedchanges.all()) if self.is_reviewed else []

    def store_play_state(self, state: dict[str, Any] | None) -> None:
        """Call with the character locked."""
        self.play_state, self.play_revision = state, self.play_revision + 1
        self.save(update_fields=["play_state", "play_revision"])
        for worked_out in ("actor", "draft_sheet"):
            self.__dict__.pop(worked_out, None)

    def add_event(self, user: User, text: str) -> None:
        self.events.create(author=user, text=text)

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
    def standing_by_gm(self) -> str:
        """Retired or dead, if that is what a GM of its campaign has decided."""
        notes = self.notes_of_gms.filter(campaign=self.campaign)
        return notes.values_list("standing", flat=True).first() or ""

    def record_standing_by_gm(self, standing: str) -> None:
        decided = {"standing": "" if standing == self.Standing.ACTIVE else standing}
        self.notes_of_gms.update_or_create(campaign=self.campaign, defaults=decided)

    @property
    def is_gms_own(self) -> bool:
        return self.role != self.Role.PLAYER

    @property
    def is_reviewed(self) -> bool:
        """Whether it is a player's character in a campaign."""
        return self.campaign_id is not None and not self.is_gms_own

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
        if self.was_sent_back:
            return self.Status.CHANGES_REQUESTED
        if self.approved_id is None:
            return self.Status.DRAFT
        if not self.sheet.legal:
            return self.Status.BREAKS_RULES
        return self.Status.PROPOSING if self.proposal else self.Status.APPROVED

    @property
    def was_sent_back(self) -> bool:
        """Whether the GM sent the last submission back, and some of it is still there."""
        last = self.submission
        if last is None or not last.is_sent_back:
            return False
        if self.approved_id is None or self.proposal:
            return True
        return any(change.made_at <= last.made_at for change in self.change_rows)
