from django.urls import path

from rules.app import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("shadowfate/nuyen/", views.nuyen, name="rules-nuyen"),
    path("shadowfate/shadowrun-skills/", views.skill_map, name="rules-skill-map"),
    path("<slug:game>/", views.game_index, name="rules-search"),
    path("<slug:game>/how-to/<slug:page>/", views.guide, name="rules-guide"),
    path("<slug:game>/<slug:kind>/", views.listing, name="rules-kind"),
    path("<slug:game>/<slug:kind>/<slug:slug>/", views.entry, name="rules-entry"),
]
