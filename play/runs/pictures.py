"""The stored pictures of a campaign's handouts."""

import hashlib
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.models import Campaign
from characters.sheets.pictures import make_handout_pictures
from characters.sheets.portraits import read_portraits
from play.archive import shown_pictures
from play.models import HandoutPicture
from rules.engine.refused import Refused
from rules.engine.runs import MAX_PICTURES


def picture_jpeg(campaign_id: UUID, digest: str) -> bytes | None:
    """Return a picture's bytes, or None if the campaign has no such picture."""
    found = HandoutPicture.objects.filter(campaign=campaign_id, digest=digest).first()
    return bytes(found.jpeg) if found else None


def digest_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()


def read_handout_pictures(uploads: list[bytes]) -> list[bytes]:
    """Return the JPEG to store for each upload. Raises `Refused`."""
    return read_portraits(uploads, make_handout_pictures)


def keep_picture(campaign: Campaign, jpeg: bytes) -> None:
    """Store a picture that a run has just been given. Call with the campaign locked."""
    campaign.handout_pictures.get_or_create(digest=digest_of(jpeg), defaults={"jpeg": jpeg})
    discard_unused_pictures(campaign)
    if campaign.handout_pictures.count() > MAX_PICTURES:
        raise Refused(f"A campaign keeps {MAX_PICTURES} pictures. Remove one from a handout first.")


def discard_unused_pictures(campaign: Campaign) -> None:
    """Delete the pictures that are in no run and not shown. Call with the campaign locked."""
    unused = set(campaign.handout_pictures.values_list("digest", flat=True))
    if not unused:
        return
    for run in campaign.runs.all():
        unused -= run.prepared.pictures
    unused -= shown_pictures(campaign.pk)
    campaign.handout_pictures.filter(digest__in=unused).delete()


# Browsers ask again each time, so that a picture which is taken back is gone for the players.
@require_safe
@cache_control(private=True, no_cache=True)
def handout_picture(request: HttpRequest, campaign_id: UUID, digest: str) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    if not (membership.is_gm or digest in shown_pictures(campaign_id)):
        raise Http404
    jpeg = picture_jpeg(campaign_id, digest)
    if jpeg is None:
        raise Http404
    etag = f'"{digest}"'
    response = HttpResponse(jpeg, content_type="image/jpeg", headers={"ETag": etag})
    return get_conditional_response(request, etag, response=response) or response
