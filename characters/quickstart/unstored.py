"""Showing and keeping a character that nobody owns yet."""

from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import get_or_create_user
from characters.lifecycle import create_character
from characters.printing.options import PAPERS, PrintOptions
from characters.quickstart.cards import CharacterCard
from characters.sheets.page import SheetPage
from common.tokens import form_token
from rules.engine.game import Game
from rules.engine.sheet import Sheet
from rules.games import GAMES
from rules.playing import actor_of


def game_or_404(slug: str) -> Game[Any, Any]:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]


def sheet_page(
    request: HttpRequest, template: str, sheet: Sheet[Any], urls: dict[str, str], **context: Any
) -> HttpResponse:
    """Render `template`, which extends the web sheet. `urls` has `pdf` and `print`."""
    game, actor = GAMES[sheet.document.game], actor_of(sheet)
    common = {
        "sheet_page": SheetPage(actor, request.GET.get("tab", "")),
        "game": game,
        "sheet": sheet,
        "actor": actor,
        "card": CharacterCard(sheet),
        "version": {"urls": urls},
        "paper": PrintOptions.of(request).paper,
        "papers": PAPERS,
        "token": uuid4(),
    }
    return render(request, template, common | context)


def keep(request: HttpRequest, sheet: Sheet[Any]) -> HttpResponse:
    token, user = form_token(request), get_or_create_user(request)
    character = create_character(user=user, document=sheet.document, token=token)
    messages.success(
        request, f"{character} is yours. Play from here, or use the menu to edit or print."
    )
    return redirect(character)
