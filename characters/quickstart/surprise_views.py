"""Surprise me. The address holds the seed and the concept, and so the whole character."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.printing.views import pdf_of_sheet, printable_of_sheet
from characters.quickstart import unstored
from characters.quickstart.forms import GeneratorForm
from common.http import public_url
from rules.engine.finishing import Role
from rules.engine.sheet import Sheet
from rules.finishing import generate
from rules.games import GAMES
from rules.seeds import new_seed


def _urls(game: str, query: dict[str, Any]) -> dict[str, str]:
    """The print options' form would replace a query, so the other pages have it in their path."""
    packed = urlsafe_base64_encode(urlencode(query).encode())
    urls = {
        page: reverse(f"surprise-{page}", args=[game, packed]) for page in ("pdf", "print", "keep")
    }
    return urls | {"sheet": reverse("surprise-sheet", args=[game], query=query)}


def _unpacked(game: str, packed: str) -> tuple[Sheet[Any], dict[str, str]]:
    """The character that an address stands for, and its pages."""
    unstored.game_or_404(game)
    try:
        form = GeneratorForm(dict(parse_qsl(urlsafe_base64_decode(packed).decode())))
    except ValueError as error:
        raise Http404 from error
    if not form.is_valid() or form.cleaned_data["seed"] is None:
        raise Http404
    return _generated(game, form)


def _generated(game: str, form: GeneratorForm) -> tuple[Sheet[Any], dict[str, str]]:
    seed = form.cleaned_data["seed"]
    return generate(game, seed, form.concept_words).sheet, _urls(game, form.with_seed(seed))


def _choices(request: HttpRequest, refused: dict[str, GeneratorForm]) -> HttpResponse:
    choices = []
    for game in GAMES.values():
        form = refused.get(game.slug, GeneratorForm())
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
    form = GeneratorForm(request.GET)
    if not form.is_valid():
        return _choices(request, refused={game: form})
    if form.cleaned_data["seed"] is None:
        return redirect(_urls(game, form.with_seed(new_seed()))["sheet"])
    sheet, urls = _generated(game, form)
    return unstored.sheet_page(
        request,
        "quickstart/surprise_sheet.html",
        sheet,
        urls,
        asked_for=form.cleaned_data,
        form=form.for_another(),
        roles=catalogue.all(Role),
        link=public_url(request, urls["sheet"]),
    )


@require_POST
def keep(request: HttpRequest, game: str, packed: str) -> HttpResponse:
    sheet, _ = _unpacked(game, packed)
    return unstored.keep(request, sheet)


@require_safe
def pdf(request: HttpRequest, game: str, packed: str) -> HttpResponse:
    sheet, urls = _unpacked(game, packed)
    return pdf_of_sheet(request, sheet, urls["sheet"], urls["print"])


@require_safe
def printable(request: HttpRequest, game: str, packed: str) -> HttpResponse:
    sheet, urls = _unpacked(game, packed)
    return printable_of_sheet(request, sheet, urls["sheet"])
