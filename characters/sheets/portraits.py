"""Setting and showing a character's portrait."""

from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_POST, require_safe

from accounts.limits import spend
from campaigns.access import Visitor
from campaigns.refusals import Refused
from characters.access import Right, get_character, get_shared_character
from characters.models import Character, Portrait
from characters.sheets.pictures import MOST_UPLOAD_BYTES, Refusal, make_portraits
from characters.sheets.worker import Worker, WorkerBusy, WorkerFailed

SECONDS_PER_UPLOAD = 30

UploadT = TypeVar("UploadT")
ResultT = TypeVar("ResultT")

# A process for each upload: the largest pictures take 600 MB, and none should wait behind a pack.
_worker = Worker(calls_per_process=1)


def in_a_worker(function: Callable[[UploadT], ResultT], upload: UploadT, files: int = 1) -> ResultT:
    """Read what someone has uploaded, away from the site. Raises `Refused`."""
    try:
        return _worker.call(function, upload, seconds=SECONDS_PER_UPLOAD + files)
    except WorkerBusy as error:
        raise Refused("Other uploads are being read. Try again in a moment.") from error
    except WorkerFailed as failure:
        raise Refused(f"The file could not be read. {failure}") from failure


def read_portraits(uploads: list[bytes]) -> list[bytes]:
    """The JPEGs to store. Raises `Refused`."""
    if any(len(upload) > MOST_UPLOAD_BYTES for upload in uploads):
        raise Refused("The picture is larger than 10 MB. Make it smaller first.")
    portraits = []
    for result in in_a_worker(make_portraits, uploads, len(uploads)) if uploads else ():
        if isinstance(result, Refusal):
            raise Refused(result.reason)
        portraits.append(result)
    return portraits


@transaction.atomic
def set_portrait(*, user: Visitor, character_id: UUID, jpeg: bytes | None) -> None:
    """A portrait is no part of a revision, so it never touches an approval."""
    character = get_character(user, character_id, for_update=True)
    previous = character.portrait_id
    character.portrait = Portrait.objects.keep(jpeg) if jpeg else None
    character.save(update_fields=["portrait", "updated_at"])
    Portrait.objects.discard_if_unused(previous)


@require_POST
def change_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id)
    try:
        jpeg = None if "remove" in request.POST else read_portraits([_upload(request)])[0]
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        set_portrait(user=request.user, character_id=character_id, jpeg=jpeg)
    return redirect(character)


def _upload(request: HttpRequest) -> bytes:
    if "picture" not in request.FILES:
        raise Refused("Choose a picture first.")
    spend("uploads", request)
    content: bytes = request.FILES.getlist("picture")[0].read(MOST_UPLOAD_BYTES + 1)
    return content


def _portrayed(
    request: HttpRequest, character_id: UUID | None = None, token: str = ""
) -> Character:
    if character_id is None:
        return get_shared_character(token)
    return get_character(request.user, character_id, Right.SEE)


# Browsers ask again each time, so that losing access to a character takes its portrait away too.
@require_safe
@cache_control(private=True, no_cache=True)
@etag(lambda request, **address: _portrayed(request, **address).portrait_id)
def portrait(request: HttpRequest, **address: Any) -> HttpResponse:
    stored = get_object_or_404(Portrait, pk=_portrayed(request, **address).portrait_id)
    return HttpResponse(bytes(stored.jpeg), content_type="image/jpeg")
