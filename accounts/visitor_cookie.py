"""A cookie that tells the pages' scripts when the user has changed.

`static/js/offline/forget.js` then clears the sheets and moves that the browser kept. The cookie
grants nothing, and the server never believes it.
"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from accounts.models import User
from common.http import View

COOKIE_NAME = "shadowfate_visitor"
LAPSED = "lapsed-"
"""Put before the name of someone whose session ended without their logging out here."""


def set_visitor_cookie(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            arrived_as = _name_of(request.user)
        except Error:  # The view will meet the same error, and explain it.
            return get_response(request)
        response = get_response(request)
        _store(request, response, _cookie_value(request, arrived_as))
        return response

    return middleware


def _name_of(user: object) -> str:
    if not isinstance(user, User):
        return ""
    kind = "guest" if user.is_guest else "account"
    return f"{kind}-{salted_hmac(__name__, str(user.pk)).hexdigest()[:16]}"


def _cookie_value(request: HttpRequest, arrived_as: str) -> str:
    if SESSION_KEY in request.session:
        # The log-in pages hide a guest from the request, who is still there.
        return _name_of(request.user) or arrived_as
    last_known = request.COOKIES.get(COOKIE_NAME, "").removeprefix(LAPSED)
    has_logged_out = bool(arrived_as)
    return LAPSED + last_known if last_known and not has_logged_out else ""


def _store(request: HttpRequest, response: HttpResponse, value: str) -> None:
    has_changed = value != request.COOKIES.get(COOKIE_NAME, "")
    # It is renewed with the session's cookie, so that it never runs out first.
    if value and (has_changed or request.session.modified):
        response.set_cookie(
            COOKIE_NAME,
            value,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            samesite="Lax",
        )
    elif has_changed:
        response.delete_cookie(COOKIE_NAME, samesite="Lax")
