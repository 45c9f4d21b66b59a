from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")


@require_safe
def open_game_license(request: HttpRequest) -> HttpResponse:
    text = (settings.LICENSES_DIR / "OGL-1.0a.txt").read_text(encoding="utf-8")
    return render(request, "license.html", {"text": text})
