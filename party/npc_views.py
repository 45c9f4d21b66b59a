"""The GM's page for a batch of NPCs."""

from secrets import token_hex
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access import get_membership
from campaigns.models import Membership
from campaigns.views import campaign_page
from characters.quickstart.cards import CharacterCard
from characters.quickstart.forms import BatchForm
from common.http import refusal_as_message, require_form
from common.tokens import form_token
from party.npcs import add_npcs, generate_npc, rules_fingerprint
from play.foes.listing import entry_row
from rules.engine.finishing import Role
from rules.engine.play.foe_entries import foes_named_in
from rules.engine.wording import count, join_and
from rules.finishing import notes_on
from rules.seeds import new_seed

TEMPLATE = "party/npcs.html"


@require_form
@never_cache
def generate_npcs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    campaign, batch = membership.campaign, BatchForm(request.GET)
    roles = campaign.catalogue.all(Role)
    if not batch.is_valid():
        return campaign_page(request, membership, TEMPLATE, form=batch, roles=roles, status=422)
    if batch.cleaned_data["seed"] is None:
        query = batch.with_seed(new_seed())
        return redirect(reverse("generate-npcs", args=[campaign_id], query=query))
    if request.method == "POST":
        return _add_ticked(request, membership, batch)
    npcs = {seed: generate_npc(campaign, seed, batch.concept_words) for seed in batch.seeds()}
    foes = foes_named_in(batch.concept_words, campaign.catalogue)
    return campaign_page(
        request,
        membership,
        TEMPLATE,
        form=batch.for_another(),
        roles=roles,
        cards={seed: CharacterCard(npc.sheet) for seed, npc in npcs.items()},
        notes=notes_on(npcs.values()),
        seen=rules_fingerprint(campaign),
        token=uuid4(),
        foe_rows=[entry_row(entry, campaign.catalogue) for entry in foes],
        move_token=token_hex(8),
    )


def _add_ticked(request: HttpRequest, membership: Membership, batch: BatchForm) -> HttpResponse:
    ticked = request.POST.getlist("keep")
    with refusal_as_message(request):
        added = add_npcs(
            user=membership.user,
            campaign_id=membership.campaign_id,
            seeds=[seed for seed in batch.seeds() if str(seed) in ticked],
            concept=batch.concept_words,
            preview_fingerprint=request.POST.get("seen", ""),
            token=form_token(request),
        )
        messages.success(request, f"Added {count(len(added), 'NPC')}: {join_and(map(str, added))}.")
        return redirect(membership.campaign)
    return redirect(request.get_full_path())
