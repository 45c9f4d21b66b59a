"""The crew beside a wizard step: a part that its fold loads, or else a page of its own."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import get_character
from characters.sheets.links import element_id
from characters.wizard.buttons import ButtonAction, button_attributes
from characters.wizard.crew import Crew
from characters.wizard.progress import WizardProgress


@require_safe
@never_cache
def crew_page(request: HttpRequest, character_id: UUID, step: str) -> HttpResponse:
    """Show the crew or, with `about`, what that part of the build can take from them."""
    character = get_character(request.user, character_id)
    current = WizardProgress(character).find(step)
    if current is None or character.campaign is None:
        raise Http404
    crew, about = Crew(character), request.GET.get("about", "")
    choices = []
    for option in crew.options(about) if about else ():
        action = ButtonAction(from_crew=(about, option.key), anchor=element_id("crew", about))
        choices.append((option, button_attributes(action, suffix=f"-{option.key}")))
    context = {
        "character": character,
        "campaign": character.campaign,
        "game": character.game,
        "step": current,
        "crew": crew,
        "about": about,
        "choices": choices,
    }
    template = "wizard/crew.html#part" if getattr(request, "htmx", False) else "wizard/crew.html"
    return render(request, template, context)
