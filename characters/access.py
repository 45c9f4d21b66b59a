"""Who may do what with a character. Anyone who may not see it gets a 404."""

from enum import Flag, auto
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import Visitor, lock_campaign, seat_at
from campaigns.models import Membership
from campaigns.prepared import Prepared, blank
from characters.models import Character, CharacterQuerySet, Comment, Revision

_CHARACTER = Prepared(Character.objects.kept().filter(pk=blank("id")).order_by())


class Right(Flag):
    NONE = 0
    SEE = auto()
    """The current sheet."""
    INSPECT = auto()
    """The proposal, revisions, comments and history."""
    EDIT = auto()
    """Also submitting, sharing and deleting."""
    JUDGE = auto()
    """Decisions and the GM's notes."""
    OWN = auto()
    """The private notes. Of a pregen or an NPC, one GM has this and all have `EDIT`."""


def rights_of(user: Visitor, character: Character, seat: Membership | None) -> Right:
    """`seat` is the user's in the character's campaign."""
    rights = Right.NONE
    if seat and seat.is_gm:
        rights |= Right.SEE | Right.INSPECT | Right.JUDGE
        if character.is_gms_own:
            rights |= Right.EDIT
    elif character.is_gms_own:
        return rights
    elif seat and seat.campaign.open_sheets:
        rights |= Right.SEE
    if character.owner_id == user.pk:
        rights |= Right.SEE | Right.INSPECT | Right.EDIT | Right.OWN
    return rights


def characters_of(user: Visitor) -> CharacterQuerySet:
    """Deleted ones included."""
    if isinstance(user, User):
        return Character.objects.filter(owner=user)
    return Character.objects.none()


def lock_character(character_id: UUID) -> None:
    """Lock a character's campaign, and then the character."""
    if not connection.features.has_select_for_update:
        return
    its_campaign = Character.objects.filter(pk=character_id).order_by().values_list("campaign")
    while found := list(its_campaign.all()):
        attempt = transaction.savepoint()
        lock_campaign(found[0][0])
        if list(its_campaign.select_for_update(no_key=True)) == found:
            transaction.savepoint_commit(attempt)
            return
        # It has changed campaigns meanwhile. Going back gives up both locks.
        transaction.savepoint_rollback(attempt)


def reach(
    user: Visitor, character_id: UUID, right: Right, *, for_update: bool = False
) -> tuple[Character, Right]:
    """A character and all of the user's rights to it, provided that they have `right`."""
    return reach_at_table(user, character_id, right, for_update=for_update)[:2]


def reach_at_table(
    user: Visitor, character_id: UUID, right: Right, *, for_update: bool = False
) -> tuple[Character, Right, Membership | None]:
    """Like `reach`, and with the user's seat in the character's campaign."""
    if for_update:
        lock_character(character_id)
    character = _CHARACTER.first(id=character_id)
    if character is None:
        raise Http404
    seat = seat_at(user, character.campaign_id)
    if seat:
        character.campaign = seat.campaign
    if isinstance(user, User) and character.owner_id == user.pk:
        character.owner = user
    rights = rights_of(user, character, seat)
    if Right.SEE not in rights:
        raise Http404
    if right not in rights:
        raise PermissionDenied("You can see this character, but that is not yours to do.")
    return character, rights, seat


def get_character(
    user: Visitor, character_id: UUID, right: Right = Right.EDIT, *, for_update: bool = False
) -> Character:
    return reach(user, character_id, right, for_update=for_update)[0]


def get_shared_character(token: str) -> Character:
    return get_object_or_404(Character.objects.kept().for_showing(), share_token=token)


def named_rights(rights: Right) -> dict[str, bool]:
    """For templates, as in `may.edit`."""
    return {str(right.name).lower(): right in rights for right in Right}


def revisions_for(character: Character, rights: Right) -> QuerySet[Revision]:
    """A GM sees none from another table, and nobody those from before a pregen's hand-over."""
    revisions = character.revisions.select_related("author", "decided_by")
    if character.handed_at:
        revisions = revisions.filter(made_at__gte=character.handed_at)
    return revisions if Right.EDIT in rights else revisions.filter(campaign=character.campaign)


def comments_on(character: Character) -> QuerySet[Comment]:
    if character.campaign is None:
        return Comment.objects.none()
    return character.comments.filter(campaign=character.campaign).select_related("author")
