"""Who may reach a campaign. Outsiders get a 404; members who lack a right get a 403."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.locks import lock
from accounts.models import User
from campaigns.models import Campaign, Membership
from campaigns.prepared import Prepared, blank

Visitor = User | AnonymousUser

_SEAT = Prepared(
    Membership.objects.filter(user=blank("user", BigIntegerField), campaign=blank("campaign"))
)
_CAMPAIGN = Prepared(Campaign.objects.filter(pk=blank("id")))


def seats_of(user: Visitor) -> QuerySet[Membership]:
    if isinstance(user, User):
        return Membership.objects.filter(user=user).select_related("campaign", "user")
    return Membership.objects.none()


def seat_at(user: Visitor, campaign_id: UUID | None) -> Membership | None:
    if campaign_id is None or not isinstance(user, User):
        return None
    seat = _SEAT.first(user=user.pk, campaign=campaign_id)
    if seat is None or (campaign := _CAMPAIGN.first(id=campaign_id)) is None:
        return None
    seat.user, seat.campaign = user, campaign
    return seat


def lock_campaign(campaign_id: UUID | None) -> None:
    if campaign_id:
        lock(Campaign.objects.filter(pk=campaign_id))


def get_seat(
    user: Visitor, campaign_id: UUID, *, gm: bool = False, for_update: bool = False
) -> Membership:
    if for_update:
        lock_campaign(campaign_id)
    seat = seat_at(user, campaign_id)
    if seat is None:
        raise Http404
    if gm and not seat.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return seat


def get_inviting_campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign, invitation=token)
