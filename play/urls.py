from django.urls import include, path

from play import handout_views, views
from play.foes import editor_views, list_views
from play.runs.pictures import handout_picture

urlpatterns = [
    path("characters/<uuid:character_id>/", views.live_sheet, name="sheet"),
    path("characters/<uuid:character_id>/play/", views.go_to_sheet, name="play"),
    path(
        "characters/<uuid:character_id>/changes/<int:change_id>/reverse/",
        views.reverse,
        name="reverse-change",
    ),
    path("campaigns/<uuid:campaign_id>/table/", views.live_table, name="table"),
    path(
        "campaigns/<uuid:campaign_id>/journal/handouts/",
        handout_views.list_shown_handouts,
        name="shown-handouts",
    ),
    path("campaigns/<uuid:campaign_id>/foes/", list_views.list_foes, name="foes"),
    path("campaigns/<uuid:campaign_id>/foes/new/", editor_views.new_foe, name="new-foe"),
    path(
        "campaigns/<uuid:campaign_id>/foes/kept/<slug:key>/",
        editor_views.edit_kept_foe,
        name="kept-foe",
    ),
    path(
        "campaigns/<uuid:campaign_id>/foes/scene/<slug:key>/",
        editor_views.edit_scene_foe,
        name="scene-foe",
    ),
    path("campaigns/<uuid:campaign_id>/runs/", include("play.runs.urls")),
    path(
        "campaigns/<uuid:campaign_id>/pictures/<slug:digest>.jpg",
        handout_picture,
        name="handout-picture",
    ),
]
