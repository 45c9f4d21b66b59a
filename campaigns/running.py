"""Founding a campaign, and deciding who is in it."""

import uuid
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.limits import LimitReached
from accounts.locks import lock_user
from accounts.models import User
from campaigns.access import Visitor, get_inviting_campaign, get_seat, lock_campaign
from campaigns.models import Campaign, Membership, new_token
from campaigns.refusals import Refused


@transaction.atomic
def create_campaign(*, user: User, name: str, game: str, token: UUID) -> Campaign:
    """`token` comes with the form, so that sending it twice makes one campaign."""
    lock_user(user)
    campaign, created = Campaign.objects.get_or_create(
        id=uuid.uuid5(token, f"{user.pk} {game} {name}"), defaults={"name": name, "game_slug": game}
    )
    if created:
        Membership.objects.create(campaign=campaign, user=user, is_gm=True)
        keep_memberships_within_limit(user)
    return campaign


@transaction.atomic
def set_invitation(*, user: Visitor, campaign_id: UUID, active: bool) -> None:
    """A revoked link never works again: the next invitation has a new one."""
    campaign = get_seat(user, campaign_id, gm=True, for_update=True).campaign
    campaign.invitation = (campaign.invitation or new_token()) if active else None
    campaign.save(update_fields=["invitation"])


@transaction.atomic
def accept_invitation(*, user: User, token: str) -> Campaign:
    lock_campaign(get_inviting_campaign(token).pk)
    campaign = get_inviting_campaign(token)
    add_member(campaign, user)
    return campaign


def add_member(campaign: Campaign, user: User) -> Membership:
    """Return the user's membership, made if need be. Call with the campaign locked."""
    lock_user(user)
    membership, is_new = Membership.objects.get_or_create(campaign=campaign, user=user)
    if is_new:
        keep_memberships_within_limit(user)
    return membership


def keep_memberships_within_limit(user: User) -> None:
    """Call after adding one, in a transaction that `LimitReached` will roll back."""
    if user.memberships.count() > settings.MOST_CAMPAIGNS:
        raise LimitReached(
            f"One person can be in {settings.MOST_CAMPAIGNS} campaigns here. "
            "Leave or delete one that has ended, then send this again."
        )


def keep_a_gm(seat: Membership) -> None:
    """Refuse to let a campaign's last GM step down."""
    if seat.campaign.gms() == [seat.user]:
        raise Refused(
            "A campaign needs a GM. Make someone else a GM first, or delete the campaign."
        )


def get_member(gm: Visitor, campaign_id: UUID, member_id: UUID) -> Membership:
    campaign = get_seat(gm, campaign_id, gm=True, for_update=True).campaign
    return get_object_or_404(campaign.memberships, pk=member_id)
