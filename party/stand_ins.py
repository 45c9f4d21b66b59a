"""Players from a campaign file, and the links with which they claim their places."""

from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.merging import merge_users
from accounts.models import User
from campaigns.access import get_membership, lock_campaign
from campaigns.models import Campaign, StandIn
from campaigns.services import add_member
from characters import lifecycle
from common.tokens import new_token
from party.transfers import leave_campaign
from rules.engine.refused import Refused


@transaction.atomic
def claim_place(*, user: User, token: str) -> Campaign:
    """Join a campaign as the person whom a link is for. A link works for one account."""
    found = get_object_or_404(StandIn, token=token)
    lock_campaign(found.campaign_id)
    campaign = get_object_or_404(Campaign, pk=found.campaign_id)
    stand_in = get_object_or_404(campaign.stand_ins, token=token)
    if stand_in.user is None:
        get_membership(user, campaign.id)
        return campaign
    for character in campaign.characters.filter(owner=stand_in.user):
        character.add_event(user, f"claimed the character, which {stand_in.user} had played")
    merge_users(old=stand_in.user, new=user)
    membership = add_member(campaign, user)
    membership.is_gm = membership.is_gm or stand_in.is_gm
    membership.save(update_fields=["is_gm"])
    return campaign


@transaction.atomic
def renew_link(*, user: User, campaign_id: UUID, stand_in_id: UUID) -> None:
    """Replace a link, so that the old one never works again."""
    campaign = get_membership(user, campaign_id, gm=True, for_update=True).campaign
    campaign.unclaimed_stand_ins().filter(pk=stand_in_id).update(token=new_token())


@transaction.atomic
def stop_waiting(*, user: User, campaign_id: UUID, stand_in_id: UUID) -> None:
    """Revoke a stand-in's link. Their characters leave the campaign, and go to the GM."""
    campaign = get_membership(user, campaign_id, gm=True, for_update=True).campaign
    stand_in = get_object_or_404(campaign.stand_ins, pk=stand_in_id)
    if stand_in.user is None:
        raise Refused("They have joined meanwhile. Remove them as a member instead.")
    for character in campaign.characters.filter(owner=stand_in.user):
        lifecycle.change_owner(character, user)
        leave_campaign(character, user=user)
    stand_in.token = None
    stand_in.save(update_fields=["token"])
