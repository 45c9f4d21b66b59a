"""The page behind an invitation."""

from typing import Any

from allauth.account import views as allauth
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import has_account, user_or_404
from accounts.auth_views import with_guest_merge
from campaigns.access import get_inviting_campaign, memberships_of
from campaigns.models import StandIn
from campaigns.services import accept_invitation
from common.http import require_form
from common.previews import link_preview
from common.rate_limits import rate_limited
from party.stand_ins import claim_place


@require_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Accept an invitation or claim a stand-in's place. A newcomer signs up here first."""
    stand_in = StandIn.objects.filter(token=token).first()
    campaign = stand_in.campaign if stand_in else get_inviting_campaign(token)
    is_member = memberships_of(request.user).filter(campaign=campaign).exists()
    if is_member and not (stand_in and stand_in.user):
        return redirect(campaign)
    if stand_in and stand_in.user is None:
        raise Http404
    context: dict[str, Any] = {"campaign": campaign, "game": campaign.game, "stand_in": stand_in}
    about = campaign.pitch or f"A campaign of {campaign.game.title}."
    context["link_preview"] = link_preview(request, f"Join {campaign}", about)
    if stand_in:
        context["theirs"] = campaign.characters.not_deleted().filter(owner=stand_in.user)
    if not has_account(request.user):
        request.is_invited = True  # type: ignore[attr-defined]
        form = allauth.SignupView.as_view(template_name="party/join.html", extra_context=context)
        response = with_guest_merge(rate_limited("sign-ups", form))(request)
        if not has_account(request.user):
            return response
    elif request.method != "POST":
        return render(request, "party/join.html", context)

    user = user_or_404(request)
    (claim_place if stand_in else accept_invitation)(user=user, token=token)
    messages.success(request, f"Welcome to {campaign}.")
    if campaign.characters.not_deleted().filter(owner=user).exists() or user in campaign.gms():
        return redirect(campaign)
    return redirect("welcome", campaign.id)
