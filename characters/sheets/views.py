"""The web sheet without its controls, and sharing it."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.access import Right, get_character, rights_by_name
from characters.printing.job_runner import prepare_sheet
from characters.printing.layout import PrintedCharacter
from characters.printing.options import PAPERS, PrintOptions, remember_paper
from characters.sheets.page import SheetPage
from characters.versions import SheetVersion, requested_version
from common.http import public_url
from common.previews import link_preview
from common.tokens import new_token
from rules.files.character import PORTRAIT_CROPS


@require_safe
@never_cache
def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    return read_only_sheet(request, requested_version(request, token=token))


def read_only_sheet(request: HttpRequest, version: SheetVersion) -> HttpResponse:
    """Draw a sheet without its controls. The `play` app draws the one that has them."""
    context = sheet_context(request, version)
    context["sheet_page"] = SheetPage(version.actor, request.GET.get("tab", ""))
    if version.token:
        sheet, game = version.sheet, version.character.game
        about = " · ".join(filter(None, (sheet.concept, game.title)))
        context["link_preview"] = link_preview(request, sheet.name, about, version.portrait_url)
    return remember_paper(request, render(request, "sheets/web.html", context))


def sheet_context(request: HttpRequest, version: SheetVersion) -> dict[str, Any]:
    """Return what a whole web sheet reads besides its `sheet_page`, and start on its PDF."""
    character, options = version.character, PrintOptions.of(request)
    is_copy_to_keep = "X-Keep" in request.headers
    if Right.EDIT in version.rights and version.sheet.legal and not is_copy_to_keep:
        prepare_sheet(PrintedCharacter.of_version(version), [options.paper])
    context: dict[str, Any] = {
        "version": version,
        "character": character,
        "game": character.game,
        "sheet": version.sheet,
        "actor": version.actor,
        "may": rights_by_name(version.rights),
        "paper": options.paper,
        "papers": PAPERS,
        "crops": PORTRAIT_CROPS,
    }
    if character.share_token and Right.EDIT in version.rights:
        path = reverse("shared-sheet", args=[character.share_token])
        context["share_link"] = public_url(request, path)
    return context


@require_POST
@transaction.atomic
def share(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Make or revoke the share link. A revoked link never works again."""
    character = get_character(request.user, character_id, for_update=True)
    token = character.share_token or new_token()
    character.share_token = None if "revoke" in request.POST else token
    character.save(update_fields=["share_token"])
    return redirect(f"{character.get_absolute_url()}#share")
