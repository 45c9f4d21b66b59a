"""Downloading and uploading character files."""

from functools import lru_cache
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.cache import cache
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import get_or_create_user
from characters.exchange import opening
from characters.versions import requested_version
from common.downloads import attachment
from common.http import require_form
from common.rate_limits import check_rate_limit
from common.storage_errors import WriteFailed
from common.tokens import form_token
from rules.engine.file import as_text
from rules.engine.json_text import UnreadableFile
from rules.engine.refused import Refused
from rules.files.character import CharacterFile, read_character_file
from rules.files.schema import character_schema

JSON = "application/json"
SECONDS_TO_CHOOSE = 60 * 60


@require_safe
def download(request: HttpRequest, character_id: UUID) -> HttpResponse:
    version = requested_version(request, character_id)
    return attachment(version.file_with_portrait.text.encode(), version.sheet.name, "json", JSON)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema_text(), content_type="application/schema+json")


@require_form
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return upload_page(request, "exchange/upload.html")
    try:
        files = opening.read_characters(chosen_file(request))
    except Refused as error:
        return upload_page(request, "exchange/upload.html", error)
    if len(files) == 1:
        return _import_files(request, files)
    pack = uuid4()
    if not cache.add(f"pack-{pack}", [file.text for file in files], SECONDS_TO_CHOOSE):
        raise WriteFailed
    return render(request, "exchange/choose.html", {"files": files, "token": pack})


@require_POST
def choose_from_pack(request: HttpRequest) -> HttpResponse:
    texts = cache.get(f"pack-{form_token(request)}")
    if texts is None:
        messages.error(request, "That pack was opened more than an hour ago. Open it again.")
        return redirect("upload")
    files = [read_character_file(text.encode()) for text in texts]
    ticked = request.POST.getlist("keep")
    if chosen := [file for place, file in enumerate(files) if str(place) in ticked]:
        return _import_files(request, chosen)
    context = {"files": files, "token": form_token(request), "none_ticked": True}
    return render(request, "exchange/choose.html", context, status=422)


def _import_files(request: HttpRequest, files: list[CharacterFile]) -> HttpResponse:
    token, user = form_token(request), get_or_create_user(request)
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


def chosen_file(request: HttpRequest) -> UploadedFile:
    if "file" not in request.FILES:
        raise UnreadableFile("Choose a file first.")
    check_rate_limit("uploads", request)
    return request.FILES.getlist("file")[0]


def upload_page(
    request: HttpRequest, template: str, error: Exception | None = None
) -> HttpResponse:
    context = {"token": uuid4(), "error": error}
    return render(request, template, context, status=422 if error else 200)


@lru_cache
def _schema_text() -> str:
    return as_text(character_schema())
