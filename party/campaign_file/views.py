"""Downloading and uploading a campaign file."""

import tempfile
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.access import account_required, user_or_404
from campaigns.access import get_membership
from characters.exchange.views import JSON, chosen_file, upload_page
from common.downloads import file_stem
from common.http import require_form
from common.tokens import form_token
from party.campaign_file.opening import open_campaign
from party.campaign_file.saving import save_campaign
from rules.engine.json_text import MEGABYTE
from rules.engine.refused import Refused
from rules.engine.wording import count
from rules.files.campaign import MAX_CAMPAIGN_MEGABYTES


@require_safe
def download_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    membership = get_membership(request.user, campaign_id, gm=True)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    save_campaign(membership, file)
    if file.tell() > MAX_CAMPAIGN_MEGABYTES * MEGABYTE:
        file.close()
        messages.error(
            request,
            f"The file would pass {MAX_CAMPAIGN_MEGABYTES} MB, and could not be opened again. "
            "Delete NPCs or portraits that you no longer need, or ask the host for a backup.",
        )
        return redirect("campaign-settings", campaign_id)
    file.seek(0)
    name = f"{file_stem(f'{membership.campaign.name} campaign')}.json"
    headers = {"Cache-Control": "private, no-cache"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=JSON, headers=headers)


@require_form
@account_required
def upload_campaign(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return upload_page(request, "party/upload_campaign.html")
    try:
        upload, token = chosen_file(request), form_token(request)
        campaign = open_campaign(user=user_or_404(request), upload=upload, token=token)
    except Refused as error:
        return upload_page(request, "party/upload_campaign.html", error)
    characters = count(campaign.characters.count(), "character")
    messages.success(request, f"{campaign} is here, with {characters}.")
    return redirect("people", campaign.id) if campaign.unclaimed_stand_ins() else redirect(campaign)
