"""The whole party on paper."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import get_membership
from campaigns.models import Campaign, Membership
from campaigns.views import campaign_page
from characters.access import Right, rights_of
from characters.models import Character
from characters.printing.delivery import deliver, printable
from characters.printing.layout import PrintedCharacter
from characters.printing.options import PAPERS, PrintOptions
from characters.printing.packs import CampaignNotes, pack_of, split_up
from characters.printing.pdf_requests import PdfRequest
from characters.versions import current_version


@dataclass(frozen=True)
class PrintableCharacters:
    """The active characters that someone may print."""

    approved: list[Character]
    drafts: list[Character]
    pregens: list[Character]
    npcs: list[Character]

    def of_gms(self, wanted: list[str]) -> list[Character]:
        """Return the pregens, the NPCs or both, as `wanted` names them."""
        pregens = self.pregens if "pregens" in wanted else []
        return pregens + (self.npcs if "npcs" in wanted else [])


def printable_characters(membership: Membership) -> PrintableCharacters:
    everyone = membership.campaign.characters.not_deleted().for_display().order_by("created_at")
    user, active = membership.user, (character for character in everyone if character.is_active)
    seen = [c for c in active if Right.SEE in rights_of(user, c, membership)]
    players = [character for character in seen if not character.belongs_to_gms]
    return PrintableCharacters(
        approved=[character for character in players if character.approved],
        drafts=[c for c in players if not c.approved and (membership.is_gm or c.owner == user)],
        pregens=[character for character in seen if character.role == Character.Role.PREGEN],
        npcs=[character for character in seen if character.role == Character.Role.NPC],
    )


@require_safe
@never_cache
def pack_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    available = printable_characters(membership)
    extras = [
        ("drafts", "Drafts that are not approved", available.drafts),
        ("pregens", "Pregens", available.pregens),
        ("npcs", "NPCs", available.npcs),
    ]
    return campaign_page(
        request,
        membership,
        "party/pack.html",
        approved=available.approved,
        extras=[extra for extra in extras if extra[2]],
        has_npcs=bool(available.npcs),
        papers=PAPERS,
        paper=PrintOptions.of(request).paper,
    )


@require_safe
@never_cache
def download_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id)
    campaign = membership.campaign
    available, wanted = printable_characters(membership), request.GET.getlist("with")
    party = available.approved + (available.drafts if "drafts" in wanted else [])
    others = available.of_gms(wanted)
    back_url = reverse("pack", args=[campaign_id])
    if not party + others:
        messages.error(request, "The pack would be empty: it has no approved sheet yet.")
        return redirect(back_url)
    options = PrintOptions.of(request)
    on_cards = [] if request.GET.get("npcs") == "sheets" else available.npcs
    pack = pack_of(
        campaign.name,
        [_printed(character, membership, options) for character in party],
        [
            replace(_printed(character, membership, options), is_on_cards=character in on_cards)
            for character in others
        ],
        _campaign_notes(campaign),
        options,
    )
    form = request.GET.get("as")
    if form == "page":
        return printable(request, pack, back_url)
    as_page = request.GET.copy()
    as_page["as"] = "page"
    pdf_request = PdfRequest.for_zip(split_up(pack)) if form == "zip" else PdfRequest.for_pdf(pack)
    print_url = f"{request.path}?{as_page.urlencode()}"
    return deliver(request, pdf_request, name=campaign.name, back_url=back_url, print_url=print_url)


def _printed(
    character: Character, membership: Membership, options: PrintOptions
) -> PrintedCharacter:
    version = current_version(character, rights_of(membership.user, character, membership))
    # A pack is made to be handed round, so it has nobody's notes.
    return PrintedCharacter.of_version(version, clean=options.clean, with_notes=False)


def _campaign_notes(campaign: Campaign) -> CampaignNotes:
    catalogue = campaign.catalogue
    return CampaignNotes(
        pitch=campaign.pitch,
        house_rules=campaign.house_rules,
        banned=[entry for entry in catalogue if entry.key in campaign.ruleset.bans],
        homebrew=[e for e in catalogue if e.homebrew and e.key not in catalogue.forbidden],
    )
