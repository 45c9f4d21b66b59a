"""The pages on which milestones are awarded and spent."""

from typing import Any, cast
from uuid import UUID, uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import User
from characters import milestones
from characters.access import Right, get_character, get_character_with_rights, rights_by_name
from characters.models import Character
from characters.wizard.leaving import save_and_leave
from common.forms import PlainTextField
from common.http import refusal_as_message, require_form
from common.tokens import form_token
from rules.engine.benefits import left_to_spend
from rules.engine.game import Game


class AwardForm(forms.Form):
    kind = forms.ChoiceField(label="Milestone", widget=forms.RadioSelect)
    note = PlainTextField(label="For what", required=False)

    def __init__(self, data: Any, game: Game[Any, Any]) -> None:
        super().__init__(data)
        self.kinds = [kind for kind in game.milestones if kind.can_be_awarded]
        field = cast(forms.ChoiceField, self.fields["kind"])
        field.choices = [(kind.key, kind.title) for kind in self.kinds]


@require_form
@never_cache
def character_milestones(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights = get_character_with_rights(request.user, character_id, Right.INSPECT)
    if "done" in request.POST:
        return _finish_spending(request, character_id)
    is_award = request.method == "POST" and not {"spend", "take_back"} & set(request.POST)
    form = AwardForm(request.POST if is_award else None, character.game)
    if request.method == "POST" and (form.is_valid() or not is_award):
        with refusal_as_message(request):
            return _handle_post(request, character, form)
        return redirect("milestones", character_id)
    kinds, unspent = milestones.kinds_of(character), milestones.unspent_awards(character)
    context = {
        "character": character,
        "game": character.game,
        "may": rights_by_name(rights),
        "may_award": milestones.right_to_award(character) in rights,
        "unspent": [(award, kinds.get(award.kind)) for award in unspent],
        "left_over": left_to_spend(character.draft_sheet) if character.draft.open_advance else [],
        "spent": milestones.spent_in(character, character.draft),
        "form": form,
        "token": uuid4(),
    }
    status = 422 if form.is_bound else 200
    return render(request, "characters/milestones.html", context, status=status)


def _finish_spending(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Save the milestone screen, and go on to the review or the sheet."""
    character = get_character(request.user, character_id)
    to_review = request.POST["done"] == "review" and character.needs_approval
    url = reverse("review", args=[character_id]) if to_review else character.get_absolute_url()
    return save_and_leave(request, character_id, "advancement", url)


def _handle_post(request: HttpRequest, character: Character, form: AwardForm) -> HttpResponse:
    user = cast(User, request.user)
    if "spend" in request.POST:
        milestones.start_advance(user=user, character_id=character.id)
        has_advance = Character.objects.get(pk=character.pk).draft.open_advance
        return redirect("step", character.id, "advancement" if has_advance else "review")
    if award_id := request.POST.get("take_back"):
        milestones.take_back_award(user=user, character_id=character.id, award_id=award_id)
    elif form.is_bound:
        award_from_form(request, character, [form.cleaned_data["kind"]], form.cleaned_data["note"])
    return redirect("milestones", character.id)


def award_from_form(
    request: HttpRequest, character: Character, kinds: list[str], note: str
) -> None:
    user, token = cast(User, request.user), form_token(request)
    milestones.award(user=user, character_id=character.id, kinds=kinds, note=note, token=token)
