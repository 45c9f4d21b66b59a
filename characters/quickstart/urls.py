from django.urls import path

from characters.quickstart import finish_views

urlpatterns = [
    path("characters/<uuid:character_id>/finish/", finish_views.finish, name="finish"),
]
