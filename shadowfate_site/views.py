import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")


@require_safe
def open_game_license(request: HttpRequest) -> HttpResponse:
    text = (settings.LICENSES_DIR / "OGL-1.0a.txt").read_text(encoding="utf-8")
    return render(request, "license.html", {"text": text})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, so that it needs neither a session nor the database."""
    wrong_name = isinstance(exception, DisallowedHost)
    if wrong_name:
        logger.warning(
            "Refused a request for %.100r. If that name is yours, set SHADOWFATE_PUBLIC_URL.",
            request.META.get("HTTP_HOST"),
        )
    context = {"wrong_name": wrong_name, "public_url": settings.PUBLIC_URL}
    return HttpResponse(render_to_string("400.html", context), status=400)
