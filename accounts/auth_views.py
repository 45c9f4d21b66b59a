"""Signing up and logging in. A guest's characters come along."""

from functools import wraps
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import has_account, user_or_404
from accounts.guests import guest_as_anonymous
from accounts.merging import merge_users
from accounts.models import User
from common.http import AnyView
from common.rate_limits import rate_limited


def with_guest_merge(view: AnyView) -> AnyView:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        guest = User.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
        try:
            response = guest_as_anonymous(view)(request, **arguments)
        except IntegrityError:  # Someone took the name at the same moment, as the form now says.
            response = guest_as_anonymous(view)(request, **arguments)
        if guest and has_account(request.user):
            with transaction.atomic():
                merge_users(old=guest, new=user_or_404(request))
        return response

    return wrapper


log_in = with_guest_merge(rate_limited("log-ins", allauth.login))
sign_up = with_guest_merge(rate_limited("sign-ups", allauth.signup))


def request_reset(request: HttpRequest, **arguments: Any) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        return render(request, "account/ask_the_host.html")
    response: HttpResponse = allauth.password_reset(request, **arguments)
    return response
