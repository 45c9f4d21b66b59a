"""The whole party on paper."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_seat
from campaigns.models import Campaign, Membership
from campaigns.views import campaign_page
from characters.access import Right, rights_of
from characters.models import Character
from characters.sheets.printing.choices import PAPERS, Choices
from characters.sheets.printing.delivery import deliver, printable
from characters.sheets.printing.layout import Subject
from characters.sheets.printing.orders import Order
from characters.sheets.printing.packs import TableNotes, pack_of, split_up
from characters.sheets.versions import current_version


@dataclass(frozen=True)
class Cast:
    """The active characters that someone may print."""

    approved: list[Character]
    drafts: list[Character]
    pregens: list[Character]
    npcs: list[Character]


def cast_for(seat: Membership) -> Cast:
    everyone = seat.campaign.characters.kept().for_showing().order_by("created_at")
    seen = [c for c in everyone if c.is_active and Right.SEE in rights_of(seat.user, c, seat)]
    players = [character for character in seen if not character.is_gms_own]
    return Cast(
        approved=[character for character in players if character.approved],
        drafts=[c for c in players if not c.approved and (seat.is_gm or c.owner == seat.user)],
        pregens=[character for character in seen if character.role == Character.Role.PREGEN],
        npcs=[character for character in seen if character.role == Character.Role.NPC],
    )


@require_safe
@never_cache
def pack_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id)
    cast = cast_for(seat)
    extras = [
        ("drafts", "Drafts that are not approved", cast.drafts),
        ("pregens", "Pregens", cast.pregens),
        ("npcs", "NPCs", cast.npcs),
    ]
    return campaign_page(
        request,
        seat,
        "party/pack.html",
        approved=cast.approved,
        extras=[extra for extra in extras if extra[2]],
        papers=PAPERS,
        paper=Choices.of(request).paper,
    )


@require_safe
@never_cache
def download_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id)
    campaign, cast, wanted = seat.campaign, cast_for(seat), request.GET.getlist("with")
    party = cast.approved + (cast.drafts if "drafts" in wanted else [])
    others = (cast.pregens if "pregens" in wanted else []) + (cast.npcs if "npcs" in wanted else [])
    back_url = reverse("pack", args=[campaign_id])
    if not party + others:
        messages.error(request, "The pack would be empty: it has no approved sheet yet.")
        return redirect(back_url)
    choices = Choices.of(request)
    pack = pack_of(
        campaign.name,
        [_subject(character, seat, choices) for character in party],
        [_subject(character, seat, choices) for character in others],
        _table_notes(campaign),
        choices,
    )
    form = request.GET.get("as")
    if form == "page":
        return printable(request, pack, back_url)
    as_page = request.GET.copy()
    as_page["as"] = "page"
    order = Order.for_zip(split_up(pack)) if form == "zip" else Order.for_pdf(pack)
    print_url = f"{request.path}?{as_page.urlencode()}"
    return deliver(request, order, name=campaign.name, back_url=back_url, print_url=print_url)


def _subject(character: Character, seat: Membership, choices: Choices) -> Subject:
    version = current_version(character, rights_of(seat.user, character, seat))
    # A pack is made to be handed round, so it has nobody's notes.
    return version.subject(clean=choices.clean, with_notes=False)


def _table_notes(campaign: Campaign) -> TableNotes:
    catalogue = campaign.catalogue
    return TableNotes(
        pitch=campaign.pitch,
        house_rules=campaign.house_rules,
        banned=[entry for entry in catalogue if entry.key in campaign.table.bans],
        homebrew=[e for e in catalogue if e.homebrew and e.key not in catalogue.barred],
    )
