"""A form that is sent twice has one effect, and ends where it did the first time.

Django masks the CSRF token anew on every page, so the same token with the same fields is the same
press of a button. The wizard's and the live pages' scripts repeat safely by themselves.
"""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.db import Error, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from common.error_middleware import not_saved_page, still_working_page
from common.models import SentForm
from common.storage_errors import storage_error_message
from common.tokens import upload_digest

REMEMBERED_FOR = timedelta(minutes=10)
SECONDS_A_REPEAT_WAITS = 20
_POLL_SECONDS = 0.05
_SCRIPT_HEADERS = ("HX-Request", "X-Live")


class RepeatedFormMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not _is_a_form(request):
            return None
        try:
            return _claim_or_repeat(request)
        except Error as error:
            if reason := storage_error_message(error):
                return not_saved_page(request, reason)
            raise

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Remember a redirect. Any other answer changed nothing, so a repeat can start afresh."""
        if key := getattr(request, "sent_form", None):
            sent = SentForm.objects.filter(key=key)
            with suppress(Error):  # Failing to remember it must not fail the response.
                if isinstance(response, HttpResponseRedirect):
                    sent.update(ending=_ending(request, response))
                else:
                    sent.delete()
        return response


def _is_a_form(request: HttpRequest) -> bool:
    if request.resolver_match and request.resolver_match.app_name == "admin":
        return False  # Its messages can hold links that set a password.
    is_scripted = any(header in request.headers for header in _SCRIPT_HEADERS)
    return request.method == "POST" and not is_scripted and "csrfmiddlewaretoken" in request.POST


def _claim_or_repeat(request: HttpRequest) -> HttpResponse | None:
    """Return the first response again for a repeated form, or None for a new one."""
    browser = _digest(request.META.get("CSRF_COOKIE"))
    files = [upload_digest(upload) for _, uploads in request.FILES.lists() for upload in uploads]
    key = _digest(browser, request.get_full_path(), list(request.POST.lists()), files)
    deadline = time.monotonic() + SECONDS_A_REPEAT_WAITS
    while time.monotonic() < deadline:
        recent = SentForm.objects.filter(key=key, sent_at__gt=timezone.now() - REMEMBERED_FOR)
        first = recent.first()
        if first and first.ending:
            return _repeat(request, first.ending)
        if first is None and _claim(key, browser):
            request.sent_form = key  # type: ignore[attr-defined]
            return None
        time.sleep(_POLL_SECONDS)
    return still_working_page(request)


@transaction.atomic
def _claim(key: str, browser: str) -> bool:
    # Once a browser has sent something else, the same form again is a new request.
    superseded = Q(browser=browser, ending__isnull=False) & ~Q(key=key)
    expired = Q(sent_at__lte=timezone.now() - REMEMBERED_FOR)
    unwanted = SentForm.objects.select_for_update(skip_locked=True).filter(superseded | expired)
    SentForm.objects.filter(key__in=list(unwanted.values_list("key", flat=True))).delete()
    return SentForm.objects.get_or_create(key=key, defaults={"browser": browser})[1]


def _ending(request: HttpRequest, response: HttpResponseRedirect) -> dict[str, Any]:
    ending: dict[str, Any] = {"url": response.url, "messages": _messages(request)}
    if request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        # The browser drops the first answer when it sends the second, and the cookie with it.
        ending["user"] = request.session.get(auth.SESSION_KEY)
    return ending


def _repeat(request: HttpRequest, ending: dict[str, Any]) -> HttpResponse:
    if "user" in ending:
        if user := auth.get_user_model().objects.filter(pk=ending["user"], is_active=True).first():
            request.session.flush()
            csrf_secret = request.META.get("CSRF_COOKIE")
            auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            if user.is_guest:  # As when the guest was made.
                request.META["CSRF_COOKIE"] = csrf_secret
        else:
            auth.logout(request)
    waiting = _messages(request)
    for level, text in ending["messages"]:
        if [level, text] not in waiting:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(ending["url"])


def _messages(request: HttpRequest) -> list[list[Any]]:
    """Return the messages that the next page will show, and leave them for it."""
    storage: Any = messages.get_messages(request)
    waiting = [[message.level, str(message)] for message in storage]
    storage.used = False
    return waiting


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, repr(parts), algorithm="sha256").hexdigest()
