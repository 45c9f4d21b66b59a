"""The party page: what waits for its reader, who is in the party, and the rest in folds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.models import Membership
from campaigns.views import campaign_page
from characters.access import Right, rights_by_name, rights_of
from characters.models import Character, CharacterQuerySet
from party.models import Comment
from party.review.next_steps import NextStep, next_steps
from party.roster import bringable_characters
from rules.engine.party import skills_matrix


@dataclass(frozen=True)
class VisibleCharacter:
    character: Character
    may: dict[str, bool]
    next_steps: list[NextStep]


@require_safe
@never_cache
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    campaign = membership.campaign
    visible, closed_sheets = [], []
    for character in _characters(membership):
        rights = rights_of(request.user, character, membership)
        if Right.SEE in rights:
            steps = _next_steps(character, rights)
            visible.append(VisibleCharacter(character, rights_by_name(rights), steps))
        elif character.is_active and not character.belongs_to_gms:
            closed_sheets.append(character.owner)
    active = [seen for seen in visible if seen.character.is_active]
    party = [seen for seen in active if not seen.character.belongs_to_gms]
    own = [seen for seen in party if seen.character.owner_id == membership.user_id]
    matrix = skills_matrix([seen.character.sheet for seen in party])
    return campaign_page(
        request,
        membership,
        "party/overview.html",
        party=party,
        own=own,
        waiting=_submissions_first(seen for seen in active if seen.next_steps)
        if membership.is_gm
        else [],
        faces=[seen for seen in party if membership.is_gm or not seen.may["own"]],
        recap=campaign.journal.exclude(session=None).only("campaign", "session", "title").first(),
        closed_sheets=closed_sheets,
        matrix=[spread for spread in matrix if not spread.is_gap],
        gaps=[spread.name for spread in matrix if spread.is_gap],
        pregens=[seen for seen in active if seen.character.role == Character.Role.PREGEN],
        npcs=[seen for seen in active if seen.character.role == Character.Role.NPC],
        departed=[seen for seen in visible if not seen.character.is_active],
        awaited=list(campaign.unclaimed_stand_ins()) if membership.is_gm else [],
        bringable=bringable_characters(membership.user, campaign),
        members=campaign.memberships.select_related("user"),
        token=uuid4(),
    )


def _characters(membership: Membership) -> CharacterQuerySet:
    """Return the campaign's characters, each marked with whether it has an unread comment."""
    unread = Comment.objects.filter(
        character=OuterRef("pk"), campaign=membership.campaign_id, read=False
    ).exclude(author=membership.user_id)
    everyone = membership.campaign.characters.not_deleted().for_display().order_by("created_at")
    return everyone.prefetch_related("unreviewed_changes").annotate(
        unread_from_gm=Exists(unread.filter(from_gm=True)),
        unread_from_player=Exists(unread.filter(from_gm=False)),
    )


def _submissions_first(waiting: Iterable[VisibleCharacter]) -> list[VisibleCharacter]:
    return sorted(waiting, key=lambda seen: seen.character.open_submission is None)


def _next_steps(character: Any, rights: Right) -> list[NextStep]:
    """Return what waits for the reader on one of `_characters`."""
    if Right.INSPECT not in rights or not character.is_active:
        return []
    is_mine = Right.OWN in rights and character.needs_approval
    has_unread = character.unread_from_gm if is_mine else character.unread_from_player
    has_unread = has_unread and character.needs_approval
    is_gm = Right.REVIEW in rights
    return list(next_steps(character, is_gm=is_gm, is_mine=is_mine, has_unread=has_unread))
