"""The pages of allauth that the site uses."""

from allauth.account import views
from django.urls import path, re_path

from accounts import auth_views
from accounts.access import account_required
from accounts.guests import guest_as_anonymous

urlpatterns = [
    path("login/", auth_views.log_in, name="account_login"),
    path("signup/", auth_views.sign_up, name="account_signup"),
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
    path("password/reset/", auth_views.request_reset, name="account_reset_password"),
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
