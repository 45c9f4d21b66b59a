"""The whole party as a spreadsheet."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import get_seat
from characters.exchange.formats.profile import profile_of
from characters.exchange.formats.table import SEPARATORS, Member, write_table
from characters.models import Character
from characters.party.pack import cast_for
from characters.sheets.downloads import attachment


@require_safe
def party_csv(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id)
    cast, wanted = cast_for(seat), request.GET.getlist("with")
    party = cast.approved + cast.drafts
    party += (cast.pregens if "pregens" in wanted else []) + (cast.npcs if "npcs" in wanted else [])
    if not party:
        messages.error(request, "The spreadsheet would be empty: there is no sheet to put in it.")
        return redirect(seat.campaign)
    separator = SEPARATORS.get(request.GET.get("separator", ""), SEPARATORS["comma"])
    content = write_table([_member(character) for character in party], separator).encode()
    return attachment(content, seat.campaign.name, "csv", "text/csv; charset=utf-8")


def _member(character: Character) -> Member:
    status = "Approved" if character.approved else "Not approved"
    return Member(
        profile_of(character.actor),
        player=character.owner.get_username(),
        status=character.get_role_display() if character.is_gms_own else status,
    )
