"""Visitors who own characters through a cookie, without signing up."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from accounts.limits import spend
from accounts.models import User
from accounts.storage import without_queueing

View = Callable[[HttpRequest], HttpResponse]
AnyView = Callable[..., HttpResponse]


def user_or_new_guest(request: HttpRequest) -> User:
    """Call this only on a write, so that merely browsing stores nothing."""
    if isinstance(request.user, User):
        return request.user
    spend("new guests", request)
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
        with suppress(OperationalError):  # The next request will try again.
            if isinstance(request.user, User) and request.user.last_seen != today:
                with without_queueing():
                    User.objects.filter(pk=request.user.pk).update(last_seen=today)
                request.session.modified = True
        return get_response(request)

    return middleware


def has_account(user: object) -> bool:
    return isinstance(user, User) and not user.is_guest


def account_of(request: HttpRequest) -> User:
    """The user or guest behind a request. Someone who is neither has nothing here to act on."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def account_required(view: AnyView) -> AnyView:
    """Like `login_required`, except that a guest's cookie is not enough."""
    return user_passes_test(has_account)(view)


def guest_as_anonymous(view: AnyView) -> AnyView:
    """For allauth's pages, which turn away or log out anyone whom they find logged in."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not has_account(request.user):
            request.user = AnonymousUser()
        return view(request, **arguments)

    return wrapper
