"""The conversation between a player and the GMs about a character."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from accounts.models import User
from characters.access import Right, get_character
from characters.models import Character
from common.rate_limits import LimitReached
from party.models import Comment


def comments_on(character: Character) -> QuerySet[Comment]:
    """Return the comments made in the character's present campaign."""
    if character.campaign is None:
        return Comment.objects.none()
    return character.comments.filter(campaign=character.campaign).select_related("author")


@transaction.atomic
def add_comment(*, user: User, character_id: UUID, step: str, text: str) -> Comment | None:
    """Return the new comment, or None if it only repeats the last one."""
    character = get_character(user, character_id, Right.INSPECT, for_update=True)
    if character.campaign is None:
        raise Http404
    last = comments_on(character).last()
    if last and (last.author, last.step, last.text) == (user, step, text):
        return None
    if comments_on(character).count() >= settings.MOST_COMMENTS:
        raise LimitReached(f"A character has room for {settings.MOST_COMMENTS:,} comments.")
    return character.comments.create(
        campaign=character.campaign,
        author=user,
        from_gm=character.owner != user,
        step=step,
        text=text,
    )
