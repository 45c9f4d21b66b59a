import logging
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.guests import has_account
from shadowfate_site.setbacks import Field, form_again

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


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refusal(request, "404.html", 404, {"path": request.get_full_path()})


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refusal(request, "403.html", 403, {"exception": str(exception)})


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a failed CSRF check. A form from one of our own pages can be sent again."""
    context: dict[str, Any] = {}
    if request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}":
        context = form_again(request) | {"address": request.build_absolute_uri()}
        kept = [field for field in context["kept"] if field.name != "csrfmiddlewaretoken"]
        context["kept"] = [*kept, Field("csrfmiddlewaretoken", get_token(request))]
    return HttpResponse(render_to_string("403_csrf.html", context), status=403)


def _refusal(
    request: HttpRequest, template: str, status: int, context: dict[str, Any]
) -> HttpResponse:
    """Give back whatever was typed. The page is drawn even while the database is down."""
    if request.method == "POST" and request.resolver_match:  # So it has passed the CSRF check.
        context |= form_again(request)
    with suppress(Error):
        context["has_account"] = has_account(getattr(request, "user", None))
    return HttpResponse(render_to_string(template, context), status=status)
