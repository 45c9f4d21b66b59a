from enum import Enum
from typing import TypeVar
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_or_404
from accounts.mail import notify
from campaigns.access import get_membership
from campaigns.views import campaign_page
from characters.access import Right, get_character
from characters.models import Character
from common.http import refusal_as_message
from common.tokens import form_token
from party import roster, stand_ins

ValueT = TypeVar("ValueT", bound=Enum | UUID)


def _post_value(request: HttpRequest, name: str, kind: type[ValueT], default: str = "") -> ValueT:
    try:
        return kind(request.POST.get(name, default))
    except ValueError as error:
        raise BadRequest(f"The form's {name} is damaged.") from error


@require_safe
def welcome(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Ask a new player whether they build a character, bring one, or wait for a pregen."""
    membership = get_membership(request.user, campaign_id)
    bringable = roster.bringable_characters(membership.user, membership.campaign)
    return campaign_page(
        request, membership, "party/welcome.html", bringable=bringable, token=uuid4()
    )


@require_POST
def start_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    character = roster.start_character(
        user=membership.user,
        campaign_id=campaign_id,
        role=_post_value(request, "role", Character.Role, Character.Role.PLAYER),
        token=form_token(request),
    )
    return redirect("build", character.id)


@require_POST
def bring_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    character_id = _post_value(request, "character", UUID)
    role = _post_value(request, "role", Character.Role, Character.Role.PLAYER)
    with refusal_as_message(request):
        roster.bring_character(
            user=membership.user, campaign_id=campaign_id, character_id=character_id, role=role
        )
        messages.success(request, f"Checked under the rules of {membership.campaign}.")
        return redirect("step", character_id, "review")
    return redirect(membership.campaign)


@require_POST
def take_out(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id, Right.INSPECT)
    roster.take_out(user=user_or_404(request), character_id=character_id)
    messages.success(request, f"{character} is out of the campaign.")
    return redirect(character.campaign or "characters")


@require_POST
def set_standing(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id, Right.INSPECT)
    standing = _post_value(request, "standing", Character.Standing)
    with refusal_as_message(request):
        roster.set_standing(user=user_or_404(request), character_id=character_id, standing=standing)
    return redirect(character.campaign or "characters")


@require_POST
def hand_over(request: HttpRequest, character_id: UUID) -> HttpResponse:
    campaign = get_character(request.user, character_id, Right.REVIEW).campaign
    member_id = _post_value(request, "member", UUID)
    with refusal_as_message(request):
        character = roster.hand_over(
            user=user_or_404(request), character_id=character_id, member_id=member_id
        )
        news = f"{request.user} handed you {character}, in {campaign}."
        notify(request, [character.owner], news, character.get_absolute_url())
        messages.success(request, f"{character} now belongs to {character.owner}.")
    return redirect(campaign or "characters")


@require_POST
def set_role(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    user, is_gm = membership.user, "gm" in request.POST
    with refusal_as_message(request):
        roster.set_role(user=user, campaign_id=campaign_id, member_id=member_id, is_gm=is_gm)
    return redirect("people", campaign_id)


@require_POST
def remove_member(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    with refusal_as_message(request):
        roster.remove_member(user=membership.user, campaign_id=campaign_id, member_id=member_id)
        messages.success(
            request, "Removed. Revoke the invitation too, if they should not come back."
        )
    return redirect("people", campaign_id)


@require_POST
def change_stand_in(request: HttpRequest, campaign_id: UUID, stand_in_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    change = stand_ins.stop_waiting if "remove" in request.POST else stand_ins.renew_link
    with refusal_as_message(request):
        change(user=membership.user, campaign_id=campaign_id, stand_in_id=stand_in_id)
    return redirect("people", campaign_id)


@require_POST
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    with refusal_as_message(request):
        roster.leave(user=membership.user, campaign_id=campaign_id)
        messages.success(request, f"You have left {membership.campaign}, with your characters.")
        return redirect("characters")
    return redirect("people", campaign_id)


@require_POST
def delete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    roster.delete_campaign(user=membership.user, campaign_id=campaign_id)
    messages.success(
        request, f"{membership.campaign} is deleted. Its characters are back with their players."
    )
    return redirect("campaigns")
