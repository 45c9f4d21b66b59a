from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.access import Right, get_character
from characters.sheets.printing.choices import Choices
from characters.sheets.printing.press import prepare_sheet
from characters.sheets.versions import DRAFT, version_of
from characters.wizard.actions import with_fresh_ids
from characters.wizard.page import Page
from characters.wizard.pickers import filters_in
from characters.wizard.saving import Outcome, save_step
from characters.wizard.steps import REVIEW, Route


@require_safe
def resume(request: HttpRequest, character_id: UUID) -> HttpResponse:
    route = Route(get_character(request.user, character_id))
    return redirect(route.url(route.first_unfinished()))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def step_page(request: HttpRequest, character_id: UUID, step: str) -> HttpResponse:
    character = get_character(request.user, character_id)
    current = Route(character).find(step)
    if current is None:
        raise Http404

    posted = request.method == "POST"
    outcome = Outcome()
    if posted:
        outcome = save_step(user=request.user, character_id=character_id, form=request.POST)
        character = get_character(request.user, character_id)
    page = Page(character, current, outcome, filters_in(request.POST if posted else request.GET))

    live = posted and bool(getattr(request, "htmx", False))
    if posted and outcome.clean and not live:
        if report := page.report:
            messages.info(request, str(report))
        return redirect(_after_saving(page, request.POST.get("then")))
    if current is REVIEW and character.draft_sheet.legal and not posted:
        finished = version_of(character, Right.INSPECT | Right.EDIT, DRAFT)
        prepare_sheet(finished.subject(), [Choices.of(request).paper])
    context = {
        "page": page,
        "character": character,
        "game": character.game,
        "sheet": character.draft_sheet,
        "details": character.draft_sheet.details,
    }
    template = "wizard/step.html#live" if live else "wizard/step.html"
    html = with_fresh_ids(render_to_string(template, context, request))
    return HttpResponse(html, status=200 if outcome.clean else 422)


def _after_saving(page: Page, wanted_step: str | None) -> str:
    if destination := page.route.find(wanted_step):
        return page.route.url(destination)
    if finish_url := page.finish_urls.get(wanted_step or ""):
        return finish_url
    query = f"?{urlencode(page.filters)}" if page.filters else ""
    # The report of an undo stands at the top of the page.
    anchor = "" if page.report else page.outcome.anchor
    return f"{page.route.url(page.step)}{query}#{anchor}"
