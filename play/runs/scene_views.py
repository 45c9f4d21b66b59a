"""The page of a prepared scene, and the forms for its words and its parts."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from characters.sheets.portraits import uploaded_picture
from common.http import post_data, refusal_as_message, require_form
from play.runs.advice import SceneAdvice
from play.runs.forms import SceneForm
from play.runs.page import NEW, RunPage, is_saved
from play.runs.part_forms import PreparedAspectForm, PreparedFoeForm, ScenePartForm
from play.runs.pictures import read_handout_pictures
from play.runs.storing import fingerprint_of, refuse_if_changed
from rules.engine.play.foe_wording import FoeWording
from rules.engine.play.host_moves import describe_host
from rules.engine.play.hosts import Host
from rules.engine.run_editing import PartList, parts_of, with_scene, without_part, without_scene
from rules.engine.runs import PreparedFoe, PreparedRun, PreparedScene


@require_form
@never_cache
def show_scene(request: HttpRequest, campaign_id: UUID, key: str, scene_id: str) -> HttpResponse:
    page = RunPage.load(request, campaign_id, key, scene_id)
    scene, campaign = page.scene, page.membership.campaign
    if scene is None:
        return page.say_what_has_gone()
    if page.is_posted:
        return _delete_scene(page)
    advice, rules = SceneAdvice(page.membership), campaign.game.playbook.hosts
    hosts = [
        (host_id, stats, describe_host(rules, Host(stats=stats), is_gm=True))
        for host_id, stats in parts_of(scene, "hosts").items()
    ]
    return page.show(
        "scene",
        aspect_form=PreparedAspectForm(None, None, campaign, scene, None),
        foes=[(foe, FoeWording(foe.stats)) for foe in scene.foes],
        hosts=hosts,
        host_noun=rules.noun,
        odds=advice.odds(scene),
        overdue=advice.overdue,
        seen=fingerprint_of(scene),
    )


def _delete_scene(page: RunPage) -> HttpResponse:
    def delete(run: PreparedRun) -> PreparedRun:
        refuse_if_changed(run.scene(page.scene_id), page.request.POST.get("delete", ""))
        return without_scene(run, page.scene_id)

    with refusal_as_message(page.request):
        page.change_run(delete)
        messages.success(page.request, "The scene is deleted.")
        return redirect(page.run_url)
    return redirect(page.scene_url())


@require_form
@never_cache
def edit_scene(request: HttpRequest, campaign_id: UUID, key: str, scene_id: str) -> HttpResponse:
    """Write a new scene, or edit one. An edit of one that was deleted meanwhile brings it back."""
    page, is_new = RunPage.load(request, campaign_id, key, scene_id), scene_id == NEW
    if not (page.is_posted or page.scene or (page.run and is_new)):
        return page.say_what_has_gone()
    form, scene_id = SceneForm(post_data(request), page.scene), page.id_for(scene_id)

    def edit(run: PreparedRun) -> PreparedRun:
        return with_scene(run, form.applied_to(run.scene(scene_id), scene_id))

    if is_saved(form, lambda: page.change_run(edit)):
        return redirect(page.scene_url(scene_id))
    title, back = ("New scene", page.run_url) if is_new else ("Edit the scene", page.scene_url())
    return page.show("form", form=form, title=title, back=back)


@require_form
@never_cache
def edit_part(
    request: HttpRequest,
    campaign_id: UUID,
    key: str,
    scene_id: str,
    part_id: str,
    form_class: type[ScenePartForm],
) -> HttpResponse:
    """Add, edit or remove an aspect, a foe, a host or a handout."""
    page, which = RunPage.load(request, campaign_id, key, scene_id), form_class.which
    part = parts_of(page.scene, which).get(part_id) if page.scene else None
    is_new = part_id == NEW and form_class is not PreparedFoeForm
    if not (page.is_posted or part or (page.scene and is_new)):
        return page.say_what_has_gone()
    back = f"{page.scene_url()}#{which}"
    if "remove" in request.POST:
        _remove_part(page, which, part_id)
        return redirect(back)
    files = request.FILES or None
    form = form_class(post_data(request), files, page.membership.campaign, page.scene, part)

    def save() -> None:
        if form.cleaned_data.get("picture"):
            form.jpeg = read_handout_pictures([uploaded_picture(request)])[0]
        page.change_scene(lambda scene: form.applied_to(scene, page.id_for(part_id)), form.jpeg)

    if is_saved(form, save):
        return redirect(back)
    return page.show(
        "form",
        form=form,
        title=f"New {form.noun}" if is_new else f"Edit the {form.noun}",
        back=back,
        part=part,
        seen=part and fingerprint_of(part),
        wording=FoeWording(part.stats) if isinstance(part, PreparedFoe) else None,
    )


def _remove_part(page: RunPage, which: PartList, part_id: str) -> None:
    def remove(scene: PreparedScene) -> PreparedScene:
        refuse_if_changed(parts_of(scene, which).get(part_id), page.request.POST["remove"])
        return without_part(scene, which, part_id)

    with refusal_as_message(page.request):
        page.change_scene(remove)
