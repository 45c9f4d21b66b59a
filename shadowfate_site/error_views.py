import logging
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from accounts.access import has_account
from common.unsent_forms import PostedField, unsent_form_context

logger = logging.getLogger(__name__)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Render the 400 page, without the session or the database."""
    wrong_name = isinstance(exception, DisallowedHost)
    if wrong_name:
        logger.warning(
            "Refused a request for %.100r. If that name is yours, set SHADOWFATE_PUBLIC_URL.",
            request.META.get("HTTP_HOST"),
        )
    context = {"wrong_name": wrong_name, "public_url": settings.PUBLIC_URL}
    return HttpResponse(render_to_string("400.html", context), status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"path": request.get_full_path(), "cause": _likely_cause(request)}
    return _error_page(request, "404.html", 404, context)


def _likely_cause(request: HttpRequest) -> str:
    """Tell from the address alone why a page is not there, so as to give nothing away."""
    match = request.resolver_match
    if match is None:
        return "address"
    if match.url_name == "join":
        return "invitation"
    if "token" in match.kwargs:
        return "share link"
    return "private" if {"campaign_id", "character_id"} & set(match.kwargs) else "address"


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error_page(request, "403.html", 403, {"exception": str(exception)})


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a failed CSRF check. A form from one of our own pages can be sent again."""
    context: dict[str, Any] = {}
    if request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}":
        context = unsent_form_context(request) | {"address": request.build_absolute_uri()}
        kept = [field for field in context["resent"] if field.name != "csrfmiddlewaretoken"]
        context["resent"] = [*kept, PostedField("csrfmiddlewaretoken", get_token(request))]
    return HttpResponse(render_to_string("403_csrf.html", context), status=403)


def _error_page(
    request: HttpRequest, template: str, status: int, context: dict[str, Any]
) -> HttpResponse:
    """Render an error page with whatever was typed, even while the database is down."""
    if request.method == "POST" and request.resolver_match:  # So it has passed the CSRF check.
        context |= unsent_form_context(request)
    with suppress(Error):
        user = getattr(request, "user", None)
        context |= {"has_account": has_account(user), "user": user}
    return HttpResponse(render_to_string(template, context), status=status)
