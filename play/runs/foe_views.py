"""Picking the foes of a prepared scene, and editing their stat blocks."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from common.http import refusal_as_message, require_form
from play.foes.editor_views import BLANK_FOE, foe_editor
from play.foes.forms import FoeForm
from play.foes.keeping import joined_edits
from play.foes.listing import rows_by_group
from play.runs.forms import PickedFoeForm
from play.runs.page import NEW, RunPage
from rules.engine.document import MAX_LINE
from rules.engine.run_editing import (
    checked,
    named_apart_in,
    parts_of,
    updated,
    with_foes,
    with_part,
)
from rules.engine.runs import PreparedFoe, PreparedScene


@require_form
@never_cache
def pick_foes(request: HttpRequest, campaign_id: UUID, key: str, scene_id: str) -> HttpResponse:
    page = RunPage.load(request, campaign_id, key, scene_id)
    if page.scene is None:
        return page.say_what_has_gone()
    if not page.is_posted:
        query = request.GET.get("q", "")[:MAX_LINE].strip()
        return page.show("foes", query=query, groups=rows_by_group(page.membership.campaign, query))
    form = PickedFoeForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choose a foe from the list, and how many.")
        return redirect(request.path)
    picked = form.cleaned_data
    with refusal_as_message(request):
        placing = {"zone": picked["zone"], "is_hidden": picked["is_hidden"]}
        foe = checked(
            PreparedFoe, id=page.id_for(NEW), stats=form.stats(page.membership), **placing
        )
        page.change_scene(lambda scene: with_foes(scene, foe, picked["count"]))
        return redirect(f"{page.scene_url()}#foes")
    return redirect(request.path)


@require_form
@never_cache
def edit_stat_block(
    request: HttpRequest, campaign_id: UUID, key: str, scene_id: str, part_id: str
) -> HttpResponse:
    """Write a foe, or edit one. An edit of one that was removed meanwhile brings it back."""
    page = RunPage.load(request, campaign_id, key, scene_id)
    shown = parts_of(page.scene, "foes").get(part_id) if page.scene else None
    if not (page.is_posted or shown or (page.scene and part_id == NEW)):
        return page.say_what_has_gone()
    foe_id, back = page.id_for(part_id), f"{page.scene_url()}#foes"

    def save(form: FoeForm) -> HttpResponse:
        def edit(scene: PreparedScene) -> PreparedScene:
            foe = parts_of(scene, "foes").get(foe_id)
            if foe and part_id == NEW:
                return scene  # The form was sent twice.
            stats = joined_edits(form.loaded, form.stats, foe.stats) if foe else form.stats
            stats = named_apart_in(scene, foe_id, stats)
            foe = updated(foe, stats=stats) if foe else checked(PreparedFoe, id=foe_id, stats=stats)
            return with_part(scene, "foes", foe_id, foe)

        page.change_scene(edit)
        return redirect(back)

    stats = shown.stats if shown else BLANK_FOE
    return foe_editor(request, page.membership, stats, save, title="Foe in a run", back=back)
