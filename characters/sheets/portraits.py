"""Setting and showing a character's portrait."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_POST, require_safe

from accounts.access import AnyUser
from characters.access import Right, get_character, get_shared_character
from characters.models import Character, Portrait
from characters.sheets.pictures import MAX_UPLOAD_BYTES, MAX_UPLOAD_MEGABYTES, make_portraits
from common.http import refusal_as_message
from common.rate_limits import check_rate_limit
from common.worker import Worker, WorkerFailed
from rules.engine.refused import Refused
from rules.files.character import PORTRAIT_CROPS

logger = logging.getLogger(__name__)

SECONDS_PER_UPLOAD = 30

ResultT = TypeVar("ResultT")

# A process for each upload: the largest pictures take over 1 GB, and none waits behind a pack.
_worker = Worker(calls_per_process=1)


def run_in_worker(function: Callable[..., ResultT], upload: object, files: int = 1) -> ResultT:
    """Call a function on an upload, in a process of its own. Raises `Refused`."""
    try:
        return _worker.call(function, upload, seconds=SECONDS_PER_UPLOAD + files)
    except WorkerFailed as failure:
        logger.exception("An upload could not be read")
        raise Refused(f"The file could not be read. {failure}") from failure


def read_portraits(
    uploads: list[bytes], make: Callable[[list[bytes]], list[bytes]] = make_portraits
) -> list[bytes]:
    """Return the JPEG to store for each upload. Raises `Refused`."""
    if any(len(upload) > MAX_UPLOAD_BYTES for upload in uploads):
        raise Refused(
            f"The picture is larger than {MAX_UPLOAD_MEGABYTES} MB. Make it smaller first."
        )
    return run_in_worker(make, uploads, len(uploads)) if uploads else []


@transaction.atomic
def set_portrait(*, user: AnyUser, character_id: UUID, jpeg: bytes | None) -> None:
    """Replace or remove the portrait. It is no part of a revision, so an approval stands."""
    character = get_character(user, character_id, for_update=True)
    previous = character.portrait_id
    character.portrait = Portrait.objects.keep(jpeg) if jpeg else None
    character.portrait_crop = ""
    character.save(update_fields=["portrait", "portrait_crop", "updated_at"])
    Portrait.objects.discard_if_unused(previous)


@transaction.atomic
def set_crop(*, user: AnyUser, character_id: UUID, crop: str) -> None:
    character = get_character(user, character_id, for_update=True)
    character.portrait_crop = crop
    character.save(update_fields=["portrait_crop", "updated_at"])


@require_POST
def change_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id)
    if crop := request.POST.get("crop"):
        if crop not in PORTRAIT_CROPS:
            raise BadRequest("The form is damaged.")
        set_crop(user=request.user, character_id=character_id, crop=crop)
        return redirect(f"{character.get_absolute_url()}#portrait")
    with refusal_as_message(request):
        jpeg = None if "remove" in request.POST else read_portraits([uploaded_picture(request)])[0]
        set_portrait(user=request.user, character_id=character_id, jpeg=jpeg)
    return redirect(character)


def uploaded_picture(request: HttpRequest) -> bytes:
    if "picture" not in request.FILES:
        raise Refused("Choose a picture first.")
    check_rate_limit("uploads", request)
    content: bytes = request.FILES.getlist("picture")[0].read(MAX_UPLOAD_BYTES + 1)
    return content


def _get_visible(
    request: HttpRequest, character_id: UUID | None = None, token: str = ""
) -> Character:
    if character_id is None:
        return get_shared_character(token)
    return get_character(request.user, character_id, Right.SEE)


# Browsers ask again each time, so that losing access to a character takes its portrait away too.
@require_safe
@cache_control(private=True, no_cache=True)
@etag(lambda request, **kwargs: _get_visible(request, **kwargs).portrait_id)
def portrait(request: HttpRequest, **kwargs: Any) -> HttpResponse:
    stored = get_object_or_404(Portrait, pk=_get_visible(request, **kwargs).portrait_id)
    return HttpResponse(bytes(stored.jpeg), content_type="image/jpeg")
