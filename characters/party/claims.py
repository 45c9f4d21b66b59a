"""Players from a campaign file, and the links with which they claim their places."""

from uuid import UUID

from django.db import transaction
from django.db.models import ForeignObjectRel
from django.shortcuts import get_object_or_404

from accounts.locks import lock
from accounts.models import User
from campaigns.access import get_seat, lock_campaign
from campaigns.models import Campaign, StandIn, new_token
from campaigns.refusals import Refused
from campaigns.running import add_member
from characters import lifecycle
from characters.models import Character


def merge_users(*, old: User, new: User) -> None:
    """Give one user all that a guest or a stand-in owns and has done, and delete that one."""
    lock(old.characters.all())
    lock(User.objects.filter(pk=old.pk))
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            model, field = relation.field.model, relation.field.name
            if model._meta.app_label == Character._meta.app_label:
                model._default_manager.filter(**{field: old}).update(**{field: new})
    old.delete()


@transaction.atomic
def claim_place(*, user: User, token: str) -> Campaign:
    """Join a campaign as the person whom a link is for. A link works for one account."""
    found = get_object_or_404(StandIn, token=token)
    lock_campaign(found.campaign_id)
    campaign = get_object_or_404(Campaign, pk=found.campaign_id)
    stand_in = get_object_or_404(campaign.stand_ins, token=token)
    if stand_in.user is None:
        get_seat(user, campaign.id)
        return campaign
    for character in campaign.characters.filter(owner=stand_in.user):
        character.add_event(user, f"claimed the character, which {stand_in.user} had played")
        character.save(update_fields=["updated_at"])
    merge_users(old=stand_in.user, new=user)
    seat = add_member(campaign, user)
    seat.is_gm = seat.is_gm or stand_in.is_gm
    seat.save(update_fields=["is_gm"])
    return campaign


@transaction.atomic
def renew_link(*, user: User, campaign_id: UUID, stand_in_id: UUID) -> None:
    """Replace a link, so that the old one never works again."""
    campaign = get_seat(user, campaign_id, gm=True, for_update=True).campaign
    campaign.awaited().filter(pk=stand_in_id).update(token=new_token())


@transaction.atomic
def stop_waiting(*, user: User, campaign_id: UUID, stand_in_id: UUID) -> None:
    """End someone's link. Their characters leave the campaign, and go to the GM."""
    campaign = get_seat(user, campaign_id, gm=True, for_update=True).campaign
    stand_in = get_object_or_404(campaign.stand_ins, pk=stand_in_id)
    if stand_in.user is None:
        raise Refused("They have joined meanwhile. Remove them as a member instead.")
    for character in campaign.characters.filter(owner=stand_in.user):
        lifecycle.change_owner(character, user)
        lifecycle.leave_campaign(character, user=user)
    stand_in.token = None
    stand_in.save(update_fields=["token"])
