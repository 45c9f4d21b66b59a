from django.urls import include, path

from characters.exchange import export_views, views

_CHARACTER = [
    path("character.json", views.download, name="download"),
    path("export/", export_views.exports, name="exports"),
    path("export/<slug:format_name>/", export_views.export, name="export"),
]

urlpatterns = [
    path("characters/upload/", views.upload, name="upload"),
    path("characters/upload/choose/", views.choose_from_pack, name="choose-from-pack"),
    path("characters/<uuid:character_id>/", include(_CHARACTER)),
    path("schema/character.json", views.schema, name="schema"),
]
