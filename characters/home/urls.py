from django.urls import path

from characters.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("characters/", views.my_characters, name="characters"),
    path("characters/new/<slug:game>/", views.create, name="create"),
    path("characters/<uuid:character_id>/duplicate/", views.duplicate, name="duplicate"),
    path("characters/<uuid:character_id>/rename/", views.rename, name="rename"),
    path("characters/<uuid:character_id>/delete/", views.delete, name="delete"),
    path("characters/<uuid:character_id>/restore/", views.restore, name="restore"),
]
