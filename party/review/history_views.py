from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_or_404
from characters.access import Right, get_character_with_rights, revisions_for, rights_by_name
from characters.versions import DRAFT, version_of
from common.http import refusal_as_message
from party.review import history
from rules.engine.comparison import compare

PER_PAGE = 25


@require_safe
def show_history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights = get_character_with_rights(request.user, character_id, Right.INSPECT)
    revisions = list(revisions_for(character, rights))
    timeline = history.timeline(character, rights, revisions)
    context = {
        "character": character,
        "game": character.game,
        "may": rights_by_name(rights),
        "revisions": revisions,
        "timeline": Paginator(timeline, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "review/history.html", context)


@require_safe
def show_comparison(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character, rights = get_character_with_rights(request.user, character_id, Right.INSPECT)
    old = version_of(character, rights, request.GET.get("from", DRAFT))
    new = version_of(character, rights, request.GET.get("to", DRAFT))
    context = {
        "character": character,
        "game": character.game,
        "may": rights_by_name(rights),
        "revisions": revisions_for(character, rights),
        "old": old,
        "new": new,
        "comparison": compare(old.actor.base, new.actor.base),
    }
    return render(request, "review/compare.html", context)


@require_POST
def restore(request: HttpRequest, character_id: UUID, number: int) -> HttpResponse:
    with refusal_as_message(request):
        history.restore(user=user_or_404(request), character_id=character_id, number=number)
        messages.success(request, f"Your draft is now as it was in revision {number}.")
    return redirect("history", character_id)
