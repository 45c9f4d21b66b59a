"""How a live page asks whether anything has changed.

Every write raises the `state_version` of its campaign and its character. A page holds a poll token
made from that number, and gets 204 until it differs. Nearly every poll finds nothing new, so the
first middleware answers those without loading a session.
"""

import re
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign
from characters.models import Character
from common.http import View
from play.roster import TableRoster

Version = tuple[UUID, int]
"""The id of the campaign or character that a page follows, and its number of writes."""

_TOKEN_IN_QUERY = re.compile(r"\bsince=((sheet|table)-([0-9a-f]{32})-[0-9a-f]{20})")


def poll_token(request: HttpRequest, roster: TableRoster, own_key: str) -> str:
    """Return this browser's token for a sheet or, without `own_key`, for a table.

    The version was read before the rest of the roster, so a page is never older than its token.
    """
    followed = roster.campaign or roster.own
    assert followed
    name = f"sheet-{own_key}" if own_key else f"table-{followed.pk.hex}"
    return _signed(request, name, (followed.pk, followed.state_version))


def _signed(request: HttpRequest, name: str, version: Version | None) -> str:
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    signature = salted_hmac(__name__, repr((name, cookie, request.path, version)))
    return f"{name}-{signature.hexdigest()[:20]}"


def _current_version(kind: str, page_id: UUID) -> Version | None:
    if kind == "table":
        campaign = Campaign.objects.filter(pk=page_id).order_by()
        return next(iter(campaign.values_list("pk", "state_version")), None)
    # A sheet also shows the table, so in a campaign it follows the campaign's number.
    character = Character.objects.filter(pk=page_id).order_by()
    rows = character.values_list("state_version", "campaign", "campaign__state_version")
    for own_number, campaign_id, campaign_number in rows:
        return (campaign_id, campaign_number) if campaign_id else (page_id, own_number)
    return None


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
            version = _current_version(kind, UUID(page_id))
            return constant_time_compare(token, _signed(request, f"{kind}-{page_id}", version))
    return False
