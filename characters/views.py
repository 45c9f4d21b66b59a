"""One's list of characters, and making, copying, renaming and deleting them."""

from uuid import UUID, uuid4

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.fields.json import KT
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_or_404
from accounts.guests import get_or_create_user
from characters import lifecycle
from characters.access import characters_of, get_character
from characters.edits import edit_character
from characters.quickstart.unstored import game_or_404
from common.http import refusal_as_message, require_form
from common.tokens import form_token
from rules.engine.names import name_key
from rules.engine.operations import Conflict, Set
from rules.engine.refused import Refused
from rules.engine.sheet import UNNAMED
from rules.games import GAMES

PAGE_SIZE = 24


@require_safe
@never_cache
def my_characters(request: HttpRequest) -> HttpResponse:
    mine = characters_of(request.user).for_display()
    query = request.GET.get("q", "").strip()
    kept, deleted = mine.not_deleted(), mine.deleted().order_by("-deleted_at")
    if query:
        # Matched here, since SQLite ignores the case of A to Z only.
        names = characters_of(request.user).values_list("id", KT("data__name"))
        found = [pk for pk, name in names if name_key(query) in name_key(name or UNNAMED)]
        kept, deleted = kept.filter(pk__in=found), deleted.filter(pk__in=found)
    latest = Paginator(deleted, PAGE_SIZE).get_page(request.GET.get("deleted_page"))
    context = {
        "games": GAMES.values(),
        "query": query,
        "characters": Paginator(kept, PAGE_SIZE).get_page(request.GET.get("page")),
        "deleted": latest,
        "days_kept": settings.KEEP_DELETED_DAYS,
        "just_deleted": next((c for c in latest if str(c.id) == request.GET.get("deleted")), None),
        "token": uuid4(),
    }
    return render(request, "characters/characters.html", context)


@require_POST
def create(request: HttpRequest, game: str) -> HttpResponse:
    document = game_or_404(game).new_document()
    token, user = form_token(request), get_or_create_user(request)
    character = lifecycle.create_character(user=user, document=document, token=token)
    return redirect("build", character.id)


@require_POST
def duplicate(request: HttpRequest, character_id: UUID) -> HttpResponse:
    copy = lifecycle.duplicate_character(
        user=user_or_404(request), character_id=character_id, token=form_token(request)
    )
    messages.success(request, f"Made {copy}.")
    return redirect(copy.campaign or "characters")


@require_form
def rename(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = get_character(request.user, character_id)
    context = {"character": character, "name": character.draft.name}
    if request.method != "POST":
        return render(request, "characters/rename.html", context)

    context["name"] = request.POST.get("name", "")
    change = Set(path=("name",), old=request.POST.get("was"), new=context["name"])
    try:
        edit_character(user=request.user, character_id=character_id, operations=[change])
    except Refused as error:
        context["error"] = str(error)
    except Conflict as conflict:
        name = conflict.stored
        context["error"] = f"It was just renamed to “{name}”. Save again to replace that."
    else:
        if character.approved_id:
            messages.info(request, "The new name shows once you submit it and the GM approves.")
        return redirect("characters")
    return render(request, "characters/rename.html", context, status=422)


@require_POST
def delete(request: HttpRequest, character_id: UUID) -> HttpResponse:
    lifecycle.delete_character(user=user_or_404(request), character_id=character_id)
    return redirect(reverse("characters", query={"deleted": str(character_id)}))


@require_POST
def restore(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character = lifecycle.restore_character(user=user_or_404(request), character_id=character_id)
    messages.success(request, f"{character} is back.")
    return redirect("characters")


@require_POST
def choose_house_rules(request: HttpRequest, character_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        lifecycle.choose_house_rules(
            user=user_or_404(request), character_id=character_id, go_back="go_back" in request.POST
        )
    return redirect("sheet", character_id)
