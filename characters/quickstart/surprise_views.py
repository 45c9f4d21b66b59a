"""Surprise me. The address holds the seed and the concept, and so the whole character."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.mail import public_url
from characters.quickstart import unstored
from characters.quickstart.forms import WishForm
from rules.engine.finishing import Role
from rules.engine.sheet import Sheet
from rules.finishing import generate
from rules.games import GAMES
from rules.seeds import new_seed


def _urls(game: str, query: dict[str, Any]) -> dict[str, str]:
    pages = ("sheet", "pdf", "print", "keep")
    return {page: reverse(f"surprise-{page}", args=[game], query=query) for page in pages}


def _addressed(request: HttpRequest, game: str) -> tuple[Sheet[Any], dict[str, str]]:
    """The character that the address stands for, and its pages."""
    unstored.game_or_404(game)
    wish = WishForm(request.GET)
    if not wish.is_valid() or (seed := wish.cleaned_data["seed"]) is None:
        raise BadRequest("The address has no seed, or is damaged.")
    return generate(game, seed, wish.concept_words).sheet, _urls(game, wish.with_seed(seed))


def _choices(request: HttpRequest, refused: dict[str, WishForm]) -> HttpResponse:
    choices = []
    for game in GAMES.values():
        form = refused.get(game.slug, WishForm())
        form.auto_id = f"{game.slug}-%s"
        choices.append((game, game.catalogue.all(Role), form))
    status = 422 if refused else 200
    return render(request, "quickstart/surprise.html", {"choices": choices}, status=status)


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    return _choices(request, refused={})


@require_safe
@never_cache
def web_sheet(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = unstored.game_or_404(game).catalogue
    wish = WishForm(request.GET)
    if not wish.is_valid():
        return _choices(request, refused={game: wish})
    if wish.cleaned_data["seed"] is None:
        return redirect(_urls(game, wish.with_seed(new_seed()))["sheet"])
    sheet, urls = _addressed(request, game)
    return unstored.sheet_page(
        request,
        "quickstart/surprise_sheet.html",
        sheet,
        urls,
        wish=wish.cleaned_data,
        form=wish.for_another(),
        roles=catalogue.all(Role),
        link=public_url(request, urls["sheet"]),
    )


@require_POST
def keep(request: HttpRequest, game: str) -> HttpResponse:
    sheet, _ = _addressed(request, game)
    return unstored.keep(request, sheet)


@require_safe
def pdf(request: HttpRequest, game: str) -> HttpResponse:
    sheet, urls = _addressed(request, game)
    return pdf_of_sheet(request, sheet, urls["sheet"], urls["print"])


@require_safe
def printable(request: HttpRequest, game: str) -> HttpResponse:
    sheet, urls = _addressed(request, game)
    return printable_of_sheet(request, sheet, urls["sheet"])
