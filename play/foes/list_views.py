"""The GM's page of foes. Its rows post their moves to the table."""

from secrets import token_hex
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns.access import get_membership
from campaigns.views import campaign_page
from common.http import refusal_as_message, require_form
from common.tokens import form_token
from play.foes.keeping import delete_kept_foe, keep_scene_foe
from play.foes.listing import rows_by_group
from play.roster import TableRoster
from rules.engine.document import MAX_LINE
from rules.engine.play.foe_wording import FoeWording


@require_form
@never_cache
def list_foes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    if request.method == "POST":
        user, form = membership.user, request.POST
        with refusal_as_message(request):
            if key := form.get("delete"):
                seen = form.get("seen", "")
                delete_kept_foe(user=user, campaign_id=campaign_id, key=key, seen=seen)
                messages.success(request, "The foe is deleted.")
            elif key := form.get("keep"):
                token = form_token(request)
                kept = keep_scene_foe(user=user, campaign_id=campaign_id, key=key, token=token)
                messages.success(request, f"{kept} is kept.")
        return redirect("foes", campaign_id)
    query = request.GET.get("q", "")[:MAX_LINE].strip()
    foes = TableRoster(membership.campaign).scene.foes
    return campaign_page(
        request,
        membership,
        "play/foes/list.html",
        query=query,
        groups=rows_by_group(membership.campaign, query),
        in_scene={key: FoeWording(foe.stats) for key, foe in foes.items()},
        token=uuid4(),
        move_token=token_hex(8),
    )
