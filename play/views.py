"""The live pages. Each works as plain forms. With JavaScript, the answer is merged in."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_or_404
from campaigns.access import get_membership
from characters.access import Right, get_character, get_character_with_membership
from characters.milestones import unspent_awards
from characters.models import Character
from characters.printing.options import remember_paper
from characters.sheets.page import LOG, SheetPage
from characters.sheets.views import read_only_sheet, sheet_context, version_context
from characters.versions import current_version, requested_version
from common.http import refusal_as_message, require_form
from play import log
from play.bookmarks import Bookmark
from play.buttons import read_posted_move
from play.character_panel import CharacterPanel
from play.dock import DockContent, dock_with_form, dock_with_result, find_button
from play.lasting_changes import reverse_change
from play.live_page import LivePage
from play.polling import page_version
from play.roster import TableRoster
from play.services import make_or_undo_move
from rules.engine.refused import Refused


@require_form
@never_cache
def live_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.GET.get("version"):
        requested = requested_version(request, character_id)
        if requested.asked_for and request.method != "POST":
            return read_only_sheet(request, requested)

    def load() -> LivePage:
        version = page_version(request, "sheet", character_id)
        character, rights, membership = get_character_with_membership(
            request.user, character_id, Right.SEE
        )
        roster = TableRoster(membership, character)
        return LivePage(user_or_404(request), roster, _log_length(request), version, rights)

    return remember_paper(request, _show_or_move(request, load, "play/sheet.html", character_id))


@require_safe
def go_to_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Send a link that ends in /play/ on to the sheet."""
    return redirect(get_character(request.user, character_id, Right.SEE))


@require_form
@never_cache
def live_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    def load() -> LivePage:
        version = page_version(request, "table", campaign_id)
        membership = get_membership(request.user, campaign_id)
        roster, rows = TableRoster(membership), request.GET.get("rows", "")
        return LivePage(membership.user, roster, _log_length(request), version, open_rows=rows)

    return _show_or_move(request, load, "play/table.html")


@require_POST
def reverse(request: HttpRequest, character_id: UUID, change_id: int) -> HttpResponse:
    with refusal_as_message(request):
        reverse_change(user=user_or_404(request), character_id=character_id, change_id=change_id)
    return redirect("review", character_id)


def _show_or_move(
    request: HttpRequest, load: Callable[[], LivePage], template: str, own_id: UUID | None = None
) -> HttpResponse:
    """Draw the page for a GET. For a POST, make the move and then load the page afresh."""
    if request.method != "POST":
        page = load()
        return _render(request, page, _dock_from_query(request, page), template)
    posted = read_posted_move(request.POST, user_or_404(request))
    # A move on the sheet's own character checks the user's rights itself, and needs no table.
    membership = None if own_id and posted.button.target == own_id.hex else load().membership
    campaign_id = membership.campaign_id if membership else None
    try:
        entry_id = make_or_undo_move(posted, campaign_id)
    except Refused as refusal:
        page = load()
        button = find_button(page, posted.key, posted.button.entry, posted.button.target)
        form = button if button and button.offer.has_form else None
        dock = DockContent(form, refusal=str(refusal), typed=request.POST)
        return _render(request, page, dock, template, status=422)
    if not _is_from_script(request):
        kept = {name: request.GET[name] for name in ("tab", "rows") if name in request.GET}
        return redirect(f"{request.path}?{urlencode(kept | {'show': entry_id})}")
    page = load()
    return _render(request, page, dock_with_result(page, entry_id), template)


def _dock_from_query(request: HttpRequest, page: LivePage) -> DockContent:
    if key := request.GET.get("open"):
        button = find_button(page, key, _query_number(request, "entry"), request.GET.get("of", ""))
        if button is None:
            return DockContent(refusal="That is no longer on offer.")
        return dock_with_form(page, button, request.GET)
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
    if page.own and (character := page.own.character):
        context |= _sheet_context(request, page.own, character)
        # After a refusal, the page has to take back whatever it showed in advance.
        may_skip_tabs = _is_from_script(request) and not dock.refusal
        bookmark = Bookmark.in_query(request.GET) if may_skip_tabs else None
        if later := bookmark and bookmark.past_the_log(page):
            template = "play/log_update.html"
            context["shows_log"] = LOG in request.GET.getlist("only")
        context["bookmark"] = later or partial(Bookmark.now, page)
    elif page.membership:
        context |= {"campaign": page.membership.campaign, "game": page.membership.campaign.game}
        if page.open_rows and not _is_from_script(request):
            context["tab_query"] = urlencode({"rows": page.open_rows})
    if _is_from_script(request):
        context["frame"] = "play/parts.html"
        context["wants_live"] = request.method == "POST" or "since" in request.GET
        context["wants_dock"] = "since" not in request.GET
    return render(request, template, context, status=status)


def _sheet_context(
    request: HttpRequest, own: CharacterPanel, character: Character
) -> dict[str, Any]:
    version = current_version(character, own.rights)
    is_partial = _is_from_script(request)
    # A script asks only for the tabs that are in view.
    only_tabs = request.GET.getlist("only") or None if is_partial else None
    tab = request.GET.get("tab", "")

    def sheet_page() -> SheetPage:
        return SheetPage(own.actor, tab, own.panels_for_tabs, True, only_tabs)

    context = version_context(version) if is_partial else sheet_context(request, version)
    return context | {
        "character_panel": own,
        # Lazy, since a request for a form draws neither.
        "sheet_page": SimpleLazyObject(sheet_page),
        "unspent": SimpleLazyObject(lambda: unspent_awards(character)),
        "tab_query": f"tab={quote(tab)}" if tab and not is_partial else "",
    }


def _is_from_script(request: HttpRequest) -> bool:
    return "X-Live" in request.headers


def _query_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None


def _log_length(request: HttpRequest) -> int:
    return min(_query_number(request, "log") or log.DEFAULT_LENGTH, log.MAX_LENGTH)
