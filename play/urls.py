from django.urls import path

from play import views

urlpatterns = [
    path("characters/<uuid:character_id>/", views.live_sheet, name="sheet"),
    path("characters/<uuid:character_id>/play/", views.go_to_sheet, name="play"),
    path(
        "characters/<uuid:character_id>/changes/<int:change_id>/reverse/",
        views.reverse,
        name="reverse-change",
    ),
    path("campaigns/<uuid:campaign_id>/table/", views.live_table, name="table"),
]
