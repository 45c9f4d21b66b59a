"""The campaign pages that show no characters."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import account_required, user_or_404
from campaigns import services
from campaigns.access import get_membership, memberships_of
from campaigns.forms import NewCampaignForm, SettingsForm
from campaigns.homebrew.games import homebrew_forms
from campaigns.models import Campaign, Membership
from common.http import atomic_when_posted, post_data, public_url, require_form
from common.qr_codes import qr_code
from common.tokens import form_token

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")


def campaign_page(
    request: HttpRequest, membership: Membership, template: str, **context: Any
) -> HttpResponse:
    """Render a page of a campaign. For a POST, which has then failed, the status is 422."""
    campaign = membership.campaign
    common = {"campaign": campaign, "game": campaign.game, "membership": membership}
    status = context.pop("status", 422 if request.method == "POST" else 200)
    return render(request, template, common | context, status=status)


@require_form
@account_required
def my_campaigns(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(post_data(request))
    if form.is_valid():
        campaign = services.create_campaign(
            user=user_or_404(request), token=form_token(request), **form.cleaned_data
        )
        return redirect("first-questions", campaign.id)
    context = {"memberships": memberships_of(request.user), "form": form, "token": uuid4()}
    return render(request, "campaigns/list.html", context, status=422 if form.is_bound else 200)


@require_safe
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    campaign = membership.campaign

    def join_link(token: str | None) -> str:
        return public_url(request, reverse("join", args=[token])) if membership.is_gm else ""

    context: dict[str, Any] = {
        "members": campaign.memberships.select_related("user"),
        "awaited": [
            (stand_in, join_link(stand_in.token)) for stand_in in campaign.unclaimed_stand_ins()
        ],
    }
    if campaign.invitation and (link := join_link(campaign.invitation)):
        context |= {
            "link": link,
            "qr_code": qr_code(link),
            "link_is_local": urlsplit(link).hostname in LOCAL_HOSTS,
        }
    return campaign_page(request, membership, "campaigns/people.html", **context)


@require_POST
def invitation(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    active = "revoke" not in request.POST
    services.set_invitation(user=request.user, campaign_id=campaign_id, active=active)
    return redirect("people", campaign_id)


@require_form
@atomic_when_posted
def campaign_settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    membership = get_membership(request.user, campaign_id, gm=True, for_update=is_post)
    fields = ("name", "pitch", "open_sheets")
    stored = {name: getattr(membership.campaign, name) for name in fields}
    form = SettingsForm(post_data(request), stored=stored)
    if form.is_valid():
        Campaign.objects.filter(pk=campaign_id).update(**form.values())
        if stored["open_sheets"] and not form.values()["open_sheets"]:
            membership.campaign.drop_posts_from_sheets()
        messages.success(request, "Saved.")
        return redirect("campaign-settings", campaign_id)
    return campaign_page(request, membership, "campaigns/settings.html", form=form)


@require_safe
def campaign_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    campaign = membership.campaign
    withdrawn = {brew.key for brew in campaign.ruleset.homebrew if brew.withdrawn}
    forms = homebrew_forms(campaign.game_slug)
    context = {
        "banned": [entry for entry in campaign.catalogue if entry.key in campaign.ruleset.bans],
        "homebrew": [(e, e.key in withdrawn) for e in campaign.catalogue if e.homebrew],
        "homebrew_kinds": [(kind, form.noun) for kind, form in forms.items()],
    }
    return campaign_page(request, membership, "campaigns/rules.html", **context)
