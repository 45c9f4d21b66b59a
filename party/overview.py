"""The party side by side."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.views import campaign_page
from characters.access import Right, named_rights, rights_of
from characters.models import Character
from party.roster import could_bring
from rules.engine.party import skills_matrix


@dataclass(frozen=True)
class VisibleCharacter:
    character: Character
    rights: Right

    @property
    def may(self) -> dict[str, bool]:
        return named_rights(self.rights)

    @property
    def figures(self) -> dict[str, str]:
        """Such as cash."""
        actor = self.character.actor
        return actor.figures()


@require_safe
@never_cache
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    campaign = membership.campaign
    everyone = (
        campaign.characters.not_deleted()
        .for_display()
        .prefetch_related("unreviewed_changes")
        .order_by("created_at")
    )
    seen = [
        VisibleCharacter(character, rights_of(request.user, character, membership))
        for character in everyone
    ]
    visible = [each for each in seen if Right.SEE in each.rights]
    active = [each for each in visible if each.character.is_active]
    party = [each for each in active if not each.character.belongs_to_gms]
    unseen = [e.character for e in seen if e not in visible and e.character.is_active]
    matrix = skills_matrix([each.character.sheet for each in party])
    return campaign_page(
        request,
        membership,
        "party/overview.html",
        party=party,
        closed_sheets=[character.owner for character in unseen if not character.belongs_to_gms],
        matrix=[spread for spread in matrix if not spread.is_gap],
        gaps=[spread.name for spread in matrix if spread.is_gap],
        pregens=[each for each in active if each.character.role == Character.Role.PREGEN],
        npcs=[each for each in active if each.character.role == Character.Role.NPC],
        departed=[each for each in visible if not each.character.is_active],
        has_character=any(each.character.owner == membership.user for each in party),
        awaited=list(campaign.awaited()) if membership.is_gm else [],
        bringable=could_bring(membership.user, campaign),
        members=list(campaign.memberships.select_related("user")),
        token=uuid4(),
    )
