"""The editor, for a new foe, a kept one and one that is in the scene."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access import get_membership
from campaigns.models import Membership
from campaigns.views import campaign_page
from common.http import require_form
from common.tokens import form_token
from play.foes.forms import FoeForm, loaded_stats
from play.foes.keeping import LEFT_THE_SCENE, EditClash, change_scene_foe, fingerprint_of, keep_foe
from play.roster import TableRoster
from rules.engine.play.adding_foes import NOT_KEPT
from rules.engine.play.foe_editing import scaled
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.foe_stats import USUAL_STRESS, FoeStats
from rules.engine.play.foe_wording import FoeWording
from rules.engine.refused import Refused

BLANK_FOE = FoeStats(name="", stress=USUAL_STRESS)
_STEPS = {"tougher": 1, "weaker": -1}


@require_form
@never_cache
def new_foe(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Write a foe. The query may name one to `copy`, with a `force`."""
    membership = get_membership(request.user, campaign_id, gm=True)
    catalogue, original = membership.campaign.catalogue, request.GET.get("copy", "")
    stats, force = BLANK_FOE, None
    if entry := catalogue.find(FoeEntry, original):
        forces = {str(force): force for force in entry.forces}
        force = forces.get(request.GET.get("force", ""), entry.force)
        stats = entry.stat_block(catalogue, force)
    elif original.isalnum():
        stats = TableRoster(membership.campaign).kept_foe(original) or BLANK_FOE

    def save(form: FoeForm) -> HttpResponse:
        return _keep(request, membership, _new_key(request, form), form.stats)

    return foe_editor(request, membership, stats, save, title="New foe", entry=entry, force=force)


@require_form
@never_cache
def edit_kept_foe(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    stats = TableRoster(membership.campaign).kept_foe(key)
    if stats is None and request.method != "POST":
        messages.error(request, NOT_KEPT)
        return redirect("foes", campaign_id)

    def save(form: FoeForm) -> HttpResponse:
        stored_key = key if stats else _new_key(request, form)
        return _keep(request, membership, stored_key, form.stats, form.loaded)

    deletion = {"key": key, "seen": fingerprint_of(stats)} if stats else None
    return foe_editor(
        request, membership, stats or BLANK_FOE, save, title="Kept foe", deletion=deletion
    )


@require_form
@never_cache
def edit_scene_foe(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    foe = TableRoster(membership.campaign).scene.foes.get(key)
    if foe is None and request.method != "POST":
        messages.error(request, LEFT_THE_SCENE)
        return redirect("foes", campaign_id)

    def save(form: FoeForm) -> HttpResponse:
        if "keep" in request.POST:
            return _keep(request, membership, _new_key(request, form), form.stats)
        entry_id = change_scene_foe(
            user=membership.user,
            campaign_id=campaign_id,
            key=key,
            stats=form.stats,
            loaded=form.loaded,
            token=form_token(request),
        )
        return redirect(reverse("table", args=[campaign_id], query={"show": entry_id}))

    stats = foe.stats if foe else BLANK_FOE
    return foe_editor(request, membership, stats, save, title="Foe in the scene", is_in_scene=True)


def foe_editor(
    request: HttpRequest,
    membership: Membership,
    stats: FoeStats,
    save: Callable[[FoeForm], HttpResponse],
    **context: Any,
) -> HttpResponse:
    """Show the form, scale what is typed in it, or save that."""
    campaign = membership.campaign

    def show(form: FoeForm, **more: Any) -> HttpResponse:
        shown = context | more | {"form": form, "token": form_token(request)}
        return campaign_page(request, membership, "play/foes/editor.html", **shown)

    if request.method != "POST":
        return show(FoeForm(None, campaign, stats, stats))
    form = FoeForm(request.POST, campaign, BLANK_FOE, loaded_stats(request.POST))
    if not form.is_valid():
        return show(form)
    if (direction := request.POST.get("scale")) in _STEPS:
        rescaled = scaled(form.stats, _STEPS[direction])
        return show(FoeForm(None, campaign, rescaled, form.loaded), scaled=direction, status=200)
    try:
        return save(form)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return show(form)
    except EditClash as clash:
        joined = FoeForm(None, campaign, clash.joined, clash.stored)
        labels = [joined[part].label if part in joined.fields else part for part in clash.parts]
        return show(joined, clashes=labels, theirs=FoeWording(clash.stored))


def _new_key(request: HttpRequest, form: FoeForm) -> str:
    """Return the same key for the same form, so that sending it twice keeps one foe."""
    return form_token(request).hex[:12] + fingerprint_of(form.stats)


def _keep(
    request: HttpRequest,
    membership: Membership,
    key: str,
    stats: FoeStats,
    loaded: FoeStats | None = None,
) -> HttpResponse:
    user, campaign_id = membership.user, membership.campaign_id
    kept = keep_foe(user=user, campaign_id=campaign_id, key=key, stats=stats, loaded=loaded)
    messages.success(request, f"{kept} is kept.")
    return redirect("foes", campaign_id)
