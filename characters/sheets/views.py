import logging
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.access import get_character
from characters.sheets import pdf
from characters.sheets.downloads import attachment

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def web_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id)
    context = {"character": character, "game": character.game, "sheet": character.sheet}
    return render(request, f"sheets/{character.game.slug}/web.html", context)


@require_safe
def pdf_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id)
    try:
        content = pdf.render_pdf([character.sheet])
    except pdf.PangoMissing:
        return redirect("print", character.id)
    except Exception:
        logger.exception("The PDF of character %s failed", character.id)
        return render(request, "sheets/pdf_failed.html", {"character": character}, status=500)
    return attachment(content, character.sheet.name, "pdf", "application/pdf")


@require_safe
@never_cache
def printable_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id)
    context = pdf.print_context([character.sheet]) | {"character": character}
    try:
        pdf.load_weasyprint()
    except pdf.PangoMissing as error:
        context["pango_advice"] = str(error)
    return render(request, "sheets/print.html", context)
