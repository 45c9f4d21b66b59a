import uuid
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from accounts.models import User
from campaigns.models import Campaign
from characters.models.revision import Revision
from characters.models.waiver import GrantedWaiver
from characters.sheet_cache import evaluate_stored, load_stored, stored_actor
from common.fields import OrderedJSONField
from rules.engine.document import Document
from rules.engine.game import Game
from rules.engine.play.actor import AnyActor
from rules.engine.play.state import PlayState
from rules.engine.problems import Waiver
from rules.engine.ruleset import RuleSet, waive
from rules.engine.sheet import UNNAMED, Sheet
from rules.games import GAMES
from rules.playing import rested_actor


class CharacterQuerySet(models.QuerySet["Character"]):
    def not_deleted(self) -> Self:
        return self.filter(deleted_at=None)

    def deleted(self) -> Self:
        return self.exclude(deleted_at=None)

    def for_display(self) -> Self:
        """Fetch all that a sheet and its status need, in the same few queries for any number."""
        # A join would give each row a copy of the campaign's homebrew, and of its revisions.
        large = ("data", "rules", "reversal")
        unread = [f"{name}__{field}" for name in ("approved", "submission") for field in large]
        joined = self.select_related("owner", "approved", "submission").defer(*unread)
        return joined.prefetch_related("campaign").with_waivers()

    def with_waivers(self) -> Self:
        return self.prefetch_related(models.Prefetch("granted_waivers", to_attr="waiver_rows"))


class Character(models.Model):
    """A stored character. `actor` and `sheet` are how it is now; `draft` is the wizard's copy."""

    class Role(models.TextChoices):
        PLAYER = "pc", "Player character"
        PREGEN = "pregen", "Pregen"
        NPC = "npc", "NPC"

    class Standing(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        DEAD = "dead"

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
    state_version = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="Raised by every write. Live pages poll it."
    )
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
        return str(self.data.get("name") or "").strip() or UNNAMED

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.data["game"]]

    @cached_property
    def document(self) -> Document:
        return load_stored(self.data)

    @cached_property
    def draft(self) -> Document:
        """What the wizard shows and edits: the current choices, with any proposal."""
        if self.proposal is None:
            return self.document
        return load_stored(self.proposal).with_notes(self.document.notes)

    @property
    def draft_choices(self) -> dict[str, Any]:
        """The draft without the player's private notes, which is all that anyone else may see."""
        return self.draft.with_notes("").model_dump(mode="json")

    @property
    def ruleset(self) -> RuleSet:
        if self.campaign:
            return self.campaign.ruleset
        return RuleSet(homebrew=tuple(self.own_homebrew))

    @cached_property
    def waiver_rows(self) -> list[GrantedWaiver]:
        return list(self.granted_waivers.all()) if self.campaign_id else []

    @property
    def waivers(self) -> list[Waiver]:
        return [row.waiver for row in self.waiver_rows]

    def evaluate(self, data: dict[str, Any]) -> Sheet[Any]:
        """Return the sheet of some stored choices, under today's rules and waivers."""
        return waive(evaluate_stored(data, self.ruleset), self.waivers)

    @cached_property
    def actor(self) -> AnyActor:
        return stored_actor(self.evaluate(self.data), self.play_state)

    @property
    def sheet(self) -> Sheet[Any]:
        return self.actor.sheet

    def evaluate_draft(self) -> Sheet[Any]:
        """Return the sheet of the draft's choices alone."""
        sheet = evaluate_stored(self.proposal or self.data, self.ruleset, draft_of=self.pk)
        return waive(sheet, self.waivers)

    @cached_property
    def draft_sheet(self) -> Sheet[Any]:
        """The draft's sheet, with the cash in hand and without anything temporary."""
        base = self.evaluate_draft()
        return rested_actor(base, self.play_state).sheet if self.play_state else base

    def clear_cached_sheets(self) -> None:
        """Forget what was evaluated. Call when choices, waivers or campaign change."""
        for name in ("document", "draft", "waiver_rows", "actor", "draft_sheet"):
            self.__dict__.pop(name, None)

    def store_play_state(self, state: PlayState) -> None:
        """Save the state of play. Call with the character locked."""
        self.play_state = state.model_dump(mode="json")
        self.save(update_fields=["play_state"])
        for name in ("actor", "draft_sheet"):
            self.__dict__.pop(name, None)

    def add_event(self, user: User, text: str) -> None:
        self.events.create(author=user, text=text)

    @property
    def belongs_to_gms(self) -> bool:
        return self.role != self.Role.PLAYER

    @property
    def needs_approval(self) -> bool:
        """Whether it is a player's character in a campaign."""
        return self.campaign_id is not None and not self.belongs_to_gms

    @property
    def is_active(self) -> bool:
        return self.standing == self.Standing.ACTIVE

    @property
    def open_submission(self) -> Revision | None:
        waiting = self.submission and self.submission.state == Revision.State.SUBMITTED
        return self.submission if waiting else None
