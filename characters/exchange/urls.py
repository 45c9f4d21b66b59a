from django.urls import path

from characters.exchange import export_views, views

urlpatterns = [
    path("characters/upload/", views.upload, name="upload"),
    path("characters/upload/choose/", views.choose_from_pack, name="choose-from-pack"),
    path("characters/<uuid:character_id>/character.json", views.download, name="download"),
    path("characters/<uuid:character_id>/export/", export_views.exports, name="exports"),
    path(
        "characters/<uuid:character_id>/export/<slug:format_name>/",
        export_views.export,
        name="export",
    ),
    path("schema/character.json", views.schema, name="schema"),
]
