"""Visitors who own characters through a cookie, without signing up."""

import secrets
from collections.abc import Callable

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User

View = Callable[[HttpRequest], HttpResponse]


def user_or_new_guest(request: HttpRequest) -> User:
    """Call this only on a write, so that merely browsing stores nothing."""
    if isinstance(request.user, User):
        return request.user
    guest = User.objects.create_user(f"guest-{secrets.token_hex(12)}", is_guest=True)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    if csrf_secret:
        # Logging in changes it, which would break the page behind the Back button.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def keep_visitors(get_response: View) -> View:
    """Renew the cookie once a day, so that its year runs from the last visit."""

    def middleware(request: HttpRequest) -> HttpResponse:
        today = timezone.localdate()
        if isinstance(request.user, User) and request.user.last_seen != today:
            User.objects.filter(pk=request.user.pk).update(last_seen=today)
            request.session.modified = True
        return get_response(request)

    return middleware
