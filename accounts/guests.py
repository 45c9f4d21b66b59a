"""Visitors who own characters through a cookie, without signing up."""

import secrets
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.access import has_account
from accounts.models import User
from common.http import AnyView, View
from common.rate_limits import check_rate_limit
from common.storage_errors import short_lock_timeout


def get_or_create_user(request: HttpRequest) -> User:
    """Return the request's user, or log in a new guest. Call only on a write."""
    if isinstance(request.user, User):
        return request.user
    check_rate_limit("new guests", request)
    guest = User.objects.create_user(f"guest-{secrets.token_hex(12)}", is_guest=True)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    if csrf_secret:
        # Logging in changes it, which would break the page behind the Back button.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def renew_session(get_response: View) -> View:
    """Renew the cookie once a day, so that its year runs from the last visit."""

    def middleware(request: HttpRequest) -> HttpResponse:
        today = timezone.localdate()
        with suppress(OperationalError):  # The next request will try again.
            if isinstance(request.user, User) and request.user.last_seen != today:
                with short_lock_timeout():
                    User.objects.filter(pk=request.user.pk).update(last_seen=today)
                request.session.modified = True
        return get_response(request)

    return middleware


def guest_as_anonymous(view: AnyView) -> AnyView:
    """Hide a guest from an allauth view, which turns away or logs out anyone logged in."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not has_account(request.user):
            request.user = AnonymousUser()
        return view(request, **arguments)

    return wrapper
