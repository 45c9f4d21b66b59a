"""The catalogue as pages to look things up in."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.engine.document import MAX_LINE
from rules.engine.game import Game
from rules.games import GAMES
from rules.models import Entry


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"games": GAMES.values()})


@require_safe
def search(request: HttpRequest, game: str) -> HttpResponse:
    found = _game_or_404(game)
    query = request.GET.get("q", "").replace("\0", "")[:MAX_LINE].strip()
    keys = set(Entry.objects.matching(game, query).values_list("kind", "slug")) if query else set()
    entries = [entry for entry in found.catalogue if (entry.kind, entry.slug) in keys]
    entries.sort(key=lambda entry: query.casefold() not in entry.name.casefold())
    return render(
        request, "rules/entries.html", {"game": found, "query": query, "entries": entries}
    )


@require_safe
def listing(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    found = _game_or_404(game)
    model = next((model for model in found.kinds if model.kind == kind), None)
    if model is None:
        raise Http404
    context = {"game": found, "title": model.plural, "entries": found.catalogue.all(model)}
    return render(request, "rules/entries.html", context)


@require_safe
def entry(request: HttpRequest, game: str, kind: str, slug: str) -> HttpResponse:
    found = _game_or_404(game)
    entries = [e for e in found.catalogue if e.key == f"{kind}/{slug}" and e.in_reference]
    if not entries:
        raise Http404
    context = {"game": found, "title": entries[0].name, "entries": entries}
    return render(request, "rules/entries.html", context)


def _game_or_404(slug: str) -> Game[Any, Any]:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]
