import logging
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.mail import public_url
from campaigns.models import new_token
from characters.access import Right, get_character, named_rights
from characters.sheets import pdf
from characters.sheets.downloads import attachment
from characters.sheets.typesetting import PangoMissing, load_weasyprint
from characters.sheets.versions import requested_version
from characters.sheets.worker import WorkerBusy, WorkerFailed

logger = logging.getLogger(__name__)

PAPER_COOKIE = "shadowfate_paper"
SECONDS_BEFORE_RETRY = 3


def _paper(request: HttpRequest) -> str:
    """The size that this request asks for, or else the one that this browser last chose."""
    wishes = (request.GET.get("paper"), request.COOKIES.get(PAPER_COOKIE))
    return next((wish for wish in wishes if wish and wish in pdf.PAPERS), pdf.DEFAULT_PAPER)


@require_safe
@never_cache
def web_sheet(request: HttpRequest, **address: Any) -> HttpResponse:
    version = requested_version(request, **address)
    character = version.character
    context = {
        "version": version,
        "character": character,
        "game": character.game,
        "sheet": version.sheet,
        "may": named_rights(version.rights),
        "paper": _paper(request),
        "papers": pdf.PAPERS,
    }
    if character.share_token and Right.EDIT in version.rights:
        context["share_link"] = public_url(
            request, reverse("shared-sheet", args=[character.share_token])
        )
    response = render(request, f"sheets/{character.game.slug}/web.html", context)
    if "paper" in request.GET:
        response.set_cookie(
            PAPER_COOKIE, _paper(request), settings.SESSION_COOKIE_AGE, samesite="Lax"
        )
    return response


@require_safe
def pdf_sheet(request: HttpRequest, **address: Any) -> HttpResponse:
    version = requested_version(request, **address)
    try:
        content = pdf.render_pdf([version.sheet], [version.caption], _paper(request))
    except PangoMissing:
        return redirect(version.urls["print"])
    except WorkerBusy:
        response = render(request, "sheets/pdf_busy.html", {"version": version}, status=503)
        response["Refresh"] = response["Retry-After"] = str(SECONDS_BEFORE_RETRY)
        return response
    except WorkerFailed as failure:
        logger.exception("The PDF of character %s failed", version.character.id)
        context = {"version": version, "failure": failure}
        return render(request, "sheets/pdf_failed.html", context, status=500)
    return attachment(content, version.sheet.name, "pdf", "application/pdf")


@require_safe
@never_cache
def printable_sheet(request: HttpRequest, **address: Any) -> HttpResponse:
    version = requested_version(request, **address)
    context = pdf.print_context([version.sheet], [version.caption], _paper(request)) | {
        "version": version
    }
    try:
        load_weasyprint()
    except PangoMissing as error:
        context["pango_advice"] = str(error)
    return render(request, "sheets/print.html", context)


@require_POST
@transaction.atomic
def share(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """A revoked link never works again: the next one is new."""
    character = get_character(request.user, character_id, for_update=True)
    character.share_token = (
        None if "revoke" in request.POST else character.share_token or new_token()
    )
    character.save(update_fields=["share_token"])
    return redirect(f"{character.get_absolute_url()}#share")
