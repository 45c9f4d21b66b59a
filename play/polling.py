"""How a live page asks whether anything has changed.

Every write raises the `state_version` of its campaign and its character. A page holds a poll token
made from that number, and gets 204 until it differs. Nearly every poll finds nothing new, so the
first middleware answers those without loading a session.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign
from characters.models import Character
from common.http import View

_TOKEN_IN_QUERY = re.compile(r"\bsince=((sheet|table)-([0-9a-f]{32})-[0-9a-f]{20})")


@dataclass(frozen=True)
class PageVersion:
    """How many writes a live page's character or campaign has had, and the token for that."""

    number: int
    token: str


def page_version(request: HttpRequest, kind: str, page_id: UUID) -> PageVersion:
    """Return this browser's version of a character's "sheet" or a campaign's "table".

    Take it before loading anything to draw, so that a page is never older than its token.
    """
    name, numbers = f"{kind}-{page_id.hex}", _state_versions(kind, page_id)
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    signed = salted_hmac(__name__, repr((name, cookie, request.path, numbers)))
    return PageVersion(numbers[-1] if numbers else 0, f"{name}-{signed.hexdigest()[:20]}")


def _state_versions(kind: str, page_id: UUID) -> list[int]:
    if kind == "table":
        return list(Campaign.objects.filter(pk=page_id).values_list("state_version", flat=True))
    # A sheet also shows the table, so in a campaign it follows the campaign's number.
    character = Character.objects.filter(pk=page_id).order_by()
    rows = character.values_list("state_version", "campaign__state_version")
    return [number for row in rows for number in row if number is not None]


def answer_unchanged_polls(get_response: View) -> View:
    """Answer 204 to a poll whose token is still current."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and _is_unchanged(request):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_unchanged(request: HttpRequest) -> bool:
    if found := _TOKEN_IN_QUERY.search(request.META.get("QUERY_STRING", "")):
        token, kind, page_id = found.groups()
        with suppress(Error):  # The view will meet the same error, and explain it.
            return constant_time_compare(token, page_version(request, kind, UUID(page_id)).token)
    return False
