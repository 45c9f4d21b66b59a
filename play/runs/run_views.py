"""The list of a campaign's runs, and the page of one."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns.access import get_membership
from campaigns.views import campaign_page
from common.http import post_data, refusal_as_message, require_form
from common.tokens import fingerprint, form_token
from play.runs import storing
from play.runs.advice import SceneAdvice
from play.runs.forms import NewRunForm, RunForm
from play.runs.page import RunPage, is_saved
from rules.engine.play.odds import SceneOdds
from rules.engine.run_editing import checked, with_scene_before
from rules.engine.runs import MAX_RUNS, MAX_SCENES, PreparedRun, PreparedScene


@dataclass(frozen=True)
class SceneCard:
    """A scene on its run's page, with the ids of its neighbors."""

    scene: PreparedScene
    odds: SceneOdds | None
    previous_id: str
    next_id: str


@require_form
@never_cache
def list_runs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    if "sample" in request.POST:
        with refusal_as_message(request):
            user, token = membership.user, form_token(request)
            return redirect(storing.add_sample_run(user=user, campaign_id=campaign_id, token=token))
        return redirect("runs", campaign_id)
    form = NewRunForm(post_data(request))
    key = fingerprint([form_token(request), request.POST.get("title")])

    def save() -> None:
        prepared = checked(PreparedRun, **form.cleaned_data)
        storing.create_run(
            user=membership.user, campaign_id=campaign_id, key=key, prepared=prepared
        )

    if is_saved(form, save):
        return redirect("run", campaign_id, key)
    runs = membership.campaign.runs.reverse()
    context = {"runs": runs, "form": form, "token": uuid4(), "limit": MAX_RUNS}
    return campaign_page(request, membership, "play/runs/list.html", **context)


@require_form
@never_cache
def show_run(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    page = RunPage.load(request, campaign_id, key)
    if page.run is None:
        return page.say_what_has_gone()
    if page.is_posted:
        with refusal_as_message(request):
            return _move_copy_or_delete(page)
        return redirect(page.run_url)
    prepared, advice = page.run.prepared, SceneAdvice(page.membership)
    ids = ["", *(scene.id for scene in prepared.scenes), ""]
    cards = [
        SceneCard(scene, advice.odds(scene), ids[place], ids[place + 2])
        for place, scene in enumerate(prepared.scenes)
    ]
    seen = storing.fingerprint_of(prepared)
    return page.show("run", cards=cards, overdue=advice.overdue, seen=seen, limit=MAX_SCENES)


def _move_copy_or_delete(page: RunPage) -> HttpResponse:
    request, user, campaign_id = page.request, page.membership.user, page.membership.campaign_id
    if "delete" in request.POST:
        seen = request.POST["delete"]
        storing.delete_run(user=user, campaign_id=campaign_id, key=page.key, seen=seen)
        messages.success(request, "The run is deleted.")
        return redirect("runs", campaign_id)
    if "copy" in request.POST:
        token = form_token(request)
        copy = storing.copy_run(user=user, campaign_id=campaign_id, key=page.key, token=token)
        messages.success(request, "This is the copy.")
        return redirect(copy)
    first, _, second = request.POST.get("order", "").partition(" ")
    page.change_run(lambda run: with_scene_before(run, first, second))
    return redirect(f"{page.run_url}#scene-{first}" if first.isalnum() else page.run_url)


@require_form
@never_cache
def edit_run(request: HttpRequest, campaign_id: UUID, key: str) -> HttpResponse:
    page = RunPage.load(request, campaign_id, key)
    if page.run is None and not page.is_posted:
        return page.say_what_has_gone()
    form = RunForm(post_data(request), page.run.prepared if page.run else None)
    if is_saved(form, lambda: page.change_run(form.applied_to)):
        return redirect(page.run_url)
    return page.show("form", form=form, title="Edit the run", back=page.run_url)
