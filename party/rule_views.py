"""The GM's forms for house rules, bans and homebrew. Each ends in the same preview."""

from contextlib import suppress
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.mail import notify
from campaigns.access import get_membership
from campaigns.forms import HouseRulesForm
from campaigns.homebrew.effects.base import ADD
from campaigns.homebrew.games import homebrew_forms
from campaigns.models import Membership
from campaigns.views import campaign_page
from common.http import AnyView, post_data, require_form
from common.rate_limits import LimitReached
from party import rule_changes
from party.rule_changes import RuleChangeImpact, change_rules
from rules.engine.names import name_key
from rules.engine.ruleset import Homebrew, RuleSet

ANSWER = "answer:"
CANCEL = "cancel"
"""The preview's button that leads back to the form, as it was filled in."""
MAX_LISTED = 100
_NOT_CARRIED = ("csrfmiddlewaretoken", "previewed", ANSWER)


class _RulesChanged(Exception):
    """Another GM changed the rules while this change was being worked out."""


def _retry_on_conflict(view: AnyView) -> AnyView:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        while True:
            with suppress(_RulesChanged):
                return view(request, **arguments)

    return wrapper


def _propose(
    request: HttpRequest, membership: Membership, proposed: RuleSet, change: str, then: str = ""
) -> HttpResponse:
    """Make the change, unless it alters sheets that the GM has not yet seen and answered for."""
    campaign = membership.campaign
    if excess := proposed.excess_over(campaign.ruleset):
        raise LimitReached(excess)
    forecast = rule_changes.RuleChangeForecast(campaign, proposed)
    if not _is_accepted(request, affected := forecast.impacts()):
        return _preview(request, membership, change, affected)
    with transaction.atomic():
        locked = get_membership(membership.user, campaign.pk, gm=True, for_update=True).campaign
        if locked.rules != campaign.rules:
            raise _RulesChanged
        if not _is_accepted(request, affected := forecast.impacts()):
            return _preview(request, membership, change, affected)
        answers = _answers(request, affected)
        change_rules(campaign, proposed, affected, user=membership.user, answers=answers)
        for impact in affected:
            character = impact.character
            if impact.problems and answers.get(str(character.pk)) != rule_changes.LET_STAND:
                news = f"The rules of {campaign} changed, and {character} needs another look."
                notify(request, [character.owner], news, reverse("review", args=[character.id]))
    messages.success(request, f"{change}: done.{'' if affected else ' No sheet changes.'}")
    return redirect(then or reverse("campaign-rules", args=[campaign.id]))


def _answers(request: HttpRequest, affected: list[RuleChangeImpact]) -> dict[str, str]:
    asked = (str(impact.character.pk) for impact in affected if impact.needs_an_answer)
    return {key: request.POST.get(f"{ANSWER}{key}", "") for key in asked}


def _is_accepted(request: HttpRequest, affected: list[RuleChangeImpact]) -> bool:
    """Return whether the GM has seen these impacts, and answered for each."""
    answers = set(_answers(request, affected).values())
    is_answered = answers <= {rule_changes.LET_STAND, rule_changes.REBUILD}
    was_seen = request.POST.get("previewed") == rule_changes.preview_fingerprint(affected)
    return not affected or (was_seen and is_answered)


def _preview(
    request: HttpRequest, membership: Membership, change: str, affected: list[RuleChangeImpact]
) -> HttpResponse:
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        if not name.startswith(_NOT_CARRIED)
        for value in values
    ]
    return campaign_page(
        request,
        membership,
        "party/preview.html",
        status=200,
        change=change,
        affected=affected,
        broken=sum(bool(impact.problems) for impact in affected),
        moved=sum(bool(impact.moved) for impact in affected),
        carried=carried,
        previewed=rule_changes.preview_fingerprint(affected),
        shown_again="previewed" in request.POST,
    )


def _form_page(
    request: HttpRequest, membership: Membership, template: str, form: Form
) -> HttpResponse:
    status = 422 if form.is_bound and not {CANCEL, ADD} & set(request.POST) else 200
    return campaign_page(request, membership, template, form=form, status=status)


@require_form
@_retry_on_conflict
def house_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    form = HouseRulesForm(post_data(request), campaign=membership.campaign)
    if form.is_valid() and CANCEL not in request.POST:
        proposed = membership.campaign.ruleset.model_copy(update={"house_rules": form.values()})
        return _propose(request, membership, proposed, "Change the house rules")
    return _form_page(request, membership, "party/house_rules.html", form)


@require_form
@_retry_on_conflict
def bans(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    campaign = membership.campaign
    entries = [entry for entry in campaign.catalogue if entry.can_be_banned]
    if request.method == "POST" and CANCEL not in request.POST:
        banned = "ban" in request.POST
        key = request.POST.get("ban" if banned else "allow")
        entry = next((entry for entry in entries if entry.key == key), None)
        if entry is None:
            raise Http404
        change = f"{'Ban' if banned else 'Allow'} {entry.name}"
        proposed = campaign.ruleset.with_ban(entry.key, banned=banned)
        return _propose(request, membership, proposed, change, then=request.get_full_path())

    query, kind = request.GET.get("q", ""), request.GET.get("kind", "")
    found = [e for e in entries if kind in ("", e.kind) and name_key(query) in name_key(e.name)]
    if not (query or kind):
        found = [entry for entry in found if entry.key in campaign.ruleset.bans]
    return campaign_page(
        request,
        membership,
        "party/bans.html",
        status=200,
        query=query,
        kind=kind,
        kinds=sorted({(entry.plural, entry.kind) for entry in entries}),
        entries=found[:MAX_LISTED],
        more=max(0, len(found) - MAX_LISTED),
    )


def _homebrew_or_404(membership: Membership, kind: str, slug: str) -> Homebrew:
    brew = membership.campaign.ruleset.find_homebrew(f"{kind}/{slug}")
    if brew is None:
        raise Http404
    return brew


@require_form
@_retry_on_conflict
def homebrew(request: HttpRequest, campaign_id: UUID, kind: str, slug: str = "") -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    form_class = homebrew_forms(membership.campaign.game_slug).get(kind)
    if form_class is None:
        raise Http404
    brew = _homebrew_or_404(membership, kind, slug) if slug else None
    form = form_class(post_data(request), campaign=membership.campaign, brew=brew)
    if form.is_valid() and CANCEL not in request.POST:
        proposed = membership.campaign.ruleset.with_homebrew(form.homebrew())
        change = f"{'Change' if brew else 'Add'} {form.cleaned_data['name']}"
        return _propose(request, membership, proposed, change)
    return _form_page(request, membership, "party/homebrew.html", form)


@require_POST
@_retry_on_conflict
def withdraw_homebrew(
    request: HttpRequest, campaign_id: UUID, kind: str, slug: str
) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    if CANCEL in request.POST:
        return redirect("campaign-rules", campaign_id)
    withdrawn = "reinstate" not in request.POST
    brew = _homebrew_or_404(membership, kind, slug).model_copy(update={"withdrawn": withdrawn})
    change = f"{'Withdraw' if withdrawn else 'Reinstate'} {brew.fields['name']}"
    return _propose(request, membership, membership.campaign.ruleset.with_homebrew(brew), change)
