from django.urls import path

from characters.exchange import views

urlpatterns = [
    path("characters/upload/", views.upload, name="upload"),
    path("characters/<uuid:character_id>/character.json", views.download, name="download"),
]
