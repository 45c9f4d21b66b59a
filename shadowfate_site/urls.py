from django.contrib import admin
from django.urls import include, path

from shadowfate_site import views

urlpatterns = [
    path("", include("characters.home.urls")),
    path("", include("characters.exchange.urls")),
    path("characters/<uuid:character_id>/", include("characters.sheets.urls")),
    path("characters/<uuid:character_id>/build/", include("characters.wizard.urls")),
    path("rules/", include("rules.urls")),
    path("about/", views.about, name="about"),
    path("about/open-game-license/", views.open_game_license, name="open-game-license"),
    path("admin/", admin.site.urls),
]
