"""How a page in a conflict learns of a move at once, without polling all the time.

It asks to be told when its campaign's `state_version` changes, and then polls. Our own server holds
that request until there is news. Any other answers straight away, and the page soon asks again.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign
from common.http import View
from play.roster import TableRoster

UNCHANGED, CHANGED = 204, 205

_TOKEN_IN_QUERY = re.compile(r"\bwatch=(([0-9a-f]{32})-([0-9]{1,18})-[0-9a-f]{20})")


@dataclass(frozen=True)
class Watch:
    """A campaign, and the version of it that a page shows."""

    campaign_id: UUID
    version: int

    @property
    def token(self) -> str:
        """Signed, so that nobody who was not shown that version learns when a table plays."""
        name = f"{self.campaign_id.hex}-{self.version}"
        return f"{name}-{salted_hmac(__name__, name).hexdigest()[:20]}"

    @classmethod
    def in_query(cls, query: str) -> Self | None:
        if found := _TOKEN_IN_QUERY.search(query):
            token, campaign, version = found.groups()
            watch = cls(UUID(campaign), int(version))
            return watch if constant_time_compare(token, watch.token) else None
        return None


def watch_token(roster: TableRoster) -> str:
    """Return what a page watches its campaign with during a fight, and "" at any other time."""
    campaign, scene = roster.campaign, roster.scene
    if campaign is None or not (scene.is_in_conflict or scene.attacks):
        return ""
    return Watch(campaign.pk, campaign.state_version).token


def still_current(watches: Iterable[Watch]) -> set[Watch]:
    """Return the watches whose campaigns have not changed. None are, if the database is away."""
    with suppress(Error):  # The poll that follows meets the same error, and explains it.
        campaigns = Campaign.objects.filter(pk__in={watch.campaign_id for watch in watches})
        return {Watch(*row) for row in campaigns.order_by().values_list("pk", "state_version")}
    return set()


def answer_watches(get_response: View) -> View:
    """Say whether a watched campaign has changed, without loading a session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        watch = Watch.in_query(request.META.get("QUERY_STRING", ""))
        if watch is None or request.method != "GET":
            return get_response(request)
        status = UNCHANGED if watch in still_current([watch]) else CHANGED
        return HttpResponse(status=status, headers={"Cache-Control": "no-store"})

    return middleware
