"""The live pages. Each works as plain forms. With JavaScript, the answer is merged in."""

import secrets
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import user_or_404
from campaigns.access import find_membership, get_membership
from characters.access import Right, get_character_with_rights, rights_by_name
from characters.milestones import unspent_awards
from common.http import refusal_as_message, require_form
from play import log
from play.buttons import read_posted_move
from play.character_panel import CharacterPanel
from play.dock import DockContent, dock_with_result, find_button
from play.lasting_changes import reverse_change
from play.live_page import LivePage
from play.polling import poll_token
from play.services import make_or_undo_move
from rules.engine.refused import Refused


@require_form
@never_cache
def live_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    def load() -> LivePage:
        token = poll_token(request, "sheet", character_id)
        character, rights = get_character_with_rights(request.user, character_id, Right.INSPECT)
        membership = find_membership(request.user, character.campaign_id)
        own = CharacterPanel(character, rights)
        return LivePage(user_or_404(request), membership, own, _log_length(request), token)

    return _show_or_move(request, load, "play/sheet.html")


@require_form
@never_cache
def live_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    def load() -> LivePage:
        token = poll_token(request, "table", campaign_id)
        membership = get_membership(request.user, campaign_id)
        return LivePage(membership.user, membership, None, _log_length(request), token)

    return _show_or_move(request, load, "play/table.html")


@require_POST
def reverse(request: HttpRequest, character_id: UUID, change_id: int) -> HttpResponse:
    with refusal_as_message(request):
        reverse_change(user=user_or_404(request), character_id=character_id, change_id=change_id)
    return redirect("review", character_id)


def _show_or_move(
    request: HttpRequest, load: Callable[[], LivePage], template: str
) -> HttpResponse:
    """Draw the page for a GET. For a POST, make the move and then load the page afresh."""
    page = load()
    if request.method != "POST":
        return _render(request, page, _dock_from_query(request, page), template)
    posted = read_posted_move(request.POST, page.user)
    campaign_id = page.membership.campaign_id if page.membership else None
    try:
        entry_id = make_or_undo_move(posted, campaign_id)
    except Refused as refusal:
        page = load()
        button = find_button(page, posted.key, posted.button.entry)
        form = button if button and button.offer.has_form else None
        dock = DockContent(form, refusal=str(refusal), typed=request.POST)
        return _render(request, page, dock, template, status=422)
    if not _is_from_script(request):
        return redirect(f"{request.path}?show={entry_id}")
    page = load()
    return _render(request, page, dock_with_result(page, entry_id), template)


def _dock_from_query(request: HttpRequest, page: LivePage) -> DockContent:
    if key := request.GET.get("open"):
        button = find_button(page, key, _query_number(request, "entry"))
        return DockContent(button, refusal="" if button else "That is no longer on offer.")
    entry_id = _query_number(request, "show")
    return dock_with_result(page, entry_id) if entry_id else DockContent()


def _render(
    request: HttpRequest, page: LivePage, dock: DockContent, template: str, status: int = 200
) -> HttpResponse:
    context: dict[str, Any] = {
        "page": page,
        "dock": dock,
        "token": secrets.token_hex(8),
        "membership": page.membership,
    }
    if page.own:
        character = page.own.character
        context |= {
            "character_panel": page.own,
            "character": character,
            "game": character.game,
            "actor": character.actor,
            "may": rights_by_name(page.own.rights),
            "unspent": unspent_awards(character),
        }
    elif page.membership:
        context |= {"campaign": page.membership.campaign, "game": page.membership.campaign.game}
    if _is_from_script(request):
        context["wants_live"] = request.method == "POST" or "since" in request.GET
        context["wants_dock"] = "since" not in request.GET
        context["live_template"] = f"{template}#live"
        template = "play/parts.html"
    return render(request, template, context, status=status)


def _is_from_script(request: HttpRequest) -> bool:
    return "X-Live" in request.headers


def _query_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None


def _log_length(request: HttpRequest) -> int:
    return min(_query_number(request, "log") or log.DEFAULT_LENGTH, log.MAX_LENGTH)
