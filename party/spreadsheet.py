"""The whole party as a spreadsheet."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from characters.exchange.formats.profile import profile_of
from characters.exchange.formats.spreadsheet import SEPARATORS, SpreadsheetRow, write_spreadsheet
from characters.models import Character
from common.downloads import attachment
from party.pack import printable_characters


@require_safe
def party_csv(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    printable = printable_characters(membership)
    party = printable.approved + printable.drafts + printable.of_gms(request.GET.getlist("with"))
    if not party:
        messages.error(request, "The spreadsheet would be empty: there is no sheet to put in it.")
        return redirect(membership.campaign)
    separator = SEPARATORS.get(request.GET.get("separator", ""), SEPARATORS["comma"])
    content = write_spreadsheet([_row(character) for character in party], separator).encode()
    return attachment(content, membership.campaign.name, "csv", "text/csv; charset=utf-8")


def _row(character: Character) -> SpreadsheetRow:
    status = "Approved" if character.approved else "Not approved"
    return SpreadsheetRow(
        profile_of(character.actor),
        player=character.owner.get_username(),
        status=character.get_role_display() if character.belongs_to_gms else status,
    )
