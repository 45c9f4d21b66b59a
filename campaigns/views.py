"""The campaign pages that show no characters."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID, uuid4

import segno
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import AnyView, account_of, account_required
from accounts.mail import public_url
from campaigns import running
from campaigns.access import get_seat, seats_of
from campaigns.forms import NewCampaignForm, SettingsForm, creation_token
from campaigns.homebrew.forms import homebrew_forms
from campaigns.models import Campaign, Membership

ONLY_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
require_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def atomic_when_posted(view: AnyView) -> AnyView:
    """Run a view's POSTs in a transaction. On SQLite, one for a GET would hold up every write."""
    atomic_view = transaction.atomic(view)

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (atomic_view if request.method == "POST" else view)(request, **arguments)

    return wrapper


def campaign_page(
    request: HttpRequest, seat: Membership, template: str, **context: Any
) -> HttpResponse:
    """A POST that is answered with a page did not go through, and says so in its status."""
    common = {"campaign": seat.campaign, "game": seat.campaign.game, "seat": seat}
    status = context.pop("status", 422 if request.method == "POST" else 200)
    return render(request, template, common | context, status=status)


@require_form
@account_required
def my_campaigns(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        campaign = running.create_campaign(
            user=account_of(request), token=creation_token(request), **form.cleaned_data
        )
        return redirect("people", campaign.id)
    context = {"seats": seats_of(request.user), "form": form, "token": uuid4()}
    return render(request, "campaigns/list.html", context, status=422 if form.is_bound else 200)


@require_safe
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id)
    context: dict[str, Any] = {"members": seat.campaign.memberships.select_related("user")}
    context["awaited"] = [
        (each, public_url(request, reverse("join", args=[each.token])) if seat.is_gm else "")
        for each in seat.campaign.awaited()
    ]
    if seat.is_gm and seat.campaign.invitation:
        link = public_url(request, reverse("join", args=[seat.campaign.invitation]))
        code = segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", dark="#000")
        context |= {
            "link": link,
            "qr_code": mark_safe(code),
            "link_is_local": urlsplit(link).hostname in ONLY_THIS_COMPUTER,
        }
    return campaign_page(request, seat, "campaigns/people.html", **context)


@require_POST
def invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    active = "revoke" not in request.POST
    running.set_invitation(user=request.user, campaign_id=campaign_id, active=active)
    return redirect("people", campaign_id)


@require_form
@atomic_when_posted
def campaign_settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id, gm=True, for_update=request.method == "POST")
    fields = ("name", "pitch", "open_sheets", "gm_notes")
    form = SettingsForm(posted(request), stored={f: getattr(seat.campaign, f) for f in fields})
    if form.is_valid():
        Campaign.objects.filter(pk=campaign_id).update(**form.values())
        messages.success(request, "Saved.")
        return redirect("campaign-settings", campaign_id)
    return campaign_page(request, seat, "campaigns/settings.html", form=form)


@require_safe
def campaign_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id)
    campaign = seat.campaign
    withdrawn = {brew.key for brew in campaign.table.homebrew if brew.withdrawn}
    return campaign_page(
        request,
        seat,
        "campaigns/rules.html",
        banned=[entry for entry in campaign.catalogue if entry.key in campaign.table.bans],
        homebrew=[
            (entry, entry.key in withdrawn) for entry in campaign.catalogue if entry.homebrew
        ],
        homebrew_kinds=[
            (kind, form.noun) for kind, form in homebrew_forms(campaign.game_slug).items()
        ],
    )
