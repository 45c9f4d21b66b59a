"""What a person should look at next."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse

from campaigns.access import Visitor, seats_of
from characters.models import Character, Comment


@dataclass(frozen=True)
class Waiting:
    character: Character
    what: str
    url: str


def waiting_for(user: Visitor) -> list[Waiting]:
    if not user.is_authenticated:
        return []
    running = [seat.campaign_id for seat in seats_of(user) if seat.is_gm]
    in_play = Character.objects.kept().filter(
        Q(owner_id=user.pk, campaign__isnull=False) | Q(campaign__in=running),
        role=Character.Role.PLAYER,
        standing=Character.Standing.ACTIVE,
    )
    comments = Comment.objects.filter(character__in=in_play, read=False).exclude(author_id=user.pk)
    unread = set(comments.values_list("character", "campaign", "from_gm"))
    return [
        Waiting(character, what, reverse(view, args=[character.id]))
        for character in in_play.for_showing().with_play_changes()
        for what, view in _next_step(character, user, character.campaign_id in running, unread)
    ]


def _next_step(
    character: Character, user: Visitor, is_gm: bool, unread: Collection[object]
) -> Iterator[tuple[str, str]]:
    is_mine, status = character.owner_id == user.pk, character.status
    if is_gm and status == Character.Status.SUBMITTED:
        yield f"{character.owner} is waiting for your review", "review"
    elif is_gm and character.notice_to_gm:
        yield "Today’s table rules now apply, and have changed this sheet", "review"
    elif is_mine and status == Character.Status.CHANGES_REQUESTED:
        yield "The GM asked for changes", "review"
    elif (character.pk, character.campaign_id, is_mine) in unread:
        yield "There is a new comment", "review"
    elif is_mine and status == Character.Status.BREAKS_RULES and not character.proposal:
        yield "It breaks the table’s rules, and needs a rebuild", "review"
    elif is_mine and status not in (Character.Status.APPROVED, Character.Status.SUBMITTED):
        is_ready = character.draft_sheet.legal
        yield ("Ready to submit", "review") if is_ready else ("Finish building", "build")
    elif is_gm and character.change_rows:
        yield "Something has changed in play", "review"
