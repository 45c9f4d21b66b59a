"""What a person should look at next."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from accounts.access import AnyUser
from campaigns.access import memberships_of
from characters.models import Character
from party.models import Comment
from party.review.status import ReviewStatus, review_status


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
    return [
        WaitingItem(character, what, reverse(view, args=[character.id]))
        for character in in_play.for_display().prefetch_related("unreviewed_changes")
        for what, view in _next_step(character, user, character.campaign_id in running, unread)
    ]


def _next_step(
    character: Character, user: AnyUser, is_gm: bool, unread: Collection[object]
) -> Iterator[tuple[str, str]]:
    is_mine, status = character.owner_id == user.pk, review_status(character)
    if is_gm and status == ReviewStatus.SUBMITTED:
        yield f"{character.owner} is waiting for your review", "review"
    elif is_gm and character.notice_to_gm:
        yield "Today’s rules now apply, and have changed this sheet", "review"
    elif is_mine and status == ReviewStatus.CHANGES_REQUESTED:
        yield "The GM asked for changes", "review"
    elif (character.pk, character.campaign_id, is_mine) in unread:
        yield "There is a new comment", "review"
    elif is_mine and status == ReviewStatus.BREAKS_RULES and not character.proposal:
        yield "It breaks the table’s rules, and needs a rebuild", "review"
    elif is_mine and status not in (ReviewStatus.APPROVED, ReviewStatus.SUBMITTED):
        is_ready = character.draft_sheet.legal
        yield ("Ready to submit", "review") if is_ready else ("Finish building", "build")
    elif is_gm and character.unreviewed_changes.all():
        yield "Something has changed in play", "review"
