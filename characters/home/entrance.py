"""Signing up, logging in and joining a campaign. A guest's characters come along."""

from functools import wraps
from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import AnyView, account_of, guest_as_anonymous, has_account
from accounts.limits import limited
from accounts.models import User
from campaigns.access import get_inviting_campaign, seats_of
from campaigns.models import StandIn
from campaigns.running import accept_invitation
from campaigns.views import require_form
from characters.party.claims import claim_place, merge_users


def bringing_guest(view: AnyView) -> AnyView:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
        try:
            response = guest_as_anonymous(view)(request, **arguments)
        except IntegrityError:  # Someone took the name at the same moment, as the form now says.
            response = guest_as_anonymous(view)(request, **arguments)
        if guest and has_account(request.user):
            with transaction.atomic():
                merge_users(old=guest, new=account_of(request))
        return response

    return wrapper


log_in = bringing_guest(limited("log-ins", allauth.login))
sign_up = bringing_guest(limited("sign-ups", allauth.signup))


@require_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Accept an invitation, or claim a place in a campaign that has moved here.

    For a newcomer this is the sign-up page, and signing up joins.
    """
    stand_in = StandIn.objects.filter(token=token).first()
    campaign = stand_in.campaign if stand_in else get_inviting_campaign(token)
    is_member = seats_of(request.user).filter(campaign=campaign).exists()
    if is_member and not (stand_in and stand_in.user):
        return redirect(campaign)
    if stand_in and stand_in.user is None:
        raise Http404
    context: dict[str, Any] = {"campaign": campaign, "game": campaign.game, "stand_in": stand_in}
    if stand_in:
        context["theirs"] = campaign.characters.kept().filter(owner=stand_in.user)
    if not has_account(request.user):
        request.is_invited = True  # type: ignore[attr-defined]
        form = allauth.SignupView.as_view(template_name="home/join.html", extra_context=context)
        response = bringing_guest(limited("sign-ups", form))(request)
        if not has_account(request.user):
            return response
    elif request.method != "POST":
        return render(request, "home/join.html", context)

    user = account_of(request)
    (claim_place if stand_in else accept_invitation)(user=user, token=token)
    messages.success(request, f"Welcome to {campaign}.")
    has_a_part = campaign.characters.kept().filter(owner=user).exists() or user in campaign.gms()
    return redirect(campaign) if has_a_part else redirect("welcome", campaign.id)
