"""Who and what is in a campaign: members coming and going, and their characters with them."""

import time
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.access import get_membership, lock_campaign
from campaigns.models import Campaign, Membership
from campaigns.services import get_member, refuse_if_last_gm
from characters import lifecycle
from characters.access import Right, characters_of, get_character, get_character_with_rights
from characters.edits import withdraw_open_submission
from characters.models import Character, Revision
from characters.revisions import freeze_draft
from party.gm_notes import gm_notes_on, record_gm_standing, standing_set_by_gm, write_gm_notes
from party.review.deciding import record_decision
from party.transfers import enter_campaign, leave_campaign
from rules.engine.refused import Refused

MAX_LEAVING_AT_ONCE = 12
_PAUSE_SECONDS = 0.015


@transaction.atomic
def start_character(
    *, user: User, campaign_id: UUID, role: Character.Role, token: UUID
) -> Character:
    belongs_to_gms = role != Character.Role.PLAYER
    campaign = get_membership(user, campaign_id, gm=belongs_to_gms, for_update=True).campaign
    document = campaign.game.new_document()
    return lifecycle.create_character(
        user=user, document=document, token=token, campaign=campaign, role=role
    )


def bringable_characters(user: User, campaign: Campaign) -> list[Character]:
    free = characters_of(user).not_deleted().filter(campaign=None)
    return [character for character in free if character.game is campaign.game]


@transaction.atomic
def bring_character(
    *, user: User, campaign_id: UUID, character_id: UUID, role: Character.Role
) -> None:
    belongs_to_gms = role != Character.Role.PLAYER
    campaign = get_membership(user, campaign_id, gm=belongs_to_gms, for_update=True).campaign
    # Only its own lock: taking that of another campaign now would break their order.
    free = characters_of(user).filter(pk=character_id, campaign=None)
    free.update(state_version=F("state_version") + 1)
    character = get_character(user, character_id)
    if character.campaign == campaign:
        return
    if character.campaign_id or character.game is not campaign.game:
        raise Refused(f"{character} is for another game, or is in another campaign.")
    character.role = role
    enter_campaign(character, campaign, user=user)


@transaction.atomic
def take_out(*, user: User, character_id: UUID) -> None:
    """Take a character out of its campaign. One without a player goes to the GM who does so."""
    character = get_character(user, character_id, Right.INSPECT, for_update=True)
    if character.campaign:
        if character.belongs_to_gms or character.owner.stands_in_for:
            lifecycle.change_owner(character, user)
        leave_campaign(character, user=user)


@transaction.atomic
def set_standing(*, user: User, character_id: UUID, standing: Character.Standing) -> None:
    """Retire a character, mark it dead or bring it back. Only a GM changes what a GM has set."""
    character, rights = get_character_with_rights(
        user, character_id, Right.INSPECT, for_update=True
    )
    if character.campaign is None or character.standing == standing:
        return
    if Right.REVIEW in rights:
        record_gm_standing(character, standing)
    elif standing_set_by_gm(character):
        raise Refused(
            f"A GM marked {character} {character.standing}, so only a GM can change that."
        )
    withdraw_open_submission(character, f"The character was marked {standing}.")
    character.standing = standing
    character.save(update_fields=["standing"])
    character.add_event(user, f"marked the character {standing}")


@transaction.atomic
def hand_over(*, user: User, character_id: UUID, member_id: UUID) -> Character:
    """Give a pregen to a player. A legal one arrives approved, since a GM made it."""
    character = get_character(user, character_id, Right.REVIEW, for_update=True)
    if character.role != Character.Role.PREGEN or character.campaign is None:
        raise Refused(f"{character} is not a pregen, or has been handed out already.")
    player = get_object_or_404(character.campaign.memberships, pk=member_id).user
    # What the GMs wrote must not become the player's.
    state = character.actor.state
    write_gm_notes(character, "\n\n".join(filter(None, (gm_notes_on(character), state.notes))))
    if state.notes:
        character.store_play_state(state.without_notes())
    character.handed_at = timezone.now()
    lifecycle.change_owner(character, player)
    character.role, character.share_token = Character.Role.PLAYER, None
    character.save()
    character.clear_cached_sheets()
    character.comments.all().delete()
    character.add_event(user, f"handed the character to {player}")
    if character.sheet.legal:
        revision = freeze_draft(character, user=user, state=Revision.State.SUBMITTED)
        note = "A pregen, approved as made."
        record_decision(character, revision, Revision.State.APPROVED, user=user, note=note)
    return character


@transaction.atomic
def set_role(*, user: User, campaign_id: UUID, member_id: UUID, is_gm: bool) -> None:
    member = get_member(user, campaign_id, member_id)
    if member.is_gm and not is_gm:
        _pass_on_gm_characters(member)
    member.is_gm = is_gm
    member.save(update_fields=["is_gm"])


@transaction.atomic
def remove_member(*, user: User, campaign_id: UUID, member_id: UUID) -> None:
    _remove_membership(get_member(user, campaign_id, member_id), by=user)


@transaction.atomic
def leave(*, user: User, campaign_id: UUID) -> None:
    _remove_membership(get_membership(user, campaign_id, for_update=True), by=user)


def delete_campaign(*, user: User, campaign_id: UUID) -> None:
    """Delete a campaign. A large one is emptied bit by bit first, so that others' writes get in."""
    campaign = get_membership(user, campaign_id, gm=True).campaign
    for early in list(campaign.characters.order_by("created_at"))[MAX_LEAVING_AT_ONCE:]:
        lifecycle.homebrew_in_use(early)  # The slow part, whose sheets are then in the cache.
        with transaction.atomic():
            lock_campaign(campaign_id)
            for character in campaign.characters.filter(pk=early.pk):
                _return_to_owner(character, user)
        time.sleep(_PAUSE_SECONDS)
    with transaction.atomic():
        campaign = get_membership(user, campaign_id, gm=True, for_update=True).campaign
        close_campaign(campaign, user=user)


def _return_to_owner(character: Character, user: User) -> None:
    """Take it out of a campaign that is closing. One that nobody has claimed goes to a GM."""
    if character.campaign and character.owner.stands_in_for:
        gms = character.campaign.gms()
        lifecycle.change_owner(character, user if user in gms else gms[0])
    leave_campaign(character, user=user)


def close_campaign(campaign: Campaign, *, user: User) -> None:
    """Delete a locked campaign. Its characters go to their owners."""
    for character in campaign.characters.select_related("owner"):
        _return_to_owner(character, user)
    campaign.log_entries.all().delete()
    User.objects.filter(pk__in=campaign.stand_ins.values("user")).delete()
    campaign.delete()


def _remove_membership(membership: Membership, *, by: User) -> None:
    if membership.is_gm:
        _pass_on_gm_characters(membership)
    for character in membership.campaign.characters.filter(owner=membership.user):
        leave_campaign(character, user=by)
    membership.delete()


def _pass_on_gm_characters(membership: Membership) -> None:
    """Give a departing GM's pregens and NPCs to another of the campaign's GMs."""
    refuse_if_last_gm(membership)
    heir = next(gm for gm in membership.campaign.gms() if gm != membership.user)
    theirs = membership.campaign.characters.filter(owner=membership.user)
    for character in theirs.exclude(role=Character.Role.PLAYER):
        lifecycle.change_owner(character, heir)
