"""The live pages. Each works as plain forms. With JavaScript, the answer is merged in."""

import secrets
from collections.abc import Callable
from copy import copy
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import user_or_404
from campaigns.access import get_membership
from campaigns.models import Membership
from characters.access import Right, get_character, get_character_with_membership
from characters.printing.options import remember_paper
from characters.sheets.views import read_only_sheet, sheet_context
from characters.versions import current_version, requested_version
from common.http import refusal_as_message, require_form
from play.buttons import UNDO, PostedMove, read_posted_move
from play.dock import DockContent, dock_with_form, dock_with_result, find_button
from play.drawing import Drawing
from play.lasting_changes import reverse_change
from play.live_page import LivePage
from play.loaded_tables import LoadedTable, share, shared_table
from play.page_query import PageQuery, is_from_script, query_number
from play.polling import poll_token
from play.reader import TableReader
from play.roster import TableRoster
from play.services import MadeMove, make_or_undo_move
from play.watching import watch_token
from rules.engine.play.scene import SCENE, is_foe
from rules.engine.refused import Refused


@require_form
@never_cache
def live_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.GET.get("version"):
        requested = requested_version(request, character_id)
        if requested.asked_for and request.method != "POST":
            return read_only_sheet(request, requested)

    def load(made: MadeMove | None) -> LivePage:
        user = user_or_404(request)
        character = made.roster.own if made and made.roster else None
        if made and character and character.pk == character_id:  # The move has checked the rights.
            membership = made.membership
        else:
            character, _, membership = get_character_with_membership(user, character_id, Right.SEE)
        if membership:
            loaded = _loaded_table(request, membership)
        else:
            loaded = LoadedTable(TableRoster(None, character))
        query = PageQuery.of(request, character_id.hex)
        page = LivePage.of(query, TableReader(user, membership, loaded))
        if page.own is None:  # It has left the campaign this very moment.
            raise Http404
        return page

    def find_campaign(posted: PostedMove) -> UUID | None:
        """A move on the sheet's own character checks the user's rights, and needs no table."""
        if posted.button.target == character_id.hex:
            return None
        return get_character(request.user, character_id, Right.SEE).campaign_id

    return remember_paper(request, _show_or_move(request, load, find_campaign))


@require_safe
def go_to_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Send a link that ends in /play/ on to the sheet."""
    return redirect(get_character(request.user, character_id, Right.SEE))


@require_form
@never_cache
def live_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    def load(made: MadeMove | None) -> LivePage:
        membership = made and made.membership
        if not (membership and membership.campaign_id == campaign_id):
            membership = get_membership(request.user, campaign_id)
        reader = TableReader(membership.user, membership, _loaded_table(request, membership))
        return LivePage.of(PageQuery.of(request), reader)

    def find_campaign(posted: PostedMove) -> UUID:
        """A move on the scene or a foe checks the user's membership by itself."""
        target = posted.button.target
        if posted.name != UNDO and (target == SCENE or is_foe(target)):
            return campaign_id
        return get_membership(request.user, campaign_id).campaign_id

    return _show_or_move(request, load, find_campaign)


@require_POST
def reverse(request: HttpRequest, character_id: UUID, change_id: int) -> HttpResponse:
    with refusal_as_message(request):
        reverse_change(user=user_or_404(request), character_id=character_id, change_id=change_id)
    return redirect("review", character_id)


def _loaded_table(request: HttpRequest, membership: Membership) -> LoadedTable:
    """A whole page is loaded afresh, so a reload shows even a row that was changed by hand."""
    campaign = membership.campaign
    return shared_table(campaign) if is_from_script(request) else LoadedTable(TableRoster(campaign))


def _show_or_move(
    request: HttpRequest,
    load: Callable[[MadeMove | None], LivePage],
    find_campaign: Callable[[PostedMove], UUID | None],
) -> HttpResponse:
    """Draw the page for a GET. For a POST, make the move and then load the page."""
    if request.method != "POST":
        page = load(None)
        return _render(request, page, _dock_from_query(request, page))
    # The shared table keeps its mover. Django's lazy user would keep the whole request with it.
    posted = read_posted_move(request.POST, copy(user_or_404(request)))
    try:
        made = make_or_undo_move(posted, find_campaign(posted))
    except Refused as refusal:
        page = load(None)
        button = find_button(page, posted.key, posted.button.entry, posted.button.target)
        form = button if button and button.offer.has_form else None
        dock = DockContent(form, refusal=str(refusal), typed=request.POST)
        return _render(request, page, dock, status=422)
    if not is_from_script(request):
        kept = {name: request.GET[name] for name in ("tab", "rows") if name in request.GET}
        return redirect(f"{request.path}?{urlencode(kept | {'show': made.entry_id})}")
    if made.roster:
        share(made.roster)  # Only here is it sure that no outer transaction can take the move back.
    page = load(made)
    return _render(request, page, dock_with_result(page, made.entry_id))


def _dock_from_query(request: HttpRequest, page: LivePage) -> DockContent:
    if key := request.GET.get("open"):
        button = find_button(page, key, query_number(request, "entry"), request.GET.get("of", ""))
        if button is None:
            return DockContent(refusal="That is no longer on offer.")
        return dock_with_form(page, button, request.GET)
    entry_id = query_number(request, "show")
    return dock_with_result(page, entry_id) if entry_id else DockContent()


def _render(
    request: HttpRequest, page: LivePage, dock: DockContent, status: int = 200
) -> HttpResponse:
    """Answer with a whole page, or a script with the dock, the parts that have changed, or both."""
    token = secrets.token_hex(8)
    context: dict[str, Any] = {"page": page, "dock": dock, "token": token}
    if not is_from_script(request):
        template = "play/sheet.html" if page.is_a_sheet else "play/table.html"
        context |= _around_the_live_parts(request, page) | _live_parts(request, page, token)
    else:
        template, is_a_poll = "play/update.html", "since" in request.GET
        context["wants_dock"] = not is_a_poll
        if is_a_poll or request.method == "POST":
            context |= _live_parts(request, page, token, request.GET.get("drawing", ""))
    return render(request, template, context, status=status)


def _live_parts(
    request: HttpRequest, page: LivePage, token: str, earlier_drawing: str | None = None
) -> dict[str, Any]:
    drawing, roster = Drawing(page, earlier_drawing), page.reader.loaded.roster
    tokens = {
        "token": token,
        "csrf_token": SimpleLazyObject(lambda: get_token(request)),
        "poll_token": poll_token(request, roster, page.query.own_key),
        "watch_token": watch_token(roster),
        "drawing_key": drawing.key,
    }
    template = "play/sheet_root.html" if page.is_a_sheet else "play/table_root.html"
    return {"root": drawing.root(template, tokens), "changes": drawing.changes} | tokens


def _around_the_live_parts(request: HttpRequest, page: LivePage) -> dict[str, Any]:
    character = page.reader.loaded.roster.character(page.query.own_key)
    membership = page.reader.membership
    if page.own and character:
        version = current_version(character, page.own.rights)
        return sheet_context(request, version) | {"membership": membership}
    assert membership
    campaign = membership.campaign
    return {"membership": membership, "campaign": campaign, "game": campaign.game}
