"""The rules reference. It needs no account, and reads nothing from the database."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.app.reference import shadowrun
from rules.app.reference.article import article_on
from rules.app.reference.contents import GameContents, contents_of
from rules.app.reference.entry_table import row_of, table_of
from rules.app.reference.listing import Listing
from rules.app.reference.search import search
from rules.engine.document import MAX_LINE
from rules.engine.entries import Ruling
from rules.engine.guides import Guide
from rules.games import GAMES

FIRST_HITS = 30
T = TypeVar("T")


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"books": [contents_of(slug) for slug in GAMES]}
    return render(request, "rules/index.html", context | _search_context(request))


@require_safe
def game_index(request: HttpRequest, game: str) -> HttpResponse:
    return _page(request, "game", _contents(game), **_search_context(request, first=game))


@require_safe
def listing(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    contents = _contents(game)
    entry_kind = _or_404(contents.entry_kinds, kind)
    if entry_kind.model is Guide:
        return _page(request, "guides", contents, entry_kind=entry_kind)
    shown = Listing(table_of(contents, kind), _query_text(request, "q"), request.GET.dict())
    context = {"entry_kind": entry_kind, "listing": shown}
    if entry_kind.model is Ruling:
        ruled_on = shown.filter_rows(row_of(contents, entry) for entry in contents.ruled_on)
        return _page(request, "rulings", contents, ruled_on=ruled_on, **context)
    return _page(request, "kind", contents, **context)


@require_safe
def entry(request: HttpRequest, game: str, kind: str, slug: str) -> HttpResponse:
    contents = _contents(game)
    entry_kind = _or_404(contents.entry_kinds, kind)
    found = _or_404({entry.slug: entry for entry in entry_kind.entries}, slug)
    page = contents.page_of(found) if isinstance(found, Guide) else None
    article = article_on(contents, found)
    return _page(
        request, "entry", contents, entry_kind=entry_kind, entry=found, article=article, page=page
    )


@require_safe
def guide(request: HttpRequest, game: str, page: str) -> HttpResponse:
    contents = _contents(game)
    found = _or_404(contents.pages, page)
    pages = [None, *contents.pages.values(), None]
    place = pages.index(found)
    previous, following = pages[place - 1], pages[place + 1]
    return _page(request, "guide", contents, page=found, previous=previous, next=following)


@require_safe
def nuyen(request: HttpRequest) -> HttpResponse:
    amount = _query_text(request, "amount")
    context = {"conversion": shadowrun.convert(amount), "prices": shadowrun.price_table()}
    return _page(request, "nuyen", shadowrun.contents(), amount=amount, **context)


@require_safe
def skill_map(request: HttpRequest) -> HttpResponse:
    context = {
        "skills": shadowrun.skill_map(),
        "by_shadowrun_name": shadowrun.shadowrun_skills(),
        "other_terms": shadowrun.other_terms(),
    }
    return _page(request, "skill_map", shadowrun.contents(), **context)


def _search_context(request: HttpRequest, first: str = "") -> dict[str, Any]:
    """Return the search's template context, with hits in the game `first` ahead of others."""
    query = _query_text(request, "q")
    if not query:
        return {}
    results = search(query)
    here = [hit for hit in results.hits if first in ("", hit.record.game.slug)]
    elsewhere = [hit for hit in results.hits if first not in ("", hit.record.game.slug)]
    limit = None if "all" in request.GET else FIRST_HITS
    return {
        "query": query,
        "conversion": shadowrun.conversion_in_search(query),
        "results": results,
        "hits": here[:limit],
        "elsewhere": elsewhere[:limit],
        "is_cut_short": limit is not None and max(len(here), len(elsewhere)) > limit,
    }


def _page(request: HttpRequest, name: str, contents: GameContents, **context: Any) -> HttpResponse:
    context |= {"contents": contents, "game": contents.game}
    return render(request, f"rules/{name}.html", context)


def _query_text(request: HttpRequest, name: str) -> str:
    return " ".join(request.GET.get(name, "").replace("\0", " ").split())[:MAX_LINE]


def _contents(game: str) -> GameContents:
    return contents_of(_or_404(GAMES, game).slug)


def _or_404(known: Mapping[str, T], key: str) -> T:
    if key not in known:
        raise Http404
    return known[key]
