"""What a person should look at next."""

from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from accounts.access import AnyUser
from campaigns.access import memberships_of
from characters.models import Character
from party.models import Comment
from party.review.next_steps import next_steps


@dataclass(frozen=True)
class WaitingItem:
    character: Character
    what: str
    url: str


def waiting_for(user: AnyUser) -> list[WaitingItem]:
    if not user.is_authenticated:
        return []
    running = [membership.campaign_id for membership in memberships_of(user) if membership.is_gm]
    in_play = Character.objects.not_deleted().filter(
        Q(owner_id=user.pk, campaign__isnull=False) | Q(campaign__in=running),
        role=Character.Role.PLAYER,
        standing=Character.Standing.ACTIVE,
    )
    comments = Comment.objects.filter(character__in=in_play, read=False).exclude(author_id=user.pk)
    unread = set(comments.values_list("character", "campaign", "from_gm"))
    waiting = []
    for character in in_play.for_display().prefetch_related("unreviewed_changes"):
        is_gm, is_mine = character.campaign_id in running, character.owner_id == user.pk
        has_unread = (character.pk, character.campaign_id, is_mine) in unread
        steps = next_steps(character, is_gm=is_gm, is_mine=is_mine, has_unread=has_unread)
        if step := next(steps, None):
            url = reverse(step.view, args=[character.id])
            waiting.append(WaitingItem(character, step.what, url))
    return waiting
