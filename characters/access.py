"""Who may do what with a character. Anyone who may not see it gets a 404."""

from enum import Flag, auto
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.access import AnyUser
from accounts.models import User
from campaigns.access import find_membership, lock_campaign
from campaigns.models import Membership
from characters.models import Character, CharacterQuerySet, Revision


class Right(Flag):
    NONE = 0
    SEE = auto()
    """See the current sheet."""
    INSPECT = auto()
    """See the proposal, revisions, comments and history."""
    EDIT = auto()
    """Edit, submit, share and delete."""
    REVIEW = auto()
    """Decide on submissions, and use the GM's notes."""
    OWN = auto()
    """Use the private notes. Of a pregen or an NPC, one GM has this and all have `EDIT`."""


def rights_of(user: AnyUser, character: Character, membership: Membership | None) -> Right:
    """Return the user's rights to a character, given their membership of its campaign."""
    rights = Right.NONE
    if membership and membership.is_gm:
        rights |= Right.SEE | Right.INSPECT | Right.REVIEW
        if character.belongs_to_gms:
            rights |= Right.EDIT
    elif character.belongs_to_gms:
        return rights
    elif membership and membership.campaign.open_sheets:
        rights |= Right.SEE
    if character.owner_id == user.pk:
        rights |= Right.SEE | Right.INSPECT | Right.EDIT | Right.OWN
    return rights


def characters_of(user: AnyUser) -> CharacterQuerySet:
    """Return the user's own characters, deleted ones included."""
    if isinstance(user, User):
        return Character.objects.filter(owner=user)
    return Character.objects.none()


def lock_character(character_id: UUID) -> None:
    """Lock a character's campaign and then the character, and tell their live pages to reload."""
    row = Character.objects.filter(pk=character_id).order_by()
    while found := list(row.values_list("campaign", flat=True)):
        attempt = transaction.savepoint()
        lock_campaign(found[0])
        if row.filter(campaign=found[0]).update(state_version=F("state_version") + 1):
            transaction.savepoint_commit(attempt)
            return
        # It has changed campaigns meanwhile. Rolling back releases the wrong campaign's lock.
        transaction.savepoint_rollback(attempt)


def get_character_with_rights(
    user: AnyUser, character_id: UUID, right: Right, *, for_update: bool = False
) -> tuple[Character, Right]:
    """Return a character and all of the user's rights to it, provided that they have `right`."""
    return get_character_with_membership(user, character_id, right, for_update=for_update)[:2]


def get_character_with_membership(
    user: AnyUser, character_id: UUID, right: Right, *, for_update: bool = False
) -> tuple[Character, Right, Membership | None]:
    """Return a character, the user's rights to it, and their membership of its campaign."""
    if for_update:
        lock_character(character_id)
    character = get_object_or_404(Character.objects.not_deleted(), pk=character_id)
    membership = find_membership(user, character.campaign_id)
    if membership:
        character.campaign = membership.campaign
    if isinstance(user, User) and character.owner_id == user.pk:
        character.owner = user
    rights = rights_of(user, character, membership)
    if Right.SEE not in rights:
        raise Http404
    if right not in rights:
        raise PermissionDenied("You can see this character, but that is not yours to do.")
    return character, rights, membership


def get_character(
    user: AnyUser, character_id: UUID, right: Right = Right.EDIT, *, for_update: bool = False
) -> Character:
    return get_character_with_rights(user, character_id, right, for_update=for_update)[0]


def get_shared_character(token: str) -> Character:
    return get_object_or_404(Character.objects.not_deleted().for_display(), share_token=token)


def rights_by_name(rights: Right) -> dict[str, bool]:
    """Return the rights by name, for templates to read as in `may.edit`."""
    return {str(right.name).lower(): right in rights for right in Right}


def revisions_for(character: Character, rights: Right) -> QuerySet[Revision]:
    """Return the revisions since any hand-over. A GM sees only those made in their campaign."""
    revisions = character.revisions.select_related("author", "decided_by")
    if character.handed_at:
        revisions = revisions.filter(made_at__gte=character.handed_at)
    return revisions if Right.EDIT in rights else revisions.filter(campaign=character.campaign)
