"""Signing up, logging in and joining a campaign. A guest's characters come along."""

from functools import wraps
from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import AnyView, account_of, guest_as_anonymous, has_account
from accounts.limits import limited
from accounts.models import User
from campaigns.access import get_inviting_campaign, seats_of
from campaigns.running import accept_invitation
from campaigns.views import require_form
from characters.models import Character, Edit, Event, Revision
from characters.party import roster


@transaction.atomic
def merge_guest(*, guest: User, user: User) -> None:
    Character.objects.filter(owner=guest).update(owner=user)
    for record in (Edit, Event, Revision):
        record.objects.filter(author=guest).update(author=user)
    guest.delete()


def bringing_guest(view: AnyView) -> AnyView:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
        response = guest_as_anonymous(view)(request, **arguments)
        if guest and has_account(request.user):
            merge_guest(guest=guest, user=account_of(request))
        return response

    return wrapper


log_in = bringing_guest(limited("log-ins", allauth.login))
sign_up = bringing_guest(limited("sign-ups", allauth.signup))


@require_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    """For a newcomer this is the sign-up page, and signing up joins."""
    campaign = get_inviting_campaign(token)
    context = {"campaign": campaign, "game": campaign.game}
    if not has_account(request.user):
        request.is_invited = True  # type: ignore[attr-defined]
        form = allauth.SignupView.as_view(template_name="home/join.html", extra_context=context)
        response = bringing_guest(limited("sign-ups", form))(request)
        if not has_account(request.user):
            return response
    elif seats_of(request.user).filter(campaign=campaign).exists():
        return redirect(campaign)
    elif request.method != "POST":
        return render(request, "home/join.html", context)

    user = account_of(request)
    accept_invitation(user=user, token=token)
    messages.success(request, f"Welcome to {campaign}.")
    if roster.could_bring(user, campaign):
        return redirect(campaign)
    character = roster.start_character(
        user=user, campaign_id=campaign.id, role=Character.Role.PLAYER, token=campaign.id
    )
    return redirect("build", character.id)
