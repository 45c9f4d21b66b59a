"""Creating a campaign, and deciding who is in it."""

import uuid
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.access import AnyUser, lock_user
from accounts.models import User
from campaigns.access import get_inviting_campaign, get_membership, lock_campaign
from campaigns.models import Campaign, Membership
from common.rate_limits import LimitReached
from common.tokens import new_token
from rules.engine.refused import Refused


@transaction.atomic
def create_campaign(*, user: User, name: str, game: str, token: UUID) -> Campaign:
    """Create a campaign with the user as GM. The same form `token` makes only one."""
    lock_user(user)
    campaign, created = Campaign.objects.get_or_create(
        id=uuid.uuid5(token, f"{user.pk} {game} {name}"), defaults={"name": name, "game_slug": game}
    )
    if created:
        Membership.objects.create(campaign=campaign, user=user, is_gm=True)
        check_membership_limit(user)
    return campaign


@transaction.atomic
def set_invitation(*, user: AnyUser, campaign_id: UUID, active: bool) -> None:
    """Turn the invitation link on or off. A revoked link never works again."""
    campaign = get_membership(user, campaign_id, gm=True, for_update=True).campaign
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
        check_membership_limit(user)
    return membership


def check_membership_limit(user: User) -> None:
    """Raise `LimitReached` if the user is in too many campaigns. Call after adding one."""
    if user.memberships.count() > settings.MOST_CAMPAIGNS:
        raise LimitReached(
            f"One person can be in {settings.MOST_CAMPAIGNS} campaigns here. "
            "Leave or delete one that has ended, then send this again."
        )


def refuse_if_last_gm(membership: Membership) -> None:
    if membership.campaign.gms() == [membership.user]:
        raise Refused(
            "A campaign needs a GM. Make someone else a GM first, or delete the campaign."
        )


def get_member(gm: AnyUser, campaign_id: UUID, member_id: UUID) -> Membership:
    """Return a member of a campaign for one of its GMs, and lock the campaign."""
    campaign = get_membership(gm, campaign_id, gm=True, for_update=True).campaign
    return get_object_or_404(campaign.memberships, pk=member_id)
