"""The page of all the handouts that the players have been shown."""

import secrets
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.views import campaign_page
from play.archive import shown_handouts
from play.scene_notes import take_back_offer


@require_safe
@never_cache
def list_shown_handouts(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    shown = shown_handouts(campaign_id).items()
    context = {
        "handouts": [(handout, take_back_offer(key, handout.title)) for key, handout in shown],
        "move_token": secrets.token_hex(8),
    }
    return campaign_page(request, membership, "play/shown_handouts.html", **context)
