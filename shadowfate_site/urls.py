from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

import shadowfate_site.admin  # noqa: F401
from shadowfate_site import views

# The admin's own log-in has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found

urlpatterns = [
    path("", include("characters.home.urls")),
    path("", include("characters.quickstart.urls")),
    path("", include("characters.party.urls")),
    path("", include("characters.play.urls")),
    path("", include("characters.exchange.urls")),
    path("", include("characters.exchange.export_urls")),
    path("", include("characters.sheets.urls")),
    path("accounts/", include("accounts.urls")),
    path("campaigns/", include("campaigns.urls")),
    path("characters/<uuid:character_id>/", include("characters.review.urls")),
    path("characters/<uuid:character_id>/build/", include("characters.wizard.urls")),
    path("rules/", include("rules.urls")),
    path("about/", views.about, name="about"),
    path("about/open-game-license/", views.open_game_license, name="open-game-license"),
    path("admin/", admin.site.urls),
]
