"""The allauth pages that need nothing from characters. Log-in and sign-up are in `home`."""

from typing import Any

from allauth.account import views
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, re_path

from accounts.guests import account_required, guest_as_anonymous


def request_reset(request: HttpRequest, **arguments: Any) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        return render(request, "account/ask_the_host.html")
    response: HttpResponse = views.password_reset(request, **arguments)
    return response


urlpatterns = [
    path("logout/", account_required(views.logout), name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path(
        "password/change/", account_required(views.password_change), name="account_change_password"
    ),
    path("reauthenticate/", account_required(views.reauthenticate), name="account_reauthenticate"),
    path("email/", account_required(views.email), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        guest_as_anonymous(views.confirm_email),
        name="account_confirm_email",
    ),
    path("password/reset/", request_reset, name="account_reset_password"),
    path("password/reset/done/", views.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        views.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        guest_as_anonymous(views.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
