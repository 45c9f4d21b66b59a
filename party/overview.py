"""The party side by side."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.views import campaign_page
from characters.access import Right, rights_by_name, rights_of
from characters.models import Character
from party.roster import bringable_characters
from rules.engine.party import skills_matrix


@dataclass(frozen=True)
class VisibleCharacter:
    character: Character
    may: dict[str, bool]


@require_safe
@never_cache
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    campaign = membership.campaign
    everyone = campaign.characters.not_deleted().for_display().order_by("created_at")
    visible, closed_sheets = [], []
    for character in everyone.prefetch_related("unreviewed_changes"):
        rights = rights_of(request.user, character, membership)
        if Right.SEE in rights:
            visible.append(VisibleCharacter(character, rights_by_name(rights)))
        elif character.is_active and not character.belongs_to_gms:
            closed_sheets.append(character.owner)
    active = [seen for seen in visible if seen.character.is_active]
    party = [seen for seen in active if not seen.character.belongs_to_gms]
    matrix = skills_matrix([seen.character.sheet for seen in party])
    return campaign_page(
        request,
        membership,
        "party/overview.html",
        party=party,
        closed_sheets=closed_sheets,
        matrix=[spread for spread in matrix if not spread.is_gap],
        gaps=[spread.name for spread in matrix if spread.is_gap],
        pregens=[seen for seen in active if seen.character.role == Character.Role.PREGEN],
        npcs=[seen for seen in active if seen.character.role == Character.Role.NPC],
        departed=[seen for seen in visible if not seen.character.is_active],
        has_character=any(seen.character.owner == membership.user for seen in party),
        awaited=list(campaign.unclaimed_stand_ins()) if membership.is_gm else [],
        bringable=bringable_characters(membership.user, campaign),
        members=list(campaign.memberships.select_related("user")),
        token=uuid4(),
    )
