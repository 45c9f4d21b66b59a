from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from shadowfate_site import error_views, offline
from shadowfate_site.home import account_views, views

# The admin's own log-in has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler400 = error_views.bad_request
handler403 = error_views.forbidden
handler404 = error_views.not_found

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("about/open-game-license/", views.open_game_license, name="open-game-license"),
    path("manifest.webmanifest", offline.web_app_manifest, name="web-app-manifest"),
    # At the root, since a service worker answers only for the addresses below its own.
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("offline/", offline.offline_page, name="offline"),
    path("accounts/", account_views.account, name="account"),
    path("accounts/data.zip", account_views.download_data, name="my-data"),
    path("accounts/delete/", account_views.delete_account, name="delete-account"),
    path("", include("party.urls")),
    path("", include("play.urls")),
    path("", include("characters.urls")),
    path("campaigns/", include("campaigns.urls")),
    path("accounts/", include("accounts.urls")),
    path("rules/", include("rules.app.urls")),
    path("host/", include("shadowfate_site.at_home.urls")),
    path("admin/", admin.site.urls),
]
