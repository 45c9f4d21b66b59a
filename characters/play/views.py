"""The live pages. Each works as plain forms; with JavaScript it is sent only the parts to merge."""

import secrets
from collections.abc import Callable
from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import account_of
from accounts.models import User
from campaigns.access import get_seat
from campaigns.views import require_form
from characters.access import Right, named_rights, reach_at_table
from characters.advances import unspent
from characters.play import log
from characters.play.commands import read_command
from characters.play.consoles import Console, Mat
from characters.play.dock import Dock, find_control, result
from characters.play.moves import carry_out, reverse_change
from characters.play.pulse import Watched
from rules.engine.play.refusal import Refusal


@require_form
@never_cache
def live_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    def load(pulse: str) -> Console:
        character, rights, seat = reach_at_table(request.user, character_id, Right.INSPECT)
        own = Mat(character, rights)
        return Console(cast(User, request.user), seat, own, _log_length(request), pulse)

    return _serve(request, Watched("sheet", character_id), load, "play/sheet.html")


@require_form
@never_cache
def live_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    def load(pulse: str) -> Console:
        seat = get_seat(request.user, campaign_id)
        return Console(seat.user, seat, None, _log_length(request), pulse)

    return _serve(request, Watched("table", campaign_id), load, "play/table.html")


@require_POST
def reverse(request: HttpRequest, character_id: UUID, change_id: int) -> HttpResponse:
    try:
        reverse_change(user=account_of(request), character_id=character_id, change_id=change_id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("review", character_id)


def _serve(
    request: HttpRequest, page: Watched, load: Callable[[str], Console], template: str
) -> HttpResponse:
    def to_draw() -> Console:
        return load(page.pulse(request, account_of(request).pk))

    if request.method != "POST":
        console = to_draw()
        return _page(request, console, _asked_dock(request, console), template)

    console = load("")
    command = read_command(request.POST, console.user.pk)
    campaign_id = console.seat.campaign_id if console.seat else None
    try:
        shown = carry_out(user=console.user, campaign_id=campaign_id, command=command)
    except Refusal as refusal:
        console = to_draw()
        control = find_control(console, command.key, command.address.entry)
        form = control if control and control.offer.has_form else None
        dock = Dock(form, refusal=str(refusal), typed=request.POST)
        return _page(request, console, dock, template, status=422)
    if not _is_live(request):
        return redirect(f"{request.path}?show={shown or ''}")
    console = to_draw()
    return _page(request, console, result(console, shown or 0), template)


def _asked_dock(request: HttpRequest, console: Console) -> Dock:
    if key := request.GET.get("open"):
        control = find_control(console, key, _number(request, "entry"))
        return Dock(control, refusal="" if control else "That is no longer on offer.")
    shown = _number(request, "show")
    return result(console, shown) if shown else Dock()


def _page(
    request: HttpRequest, console: Console, dock: Dock, template: str, status: int = 200
) -> HttpResponse:
    context: dict[str, Any] = {"pulse": console.pulse, "console": console, "dock": dock}
    context |= {"token": secrets.token_hex(8), "seat": console.seat, "mat": console.own}
    if console.own:
        character = console.own.character
        context |= {
            "character": character,
            "game": character.game,
            "actor": lambda: character.actor,
        }
        context |= {"may": named_rights(console.own.rights), "unspent": lambda: unspent(character)}
    elif console.seat:
        context |= {"campaign": console.seat.campaign, "game": console.seat.campaign.game}
    if _is_live(request):
        context["stamps_shown"] = set(request.headers.get("X-Stamps", "").split())
        context["wants_live"] = request.method == "POST" or "since" in request.GET
        context["wants_dock"] = "since" not in request.GET
        context["live_template"] = f"{template}#live"
        template = "play/parts.html"
    return render(request, template, context, status=status)


def _is_live(request: HttpRequest) -> bool:
    return "X-Live" in request.headers


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None


def _log_length(request: HttpRequest) -> int:
    return min(_number(request, "log") or log.USUAL_LENGTH, log.LONGEST)
