"""The GM's page for awarding milestones to the party."""

from collections import Counter
from uuid import UUID, uuid4

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns.access import get_membership
from campaigns.views import campaign_page
from characters import milestones
from characters.milestone_views import AwardForm, award_from_form
from common.http import post_data, refusal_as_message, require_form
from play.roster import TableRoster
from rules.engine.refused import Refused


@require_form
@never_cache
def party_milestones(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership = get_membership(request.user, campaign_id, gm=True)
    party = TableRoster(membership.campaign).party
    tallies = {character: milestones.count_milestones(character) for character in party}
    most: Counter[str] = Counter()
    for tally in tallies.values():
        most |= tally
    if lagging := next((c for c in party if c.id.hex == request.POST.get("catch_up")), None):
        missed = sorted((most - tallies[lagging]).elements())
        with refusal_as_message(request):
            award_from_form(request, lagging, missed, "Catching up")
        return redirect("party-milestones", campaign_id)

    form = AwardForm(post_data(request), membership.campaign.game)
    chosen = [c for c in party if c.id.hex in request.POST.getlist("to")]
    if form.is_valid() and not chosen:
        form.add_error(None, "Tick at least one character.")
    if form.is_valid():
        kind, note = form.cleaned_data["kind"], form.cleaned_data["note"]
        try:
            with transaction.atomic():
                get_membership(request.user, campaign_id, gm=True, for_update=True)
                for character in chosen:
                    award_from_form(request, character, [kind], note)
        except Refused as refusal:
            form.add_error(None, f"Nothing was awarded. {refusal}")
        else:
            messages.success(request, f"Awarded to {', '.join(map(str, chosen))}.")
            return redirect("party-milestones", campaign_id)
    rows = [
        {
            "character": character,
            "counts": [(kind.title, tally[kind.key]) for kind in form.kinds],
            "unspent": len(milestones.unspent_awards(character)),
            "behind": (most - tally).total(),
        }
        for character, tally in tallies.items()
    ]
    return campaign_page(
        request, membership, "party/milestones.html", form=form, rows=rows, token=uuid4()
    )
