from django.urls import URLPattern, URLResolver, include, path

from characters import milestone_views, views
from characters.wizard.crew_views import crew_page
from characters.wizard.fix_views import find_fixes

_CHARACTER: list[URLPattern | URLResolver] = [
    path("duplicate/", views.duplicate, name="duplicate"),
    path("rename/", views.rename, name="rename"),
    path("delete/", views.delete, name="delete"),
    path("restore/", views.restore, name="restore"),
    path("house-rules/", views.choose_house_rules, name="choose-house-rules"),
    path("milestones/", milestone_views.character_milestones, name="milestones"),
    path("build/<slug:step>/fix/<slug:problem>/", find_fixes, name="find-fixes"),
    path("build/<slug:step>/crew/", crew_page, name="crew"),
    path("build/", include("characters.wizard.urls")),
]

urlpatterns = [
    path("characters/", views.my_characters, name="characters"),
    path("characters/new/<slug:game>/", views.create, name="create"),
    path("characters/<uuid:character_id>/", include(_CHARACTER)),
    path("", include("characters.exchange.urls")),
    path("", include("characters.quickstart.urls")),
    path("", include("characters.sheets.urls")),
]
