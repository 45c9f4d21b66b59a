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
        for character in in_play.for_showing()
        for what, view in _next_step(character, user, character.campaign_id in running, unread)
    ]


def _next_step(
    character: Character, user: Visitor, is_gm: bool, unread: Collection[object]
) -> Iterator[tuple[str, str]]:
    is_mine, status = character.owner_id == user.pk, character.status
    if is_gm and status == Character.Status.SUBMITTED:
        yield f"{character.owner} is waiting for your review", "review"
    elif is_mine and status == Character.Status.CHANGES_REQUESTED:
        yield "The GM asked for changes", "review"
    elif (character.pk, character.campaign_id, is_mine) in unread:
        yield "There is a new comment", "review"
    elif is_mine and status in (Character.Status.DRAFT, Character.Status.REDRAFTING):
        yield (
            ("Ready to submit", "review") if character.sheet.legal else ("Finish building", "build")
        )
    elif is_mine and status == Character.Status.APPROVED and _has_drifted(character):
        yield "The table rules changed. Submit again to play under them", "review"


def _has_drifted(character: Character) -> bool:
    return bool(character.approved and character.drift_of(character.approved))
