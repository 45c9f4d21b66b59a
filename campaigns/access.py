"""Who may reach a campaign. Outsiders get a 404; members who lack a right get a 403."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Campaign, Membership

Visitor = User | AnonymousUser


def seats_of(user: Visitor) -> QuerySet[Membership]:
    if isinstance(user, User):
        return Membership.objects.filter(user=user).select_related("campaign", "user")
    return Membership.objects.none()


def seat_at(user: Visitor, campaign_id: UUID | None) -> Membership | None:
    if campaign_id is None or not isinstance(user, User):
        return None
    seats = Membership.objects.filter(user=user.pk, campaign=campaign_id).select_related("campaign")
    for seat in seats.order_by():
        seat.user = user
        return seat
    return None


def get_seat(
    user: Visitor, campaign_id: UUID, *, gm: bool = False, for_update: bool = False
) -> Membership:
    seats = seats_of(user).select_for_update() if for_update else seats_of(user)
    seat = get_object_or_404(seats, campaign_id=campaign_id)
    if gm and not seat.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    return seat


def get_inviting_campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign, invitation=token)
