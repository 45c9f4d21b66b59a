"""Our own files, out and in."""

import tempfile
from functools import cache
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.cache import cache as shelf
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import account_of, account_required, user_or_new_guest
from accounts.limits import spend
from accounts.storage import NotStored
from campaigns.access import get_seat
from campaigns.forms import creation_token
from campaigns.refusals import Refused
from campaigns.views import require_form
from characters.exchange import opening
from characters.exchange.campaign_opening import open_campaign
from characters.exchange.campaign_saving import save_campaign
from characters.sheets.downloads import attachment, file_stem
from characters.sheets.versions import requested_version
from rules.engine.file import UnreadableFile, as_text
from rules.engine.json_text import MEGABYTE
from rules.engine.wording import count
from rules.files.campaign import MAX_CAMPAIGN_MEGABYTES
from rules.files.character import CharacterFile, read_character_file
from rules.files.schema import character_schema

JSON = "application/json"
SECONDS_TO_CHOOSE = 60 * 60


@require_safe
def download(request: HttpRequest, character_id: UUID) -> HttpResponse:
    version = requested_version(request, character_id)
    return attachment(version.file_with_portrait.text.encode(), version.sheet.name, "json", JSON)


@require_safe
def download_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    seat = get_seat(request.user, campaign_id, gm=True)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    save_campaign(seat, file)
    if file.tell() > MAX_CAMPAIGN_MEGABYTES * MEGABYTE:
        file.close()
        messages.error(
            request,
            f"The file would pass {MAX_CAMPAIGN_MEGABYTES} MB, and could not be opened again. "
            "Delete NPCs or portraits that you no longer need, or ask the host for a backup.",
        )
        return redirect("campaign-settings", campaign_id)
    file.seek(0)
    name = f"{file_stem(f'{seat.campaign.name} campaign')}.json"
    headers = {"Cache-Control": "private, no-cache"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=JSON, headers=headers)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema_text(), content_type="application/schema+json")


@require_form
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, "exchange/upload.html")
    try:
        files = opening.read_characters(_chosen_file(request))
    except (UnreadableFile, Refused) as error:
        return _form(request, "exchange/upload.html", error)
    if len(files) == 1:
        return _keep(request, files)
    pack = uuid4()
    if not shelf.add(f"pack-{pack}", [file.text for file in files], SECONDS_TO_CHOOSE):
        raise NotStored
    return render(request, "exchange/choose.html", {"files": files, "token": pack})


@require_POST
def choose_from_pack(request: HttpRequest) -> HttpResponse:
    texts = shelf.get(f"pack-{creation_token(request)}")
    if texts is None:
        messages.error(request, "That pack was opened more than an hour ago. Open it again.")
        return redirect("upload")
    files = [read_character_file(text.encode()) for text in texts]
    chosen = [
        file for place, file in enumerate(files) if str(place) in request.POST.getlist("keep")
    ]
    if chosen:
        return _keep(request, chosen)
    context = {"files": files, "token": creation_token(request), "none_ticked": True}
    return render(request, "exchange/choose.html", context, status=422)


@require_form
@account_required
def upload_campaign(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, "exchange/upload_campaign.html")
    try:
        upload, token = _chosen_file(request), creation_token(request)
        campaign = open_campaign(user=account_of(request), upload=upload, token=token)
    except (UnreadableFile, Refused) as error:
        return _form(request, "exchange/upload_campaign.html", error)
    characters = count(campaign.characters.count(), "character")
    messages.success(request, f"{campaign} is here, with {characters}.")
    return redirect("people", campaign.id) if campaign.awaited() else redirect(campaign)


def _keep(request: HttpRequest, files: list[CharacterFile]) -> HttpResponse:
    token, user = creation_token(request), user_or_new_guest(request)
    with transaction.atomic():
        made = [opening.import_character(user=user, file=file, token=token) for file in files]
    for character, file in zip(made, files, strict=True):
        messages.success(request, f"{character} is now one of your characters.")
        if file.proposal:
            messages.info(
                request,
                "The changes that waited for a GM are part of it now. "
                "Undo, in the wizard, takes them out.",
            )
        unknown = (p.message for p in character.sheet.problems if p.rule == "unknown")
        if flagged := " ".join(unknown):
            messages.error(request, f"Kept, and flagged: {flagged}")
    return redirect(made[0] if len(made) == 1 else "characters")


def _chosen_file(request: HttpRequest) -> UploadedFile:
    if "file" not in request.FILES:
        raise UnreadableFile("Choose a file first.")
    spend("uploads", request)
    return request.FILES.getlist("file")[0]


def _form(request: HttpRequest, template: str, error: Exception | None = None) -> HttpResponse:
    return render(
        request, template, {"token": uuid4(), "error": error}, status=422 if error else 200
    )


@cache
def _schema_text() -> str:
    return as_text(character_schema())
