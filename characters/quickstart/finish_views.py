"""Finish for me: a preview that changes nothing, and a button that applies it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.access import get_character
from characters.quickstart.cards import CharacterCard
from characters.quickstart.forms import GeneratorForm
from characters.quickstart.suggestions import Suggestion, accept_suggestion
from characters.wizard.progress import REVIEW, WizardProgress
from common.http import refusal_as_message, require_form
from rules.engine.finishing import Role
from rules.engine.steps import Step
from rules.seeds import SHORT_SEEDS, new_seed


def _asked_step(progress: WizardProgress, slug: str) -> Step | None:
    """Return the step to finish, or None for every step."""
    if slug in ("", REVIEW.slug):
        return None
    step = progress.find(slug)
    if step is None or not step.keys:
        raise Http404
    return step


@require_form
@never_cache
def finish(request: HttpRequest, character_id: UUID) -> HttpResponse:
    progress = WizardProgress(get_character(request.user, character_id))
    if progress.character.draft.open_advance:
        messages.error(request, "Finish for me builds new characters, and this one has advanced.")
        return redirect("build", character_id)
    step = _asked_step(progress, request.GET.get("step", ""))
    if request.method == "POST":
        return _accept(request, progress, step)

    character, form = progress.character, GeneratorForm(request.GET)
    context = {
        "character": character,
        "game": character.game,
        "step": step,
        "back": progress.url(step or progress.first_unfinished()),
        "roles": character.draft_sheet.catalogue.all(Role),
        "next_seed": new_seed(),
        "form": form,
    }
    if not form.is_valid():
        return render(request, "quickstart/finish.html", context, status=422)
    seed = form.cleaned_data["seed"]
    if seed is None:
        # A reload shows the same suggestion, and two characters get different ones.
        seed = character.id.int % SHORT_SEEDS
    suggestion = Suggestion(progress, step, seed, form.concept_words)
    context |= {"suggestion": suggestion, "card": CharacterCard(suggestion.finish.sheet)}
    return render(request, "quickstart/finish.html", context)


def _accept(request: HttpRequest, progress: WizardProgress, step: Step | None) -> HttpResponse:
    signed_edit, character_id = request.POST.get("suggestion", ""), progress.character.id
    with refusal_as_message(request):
        accept_suggestion(user=request.user, character_id=character_id, signed_edit=signed_edit)
        messages.success(request, "Added. Change any of it as you like.")
        return redirect(progress.url(step or REVIEW))
    return redirect(request.get_full_path())
