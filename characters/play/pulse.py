"""What a live page polls with. It changes whenever anything on the page may have.

Nearly every poll finds nothing new, so that is found out first, without a session or a model. A
pulse names its page and its reader, and is signed along with their cookie: nobody else can use it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, cast
from uuid import UUID

from django.conf import settings
from django.db import Error
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.guests import View
from campaigns.models import Membership
from campaigns.prepared import Prepared, blank
from characters.models import Character
from characters.play.company import active_in

Kind = Literal["sheet", "table"]

_QUERY = re.compile(r"\bsince=((sheet|table)-([0-9a-f]{32})-([0-9]{1,18})-[0-9a-f]{20})")

_SEAT = Prepared(
    Membership.objects.filter(user=blank("user", BigIntegerField), campaign=blank("campaign"))
    .order_by()
    .values_list(
        "is_gm", "campaign__open_sheets", "campaign__rules", "campaign__table_state__revision"
    )
)
_COMPANY = Prepared(
    active_in(blank("campaign")).order_by("id").values_list("id", "updated_at", "approved")
)
_CHARACTER = Prepared(
    Character.objects.kept()
    .filter(pk=blank("id"))
    .order_by()
    .values_list("campaign", "owner", "role", "play_revision", "updated_at", "approved")
)


@dataclass(frozen=True)
class Watched:
    kind: Kind
    id: UUID
    """The character's, or the campaign's."""

    def pulse(self, request: HttpRequest, user_id: int) -> str:
        """Take it before loading anything to draw, so that a page is never older than its pulse."""
        name = f"{self.kind}-{self.id.hex}-{user_id}"
        cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        signed = salted_hmac(__name__, repr((name, cookie, request.path, self._signs(user_id))))
        return f"{name}-{signed.hexdigest()[:20]}"

    def _signs(self, user_id: int) -> object:
        if self.kind == "table":
            return _signs_of_table(self.id, user_id)
        rows = _CHARACTER.rows(id=self.id)
        return rows, [_signs_of_table(campaign, user_id) for campaign, *_ in rows if campaign]


def answer_quiet_polls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and _is_unchanged(request):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_unchanged(request: HttpRequest) -> bool:
    if asked := _QUERY.search(request.META.get("QUERY_STRING", "")):
        since, kind, subject, reader = asked.groups()
        with suppress(Error):  # The view will meet it too, and explain.
            now = Watched(cast(Kind, kind), UUID(subject)).pulse(request, int(reader))
            return constant_time_compare(since, now)
    return False


def _signs_of_table(campaign_id: UUID, user_id: int) -> object:
    return _SEAT.rows(user=user_id, campaign=campaign_id), _COMPANY.rows(campaign=campaign_id)
