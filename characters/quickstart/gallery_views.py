"""Ready-made runners."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.printing.views import pdf_of_sheet, printable_of_sheet
from characters.quickstart import unstored
from characters.quickstart.cards import ready_made_cards
from rules.engine.sheet import Sheet
from rules.games import GAMES
from rules.ready_made import ready_made


def _sheet_or_404(game: str, slug: str) -> Sheet[Any]:
    sheet = ready_made(unstored.game_or_404(game).slug).get(slug)
    if sheet is None:
        raise Http404
    return sheet


def _urls(game: str, slug: str) -> dict[str, str]:
    pages = ("sheet", "pdf", "print", "copy")
    return {page: reverse(f"ready-made-{page}", args=[game, slug]) for page in pages}


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    cards_by_game = [(game, ready_made_cards(game.slug)) for game in GAMES.values()]
    return render(request, "quickstart/gallery.html", {"cards_by_game": cards_by_game})


@require_safe
@never_cache
def web_sheet(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    sheet = _sheet_or_404(game, slug)
    cards = ready_made_cards(game)
    following = cards[(list(ready_made(game)).index(slug) + 1) % len(cards)]
    template = "quickstart/ready_made.html"
    return unstored.sheet_page(request, template, sheet, _urls(game, slug), following=following)


@require_POST
def copy(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return unstored.keep(request, _sheet_or_404(game, slug))


@require_safe
def pdf(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return pdf_of_sheet(request, _sheet_or_404(game, slug), _urls(game, slug))


@require_safe
def printable(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return printable_of_sheet(request, _sheet_or_404(game, slug), _urls(game, slug))
