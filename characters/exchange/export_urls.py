from django.urls import path

from characters.exchange import export_views

urlpatterns = [
    path("characters/<uuid:character_id>/export/", export_views.exports, name="exports"),
    path(
        "characters/<uuid:character_id>/export/<slug:format_name>/",
        export_views.export,
        name="export",
    ),
]
