"""Error pages for a limit, a full disk or a locked database. They keep what was typed."""

import logging
from urllib.parse import quote

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from common.rate_limits import LimitReached
from common.storage_errors import storage_error_message
from common.unsent_forms import unsent_form_context

logger = logging.getLogger(__name__)

SECONDS_BEFORE_RETRYING = 5
REASON_HEADER = "X-Not-Saved"
"""The header that tells the wizard's and the live sheet's scripts why. Percent-encoded."""


class ErrorPageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            return _page(request, "429.html", 429, str(error), error.seconds)
        reason = storage_error_message(error)
        return not_saved_page(request, reason) if reason else None


class SessionMiddleware(sessions.SessionMiddleware):
    """Session middleware that reports a storage error. Django's own answers 400 to it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except Exception as error:
            if not (reason := storage_error_message(error)):
                raise
            if request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
                return not_saved_page(request, reason)  # A log-in needs its new session.
        patch_vary_headers(response, ["Cookie"])
        return response


def still_working_page(request: HttpRequest) -> HttpResponse:
    reason = "You sent this a moment ago, and the site is still working on it."
    return _page(request, "still_working.html", 503, reason, SECONDS_BEFORE_RETRYING)


def not_saved_page(request: HttpRequest, reason: str) -> HttpResponse:
    logger.exception("A request could not be stored")
    return _page(request, "503.html", 503, reason, SECONDS_BEFORE_RETRYING)


def _page(
    request: HttpRequest, template: str, status: int, reason: str, seconds: int | None
) -> HttpResponse:
    """Render an error page without the request, whose context would query the database."""
    context = {
        "reason": reason,
        "waiting_helps": seconds is not None,
        "address": request.build_absolute_uri(),
        "has_account": getattr(getattr(request, "_cached_user", None), "has_account", False),
    }
    if request.method == "POST":
        context |= unsent_form_context(request)
    response = HttpResponse(render_to_string(template, context), status=status)
    response[REASON_HEADER] = quote(reason)
    if seconds is not None:
        response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response
