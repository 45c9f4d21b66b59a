"""Generated characters as a campaign's NPCs."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from accounts.models import User
from campaigns.access import get_membership
from campaigns.models import Campaign
from characters.lifecycle import create_character
from characters.models import Character
from common.tokens import fingerprint
from rules.engine.refused import Refused
from rules.finishing import FinishResult, generate


def rules_fingerprint(campaign: Campaign) -> str:
    return fingerprint(campaign.ruleset.model_dump())


def generate_npc(campaign: Campaign, seed: int, concept: str) -> FinishResult:
    return generate(campaign.game_slug, seed, concept, campaign.ruleset)


def add_npcs(
    *,
    user: User,
    campaign_id: UUID,
    seeds: Iterable[int],
    concept: str,
    preview_fingerprint: str,
    token: UUID,
) -> list[Character]:
    """Generate and store NPCs, unless the rules have changed since the preview."""
    campaign = get_membership(user, campaign_id, gm=True).campaign
    if preview_fingerprint != rules_fingerprint(campaign):
        raise Refused(
            "The table rules changed after that preview, so nobody was added. "
            "These are made under the rules as they are now."
        )
    # Generating is the slow part, and must not hold the database's lock.
    documents = [generate_npc(campaign, seed, concept).sheet.document for seed in seeds]
    if not documents:
        raise Refused("Tick at least one to add.")
    with transaction.atomic():
        get_membership(user, campaign_id, gm=True, for_update=True)
        role = Character.Role.NPC
        return [
            create_character(user=user, document=npc, token=token, campaign=campaign, role=role)
            for npc in documents
        ]
