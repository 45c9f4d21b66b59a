"""Who may reach a campaign. Outsiders get a 404; members who lack a right get a 403."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.access import AnyUser
from accounts.models import User
from campaigns.models import Campaign, Membership


def memberships_of(user: AnyUser) -> QuerySet[Membership]:
    if isinstance(user, User):
        return user.memberships.select_related("campaign")
    return Membership.objects.none()


def find_membership(user: AnyUser, campaign_id: UUID | None) -> Membership | None:
    """Return the user's membership of a campaign, if they have one."""
    if not (campaign_id and isinstance(user, User)):
        return None
    found = Membership.objects.filter(user=user.pk, campaign=campaign_id).select_related("campaign")
    if membership := next(iter(found.order_by()), None):
        membership.user = user
    return membership


def lock_campaign(campaign_id: UUID | None) -> None:
    """Lock a campaign until the transaction ends, and tell its live pages to reload.

    Raising the number is what takes the lock, so no write can do one without the other.
    """
    if campaign_id:
        Campaign.objects.filter(pk=campaign_id).update(state_version=F("state_version") + 1)


def get_membership(
    user: AnyUser, campaign_id: UUID, *, gm: bool = False, for_update: bool = False
) -> Membership:
    if for_update:
        lock_campaign(campaign_id)
    membership = find_membership(user, campaign_id)
    if membership is None:
        raise Http404
    if gm and not membership.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return membership


def get_inviting_campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign, invitation=token)
