import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import QueuedMessage, User
from common.tokens import new_token
from rules.engine.caching import cached_property
from rules.engine.campaign_aspects import CampaignAspects
from rules.engine.catalogue import Catalogue
from rules.engine.document import MAX_LINE, LenientModel
from rules.engine.game import Game
from rules.engine.ruleset import RuleSet
from rules.engine.sheet import HouseRule, house_rules_of
from rules.games import GAMES, catalogue_under


class Campaign(models.Model):
    """A group that plays one game under one ruleset."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_LINE)
    game_slug = models.SlugField()
    pitch = models.TextField(blank=True)
    aspects = models.JSONField(default=dict, blank=True, help_text="Its issues and other aspects.")
    gm_notes = models.TextField(blank=True)
    open_sheets = models.BooleanField(default=True)
    rules = models.JSONField(default=dict, help_text="House rules, bans and homebrew.")
    invitation = models.CharField(max_length=32, unique=True, null=True, default=new_token)  # noqa: DJ001
    discord_topics = models.JSONField(
        default=list, help_text="What is posted to Discord. Empty while nothing is."
    )
    discord_has_stopped = models.BooleanField(
        default=False, help_text="Whether Discord has said that the webhook is gone."
    )
    state_version = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="Raised by every write. Live pages poll it."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.game_slug]

    @cached_property
    def ruleset(self) -> RuleSet:
        # Even with no house rule set, the campaign's defaults replace a character's own.
        return RuleSet.model_validate({"house_rules": {}} | self.rules)

    @cached_property
    def written_aspects(self) -> CampaignAspects:
        return CampaignAspects.model_validate(self.aspects)

    @property
    def catalogue(self) -> Catalogue:
        return catalogue_under(self.game_slug, self.ruleset)

    @cached_property
    def house_rule_values(self) -> LenientModel:
        """The house rules, in their game's own model."""
        defaults: LenientModel = self.game.document_model.model_fields["house_rules"].default
        return defaults.model_validate(self.ruleset.house_rules or {})

    @property
    def house_rules(self) -> list[HouseRule]:
        return house_rules_of(self.house_rule_values)

    def unclaimed_stand_ins(self) -> "models.QuerySet[StandIn]":
        """Return the members from a campaign file who have not claimed their places yet."""
        return self.stand_ins.exclude(user=None).exclude(token=None).select_related("user")

    def waiting_posts(self) -> "models.QuerySet[QueuedMessage]":
        return QueuedMessage.objects.filter(sender="discord", to=self.id.hex)

    def drop_posts_from_sheets(self) -> None:
        """Delete the posts for Discord that may tell of a sheet. Call as the sheets are closed."""
        self.waiting_posts().filter(subject__in=("rolls", "turns", "reviews")).delete()

    def gms(self) -> list[User]:
        """Return the GMs, the longest-serving first."""
        serving = self.memberships.filter(is_gm=True).select_related("user")
        return [membership.user for membership in serving]


class Membership(models.Model):
    """A user's place in a campaign, as a player or a GM."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["joined_at"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class StandIn(models.Model):
    """The place of someone from a campaign file, held by a user without a log-in until claimed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stand_ins")
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="None once the place has been claimed.",
    )
    is_gm = models.BooleanField(default=False)
    token = models.CharField(  # noqa: DJ001
        max_length=32, unique=True, null=True, help_text="None for someone who had left."
    )

    class Meta:
        ordering = ["user__stands_in_for"]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class Webhook(models.Model):
    """Where a campaign posts to Discord. It is a secret, so it is not loaded with the campaign."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    path = models.CharField(max_length=300, help_text="The address, without Discord's host.")
    paused_until = models.DateTimeField(
        null=True, help_text="When Discord will take the next post."
    )
    last_was_refused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The webhook of {self.campaign_id}"
