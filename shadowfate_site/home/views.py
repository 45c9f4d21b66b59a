"""The home page, and the pages about the site."""

from uuid import uuid4

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.mail import has_unconfirmed_address
from campaigns.access import memberships_of
from characters.access import characters_of
from characters.quickstart.cards import featured_cards
from rules.games import GAMES
from rules.ready_made import ready_made
from shadowfate_site.home.waiting import waiting_for

RECENT = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    recent = characters_of(request.user).not_deleted().for_display()[:RECENT]
    context = {
        "games": GAMES.values(),
        "characters": recent,
        "must_confirm_address": has_unconfirmed_address(request.user),
        "waiting": waiting_for(request.user),
        "memberships": memberships_of(request.user),
        "featured": featured_cards(timezone.localdate()),
        "ready_made_count": sum(len(ready_made(game)) for game in GAMES),
        "token": uuid4(),
    }
    return render(request, "home/home.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")


@require_safe
def open_game_license(request: HttpRequest) -> HttpResponse:
    text = (settings.LICENSES_DIR / "OGL-1.0a.txt").read_text(encoding="utf-8")
    return render(request, "license.html", {"text": text})
