"""How a live page asks whether anything has changed.

Every write raises the `state_version` of its campaign and its character. A page holds a poll token
made from that number, and gets 204 until it differs. Nearly every poll finds nothing new, so the
first middleware answers those without loading a session.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, cast
from uuid import UUID

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign
from characters.models import Character
from common.http import View

PageKind = Literal["sheet", "table"]

_TOKEN_IN_QUERY = re.compile(r"\bsince=((sheet|table)-([0-9a-f]{32})-[0-9a-f]{20})")


@dataclass(frozen=True)
class PolledPage:
    """A character's live sheet, or a campaign's table."""

    kind: PageKind
    id: UUID
    """The character's, or the campaign's."""

    def poll_token(self, request: HttpRequest) -> str:
        """Return a token that changes with every write, and that only this browser can use.

        Take it before loading anything to draw, so that a page is never older than its token.
        """
        name = f"{self.kind}-{self.id.hex}"
        cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        signed = salted_hmac(__name__, repr((name, cookie, request.path, self._state_version())))
        return f"{name}-{signed.hexdigest()[:20]}"

    def _state_version(self) -> object:
        if self.kind == "table":
            return list(Campaign.objects.filter(pk=self.id).values_list("state_version"))
        # A sheet also shows the table, so in a campaign it follows the campaign's number.
        character = Character.objects.filter(pk=self.id)
        return list(character.values_list("state_version", "campaign__state_version"))


def answer_quiet_polls(get_response: View) -> View:
    """Middleware that answers 204 to a poll whose token is still current."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and _is_unchanged(request):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_unchanged(request: HttpRequest) -> bool:
    if found := _TOKEN_IN_QUERY.search(request.META.get("QUERY_STRING", "")):
        token, kind, page_id = found.groups()
        with suppress(Error):  # The view will meet the same error, and explain it.
            page = PolledPage(cast(PageKind, kind), UUID(page_id))
            return constant_time_compare(token, page.poll_token(request))
    return False
