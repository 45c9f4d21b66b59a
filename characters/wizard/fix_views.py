"""The page that finds the fixes for one problem, when its step had too many to try them all."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.access import get_character
from characters.wizard.fixing import FixFinder
from characters.wizard.leaving import save_and_leave
from characters.wizard.progress import WizardProgress, problem_anchor
from common.http import require_form


@require_form
@never_cache
def find_fixes(request: HttpRequest, character_id: UUID, step: str, problem: str) -> HttpResponse:
    character = get_character(request.user, character_id)
    progress = WizardProgress(character)
    current = progress.find(step)
    if current is None:
        raise Http404
    if request.method == "POST":
        return save_and_leave(request, character_id, step, request.path)
    found = next((p for p in progress.sheet.problems if problem_anchor(p) == problem), None)
    if found is None:
        messages.info(request, "That problem has changed or gone. This is how it stands now.")
        return redirect(progress.url(current))
    context = {
        "character": character,
        "game": character.game,
        "problem": found,
        "buttons": FixFinder(character, first=[found]).fix_buttons(found, "asked"),
        "step": current,
        "step_url": progress.url(current),
        "problem_url": progress.fix_url(found),
    }
    return render(request, "characters/fixes.html", context)
