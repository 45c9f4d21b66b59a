"""Answering a request that met a limit, a full disk or a locked database, and losing nothing."""

import json
import logging
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.guests import has_account
from accounts.limits import LimitReached
from accounts.storage import storage_trouble

logger = logging.getLogger(__name__)

SECONDS_BEFORE_RETRYING = 5
REASON_HEADER = "X-Not-Saved"
"""For the scripts of the wizard and the live sheet. Percent-encoded."""

_PASSWORDS = {
    "oldpassword": "Current password",
    "password2": "Password, again",
}
# What a form carries for the site's own use. It is sent again, but not shown.
_BOOKKEEPING = re.compile(
    r"csrfmiddlewaretoken|token|do|then|next|seen|loaded|suggestion|previewed|keep|to|member"
    r"|allow|approve|ban|changes|let_stand|number|remove|revoke|spend"
    r"|character|take_back|catch_up|cancel|standing|role|gm|last_change_seen|action_.*|was(:.*)?|initial-.*|.*_FORMS"
)


@dataclass(frozen=True)
class Field:
    name: str
    value: str = ""

    @property
    def label(self) -> str:
        words = re.findall(r"[^\W\d_]+", self.name.rpartition(":")[2])
        named = " ".join(word for word in words if word != "build").capitalize()
        return _PASSWORDS.get(self.name) or named or "Text"


class SetbackMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReached):
            return _page(request, "429.html", 429, str(error), error.seconds)
        trouble = storage_trouble(error)
        return not_saved(request, trouble) if trouble else None


class SessionMiddleware(sessions.SessionMiddleware):
    """Django's own takes any failure to save a session for a log-out, and answers 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except Exception as error:
            if not (trouble := storage_trouble(error)):
                raise
            if request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
                return not_saved(request, trouble)  # A log-in is nothing without its session.
        patch_vary_headers(response, ["Cookie"])
        return response


def still_working(request: HttpRequest) -> HttpResponse:
    reason = "You sent this a moment ago, and the site is still working on it."
    return _page(request, "still_working.html", 503, reason, SECONDS_BEFORE_RETRYING)


def not_saved(request: HttpRequest, trouble: str) -> HttpResponse:
    logger.exception("A request could not be stored")
    return _page(request, "503.html", 503, trouble, SECONDS_BEFORE_RETRYING)


def _page(
    request: HttpRequest, template: str, status: int, reason: str, seconds: int | None
) -> HttpResponse:
    """Rendered without the request, whose context would ask the database who is there."""
    context = {
        "reason": reason,
        "waiting_helps": seconds is not None,
        "address": request.build_absolute_uri(),
        "has_account": has_account(getattr(request, "_cached_user", None)),
    }
    if request.method == "POST":
        context |= form_again(request)
    response = HttpResponse(render_to_string(template, context), status=status)
    response[REASON_HEADER] = quote(reason)
    if seconds is not None:
        response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response


def form_again(request: HttpRequest) -> dict[str, Any]:
    """It goes back with the CSRF token that it came with, so a forged form gains nothing."""
    posted = [Field(name, value) for name, values in request.POST.lists() for value in values]
    kept = [field for field in posted if "password" not in field.name]
    return {
        "was_posted": True,
        "kept": kept,
        "typed": [field for field in kept if _was_typed(field, request)],
        "passwords": [Field(name) for name in request.POST if "password" in name],
        "files": [Field(name, str(file)) for name, file in request.FILES.items()],
    }


def _was_typed(field: Field, request: HttpRequest) -> bool:
    as_loaded = request.POST.get(f"was:{field.name.partition(':')[2]}")
    text = field.value.replace("\r\n", "\n")
    is_untouched = text in ("", "on") or as_loaded in (text, json.dumps(text, ensure_ascii=False))
    return not (is_untouched or _BOOKKEEPING.fullmatch(field.name))
