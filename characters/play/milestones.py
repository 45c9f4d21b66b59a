"""The pages on which milestones are awarded and spent."""

from collections import Counter
from typing import Any, cast
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from campaigns.access import get_seat
from campaigns.forms import Text, creation_token
from campaigns.refusals import Refused
from campaigns.views import campaign_page, posted, require_form
from characters import advances
from characters.access import Right, named_rights, reach
from characters.models import Character
from characters.play.company import Company
from rules.engine.game import Game


class AwardForm(forms.Form):
    kind = forms.ChoiceField(label="Milestone", widget=forms.RadioSelect)
    note = Text(label="For what", required=False)

    def __init__(self, data: Any, game: Game[Any, Any]) -> None:
        super().__init__(data)
        self.kinds = [kind for kind in game.milestones if kind.can_be_awarded]
        cast(forms.ChoiceField, self.fields["kind"]).choices = [
            (k.key, k.title) for k in self.kinds
        ]


@require_form
@never_cache
def of_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights = reach(request.user, character_id, Right.INSPECT)
    is_award = request.method == "POST" and not {"spend", "take_back"} & set(request.POST)
    form = AwardForm(request.POST if is_award else None, character.game)
    if request.method == "POST" and (form.is_valid() or not is_award):
        try:
            return _act(request, character, form)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("milestones", character_id)
    kinds = advances.kinds_of(character)
    context = {
        "character": character,
        "game": character.game,
        "may": named_rights(rights),
        "may_award": advances.right_to_award(character) in rights,
        "unspent": [(award, kinds.get(award.kind)) for award in advances.unspent(character)],
        "spent": advances.spent_in(character, character.draft),
        "form": form,
        "token": uuid4(),
    }
    return render(request, "play/milestones.html", context, status=422 if form.is_bound else 200)


def _act(request: HttpRequest, character: Character, form: AwardForm) -> HttpResponse:
    user = cast(User, request.user)
    if "spend" in request.POST:
        advances.start_advance(user=user, character_id=character.id)
        has_advance = Character.objects.get(pk=character.pk).draft.open_advance
        return redirect("step", character.id, "advancement" if has_advance else "review")
    if award_id := request.POST.get("take_back"):
        advances.take_back_award(user=user, character_id=character.id, award_id=award_id)
    elif form.is_bound:
        _award(request, character, [form.cleaned_data["kind"]], form.cleaned_data["note"])
    return redirect("milestones", character.id)


@require_form
@never_cache
def of_party(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = get_seat(request.user, campaign_id, gm=True)
    company = Company.of(seat)
    party = [company.whole(character) for character in company.party]
    tallies = {character: advances.tally(character) for character in party}
    most: Counter[str] = Counter()
    for tally in tallies.values():
        most |= tally
    if lagging := next((c for c in party if c.id.hex == request.POST.get("catch_up")), None):
        missed = sorted((most - tallies[lagging]).elements())
        try:
            _award(request, lagging, missed, "Catching up")
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("party-milestones", campaign_id)

    form = AwardForm(posted(request), seat.campaign.game)
    chosen = [c for c in party if c.id.hex in request.POST.getlist("to")]
    if form.is_valid() and not chosen:
        form.add_error(None, "Tick at least one character.")
    if form.is_valid():
        kind, note = form.cleaned_data["kind"], form.cleaned_data["note"]
        try:
            with transaction.atomic():
                get_seat(request.user, campaign_id, gm=True, for_update=True)
                for character in chosen:
                    _award(request, character, [kind], note)
        except Refused as refusal:
            form.add_error(None, f"Nothing was awarded. {refusal}")
        else:
            messages.success(request, f"Awarded to {', '.join(map(str, chosen))}.")
            return redirect("party-milestones", campaign_id)
    rows = [
        {
            "character": character,
            "counts": [(kind.title, tally[kind.key]) for kind in form.kinds],
            "unspent": len(advances.unspent(character)),
            "behind": (most - tally).total(),
        }
        for character, tally in tallies.items()
    ]
    return campaign_page(
        request, seat, "play/party_milestones.html", form=form, rows=rows, token=uuid4()
    )


def _award(request: HttpRequest, character: Character, kinds: list[str], note: str) -> None:
    user, token = cast(User, request.user), creation_token(request)
    advances.award(user=user, character_id=character.id, kinds=kinds, note=note, token=token)
