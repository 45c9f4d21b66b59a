from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import Right, get_character
from characters.models import Character
from characters.printing.job_runner import prepare_sheet
from characters.printing.layout import PrintedCharacter
from characters.printing.options import PrintOptions
from characters.versions import DRAFT, version_of
from characters.wizard.page import WizardPage
from characters.wizard.pickers import OPEN, view_parameters
from characters.wizard.progress import REVIEW, WizardProgress
from characters.wizard.saving import SaveResult, save_step
from common.http import require_form
from rules.engine.steps import Step
from rules.games import GAMES

_STEPS_OF_THE_GAMES = {step.slug for game in GAMES.values() for step in game.steps}


@require_safe
def resume(request: HttpRequest, character_id: UUID) -> HttpResponse:
    progress = WizardProgress(get_character(request.user, character_id))
    return redirect(progress.url(progress.first_unfinished()))


@require_form
@never_cache
def step_page(request: HttpRequest, character_id: UUID, step: str) -> HttpResponse:
    posted = request.method == "POST"
    if posted:
        character, current, result = _save(request, character_id, step)
    else:
        character, result = get_character(request.user, character_id), SaveResult()
        current = _step_or_404(character, step)
    page = WizardPage(character, current, result, view_parameters(request.GET, request.POST))

    live = posted and bool(getattr(request, "htmx", False))
    if posted and result.clean and not live:
        if report := page.report:
            messages.info(request, str(report))
        return redirect(_after_saving(page, request.POST.get("then")))
    if current is REVIEW and character.draft_sheet.legal and not posted:
        finished = version_of(character, Right.INSPECT | Right.EDIT, DRAFT)
        prepare_sheet(PrintedCharacter.of_version(finished), [PrintOptions.of(request).paper])
    context = {
        "page": page,
        "character": character,
        "game": character.game,
        "sheet": character.draft_sheet,
        "details": character.draft_sheet.details,
    }
    template = "wizard/step.html#live" if live else "wizard/step.html"
    return render(request, template, context, status=200 if result.clean else 422)


def _save(
    request: HttpRequest, character_id: UUID, slug: str
) -> tuple[Character, Step, SaveResult]:
    """Save a posted step. Return the character as that left it, and the step to answer with."""
    step = None
    if slug not in _STEPS_OF_THE_GAMES:  # Find it first: it may be unknown, or go with an undo.
        step = _step_or_404(get_character(request.user, character_id), slug)
    result = save_step(user=request.user, character_id=character_id, form=request.POST)
    edited = result.edited if result.clean else None
    character = edited.character if edited else get_character(request.user, character_id)
    return character, step or WizardProgress(character).find(slug) or REVIEW, result


def _step_or_404(character: Character, slug: str) -> Step:
    if step := WizardProgress(character).find(slug):
        return step
    raise Http404


def _after_saving(page: WizardPage, wanted_step: str | None) -> str:
    if destination := page.progress.find(wanted_step):
        return page.progress.url(destination)
    if finish_url := page.finish_urls.get(wanted_step or ""):
        return finish_url
    touched = {OPEN: page.result.touched} if page.result.touched else {}
    query = urlencode({**page.parameters, **touched})
    # The report of an undo stands at the top of the page.
    anchor = "" if page.report else page.result.anchor
    return f"{page.url}{'?' if query else ''}{query}#{anchor}"
