"""Surprise me: a random character, generated again from the seed and concept in its URL."""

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
from rules.finishing import FinishResult, generate
from rules.games import GAMES
from rules.seeds import new_seed


def _urls(game: str, query: dict[str, Any]) -> dict[str, str]:
    """Return a character's URLs. Most pack the query into the path: the print form replaces it."""
    packed = urlsafe_base64_encode(urlencode(query).encode())
    pages = ("pdf", "print", "keep")
    urls = {page: reverse(f"surprise-{page}", args=[game, packed]) for page in pages}
    return urls | {"sheet": reverse("surprise-sheet", args=[game], query=query)}


def _unpack(game: str, packed: str) -> tuple[Sheet[Any], dict[str, str]]:
    """Return the sheet that a packed query generates, and its URLs."""
    unstored.game_or_404(game)
    try:
        form = GeneratorForm(dict(parse_qsl(urlsafe_base64_decode(packed).decode())))
    except ValueError as error:
        raise Http404 from error
    if not form.is_valid() or form.cleaned_data["seed"] is None:
        raise Http404
    result, urls = _generate(game, form)
    return result.sheet, urls


def _generate(game: str, form: GeneratorForm) -> tuple[FinishResult, dict[str, str]]:
    seed = form.cleaned_data["seed"]
    return generate(game, seed, form.concept_words), _urls(game, form.with_seed(seed))


def _choose_page(request: HttpRequest, refused: dict[str, GeneratorForm]) -> HttpResponse:
    choices = []
    for game in GAMES.values():
        form = refused.get(game.slug, GeneratorForm())
        form.auto_id = f"{game.slug}-%s"
        choices.append((game, game.catalogue.all(Role), form))
    status = 422 if refused else 200
    return render(request, "quickstart/surprise.html", {"choices": choices}, status=status)


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    return _choose_page(request, refused={})


@require_safe
@never_cache
def web_sheet(request: HttpRequest, game: str) -> HttpResponse:
    catalogue = unstored.game_or_404(game).catalogue
    form = GeneratorForm(request.GET)
    if not form.is_valid():
        return _choose_page(request, refused={game: form})
    if form.cleaned_data["seed"] is None:
        return redirect(_urls(game, form.with_seed(new_seed()))["sheet"])
    result, urls = _generate(game, form)
    return unstored.sheet_page(
        request,
        "quickstart/surprise_sheet.html",
        result.sheet,
        urls,
        notes=result.notes,
        asked_for=form.cleaned_data,
        form=form.for_another(),
        roles=catalogue.all(Role),
        link=public_url(request, urls["sheet"]),
    )


@require_POST
def keep(request: HttpRequest, game: str, packed: str) -> HttpResponse:
    sheet, _ = _unpack(game, packed)
    return unstored.keep(request, sheet)


@require_safe
def pdf(request: HttpRequest, game: str, packed: str) -> HttpResponse:
    return pdf_of_sheet(request, *_unpack(game, packed))


@require_safe
def printable(request: HttpRequest, game: str, packed: str) -> HttpResponse:
    return printable_of_sheet(request, *_unpack(game, packed))
